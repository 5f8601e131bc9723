package delivery_test

import (
	"strings"
	"testing"
	"time"

	"patchbay/internal/alert"
	"patchbay/internal/delivery"
	"patchbay/internal/run"
	"patchbay/sdk/sdkfake"
)

// brief makes a lane retire as soon as it is idle.
var brief = delivery.Timing{Linger: time.Millisecond}

func (r *rig) waitRetired() {
	r.t.Helper()
	r.waitLanes("the lanes to retire", `holder <> ''`)
}

// holder returns the holder of the only lane.
func (r *rig) holder() (holder string) {
	r.t.Helper()
	r.must(r.Read().Get(&holder, `SELECT holder FROM lanes`))
	return holder
}

func TestF8_AProviderThatHangsDelaysNoOther(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		r.sink.Set(sdkfake.Hang())
		for _, text := range numbered(10) {
			r.send("sink", text)
		}
		r.Eventually("calls to hang", func() bool { return r.sink.Struck.Len() >= 4 })
		r.WaitRun(r.send("create", "elsewhere"), run.Succeeded)
		equal(r.t, "runs that still hang", len(r.Runs(run.Running)), 4)

		r.sink.Heal()
		r.Eventually("every run", func() bool { return len(r.Runs(run.Succeeded)) == 11 })
	})
}

func TestF8_ACallThatHangsTimesOut(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		r.sink.Set(sdkfake.Hang())
		step := r.WaitRun(r.send("post", "lead"), run.Unknown).Steps[0]
		equal(r.t, "reason", step.Problem.Code, "DESK_TIMEOUT")
	})
}

func TestARetiredLaneIsWokenForEachNewEvent(t *testing.T) {
	each(t, setup{timing: brief}, func(r *rig) {
		// One step waits far ahead, so that the lane has a job that is not yet due.
		slow := *errUnavailable
		slow.RetryAfter = time.Hour
		r.desk.writes.set(only("later", refuse(&slow)))
		leads := numbered(10)
		for i, text := range leads {
			if i == len(leads)/2 {
				r.waitAttempts(r.send("create", "later"), 1)
			}
			if i%2 == 0 {
				r.waitRetired() // The other events race with its retiring.
			}
			r.WaitRun(r.send("create", text), run.Succeeded)
		}
		r.wantTickets(leads...)
		equal(r.t, "writes", r.desk.writes.Len(), len(leads)+1)
	})
}

func TestARetiredLaneIsWokenForARetry(t *testing.T) {
	each(t, setup{timing: brief}, func(r *rig) {
		r.desk.writes.set(inTurn(refuse(errUnavailable)))
		r.WaitRun(r.send("create", "lead"), run.Succeeded)

		var jobs int
		r.must(r.Read().Get(&jobs, `SELECT COUNT(*) FROM river_job WHERE kind = 'lane'`))
		equal(r.t, "the lane took a second job", jobs > 1, true)
		r.wantTickets("lead")
	})
}

func TestShutdownFinishesACallUnderWay(t *testing.T) {
	each(t, setup{timing: delivery.Timing{Grace: time.Minute}}, func(r *rig) {
		release := make(chan struct{})
		r.desk.writes.set(hold(release, work))
		id := r.send("create", "a|b")
		r.waitWrites(1)

		stopped := make(chan struct{})
		go func() {
			defer close(stopped)
			r.Stop()
		}()
		r.Eventually("the shutdown", func() bool { return strings.Contains(r.Logs(), `"stopping"`) })
		close(release)
		<-stopped
		equal(r.t, "parts delivered", r.Run(id).Steps[0].PartsDelivered > 0, true)

		r.Restart()
		r.WaitRun(id, run.Succeeded)
		r.wantTickets("a", "b")
	})
}

func TestACallThatOutlastsTheGraceIsUnknown(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		r.desk.writes.set(hold(nil, work))
		id := r.send("create", "lead")
		r.waitWrites(1)
		r.Stop()
		r.wantSteps(id, run.Unknown)
		r.wantAlerts(alert.RunUnknown)
	})
}

func TestTheEndOfAShiftCutsNoCallShort(t *testing.T) {
	each(t, setup{timing: delivery.Timing{Shift: time.Millisecond}}, func(r *rig) {
		release := make(chan struct{})
		r.desk.writes.set(hold(release, work))
		id := r.send("create", "a|b")
		r.waitWrites(1)
		for range 5 {
			r.linger()
		}
		close(release)
		r.WaitRun(id, run.Succeeded)
		r.wantTickets("a", "b")
	})
}

func TestAStorageFailureLosesNoResult(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		release := make(chan struct{})
		r.desk.writes.set(hold(release, work))
		ids := []int64{r.send("create", "a"), r.send("resend", "b")}
		r.waitWrites(2)
		mend := r.breakTable("attempts")
		close(release)
		r.waitStorageFailure()
		ids = append(ids, r.send("create", "c"))

		// The failure outlasts the lane's lease.
		holder := r.holder()
		r.Advance(time.Hour)
		equal(r.t, "the lane's holder", r.holder(), holder)
		mend()
		for _, id := range ids {
			equal(r.t, "attempts", len(r.WaitRun(id, run.Succeeded).Steps[0].Attempts), 1)
		}
		r.wantTicketSet("a", "b", "c")
		r.wantAlerts()
	})
}
