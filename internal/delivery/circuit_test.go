package delivery_test

import (
	"slices"
	"testing"
	"time"

	"patchbay/internal/alert"
	"patchbay/internal/db"
	"patchbay/internal/run"
)

// openCircuit moves the clock on until the desk's failures have opened its circuit.
func (r *rig) openCircuit() {
	r.t.Helper()
	r.AdvanceUntil(time.Second, "the circuit to open", func() bool {
		return slices.ContainsFunc(r.Alerts(), func(a alert.Alert) bool { return a.Kind == alert.ConnectionDown })
	})
}

func (r *rig) waitSucceeded(n int, step time.Duration) {
	r.t.Helper()
	r.AdvanceUntil(step, "the runs to succeed", func() bool { return len(r.Runs(run.Succeeded)) == n })
}

func TestAnOpenCircuitHoldsStepsUntilAHealthCheckAndOneRealStepPass(t *testing.T) {
	each(t, setup{healthcheck: true}, func(r *rig) {
		r.desk.writes.set(refuse(errUnavailable))
		r.desk.checks.set(refuse(errUnavailable))
		leads := numbered(8)
		r.send("put", leads[0])
		r.openCircuit()
		for _, text := range leads[1:] {
			r.send("put", text)
		}
		r.Restart()
		r.AdvanceUntil(time.Minute, "three health checks", func() bool { return r.desk.checks.Len() >= 3 })
		equal(r.t, "writes", r.desk.writes.Len(), 5)
		held := r.Runs(run.Held)
		equal(r.t, "held runs", len(held), len(leads))
		equal(r.t, "reason of one that was never tried", held[1].Steps[0].Problem.Code, errUnavailable.Code)

		release := make(chan struct{})
		r.desk.writes.set(hold(release, work))
		r.desk.checks.heal()
		r.advanceTo(held[0].ID, run.Running, time.Minute)
		r.linger()
		equal(r.t, "held runs during the trial", len(r.Runs(run.Held)), len(leads)-1)
		r.wantAlerts(alert.ConnectionDown)
		equal(r.t, "occurrences", r.Alerts()[0].Occurrences, 1)

		close(release)
		var started []time.Time
		for _, h := range held {
			attempts := r.WaitRun(h.ID, run.Succeeded).Steps[0].Attempts
			started = append(started, attempts[len(attempts)-1].StartedAt.Time)
		}
		equal(r.t, "the backlog started oldest first", slices.IsSortedFunc(started, time.Time.Compare), true)
		r.wantTicketSet(leads...)
		r.wantAlerts()
	})
}

func TestAHealthCheckThatIsUnauthorizedAsksForReconnection(t *testing.T) {
	each(t, setup{healthcheck: true}, func(r *rig) {
		r.desk.writes.set(refuse(errUnavailable))
		r.desk.checks.set(refuse(errRevoked))
		id := r.send("put", "lead")
		r.AdvanceUntil(time.Second, "a second alert", func() bool { return len(r.Alerts()) == 2 })
		r.wantAlerts(alert.ConnectionDown, alert.ConnectionRevoked)

		r.desk.writes.heal()
		r.reconnect()
		r.WaitRun(id, run.Succeeded)
		equal(r.t, "health checks", r.desk.checks.Len(), 1)
		r.wantAlerts()
	})
}

func TestOnePoisonStepDoesNotBlockTheOthers(t *testing.T) {
	for name, to := range map[string]string{"with no recipient": "", "to one recipient": "anna"} {
		t.Run(name, func(t *testing.T) {
			each(t, setup{}, func(r *rig) {
				r.desk.writes.set(only("poison", refuse(errUnavailable)))
				poison := r.sendTo("create", to, "poison")
				r.AdvanceUntil(recipientGap/2, "five failures", func() bool { return len(r.Alerts()) > 0 })
				r.sendTo("create", to, "a")
				r.sendTo("create", to, "b")
				// Small steps do not skip the recipient's rest after a trial.
				r.waitSucceeded(2, recipientGap/20)
				r.wantTicketSet("a", "b")

				r.desk.writes.heal()
				r.advanceTo(poison, run.Succeeded, time.Hour)
			})
		})
	}
}

func TestABacklogKeepsEachRecipientsOrder(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		// Boris has a step to be retried, and a younger one parked.
		slow := *errUnavailable
		slow.RetryAfter = time.Hour
		r.desk.writes.set(refuse(&slow))
		r.waitAttempts(r.sendTo("create", "anna", "to anna"), 1)
		for range 3 {
			r.sendTo("create", "anna", "to anna")
		}
		r.waitAttempts(r.sendTo("create", "boris", "older"), 1)
		r.sendTo("create", "boris", "younger")
		r.linger()
		r.Stop()

		// A lane's first look at the backlog then shows it only Anna's steps.
		r.exec(`UPDATE steps SET status = 'pending', due_at = 0 WHERE run_id < (SELECT MAX(id) FROM runs)`)
		r.desk.writes.heal()
		r.Advance(recipientGap)
		r.Restart()
		r.waitSucceeded(6, recipientGap/4)
		got := slices.DeleteFunc(texts(r.desk.tickets.All()), func(text string) bool { return text == "to anna" })
		equal(r.t, "tickets to Boris", got, []string{"older", "younger"})
	})
}

func TestALongOutageMakesFewUnknowns(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		const leads, outage = 40, 6 * time.Hour
		release := make(chan struct{})
		r.desk.writes.set(hold(release, refuse(errReplyLost)))
		for _, text := range numbered(leads) {
			r.send("create", text)
		}
		close(release)
		r.openCircuit()
		end := r.Now().Add(outage)
		r.AdvanceUntil(3*time.Minute, "the outage to end", func() bool { return r.Now().After(end) })

		r.desk.writes.heal()
		r.AdvanceUntil(time.Hour, "the backlog", func() bool { return len(r.Runs(run.Succeeded))+len(r.Runs(run.Unknown)) == leads })
		// Up to eight calls open the circuit. Trials then double from 5 s to an hour.
		if unknown := len(r.Runs(run.Unknown)); unknown > 8+12+6 {
			r.t.Errorf("%d of %d runs are unknown", unknown, leads)
		}
		r.wantAlerts(alert.RunUnknown)
	})
}

func TestAnOpenCircuitRestsWhileItsOnlyStepAwaitsALookUp(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		down := refuse(errUnavailable)
		r.desk.writes.set(inTurn(down, down, down, down, refuse(errReplyLost)))
		id := r.send("create_findable", "lead")
		r.openCircuit()
		r.Advance(settleTime / 2)
		r.waitLanes("the next trial to be put off", `trial_at <= $1`, db.At(r.Now()))

		r.advanceTo(id, run.Succeeded, settleTime)
		r.wantTickets("lead")
	})
}
