package repair_test

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"testing"

	webhook "patchbay/connectors/webhook/fake"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/delivery"
	"patchbay/internal/repair"
	"patchbay/internal/run"
	"patchbay/internal/workspace"
	"patchbay/sdk"
	"patchbay/sdk/sdkfake"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

func start(t *testing.T, database db.Config, crm, sms http.Handler) (*apptest.Server, workspace.Access) {
	t.Helper()
	s := apptest.Start(t, database, apptest.Options{Hosts: map[string]http.Handler{"crm.example": crm, "sms.example": sms}})
	s.Apply(`
connections:
  - {name: crm, connector: webhook, settings: {url: "https://crm.example/"}}
  - {name: sms, connector: webhook, settings: {url: "https://sms.example/"}}
flows:
  - name: leads
    trigger: {use: webhook.received}
    steps:
      - {name: deal, use: webhook.send, connection: crm, input: {body: {n: "{{ trigger.n }}"}}}
      - {name: text, use: webhook.send, connection: sms, input: {body: {n: "{{ trigger.n }}"}}}`)
	return s, workspace.Command(workspace.Workspace{ID: s.Workspace()})
}

func TestALargeReplayOutlivesARestartAndTriesEachRunOnce(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		const runs = 130
		crm, sms := new(webhook.Receiver), new(webhook.Receiver)
		crm.Set(sdkfake.Down(http.StatusBadRequest))
		s, who := start(t, database, crm, sms)
		for n := range runs {
			s.Send("leads", fmt.Sprintf(`{"n":%d}`, n))
		}
		s.Eventually("the failures", func() bool { return len(s.Runs(run.Failed)) == runs })

		s.Stop()
		result, err := s.Repairs.Bulk(t.Context(), who, repair.Bulk{Action: repair.Replay, Query: run.Query{Status: run.Failed}})
		if !result.Queued || err != nil {
			t.Fatalf("Bulk = %+v, %v; want it queued", result, err)
		}
		s.Restart()
		s.Eventually("the replay to end", func() bool {
			left, err := s.Repairs.UnderWay(t.Context(), who.ID)
			return len(left) == 0 && err == nil && len(s.Runs(run.Failed)) == runs
		})
		for _, r := range s.Runs("") {
			if steps := s.Run(r.ID).Steps; len(steps[0].Attempts) != 2 || len(steps[1].Attempts) != 1 {
				t.Fatalf("run %d has %d and %d attempts, want 2 and 1", r.ID, len(steps[0].Attempts), len(steps[1].Attempts))
			}
		}
		var change db.JSON[sdk.Phrase]
		err = s.Read().Get(&change, `SELECT what FROM changes WHERE by_command ORDER BY id DESC LIMIT 1`)
		if want := "Replayed runs in bulk with the current mapping: 130."; change.V.String() != want || err != nil {
			t.Errorf("the log says %q, %v; want %q", change.V, err, want)
		}
	})
}

func TestDiscardingOneConnectionsWorkSparesTheOthers(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		locked := &webhook.Receiver{Authorization: "another"}
		s, who := start(t, database, locked, locked)
		id := s.Send("leads", `{"n":1}`)
		statuses := func() []run.Status { steps := s.Run(id).Steps; return []run.Status{steps[0].Status, steps[1].Status} }
		s.Eventually("both steps to be held", func() bool { return slices.Equal(statuses(), []run.Status{run.Held, run.Held}) })

		query := run.Query{Status: run.Held, ConnectionID: s.Run(id).Steps[1].ConnectionID}
		for _, want := range []int{1, 0} {
			result, err := s.Repairs.Bulk(t.Context(), who, repair.Bulk{Action: repair.Discard, Query: query})
			if result.Repaired != want || err != nil || !slices.Equal(statuses(), []run.Status{run.Held, run.Skipped}) {
				t.Errorf("Bulk = %+v, %v, leaving %v; want %d discarded, on one connection", result, err, statuses(), want)
			}
		}
	})
}

func TestARunThatARepairDoesNotFitIsLeftAsItWas(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		s, who := start(t, database, &webhook.Receiver{}, &webhook.Receiver{})
		id := s.WaitRun(s.Send("leads", `{"n":1}`), run.Succeeded).ID
		err := s.DB.Write(t.Context(), func(tx *db.Tx) error {
			if err := s.Engine.Replay(tx, who.ID, id, 0, delivery.CurrentMapping); err == nil {
				return errors.New("a finished run was replayed")
			}
			return nil
		})
		var repairedAt db.Time
		if err := errors.Join(err, s.Read().Get(&repairedAt, `SELECT repaired_at FROM runs WHERE id = $1`, id)); err != nil || !repairedAt.IsZero() {
			t.Errorf("it counts as repaired at %v: %v", repairedAt, err)
		}
	})
}
