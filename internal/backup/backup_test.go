package backup_test

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"patchbay/internal/app"
	"patchbay/internal/app/apptest"
	"patchbay/internal/backup"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/notify"
	"patchbay/internal/pause"
	"patchbay/internal/run"
	"patchbay/internal/vault"
	"patchbay/sdk"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// start returns a server, and how often it has called its one service.
func start(t *testing.T, database db.Config) (*apptest.Server, *atomic.Int64) {
	t.Helper()
	calls := new(atomic.Int64)
	return apptest.Start(t, database, apptest.Options{
		Hosts: map[string]http.Handler{"sink.example": http.HandlerFunc(func(http.ResponseWriter, *http.Request) { calls.Add(1) })},
		Configure: func(c *app.Config) {
			c.PublicURL, c.SMTPURL, c.SMTPFrom = "https://sink.example", "smtp://"+apptest.FreeAddress(t), "patchbay@example.com"
		},
	}), calls
}

// chatAlert is queued as an alert to a chat is.
type chatAlert struct{}

func (chatAlert) Kind() string { return "alert_chat" }

// furnished returns a stopped server that has been in use, and has mail and alerts to send.
func furnished(t *testing.T, database db.Config) (*apptest.Server, *apptest.Person) {
	t.Helper()
	s, _ := start(t, database)
	owner := s.Owner()
	s.Apply(`
connections: [{name: sink, connector: webhook, settings: {url: "https://sink.example/"}}]
calendars: [{name: work}]
flows: [{name: leads, trigger: {use: webhook.received}, steps: [{name: s, use: webhook.send, connection: sink, input: {body: x}}]}]`)
	s.WaitRun(s.Send("leads", `{"name":"Я\u0000"}`), run.Succeeded)
	for route, body := range map[string]sdk.Values{
		"POST /api/activities":   {"title": "A visit", "start": s.Now().Format(time.RFC3339)},
		"POST /api/send-message": {"username": "owner", "content": "Thank you for the talk."},
	} {
		if got := owner.Call(route, body, nil); got.Status >= http.StatusMultipleChoices {
			t.Fatalf("%s: %d %s", route, got.Status, got.Body)
		}
	}
	s.Stop()
	must(t, s.DB.Write(t.Context(), func(tx *db.Tx) error {
		return errors.Join(s.Mailer.Queue(tx, notify.Mail{To: "owner@example.com"}), tx.Enqueue(chatAlert{}, time.Hour))
	}))
	return s, owner
}

// contents returns the rows that a restore has no reason to change, and the queued mail and alerts.
func contents(t *testing.T, s *apptest.Server) map[string][]string {
	t.Helper()
	all, booleans := map[string][]string{}, map[any]string{true: "1", false: "0"}
	must(t, s.DB.Snapshot(t.Context(), func(data *db.Snapshot) error {
		tables, err := data.Tables()
		for _, table := range tables {
			for row, err := range data.Rows(table) {
				must(t, err)
				for i, value := range row {
					if b, ok := value.(bool); ok {
						row[i] = booleans[b]
					}
				}
				all[table.Name] = append(all[table.Name], fmt.Sprintln(row...))
			}
			slices.Sort(all[table.Name])
		}
		for job, err := range data.Jobs() {
			if must(t, err); job.Kind == "mail" || job.Kind == "alert_chat" {
				all[job.Kind] = append(all[job.Kind], strings.ReplaceAll(string(job.Args), " ", ""))
			}
		}
		return err
	}))
	for _, changed := range []string{"id_counter", "settings", "lanes", "service_versions"} {
		delete(all, changed)
	}
	return all
}

func TestACopyOnTheOtherDatabaseHasTheSameRowsAndCallsNobody(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		old, owner := furnished(t, database)
		var file bytes.Buffer
		_, err := old.Backups.Write(t.Context(), &file, nil)
		must(t, err)
		archive, err := backup.Open(bytes.NewReader(file.Bytes()), int64(file.Len()), old.Settings.Vault)
		must(t, err)
		target := dbtest.SQLite(t)
		if database.URL == "" {
			target = dbtest.Postgres(t)
		}
		s, calls := start(t, target)
		s.Stop()
		must(t, s.Backups.Restore(t.Context(), archive, nil))
		s.Restart()
		want := contents(t, old)
		for _, unsent := range []string{"outbox", "message_alerts", "alert_chat"} {
			if len(want[unsent]) == 0 {
				t.Errorf("the old server has no %s for the copy to leave out", unsent)
			}
			delete(want, unsent)
		}
		if diff := cmp.Diff(want, contents(t, s)); diff != "" || len(want["mail"]) == 0 || len(want["messages"]) == 0 {
			t.Errorf("the copy differs (-old +copy):\n%s", diff)
		}

		admin, id := s.Visitor(), s.Send("leads", `{}`)
		admin.Token = owner.Token
		for _, route := range []string{"POST /api/server/check", "POST /api/server/test-mail"} {
			if got := admin.Call(route, nil, nil); got.Status != http.StatusConflict || !strings.Contains(got.Body, "resumes it") {
				t.Errorf("%s while paused: %d %s", route, got.Status, got.Body)
			}
		}
		if calls.Load() > 0 {
			t.Error("the paused copy made a call")
		}
		admin.Call("POST /api/server/resume", nil, nil)
		if s.WaitRun(id, run.Succeeded); calls.Load() != 1 {
			t.Errorf("got %d calls, want only the new event's", calls.Load())
		}
	})
}

func TestRotationLeavesNothingUnderTheOldKey(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		s, _ := furnished(t, database)
		ctx, keyFile := t.Context(), s.Settings.KeyFile
		must(t, s.Settings.ConfirmKey(ctx))
		// With no columns, it is a rotation that was cut off.
		_, err := s.Settings.RotateKey(ctx, nil)
		must(t, err)
		must(t, vault.Check(s.Read(), keyFile))
		if _, err := s.Settings.Vault.Prune(ctx, s.DB, keyFile, nil); err == nil {
			t.Fatal("a key that is in use was dropped")
		}
		if dropped, err := s.Settings.Vault.Prune(ctx, s.DB, keyFile, app.Sealed); dropped != 1 || err != nil {
			t.Fatalf("dropped %d keys, %v", dropped, err)
		}
		if saved, err := s.Settings.KeySaved(ctx); saved || err != nil {
			t.Errorf("the reminder has not come back: %v", err)
		}
		s.Restart()
		s.WaitRun(s.Send("leads", `{}`), run.Succeeded)
	})
}

func TestRotationKnowsEverySealedColumn(t *testing.T) {
	files, err := filepath.Glob("../db/migrations/*.sql")
	must(t, err)
	// The settings table holds sealed rows among others.
	marked, table := []string{"settings.value"}, ""
	mention := regexp.MustCompile(`(?:CREATE|ALTER) TABLE (\w+)|(\w+) +BLOB.*-- sealed`)
	for _, file := range files {
		script, err := os.ReadFile(file)
		must(t, err)
		for _, match := range mention.FindAllStringSubmatch(string(script), -1) {
			if match[1] != "" {
				table = match[1]
			} else {
				marked = append(marked, table+"."+match[2])
			}
		}
	}
	var known []string
	for _, column := range app.Sealed {
		known = append(known, column.Table+"."+column.Name)
	}
	slices.Sort(marked)
	slices.Sort(known)
	if diff := cmp.Diff(marked, known); diff != "" {
		t.Errorf("app.Sealed differs from the migrations (-marked +known):\n%s", diff)
	}
}

func TestTheChecklistNamesTheWorkspacesOfHooksAndOfUnknownRuns(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		s, _ := furnished(t, database)
		id := s.Runs(run.Succeeded)[0].ID
		must(t, s.DB.Write(t.Context(), pause.Restoration{RestoredAt: s.Now(), ResumedAt: s.Now(), OldURL: "https://old.example"}.Save))
		list, err := s.Backups.Checklist(t.Context())
		if must(t, err); len(list.Unknown) > 0 || len(list.Hooks) == 0 || list.Hooks[0].Workspace.Name != "default" {
			t.Errorf("got %+v, want hooks in the default workspace and nothing unknown", list)
		}
		must(t, s.DB.Write(t.Context(), func(tx *db.Tx) error { return tx.Exec(`UPDATE runs SET status = 'unknown' WHERE id = $1`, id) }))
		list, err = s.Backups.Checklist(t.Context())
		if must(t, err); len(list.Unknown) != 1 || list.Unknown[0].ID != s.Workspace() {
			t.Errorf("got %+v, want the default workspace", list.Unknown)
		}
	})
}
