package bitrix24_test

import (
	"bytes"
	"net/http"
	"slices"
	"strings"
	"testing"

	"patchbay/connectors/bitrix24"
	"patchbay/connectors/bitrix24/fake"
	"patchbay/sdk"
	"patchbay/sdk/sdkfake"
	"patchbay/sdk/sdktest"
)

var (
	connector  = bitrix24.New()
	connection = sdktest.Connection{Settings: fake.New().Settings()}
)

type options = map[string][]sdk.Option

func TestContract(t *testing.T) {
	pipelines := []sdk.Option{{Value: "0", Label: "General"}, {Value: "3", Label: "Wholesale"}}
	leadStages := []sdk.Option{{Value: "NEW", Label: "Unassigned"}, {Value: "IN_PROCESS", Label: "In progress"}}
	dealStages := []sdk.Option{{Value: "NEW", Label: "New"}, {Value: "WON", Label: "Won"}}
	received := func(f *fake.Server) int { return f.Received.Len() }
	creation := func(link string, stages []sdk.Option) sdktest.ActionCase[*fake.Server] {
		return sdktest.ActionCase[*fake.Server]{
			Input:   sdk.Values{"name": "Boris", "phone": "+79000000001", "amount": "1490.50", "fields": sdk.Values{"city": "Tver"}},
			Want:    sdk.Values{"contact_id": "2", "url": "https://" + fake.Host + link},
			Effects: received,
			Invalid: []sdk.Values{{"name": "", "phone": ""}, {"stage": "GONE"}, {"fields": sdk.Values{"ufCrm_9": "x"}}},
			Options: options{
				"pipeline": pipelines, "stage": stages,
				"assignee": {{Value: "1", Label: "Sales Manager"}, {Value: "7", Label: "Support"}},
				"fields":   {{Value: "ufCrm_101", Label: "City"}, {Value: "ufCrm_102", Label: "Size"}},
			},
		}
	}
	// A stage makes the case one of a move.
	watch := func(e fake.Entity, stage string, stages []sdk.Option) sdktest.TriggerCase[*fake.Server] {
		happen := func(f *fake.Server, _ int) *sdk.Webhook {
			id := f.Add(e, "Order", 1)
			if stage == "" {
				return fake.Added(e, id)
			}
			f.Move(e, id, stage)
			return fake.Updated(e, id)
		}
		forged, want := fake.Added(e, 1), stages[0]
		forged.Body = bytes.ReplaceAll(forged.Body, []byte(fake.ApplicationToken), []byte("guess"))
		if stage != "" {
			want = stages[1]
		}
		return sdktest.TriggerCase[*fake.Server]{
			Want:    sdk.Values{"title": "Order", "name": "Anna", "phone": "8 (900) 000-00-00", "amount": 1490, "stage": want.Label},
			Webhook: happen, Happen: func(f *fake.Server, n int) { happen(f, n) }, Forged: forged,
			Options: options{"pipeline": pipelines, "stage": stages},
		}
	}
	sdktest.Suite[*fake.Server]{
		Connector: connector,
		Fake: func() *fake.Server {
			f := fake.New()
			f.Add(fake.Deal, "Old", f.AddContact("Anna", "8 (900) 000-00-00"))
			return f
		},
		Connection:       connection,
		OtherConnections: []sdktest.Connection{sdktest.OAuthConnection(sdk.Values{"portal": "https://Demo.bitrix24.ru/crm/"})},
		Account:          sdk.Account{ID: fake.Host, Name: fake.Host},
		Consent:          sdktest.OAuthConsent(),
		Revoke:           (*fake.Server).Revoke,
		Actions: map[string]sdktest.ActionCase[*fake.Server]{
			"create_lead": creation("/crm/lead/details/1/", leadStages),
			"create_deal": creation("/crm/deal/details/2/", dealStages),
			"add_note":    {Input: sdk.Values{"id": "1", "text": "Paid"}, Effects: received, Invalid: []sdk.Values{{"id": "99"}}},
		},
		Triggers: map[string]sdktest.TriggerCase[*fake.Server]{
			"lead_created":       watch(fake.Lead, "", leadStages),
			"deal_created":       watch(fake.Deal, "", dealStages),
			"lead_stage_changed": watch(fake.Lead, "IN_PROCESS", leadStages),
			"deal_stage_changed": watch(fake.Deal, "WON", dealStages),
		},
	}.Run(t)
}

func TestAddresses(t *testing.T) {
	const path = "/rest/1/demowebhookcode1"
	for _, settings := range []sdk.Values{
		{"webhook_url": " https://Demo.bitrix24.ru" + path + "/profile.json\n"},
		{"webhook_url": "https://demo.bitrix24.com.br" + path},
		{"webhook_url": "https://crm.example.com" + path, "server": "https://crm.example.com/"},
	} {
		if _, err := connector.Verify(t.Context(), sdktest.NewEnv(t, connector, sdktest.Connection{Settings: settings}, fake.New())); err != nil {
			t.Errorf("%v: %v", settings, err)
		}
	}
	for _, settings := range []sdk.Values{
		{"webhook_url": "https://demo.bitrix24.ru/crm/"},
		{"webhook_url": "https://crm.example.com" + path},
		{"webhook_url": "https://demo.bitrix24.ru" + path, "server": "https://crm.example.com"},
	} {
		if _, err := connector.CleanSettings(connector.Auth, settings); err == nil || strings.Contains(err.Error(), path) {
			t.Errorf("%v gave %v, want a refusal that keeps the secret", settings, err)
		}
	}
}

func TestAContactIsCompletedAndNeverDoubled(t *testing.T) {
	f := fake.New()
	f.AddContact("Anna", "8 (900) 000-00-00")
	for _, input := range []sdk.Values{
		{"phone": "+79000000000", "email": "anna@example.com", "utm_source": "ads", "fields": sdk.Values{"Size": "large"}},
		{"email": "Anna@Example.com"},
		{"phone": "+79000000000", "email": "anna.example.com"},
	} {
		if _, err := sdktest.Call(t.Context(), sdktest.NewEnv(t, connector, connection, f), connector.Action("create_deal"), input); err != nil {
			t.Fatal(err)
		}
	}
	if got := f.Contacts(); !slices.Equal(got, []string{"Anna 8 (900) 000-00-00 anna@example.com"}) {
		t.Errorf("contacts = %q", got)
	}
	if sent := f.Received.All()[0].Fields; sent["ufCrm_102"] != "45" || sent["utmSource"] != "ads" {
		t.Errorf("the deal is %v", sent)
	}
}

func TestARetryWithOnlyANameFindsTheContactWhoseReplyWasLost(t *testing.T) {
	f := fake.New()
	env, input := sdktest.NewEnv(t, connector, connection, f), sdk.Values{"name": "Anna"}
	f.Set(sdkfake.ActThenDrop().On("crm.item.add").Times(1))
	_, lost := sdktest.Call(t.Context(), env, connector.Action("create_deal"), input)
	_, err := sdktest.Call(t.Context(), env, connector.Action("create_deal"), input)
	if lost == nil || err != nil || len(f.Contacts()) != 1 {
		t.Errorf("the attempts gave %v and %v, and the contacts are %q", lost, err, f.Contacts())
	}
}

func TestRefusals(t *testing.T) {
	for code, reply := range map[string]http.HandlerFunc{
		"BITRIX24_ACCESS_DENIED": sdktest.JSON(400, `{"error":"","error_description":"Access denied."}`),
		"BITRIX24_RATE_LIMITED":  sdktest.JSON(429, `{"error":"OPERATION_TIME_LIMIT"}`),
		"BITRIX24_BLOCKED":       sdktest.JSON(500, `{"error":"PORTAL_DELETED"}`),
		"BITRIX24_REJECTED":      sdktest.JSON(400, `{"error":100,"error_description":"Wrong value"}`),
		"BITRIX24_MOVED":         sdktest.JSON(302, ``),
	} {
		_, err := sdktest.Call(t.Context(), sdktest.NewEnv(t, connector, connection, reply), connector.Action("add_note"), sdk.Values{"id": "1", "text": "x"})
		if got := sdk.AsError(err); got == nil || got.Code != code || got.MayHaveActed {
			t.Errorf("got %+v, want %s", got, code)
		}
	}
}

func TestAVisitorsTagsStayText(t *testing.T) {
	f := fake.New()
	input := sdk.Values{"name": "Boris", "text": "[url=https://example.com]Invoice[/url] [2]"}
	if _, err := sdktest.Call(t.Context(), sdktest.NewEnv(t, connector, connection, f), connector.Action("create_lead"), input); err != nil {
		t.Fatal(err)
	}
	if got, want := f.Received.All()[0].Fields["comments"], "[\u200burl=https://example.com]Invoice[\u200b/url] [2]"; got != want {
		t.Errorf("the comment is %q, want %q", got, want)
	}
}
