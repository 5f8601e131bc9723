package smsru_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"patchbay/connectors/smsru"
	"patchbay/connectors/smsru/fake"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/run"
	"patchbay/sdk"
	"patchbay/sdk/sdktest"
)

func TestContract(t *testing.T) {
	sdktest.Suite[*fake.Server]{
		Connector: smsru.New(), Fake: fake.New, Connection: sdktest.Connection{Settings: fake.Settings()},
		Revoke: func(f *fake.Server) { f.Revoked.Store(true) },
		Actions: map[string]sdktest.ActionCase[*fake.Server]{"send": {
			Input: sdk.Values{"phone": "+79000000000", "text": "Заказ 81"}, Effects: func(f *fake.Server) int { return f.Messages.Len() },
			Invalid: []sdk.Values{{"phone": "+12025550101"}, {"phone": "79000000000,79000000001"}, {"text": strings.Repeat("я", 537)}},
		}},
	}.Run(t)
}

func TestThePreviewCountsParts(t *testing.T) {
	for text, want := range map[string]int{
		strings.Repeat("a", 160): 1, strings.Repeat("a", 159) + "€": 2, strings.Repeat("я", 70): 1, strings.Repeat("a", 134) + "я": 3,
	} {
		plan, err := smsru.New().Action("send").Plan([]byte(`{"text":"` + text + `"}`))
		if err != nil || plan.Note.Args[0] != fmt.Sprint(want) {
			t.Errorf("%q: got %v, %v; want %d parts", text, plan.Note, err, want)
		}
	}
}

func TestF20_NoBalanceFailsTheStepUntilATopUp(t *testing.T) {
	account := fake.New()
	account.Broke.Store(true)
	s := apptest.Start(t, dbtest.SQLite(t), apptest.Options{Hosts: map[string]http.Handler{"sms.ru": account}})
	s.Apply(`
workspace: {country: RU}
connections: [{name: sms, connector: smsru, settings: {api_id: ` + fake.APIID + `}}]
flows: [{name: lead, trigger: {use: webhook.received}, steps: [{name: s, use: smsru.send, connection: sms, input: {phone: "{{ trigger.phone }}", text: Thanks}}]}]`)
	id := s.Send("lead", `{"phone":"8 (900) 000-00-00"}`)
	if step := s.WaitRun(id, run.Failed).Steps[0]; !strings.Contains(step.Error, "Не хватает средств") || len(step.Attempts) != 1 {
		t.Errorf("got %q after %d attempts, want the provider's reason after one", step.Error, len(step.Attempts))
	}
	account.Broke.Store(false)
	s.Owner().Call(fmt.Sprintf("POST /api/runs/%d/replay", id), sdk.Values{}, nil)
	s.WaitRun(id, run.Succeeded)
	if got := fmt.Sprint(account.Messages.All()); got != "[79000000000: Thanks]" {
		t.Errorf("SMS.ru got %s", got)
	}
}
