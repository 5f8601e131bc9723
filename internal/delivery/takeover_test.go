package delivery_test

import (
	"testing"
	"time"

	"patchbay/internal/alert"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/delivery"
	"patchbay/internal/run"
)

func TestF2_ACrashInTheMiddleOfCallsRepeatsNothing(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		r.desk.writes.set(actThen(hold(nil, work)))
		create, put, findable := r.send("create", "create"), r.send("put", "put"), r.send("create_findable", "findable")
		r.waitWrites(3)
		r.desk.writes.heal()
		r.crash()

		equal(r.t, "reason", r.advanceTo(create, run.Unknown, time.Second).Steps[0].Problem.Code, delivery.CodeInterrupted)
		r.advanceTo(put, run.Succeeded, time.Second)
		r.advanceTo(findable, run.Succeeded, settleTime)
		r.wantTicketSet("create", "put", "findable")
		r.wantAlerts(alert.RunUnknown)
	})
}

// takeOver has a second node take a lane whose call the first still holds. The
// first node's clock stays behind, so it has not renewed its lease in time.
func takeOver(t *testing.T, timing delivery.Timing, flow, text string) (second *rig, id int64, release func()) {
	t.Helper()
	first := start(t, dbtest.Postgres(t), setup{timing: timing})
	held := make(chan struct{})
	first.desk.writes.set(inTurn(hold(held, work)))
	id = first.send(flow, text)
	first.waitWrites(1)

	second = new(*first)
	second.Server = apptest.Start(t, first.database, first.options)
	second.Advance(time.Minute)
	// Either node may get the lane's next job, so both go by one time from here.
	first.Advance(time.Minute)
	second.waitAttempts(id, 1)
	return second, id, func() { close(held) }
}

func TestALateResultReplacesTheUnknownThatATakeoverAssumed(t *testing.T) {
	t.Parallel()
	r, id, release := takeOver(t, brief, "create", "a|b")
	r.WaitRun(id, run.Unknown)
	r.wantAlerts(alert.RunUnknown)
	r.WaitRun(r.send("create", "meanwhile"), run.Succeeded)
	r.waitRetired()

	release()
	r.WaitRun(id, run.Succeeded)
	r.wantTickets("meanwhile", "a", "b")
	r.wantAlerts()
}

func TestALateSuccessCallsOffTheRetryThatATakeoverPlanned(t *testing.T) {
	t.Parallel()
	r, id, release := takeOver(t, delivery.Timing{}, "create_findable", "lead")
	release()
	r.WaitRun(id, run.Succeeded)
	equal(t, "look-ups", r.desk.lookups.Len(), 0)
	r.wantTickets("lead")
}

func TestALookUpWaitsOutTheCallThatWasInterrupted(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		r.desk.writes.set(hold(nil, work))
		id := r.send("create_findable", "lead")
		r.waitWrites(1)
		r.crash()

		r.AdvanceUntil(time.Second, "the call to be judged", func() bool { return len(r.Run(id).Steps[0].Attempts) > 0 })
		step := r.Run(id).Steps[0]
		const timeout = 30 * time.Second
		if wait := step.NextAttemptAt.Sub(step.Attempts[0].StartedAt.Time); wait < timeout+settleTime {
			r.t.Errorf("the look-up is due %v after the call began, want at least %v", wait, timeout+settleTime)
		}
	})
}
