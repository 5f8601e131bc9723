package run_test

import (
	"errors"
	"net/http"
	"slices"
	"testing"

	webhook "patchbay/connectors/webhook/fake"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/run"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

const flows = `
connections:
  - {name: open, connector: webhook, settings: {url: "https://open.example/"}}
  - {name: locked, connector: webhook, settings: {url: "https://locked.example/"}}
flows:
  - name: open
    trigger: {use: webhook.received}
    filter: trigger.n > 0
    steps: [{name: send, use: webhook.send, connection: open, input: {body: {n: "{{ trigger.n }}"}}}]
  - name: locked
    trigger: {use: webhook.received}
    steps: [{name: send, use: webhook.send, connection: locked, input: {body: {n: "{{ trigger.n }}"}}}]
`

func start(t *testing.T, database db.Config) *apptest.Server {
	t.Helper()
	s := apptest.Start(t, database, apptest.Options{Hosts: map[string]http.Handler{
		"open.example": new(webhook.Receiver), "locked.example": &webhook.Receiver{Authorization: "unknown"},
	}})
	s.Apply(flows)
	return s
}

func TestList(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		s := start(t, database)
		succeeded := s.WaitRun(s.Send("open", `{"n":1}`), run.Succeeded).ID
		held := s.WaitRun(s.Send("locked", `{"n":2}`), run.Held).ID
		filtered := s.Send("open", `{"n":0}`)

		ws := s.Workspace()
		for _, tc := range []struct {
			name  string
			query run.Query
			want  []int64
		}{
			{"newest first", run.Query{WorkspaceID: ws, Limit: 1000}, []int64{filtered, held, succeeded}},
			{"first page", run.Query{WorkspaceID: ws, Limit: 2}, []int64{filtered, held}},
			{"next page", run.Query{WorkspaceID: ws, Limit: 2, Before: held}, []int64{succeeded}},
			{"one flow", run.Query{WorkspaceID: ws, Limit: 9, FlowID: s.Flow("open").ID}, []int64{filtered, succeeded}},
			{"succeeded", run.Query{WorkspaceID: ws, Limit: 9, Status: run.Succeeded}, []int64{succeeded}},
			{"filtered", run.Query{WorkspaceID: ws, Limit: 9, Status: run.Filtered}, []int64{filtered}},
			{"held by its connection", run.Query{WorkspaceID: ws, Limit: 9, Status: run.Held}, []int64{held}},
			{"held is not pending", run.Query{WorkspaceID: ws, Limit: 9, Status: run.Pending}, nil},
			{"another workspace", run.Query{WorkspaceID: ws + 1, Limit: 9}, nil},
		} {
			runs, err := run.List(s.Read(), tc.query)
			var got []int64
			for _, r := range runs {
				got = append(got, r.ID)
			}
			if !slices.Equal(got, tc.want) || err != nil {
				t.Errorf("%s: List = %v, %v, want %v", tc.name, got, err, tc.want)
			}
		}
	})
}

func TestGet(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		s := start(t, database)
		const event = `{"n":12345678901234567890}`
		r := s.WaitRun(s.Send("open", event), run.Succeeded)

		got := []string{r.Flow, string(r.Event), string(r.Steps[0].Input), string(r.Steps[0].Output)}
		want := []string{"open", event, `{"body":` + event + `}`, `{"status":200,"body":{"received":true}}`}
		if !slices.Equal(got, want) || len(r.Steps[0].Attempts) != 1 {
			t.Errorf("the run has %q and %d attempts, want %q and one", got, len(r.Steps[0].Attempts), want)
		}
		for _, ids := range [][2]int64{{s.Workspace() + 1, r.ID}, {s.Workspace(), r.ID + 1}, {s.Workspace(), 0}} {
			if _, err := run.Get(s.Read(), ids[0], ids[1]); !errors.Is(err, db.ErrNotFound) {
				t.Errorf("Get(%d, %d) = %v, want not found", ids[0], ids[1], err)
			}
		}
	})
}
