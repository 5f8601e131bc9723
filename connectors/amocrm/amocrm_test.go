package amocrm_test

import (
	"errors"
	"slices"
	"testing"

	"patchbay/connectors/amocrm"
	"patchbay/connectors/amocrm/fake"
	"patchbay/sdk"
	"patchbay/sdk/sdkfake"
	"patchbay/sdk/sdktest"
)

var (
	connector  = amocrm.New()
	createDeal = connector.Action("create_deal")
	connection = sdktest.Connection{Settings: fake.New().Settings()}
)

func TestContract(t *testing.T) {
	options := map[string][]sdk.Option{
		"pipeline": {{Value: "10", Label: "Sales"}},
		"stage":    {{Value: "101", Label: "First contact"}, {Value: "142", Label: "Won"}},
		"assignee": {{Value: "504", Label: "Sales manager"}},
		"fields":   {{Value: "901", Label: "Size"}, {Value: "902", Label: "utm_source"}, {Value: "903", Label: "Visit"}},
	}
	received := func(f *fake.Server) int { return f.Received.Len() }
	watch := func(stage string, hook func(ids ...int) *sdk.Webhook) sdktest.TriggerCase[*fake.Server] {
		return sdktest.TriggerCase[*fake.Server]{
			Want:    sdk.Values{"title": "Order", "name": "Anna", "phone": "8 (900) 000-00-00", "amount": 1490.5, "stage": stage},
			Webhook: func(f *fake.Server, _ int) *sdk.Webhook { return hook(f.AddDeal("Order", 1)) },
			Forged:  hook(99), Subscribers: (*fake.Server).Subscribers, Options: options,
		}
	}
	sdktest.Suite[*fake.Server]{
		Connector: connector,
		Fake: func() *fake.Server {
			f := fake.New()
			f.AddDeal("Old", f.AddContact("Anna", "8 (900) 000-00-00"))
			return f
		},
		Connection:       connection,
		OtherConnections: []sdktest.Connection{sdktest.OAuthConnection(sdk.Values{"account": "https://Demo.amocrm.ru/leads/"})},
		Account:          sdk.Account{ID: "30000001", Name: "Demo shop"},
		Consent:          sdktest.OAuthConsent(),
		Revoke:           (*fake.Server).Revoke,
		Actions: map[string]sdktest.ActionCase[*fake.Server]{
			"create_deal": {
				Input:   sdk.Values{"name": "Boris", "phone": "+79000000001", "amount": "1490.50"},
				Want:    sdk.Values{"id": "2", "contact_id": "2", "url": "https://demo.amocrm.ru/leads/detail/2"},
				Invalid: []sdk.Values{{"name": "", "phone": ""}, {"stage": "7"}, {"stage": "Won"}, {"fields": sdk.Values{"Colour": "red"}}},
				Effects: received, Options: options,
			},
			"add_note": {Input: sdk.Values{"id": "1", "text": "Paid"}, Effects: received, Invalid: []sdk.Values{{"id": "99"}}},
		},
		Triggers: map[string]sdktest.TriggerCase[*fake.Server]{
			"deal_created":       watch("First contact", fake.Added),
			"deal_stage_changed": watch("Won", func(ids ...int) *sdk.Webhook { return fake.Moved(fake.Won, ids...) }),
		},
	}.Run(t)
}

func TestTheRightContactIsCompleted(t *testing.T) {
	f := fake.New()
	f.AddContact("Stranger", "+1 900 000 0000")
	f.AddContact("Anna", "8 (900) 000-00-00")
	env := sdktest.NewEnv(t, connector, connection, f)
	for _, input := range []sdk.Values{
		{"phone": "+79000000000", "email": "anna@example.com", "amount": "9.5", "utm_source": "ads", "fields": sdk.Values{"size": "Large", "Visit": "2027-01-31"}},
		{"phone": "+79000000002", "email": "Anna@Example.com"},
		{"phone": "+79000000000", "email": "anna.example.com"},
	} {
		env.Checkpoints = new(sdktest.Store)
		if _, err := sdktest.Call(t.Context(), env, createDeal, input); err != nil {
			t.Fatal(err)
		}
	}
	if got := f.Contacts(); !slices.Equal(got, []string{"Stranger +1 900 000 0000", "Anna anna@example.com 8 (900) 000-00-00 +79000000002"}) {
		t.Errorf("contacts = %q", got)
	}
	if d := f.Received.All()[0]; d.Price != 9.5 || d.Fields[901] != "45" || d.Fields[902] != "ads" || d.Fields[903] != "1801396800" {
		t.Errorf("the deal is %#v", d)
	}
}

func TestALookupDoesNotTakeATwinForItsOwnDeal(t *testing.T) {
	f := fake.New()
	env, input := sdktest.NewEnv(t, connector, connection, f), sdk.Values{"phone": "+79000000000"}
	twin := *env
	twin.Checkpoints = new(sdktest.Store)
	f.Set(sdkfake.Down(502).On("/leads").Times(1))
	_, lost := sdktest.Call(t.Context(), env, createDeal, input)
	if _, err := sdktest.Call(t.Context(), &twin, createDeal, input); lost == nil || err != nil {
		t.Fatalf("the calls gave %v and %v", lost, err)
	}
	if out, err := createDeal.Lookup(t.Context(), env, []byte(`{"phone":"+79000000000"}`)); !errors.Is(err, sdk.ErrNotApplied) {
		t.Errorf("the look-up gave %s, %v", out, err)
	}
}
