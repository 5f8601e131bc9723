package retention_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/delivery"
	"patchbay/internal/run"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

const day = 24 * time.Hour

// start serves a flow whose destination answers with the status that the event names.
func start(t *testing.T, database db.Config) (*apptest.Server, workspace.Access) {
	t.Helper()
	sink := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		status := http.StatusOK
		_, _ = fmt.Sscanf(string(body), `{"status":%d`, &status)
		w.WriteHeader(status)
		if status == http.StatusConflict {
			_, _ = io.WriteString(w, "that is the deal of 8 900 123-45-67")
		}
	})
	s := apptest.Start(t, database, apptest.Options{Hosts: map[string]http.Handler{"sink.example": sink}})
	s.Apply(`
connections:
  - {name: sink, connector: webhook, settings: {url: "https://sink.example/"}}
  - {name: locked, connector: webhook, settings: {url: "https://sink.example/"}}
flows:
  - name: lead
    trigger: {use: webhook.received, settings: {id_field: id}}
    filter: trigger.status != 0
    steps: [{name: send, use: webhook.send, connection: sink, input: {body: {status: "{{ trigger.status }}"}}}]
  - name: held
    trigger: {use: webhook.received}
    steps: [{name: send, use: webhook.send, connection: locked, input: {body: {status: 401}}}]`)
	return s, workspace.Command(workspace.Workspace{ID: s.Workspace()})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func ids(s *apptest.Server) (all []int64) {
	for _, r := range s.Runs("") {
		all = append(all, r.ID)
	}
	return all
}

// files returns all that a SQLite database has on disk.
func files(t *testing.T, dir string) (all []byte) {
	t.Helper()
	for _, suffix := range []string{"", "-wal"} {
		data, err := os.ReadFile(filepath.Join(dir, db.SQLiteFile+suffix))
		must(t, err)
		all = append(all, data...)
	}
	return all
}

func TestF24_OldFinishedRunsGoAndAllElseStays(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		s, who := start(t, database)
		must(t, s.Retention.SetDays(t.Context(), who, 7))
		failed, held := s.Send("lead", `{"status":400}`), s.Send("held", `{"n":1}`)
		discarded := s.Send("lead", `{"status":400}`)
		s.Send("lead", `{"status":0}`)
		const senders, each = 20, 100
		var sending sync.WaitGroup
		lead := s.Flow("lead")
		for sender := range senders {
			sending.Go(func() {
				for n := range each {
					body := fmt.Appendf(nil, `{"status":200,"id":"%d","padding":%q}`, sender*each+n, strings.Repeat("x", 1500))
					if reply, err := s.Post(lead, &sdk.Webhook{Body: body}); err != nil || reply.Status != http.StatusOK {
						t.Errorf("the webhook got %+v, %v", reply, err)
					}
				}
			})
		}
		sending.Wait()
		s.WaitRun(held, run.Held)
		s.Eventually("the runs to end", func() bool { return len(s.Runs(run.Succeeded)) == senders*each && len(s.Runs(run.Failed)) == 2 })
		_, err := s.History.Index(t.Context())
		must(t, err)

		s.Advance(8 * day)
		must(t, s.DB.Write(t.Context(), func(tx *db.Tx) error { return s.Engine.Discard(tx, who.ID, discarded, 0) }))
		swept := make(chan error, 1)
		go func() { swept <- s.Retention.Sweep(t.Context()) }()
		young := s.Send("lead", `{"status":200}`)
		s.WaitRun(young, run.Succeeded)
		must(t, <-swept)
		s.Send("lead", `{"status":200,"id":"7"}`)
		if got, want := ids(s), []int64{failed, held, discarded, young}; !slices.Equal(got, want) {
			t.Errorf("with a repeat sent after the sweep, the runs are %v, want %v", got, want)
		}
		if database.URL == "" {
			s.Eventually("three megabytes to be given back", func() bool {
				must(t, s.Retention.Sweep(t.Context()))
				return len(files(t, database.Dir)) < 1<<20
			})
		}

		s.Advance(30 * day)
		must(t, s.Retention.Sweep(t.Context()))
		var keys int
		must(t, s.Read().Get(&keys, `SELECT COUNT(*) FROM dedup_keys`))
		if got := ids(s); keys != 0 || !slices.Equal(got, []int64{failed, held}) {
			t.Errorf("a month later there are %d keys and the runs %v", keys, got)
		}
		must(t, s.DB.Write(t.Context(), func(tx *db.Tx) error { return s.Engine.Replay(tx, who.ID, failed, 0, delivery.CurrentMapping) }))
	})
}

func TestErasingLeavesNoTraceOfAContact(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		s, who := start(t, database)
		s.WaitRun(s.Send("lead", `{"status":200,"note":"Call +7 900 123 45 67"}`), run.Succeeded)
		s.WaitRun(s.Send("held", `{"phone":89001234567}`), run.Held)
		s.WaitRun(s.Send("lead", `{"status":409}`), run.Failed) // Only the provider's answer has it.
		other := s.Send("lead", `{"status":200,"phone":"+79001234568"}`)
		s.WaitRun(other, run.Succeeded)

		if found, err := s.Retention.Count(t.Context(), who, "+79001234567"); found != 3 || err != nil || len(ids(s)) != 4 {
			t.Fatalf("Count = %d, %v", found, err)
		}
		if erased, err := s.Retention.Erase(t.Context(), who, "+79001234567"); erased != 3 || err != nil || !slices.Equal(ids(s), []int64{other}) {
			t.Fatalf("Erase = %d, %v, leaving %v", erased, err, ids(s))
		}
		if database.URL == "" {
			s.Eventually("the files to lose it", func() bool {
				must(t, s.DB.Reclaim(t.Context()))
				return !slices.ContainsFunc([]string{"123 45 67", "123-45-67", "9001234567"}, func(trace string) bool {
					return bytes.Contains(files(t, database.Dir), []byte(trace))
				})
			})
		}
	})
}
