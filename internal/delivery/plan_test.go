package delivery_test

import (
	"testing"

	"patchbay/internal/alert"
	"patchbay/internal/db"
	"patchbay/internal/delivery"
	"patchbay/internal/run"
)

func TestStepsAreIndependentUnlessOneUsesAnother(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		r.Apply("flows:\n" + flow("lead",
			step("deal", "desk", "deal"), step("note", "other", "note on {{ steps.deal.id }}"), step("tell", "other", "tell")))
		release := make(chan struct{})
		r.desk.writes.set(only("deal", hold(release, work)))
		id := r.Send("lead", `{"n":1}`)
		r.Eventually("the independent step", func() bool { return r.Run(id).Steps[2].Status == run.Succeeded })
		r.waitWrites(2)
		r.wantSteps(id, run.Running, run.Pending, run.Succeeded)

		close(release)
		r.WaitRun(id, run.Succeeded)
		r.wantTickets("tell", "deal", "note on 2")
	})
}

func TestAFailedStepSkipsOnlyThoseThatUseIt(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		r.Apply("flows:\n" + flow("lead",
			step("deal", "desk", "deal"), step("note", "desk", "{{ steps.deal.id }}"),
			step("link", "desk", "{{ steps.note.id }}"), step("tell", "desk", "tell")))
		r.desk.writes.set(only("deal", refuse(errRefused)))
		id := r.Send("lead", `{"n":1}`)

		equal(r.t, "reason", r.WaitRun(id, run.Failed).Steps[2].Problem.Code, delivery.CodeNeedsStep)
		r.wantSteps(id, run.Failed, run.Skipped, run.Skipped, run.Succeeded)
		r.wantTickets("tell")
	})
}

func TestAReplayStillDeliversAfterAStepThatItUsesIsRenamed(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		named := func(first string) string {
			return "flows:\n" + flow("lead", step(first, "desk", "deal"), step("note", "desk", "note {{ steps."+first+".id }}"))
		}
		r.Apply(named("deal"))
		r.desk.writes.set(only("note 1", refuse(errRefused)))
		id := r.Send("lead", `{"n":1}`)
		r.WaitRun(id, run.Failed)

		r.desk.writes.heal()
		r.Apply(named("order"))
		err := r.DB.Write(r.t.Context(), func(tx *db.Tx) error { return r.Engine.Replay(tx, r.Workspace(), id, 0, delivery.CurrentMapping) })
		equal(r.t, "the error", err, nil)
		r.WaitRun(id, run.Succeeded)
		r.wantTickets("deal", "note 1")
	})
}

func TestAConditionSkipsItsStep(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		r.Apply("flows:\n" + flow("lead",
			step("deal", "desk", "deal", `if: "trigger.n > 0"`), step("big", "desk", "big", `if: "trigger.n > 100"`),
			step("first", "desk", "first", `if: "steps.deal.id == '1'"`), step("later", "desk", "later", `if: "steps.deal.id != '1'"`)))
		id := r.Send("lead", `{"n":1}`)

		equal(r.t, "reason", r.WaitRun(id, run.Succeeded).Steps[3].Problem.Code, delivery.CodeCondition)
		r.wantSteps(id, run.Succeeded, run.Skipped, run.Succeeded, run.Skipped)
		r.WaitRun(r.Send("lead", `{"n":0}`), run.Skipped)
		r.wantTickets("deal", "first")
	})
}

func TestARunWithoutStepsSaysWhyAndCanBeReplayed(t *testing.T) {
	for _, tc := range []struct {
		name, keys string
		status     run.Status
		alerts     []alert.Kind
	}{
		{"filtered", "filter: trigger.n > 5", run.Filtered, nil},
		{"filter fails", "filter: trigger.text * 2 > 5", run.Failed, []alert.Kind{alert.RunFailed}},
		{"flow off", "enabled: false", run.Skipped, nil},
	} {
		t.Run(tc.name, func(t *testing.T) {
			each(t, setup{}, func(r *rig) {
				lead := "flows:\n" + flow("lead", step("deal", "desk", "{{ trigger.text }}"))
				r.Apply(lead + "    " + tc.keys)
				got := r.Run(r.Send("lead", `{"n":1,"text":"hello"}`))
				if got.Status != tc.status || got.Problem.V == nil || len(got.Steps) > 0 {
					r.t.Fatalf("run = %+v, want it %s, with a reason and no steps", got, tc.status)
				}
				r.wantAlerts(tc.alerts...)

				r.Apply(lead + "    enabled: true")
				r.must(r.replay(got.ID, delivery.CurrentMapping))
				r.WaitRun(got.ID, run.Succeeded)
				r.wantTickets("hello")
				r.wantAlerts()
			})
		})
	}
}
