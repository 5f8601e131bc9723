package amocrm_test

import (
	"fmt"
	"testing"
	"time"

	"patchbay/connectors/amocrm/fake"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/run"
	"patchbay/sdk/sdkfake"
)

const flows = `
flows:
  - name: form
    trigger: {use: webhook.received}
    steps:
      - {name: deal, use: amocrm.create_deal, connection: crm, input: {name: Anna, phone: "+79000000000", text: Call me}}
  - name: won
    trigger: {use: amocrm.deal_stage_changed, connection: crm, settings: {stage: "142"}}
    steps:
      - {name: note, use: amocrm.add_note, connection: crm, input: {id: "{{ trigger.id }}", text: "Thank {{ trigger.name }}"}}`

func connectedBy(auth, settings string) string {
	return fmt.Sprintf("connections: [{name: crm, connector: amocrm, auth: %s, settings: {account: %s, %s}}]%s", auth, fake.Host, settings, flows)
}

func start(t *testing.T, file string) (*apptest.Server, *fake.Server) {
	t.Helper()
	t.Parallel()
	f := fake.New()
	s := apptest.Start(t, dbtest.SQLite(t), apptest.Options{Hosts: f.Hosts()})
	s.Apply(file)
	return s, f
}

func TestF3_NoWriteWhoseReplyIsLostIsRepeated(t *testing.T) {
	for _, write := range []struct {
		path  string
		reads int
	}{{"/contacts", 1}, {"/leads", 0}, {"/notes", 0}} {
		t.Run(write.path, func(t *testing.T) {
			s, f := start(t, connectedBy("token", "token: "+fake.Token))
			f.Set(sdkfake.ActThenDrop().On(write.path).After(write.reads).Times(1))
			id := s.Send("form", `{"form":"callback"}`)
			s.AdvanceUntil(time.Second, "the run", func() bool { return s.Run(id).Status == run.Succeeded })
			got := fmt.Sprint(f.Struck.Len(), f.Contacts(), f.Received.All())
			if got != "1 [Anna +79000000000] [deal: Anna Anna +79000000000 0 note on deal 1: Call me]" {
				t.Errorf("lost replies, contacts and records = %s", got)
			}
		})
	}
}

func TestF4_EachRefreshUsesTheTokenThatTheLastOneGave(t *testing.T) {
	s, f := start(t, connectedBy("oauth2", fmt.Sprintf("client_id: %s, client_secret: %s, refresh_token: %s, redirect_uri: %q",
		sdkfake.ClientID, sdkfake.ClientSecret, sdkfake.RefreshToken, sdkfake.RedirectURL)))
	for range 3 {
		f.Expire()
		id := s.Send("form", `{"form":"callback"}`)
		s.AdvanceUntil(time.Second, "the run", func() bool { return s.Run(id).Status == run.Succeeded })
	}
	if f.Refreshes.Len() != 3 || len(f.Contacts()) != 1 {
		t.Errorf("%d refreshes, and the contacts %q", f.Refreshes.Len(), f.Contacts())
	}
}

func TestF6_AWebhookForABrokenConnectionWaitsForIt(t *testing.T) {
	s, f := start(t, connectedBy("token", "token: expired-token"))
	id := s.SendHook("won", fake.Moved(fake.Won, f.AddDeal("Order", f.AddContact("Anna", "+79000000000"))))
	s.WaitRun(id, run.Held)
	if len(s.Alerts()) != 1 {
		t.Errorf("alerts = %+v, want one", s.Alerts())
	}
	s.Apply(connectedBy("token", "token: "+fake.Token))
	s.Eventually("the note", func() bool { return f.Received.Len() > 0 })
	if got := fmt.Sprint(f.Received.All()); got != "[note on deal 1: Thank Anna]" {
		t.Errorf("the account received %s", got)
	}
}
