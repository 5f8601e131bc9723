package delivery_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"patchbay/internal/alert"
	"patchbay/internal/delivery"
	"patchbay/internal/run"
	"patchbay/sdk"
	"patchbay/sdk/sdkfake"
)

const threeDays = 72 * time.Hour

func TestALastingRefusalFailsTheStepUntilItIsReplayed(t *testing.T) {
	for _, tc := range []struct {
		name              string
		fault             fault
		code, field, logs string
	}{
		{"validation", refuse(errRefused), errRefused.Code, "text", errRefused.Code},
		{"final", refuse(errNoBalance), errNoBalance.Code, "", errNoBalance.Code},
		{"panic", func(context.Context, call, func()) error { panic("boom") }, sdk.CodePanic, "", `"stack"`},
	} {
		t.Run(tc.name, func(t *testing.T) {
			each(t, setup{}, func(r *rig) {
				r.desk.writes.set(inTurn(tc.fault))
				id := r.send("create", "first")
				problem := r.WaitRun(id, run.Failed).Steps[0].Problem
				equal(r.t, "problem", []string{problem.Code, problem.Field}, []string{tc.code, tc.field})
				equal(r.t, "the log has "+tc.logs, strings.Contains(r.Logs(), tc.logs), true)
				r.wantAlerts(alert.RunFailed)

				r.Advance(threeDays)
				r.WaitRun(r.send("create", "second"), run.Succeeded)
				r.must(r.replay(id, delivery.CurrentMapping))
				r.WaitRun(id, run.Succeeded)
				r.wantTickets("second", "first")
				r.wantAlerts()
			})
		})
	}
}

func TestAPassingFailureIsRetriedWithBackoff(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		r.desk.writes.set(inTurn(refuse(errUnavailable), refuse(errUnavailable), refuse(errUnavailable)))
		got := r.advanceTo(r.send("create", "lead"), run.Succeeded, 200*time.Millisecond)

		equal(r.t, "attempts", len(got.Steps[0].Attempts), 4)
		calls := r.desk.writes.All()
		for i := range 3 {
			apart(r.t, calls[i], calls[i+1], 750*time.Millisecond<<i)
		}
		r.wantTickets("lead")
		r.wantAlerts()
	})
}

func TestAStepThatFailsForThreeDaysIsHeldWithAnAlert(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		id := r.failForThreeDays("create", refuse(errUnavailable))
		r.wantAlerts(alert.RunHeld)

		r.Advance(10 * threeDays)
		r.linger()
		r.wantSteps(id, run.Held)
		r.must(r.replay(id, delivery.CurrentMapping))
		r.WaitRun(id, run.Succeeded)
		r.wantTickets("lead")
		r.wantAlerts()
	})
}

// failForThreeDays returns a run that is held after failing once, and then
// meeting the last fault three days later.
func (r *rig) failForThreeDays(flow string, last fault) int64 {
	r.t.Helper()
	slow := *errUnavailable
	slow.RetryAfter = time.Hour
	r.desk.writes.set(inTurn(refuse(&slow), last))
	id := r.send(flow, "lead")
	r.waitAttempts(id, 1)
	r.Advance(threeDays)
	r.WaitRun(id, run.Held)
	return id
}

func TestRefusedCredentialsHoldStepsUntilTheSettingsChange(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		r.desk.writes.set(inTurn(refuse(errRevoked)))
		first := r.send("create", "first")
		r.WaitRun(first, run.Held)
		second := r.send("put", "second")
		r.Restart()
		r.Advance(10 * threeDays)
		r.linger()
		equal(r.t, "reason", r.WaitRun(second, run.Held).Steps[0].Problem.Code, errRevoked.Code)
		equal(r.t, "writes", r.desk.writes.Len(), 1)
		r.wantAlerts(alert.ConnectionRevoked)

		r.reconnect()
		r.WaitRun(first, run.Succeeded)
		r.WaitRun(second, run.Succeeded)
		r.wantTicketSet("first", "second")
		r.wantAlerts()
	})
}

func TestARefusalOfOldSettingsDoesNotRevokeTheNewOnes(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		release := make(chan struct{})
		r.desk.writes.set(inTurn(hold(release, refuse(errRevoked))))
		id := r.send("create", "lead")
		r.waitWrites(1)
		r.reconnect()
		close(release)

		r.WaitRun(id, run.Succeeded)
		r.wantAlerts()
	})
}

func (r *rig) reconnect() {
	r.t.Helper()
	r.Apply("connections: [{name: desk, connector: desk, settings: {account: renewed}}]")
}

func TestAnIdempotentRetryKeepsItsKeyAndBody(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		r.sink.Set(sdkfake.ActThenDrop())
		id := r.send("sink", "lead")
		r.waitAttempts(id, 1)
		r.Apply("flows:\n" + flow("sink", `{name: send, use: webhook.send, connection: sink, input: {body: {edited: true}}}`))
		r.must(r.replay(id, delivery.CurrentMapping))
		r.Restart()
		r.sink.Heal()
		r.advanceTo(id, run.Succeeded, time.Second)

		first, repeats := r.sink.Deliveries.All(), r.sink.Repeats.All()
		if len(first) != 1 || len(repeats) == 0 {
			r.t.Fatalf("%d deliveries and %d repeats, want one and some", len(first), len(repeats))
		}
		for _, repeat := range repeats {
			equal(r.t, "repeat", []string{repeat.ID, repeat.Body}, []string{first[0].ID, `{"text":"lead"}`})
		}
	})
}

func TestAnExpiredKeyIsNotUsedAgain(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		slow := *errReplyLost
		slow.RetryAfter = time.Hour
		r.desk.writes.set(inTurn(actThen(refuse(&slow))))
		id := r.send("put_briefly", "lead")
		r.waitAttempts(id, 1)
		r.Advance(keyLifetime)

		equal(r.t, "reason", r.WaitRun(id, run.Unknown).Steps[0].Problem.Code, delivery.CodeKeyExpired)
		equal(r.t, "writes", r.desk.writes.Len(), 1)
		r.wantAlerts(alert.RunUnknown)
	})
}

func TestARetrySkipsWhatWasCheckpointed(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		r.desk.writes.set(only("lead", inTurn(refuse(errThrottled))))
		id := r.send("create_in_stages", "lead")
		r.waitAttempts(id, 1)
		r.Restart()
		r.advanceTo(id, run.Succeeded, time.Hour)
		r.wantTickets("contact for lead", "lead")
	})
}

func TestEachPartHasItsOwnCheckpointsAndKey(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		r.WaitRun(r.send("create_in_stages", "a|b"), run.Succeeded)
		r.WaitRun(r.send("put", "same|same"), run.Succeeded)
		r.wantTickets("contact for a", "a", "contact for b", "b", "same", "same")
	})
}
