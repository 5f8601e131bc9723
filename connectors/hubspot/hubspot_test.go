package hubspot_test

import (
	"net/http"
	"slices"
	"testing"

	"patchbay/connectors/hubspot"
	"patchbay/connectors/hubspot/fake"
	"patchbay/sdk"
	"patchbay/sdk/sdkfake"
	"patchbay/sdk/sdktest"
)

var (
	connector  = hubspot.New()
	connection = sdktest.Connection{Settings: fake.New().Settings()}
)

func TestContract(t *testing.T) {
	count := func(kind string) func(*fake.Server) int {
		return func(f *fake.Server) int {
			return len(slices.DeleteFunc(f.Received.All(), func(o fake.Object) bool { return o.Kind != kind }))
		}
	}
	sdktest.Suite[*fake.Server]{
		Connector: connector, Fake: fake.New, Connection: connection,
		Account: sdk.Account{ID: "4400001", Name: "HubSpot 4400001"},
		Actions: map[string]sdktest.ActionCase[*fake.Server]{
			"upsert_contact": {
				Input:   sdk.Values{"email": "Anna+shop@example.com", "name": "Anna", "fields": sdk.Values{"City": "Recife"}},
				Want:    sdk.Values{"id": "1", "url": "https://app-eu1.hubspot.com/contacts/4400001/record/0-1/1"},
				Invalid: []sdk.Values{{"fields": sdk.Values{"colour": "red"}}, {"fields": "red"}},
				Effects: count("contact"), Converges: true,
			},
			"create_deal": {
				Input:   sdk.Values{"email": "anna@example.com", "amount": "49.00", "pipeline": "sales"},
				Want:    sdk.Values{"contact_id": "1"},
				Invalid: []sdk.Values{{"email": ""}, {"stage": "Lost"}},
				Effects: count("deal"),
				Options: map[string][]sdk.Option{
					"pipeline": {{Value: "default", Label: "Sales"}},
					"stage":    {{Value: "100200300", Label: "New"}, {Value: "closedwon", Label: "Won"}},
				},
			},
		},
	}.Run(t)
}

func TestAContactThatAppearsMeanwhileIsUpdated(t *testing.T) {
	f := fake.New()
	env := sdktest.NewEnv(t, connector, connection, f)
	f.Set(sdkfake.Down(http.StatusNotFound).On("@example.com"))
	for _, input := range []sdk.Values{{"email": "anna@example.com", "name": "Anna"}, {"email": "ANNA@example.com", "phone": "+79000000000"}} {
		if _, err := sdktest.Call(t.Context(), env, connector.Action("upsert_contact"), input); err != nil {
			t.Fatal(err)
		}
	}
	if got := f.Received.All(); len(got) != 2 || got[1].String() != "contact: anna@example.com Anna +79000000000" {
		t.Errorf("HubSpot received %v", got)
	}
}

func TestAContactFoundByItsSecondAddressKeepsItsFirst(t *testing.T) {
	f := fake.New()
	f.AddContact("anna@example.com", "anna@example.org")
	env := sdktest.NewEnv(t, connector, connection, f)
	for _, input := range []sdk.Values{{"email": "anna@example.org"}, {"email": "anna@example.org", "name": "Anna"}} {
		if out, err := sdktest.Call(t.Context(), env, connector.Action("upsert_contact"), input); err != nil || out["id"] != "1" {
			t.Fatalf("%v gave %v, %v", input, out, err)
		}
	}
	if got := f.Received.All(); len(got) != 1 || got[0].String() != "contact: anna@example.com Anna" {
		t.Errorf("HubSpot received %v", got)
	}
}

func TestADealChangesNoContactAndLosesNoDetail(t *testing.T) {
	f := fake.New()
	env := sdktest.NewEnv(t, connector, connection, f)
	for _, input := range []sdk.Values{
		{"email": "anna@example.com", "name": "Anna"},
		{"email": "anna@example.com", "name": "Other", "phone": "+79000000000"},
		{"email": "anna.example.com", "name": "Anna"},
	} {
		if _, err := sdktest.Call(t.Context(), env, connector.Action("create_deal"), input); err != nil {
			t.Fatal(err)
		}
	}
	got := f.Received.All()
	if len(got) != 4 || got[2].Contact != "1" || got[2].Properties["description"] != "Other +79000000000" || got[3].Properties["description"] != "Anna\nanna.example.com" {
		t.Errorf("HubSpot received %+v", got)
	}
}
