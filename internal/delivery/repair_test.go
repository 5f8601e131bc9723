package delivery_test

import (
	"testing"

	"patchbay/internal/alert"
	"patchbay/internal/db"
	"patchbay/internal/delivery"
	"patchbay/internal/run"
)

func TestReplayNeverRepeatsASuccess(t *testing.T) {
	lead := func(edition, connection string) string {
		return "flows:\n" + flow("lead",
			step("deal", "desk", edition+" deal"), step("note", connection, edition+" note on {{ steps.deal.id }}"),
			step("link", "desk", edition+" link to {{ steps.note.id }}"))
	}
	for mapping, edition := range map[delivery.Mapping]string{delivery.OriginalMapping: "old", delivery.CurrentMapping: "new"} {
		t.Run(string(mapping), func(t *testing.T) {
			each(t, setup{}, func(r *rig) {
				r.Apply(lead("old", "desk"))
				r.desk.writes.set(inTurn(work, refuse(errRefused)))
				id := r.Send("lead", `{"n":1}`)
				r.WaitRun(id, run.Failed)
				r.Apply(lead("new", "other"))

				r.must(r.replay(id, mapping))
				r.WaitRun(id, run.Succeeded)
				equal(r.t, "a second replay", code(r.replay(id, mapping)), delivery.CodeNothingToReplay)
				r.wantTickets("old deal", edition+" note on 1", edition+" link to 2")
			})
		})
	}
}

func TestAFlowsAlertStaysOpenUntilItsLastFailureIsRepaired(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		r.desk.writes.set(inTurn(refuse(errRefused), refuse(errRefused)))
		first, second := r.send("create", "first"), r.send("create", "second")
		r.WaitRun(first, run.Failed)
		r.WaitRun(second, run.Failed)

		r.must(r.replay(first, delivery.CurrentMapping))
		r.wantAlerts(alert.RunFailed)
		equal(r.t, "occurrences", r.Alerts()[0].Occurrences, 2)
		r.must(r.Repairs.Discard(r.t.Context(), commandIn(r.Workspace()), second))
		r.wantAlerts()
	})
}

func TestDiscardGivesUpOnlyWhatIsUnfinished(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		r.Apply("flows:\n" + flow("lead",
			step("done", "other", "done"), step("stale", "desk", "after {{ steps.done.id }}"), step("next", "other", "{{ steps.stale.id }}")))
		r.desk.writes.set(inTurn(work, refuse(errRevoked)))
		id := r.Send("lead", `{"n":1}`)
		r.WaitRun(id, run.Held)

		r.must(r.Repairs.Discard(r.t.Context(), commandIn(r.Workspace()), id))
		r.reconnect()
		r.WaitRun(r.send("create", "fresh"), run.Succeeded)
		r.wantSteps(id, run.Succeeded, run.Skipped, run.Skipped)
		equal(r.t, "reason", r.Run(id).Steps[1].Problem.Code, delivery.CodeDiscarded)
		r.wantTickets("done", "fresh")
	})
}

func TestReplayGivesAHeldConnectionATrial(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		r.desk.writes.set(inTurn(refuse(errRevoked)))
		first := r.send("create", "first")
		r.WaitRun(first, run.Held)
		second := r.send("create", "second")

		r.must(r.replay(first, delivery.CurrentMapping))
		r.WaitRun(second, run.Succeeded)
		r.wantTickets("first", "second")
		r.wantAlerts()
	})
}

func TestAReplayFollowsStepsThatWereReplacedOrRemoved(t *testing.T) {
	done, note := step("done", "desk", "done"), step("note", "desk", "after {{ steps.done.id }}")
	for name, tc := range map[string]struct{ steps, want []string }{
		"removed":                    {[]string{done}, []string{"done"}},
		"replaced":                   {[]string{done, step("fresh", "other", "fresh")}, []string{"done", "fresh"}},
		"beside another new one":     {[]string{done, step("log", "other", "log"), step("fresh", "other", "fresh")}, []string{"done", "after 1"}},
		"beside a renamed, sent one": {[]string{step("sent", "desk", "done"), step("fresh", "other", "fresh")}, []string{"done", "after 1"}},
	} {
		t.Run(name, func(t *testing.T) {
			each(t, setup{}, func(r *rig) {
				r.Apply("flows:\n" + flow("lead", done, note))
				r.desk.writes.set(inTurn(work, refuse(errRefused)))
				id := r.Send("lead", `{"n":1}`)
				r.WaitRun(id, run.Failed)
				r.Apply("flows:\n" + flow("lead", tc.steps...))

				r.must(r.replay(id, delivery.CurrentMapping))
				r.WaitRun(id, run.Succeeded)
				r.wantTickets(tc.want...)
				r.wantAlerts()
			})
		})
	}
}

func TestADiscardedRunThatNeverHadStepsStaysDiscarded(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		r.Apply("flows:\n" + flow("lead", step("deal", "desk", "deal")) + "    filter: trigger.text * 2 > 5")
		id := r.Send("lead", `{"n":1,"text":"hello"}`)
		r.must(r.Repairs.Discard(r.t.Context(), commandIn(r.Workspace()), id))
		equal(r.t, "a replay", code(r.replay(id, delivery.CurrentMapping)), delivery.CodeNothingToReplay)
	})
}

func TestADeletedFlowsBacklogIsNotSent(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		r.Apply("flows:\n" + flow("lead", step("deal", "desk", "stale")))
		r.desk.writes.set(inTurn(refuse(errRevoked)))
		id := r.WaitRun(r.Send("lead", `{"n":1}`), run.Held).FlowID
		// This is how it stands until the purge reaches the run.
		r.must(r.DB.Write(r.t.Context(), func(tx *db.Tx) error { return tx.Exec(`UPDATE flows SET deleted = TRUE WHERE id = $1`, id) }))
		r.reconnect()
		r.WaitRun(r.send("create", "fresh"), run.Succeeded)
		r.wantTickets("fresh")
	})
}
