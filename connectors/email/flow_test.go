package email_test

import (
	"net/http"
	"testing"

	"patchbay/connectors/email/fake"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/run"
	"patchbay/sdk/sdkfake"
)

func TestFlowReachesTheFakeAndNoOtherServer(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		mail := fake.New()
		s := apptest.Start(t, database, apptest.Options{Hosts: map[string]http.Handler{fake.Host: mail}})
		for name, host := range map[string]string{"lead": fake.Host, "astray": "smtp.other.invalid"} {
			s.Apply(`
connections: [{name: ` + name + `, connector: email, settings: {host: ` + host + `, username: ` + fake.Username + `, password: ` + fake.Password + `}}]
flows:
  - name: ` + name + `
    trigger: {use: webhook.received}
    steps: [{name: tell, use: email.send, connection: ` + name + `, input: {to: owner@example.com, subject: Lead, text: "{{ trigger.name }}"}}]`)
		}
		s.WaitRun(s.Send("lead", `{"name":"Anna"}`), run.Succeeded)
		s.WaitRun(s.Send("astray", `{"name":"Anna"}`), run.Failed)
		mail.Set(sdkfake.ActThenDrop())
		s.WaitRun(s.Send("lead", `{"name":"Zoë"}`), run.Unknown)
		if got := mail.Messages.All(); len(got) != 2 || got[0].Text != "Anna" || got[1].Text != "Zoë" {
			t.Errorf("the server took %v", got)
		}
	})
}
