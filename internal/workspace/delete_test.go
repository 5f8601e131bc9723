package workspace_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	gcal "patchbay/connectors/google-calendar/fake"
	whatsapp "patchbay/connectors/whatsapp/fake"
	"patchbay/internal/account"
	"patchbay/internal/api"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

func TestADeletedWorkspaceIsGoneAtOnceAndErasedAfterARestart(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		google := gcal.New()
		google.Seed(3, time.Now())
		s := apptest.Start(t, cfg, apptest.Options{Hosts: google.Hosts()})
		owner := s.Owner()
		editor := s.Member(account.User{Username: "editor"}, workspace.Default, workspace.Editor)
		other := s.Member(account.User{Username: "other"}, "Other", workspace.Owner)
		chatSettings, _ := sdk.Encode(whatsapp.New().Settings())
		settings, _ := sdk.Encode(google.Settings())
		s.Apply(fmt.Sprintf(`
connections:
  - {name: sink, connector: webhook, settings: {url: "https://sink.invalid/"}}
  - {name: chat, connector: whatsapp, settings: %s}
  - {name: google, connector: google-calendar, settings: %s}
calendars: [{name: team, connection: google, remote: %q}]
flows: [{name: leads, trigger: {use: webhook.received}, steps: [{name: s, use: webhook.send, connection: sink, input: {body: x}}]}]`, chatSettings, settings, gcal.Calendar))
		expect := func(p *apptest.Person, status int, route string, in any) {
			t.Helper()
			if got := p.Call(route, in, nil); got.Status != status {
				t.Fatalf("%s: %d %s, want %d", route, got.Status, got.Body, status)
			}
		}
		id, leads := s.Workspace(), s.Flow("leads")
		chat, err := s.Connections.Named(s.Read(), id, "chat")
		if err != nil {
			t.Fatal(err)
		}
		s.Send("leads", `{"name":"Lead"}`)
		expect(owner, http.StatusOK, "POST /api/calendars/team/sync", nil)
		expect(other, http.StatusCreated, "POST /api/activities", sdk.Values{"title": "Kept", "start": "2027-03-01"})

		remove := fmt.Sprint("DELETE /api/workspace?workspace=", id)
		expect(editor, http.StatusForbidden, remove, api.WorkspaceName{Name: "default"})
		expect(other, http.StatusNotFound, remove, api.WorkspaceName{Name: "default"})
		expect(owner, http.StatusUnprocessableEntity, remove, api.WorkspaceName{Name: "Other"})
		expect(owner, http.StatusOK, "PATCH /api/me", sdk.Values{"language": "pt"})
		expect(owner, http.StatusNoContent, remove, api.WorkspaceName{Name: " principal"})
		expect(editor, http.StatusNotFound, fmt.Sprint("GET /api/members?workspace=", id), nil)
		for _, path := range []string{leads.WebhookPath(), chat.WebhookPath()} {
			expect(s.Visitor(), http.StatusNotFound, "POST "+path, sdk.Values{})
		}

		s.Restart()
		count := func(table string) (n int) {
			if err := s.Read().Get(&n, `SELECT COUNT(*) FROM `+table); err != nil {
				t.Fatal(err)
			}
			return n
		}
		s.AdvanceUntil(time.Minute, "the workspace to go", func() bool { return count("workspaces") == 1 })
		for table, want := range map[string]int{"flows": 0, "runs": 0, "connections": 0, "alerts": 0, "activities": 1, "users": 3} {
			if got := count(table); got != want {
				t.Errorf("%s has %d rows, want %d", table, got, want)
			}
		}
		if left := len(google.Events()); left != 3 {
			t.Errorf("Google has %d events left, want all 3", left)
		}
	})
}
