package delivery_test

import (
	"errors"
	"testing"
	"time"

	telegram "patchbay/connectors/telegram/fake"
	"patchbay/internal/alert"
	"patchbay/internal/db"
	"patchbay/internal/delivery"
	"patchbay/internal/run"
	"patchbay/sdk"
	"patchbay/sdk/sdkfake"
)

func TestF3_ALostReplyIsLookedUp(t *testing.T) {
	acted := actThen(refuse(errReplyLost))
	for _, tc := range []struct {
		name    string
		write   fault
		lookups []fault
		status  run.Status
		// attempts says of each whether it was a look-up.
		attempts []bool
		output   string
	}{
		{"found", acted, nil, run.Succeeded, []bool{false, true}, `{"id":"1"}`},
		{"not applied", refuse(errReplyLost), nil, run.Succeeded, []bool{false, true, false}, `{"id":"1"}`},
		{"failing for a while", acted, []fault{refuse(errReplyLost), refuse(errThrottled)}, run.Succeeded, []bool{false, true, true, true}, `{"id":"1"}`},
		{"failing for good", acted, []fault{refuse(errRefused)}, run.Unknown, []bool{false, true}, ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			each(t, setup{}, func(r *rig) {
				r.desk.writes.set(inTurn(tc.write))
				r.desk.lookups.set(inTurn(tc.lookups...))
				step := r.advanceTo(r.send("create_findable", "deal"), tc.status, settleTime/8).Steps[0]

				var attempts []bool
				for _, attempt := range step.Attempts {
					attempts = append(attempts, attempt.Lookup)
				}
				equal(r.t, "attempts that were look-ups", attempts, tc.attempts)
				equal(r.t, "output", string(step.Output), tc.output)
				apart(r.t, r.desk.writes.All()[0], r.desk.lookups.All()[0], settleTime)
				r.wantTickets("deal")
			})
		})
	}
}

func TestF3_ReleasingAHeldStepDoesNotHurryItsLookUp(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		id := r.failForThreeDays("create_findable", actThen(refuse(errReplyLost)))
		r.must(r.replay(id, delivery.CurrentMapping))
		r.reconnect()
		r.linger()
		equal(r.t, "look-ups before the provider has settled", r.desk.lookups.Len(), 0)

		r.Advance(settleTime)
		r.WaitRun(id, run.Succeeded)
		r.wantTickets("lead")
	})
}

func TestF3_WithoutALookUpTheOutcomeIsUnknownAndNothingIsResent(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		r.bot.Set(sdkfake.ActThenDrop().Times(1))
		id := r.sendTo("chat", telegram.PrivateChat, "first")
		r.WaitRun(id, run.Unknown)
		r.wantAlerts(alert.RunUnknown)
		equal(r.t, "replay", code(r.replay(id, delivery.CurrentMapping)), delivery.CodeSettleFirst)

		r.Restart()
		r.reconnect()
		r.Advance(threeDays)
		r.WaitRun(r.sendTo("chat", telegram.PrivateChat, "second"), run.Succeeded)
		r.wantSteps(id, run.Unknown)
		equal(r.t, "messages", r.messages(), []string{"Lead first", "Lead second"})
	})
}

func TestF3_AStepCanBeSetToResendWhenUnsure(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		r.desk.writes.set(inTurn(actThen(refuse(errReplyLost))))
		r.advanceTo(r.send("resend", "lead"), run.Succeeded, time.Second)
		r.wantTickets("lead", "lead")
		r.wantAlerts()
	})
}

func TestF3_EachAnswerSettlesAnUnknownStep(t *testing.T) {
	for _, tc := range []struct {
		settlement delivery.Settlement
		status     run.Status
		tickets    []string
	}{
		{delivery.Settlement{Answer: delivery.Delivered, Output: sdk.Values{"id": "42"}}, run.Succeeded, []string{"deal", "note on 42"}},
		{delivery.Settlement{Answer: delivery.Resend}, run.Succeeded, []string{"deal", "deal", "note on 2"}},
		{delivery.Settlement{Answer: delivery.Discard}, run.Skipped, []string{"deal"}},
	} {
		t.Run(string(tc.settlement.Answer), func(t *testing.T) {
			each(t, setup{}, func(r *rig) {
				r.Apply("flows:\n" + flow("lead", step("deal", "desk", "deal"), step("note", "other", "note on {{ steps.deal.id }}")))
				r.desk.writes.set(inTurn(actThen(refuse(errReplyLost))))
				id := r.Send("lead", `{"n":1}`)
				r.WaitRun(id, run.Unknown)
				r.wantSteps(id, run.Unknown, run.Pending)

				r.must(r.settle(id, tc.settlement))
				equal(r.t, "a second click", code(r.settle(id, tc.settlement)), delivery.CodeNotUnknown)
				r.WaitRun(id, tc.status)
				r.wantTickets(tc.tickets...)
				r.wantAlerts()
			})
		})
	}
}

func TestSettleRefusesWhatDoesNotFit(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		r.Apply("flows:\n" + flow("lead", step("a", "desk", "a"), step("b", "desk", "b")))
		r.desk.writes.set(refuse(errReplyLost))
		id := r.Send("lead", `{"n":1}`)
		r.WaitRun(id, run.Unknown)

		equal(r.t, "no step named", code(r.settle(id, delivery.Settlement{Answer: delivery.Resend})), sdk.CodeInvalidValue)
		equal(r.t, "no such step", code(r.settle(id, delivery.Settlement{Step: "c", Answer: delivery.Resend})), delivery.CodeNotUnknown)
		equal(r.t, "no such answer", code(r.settle(id, delivery.Settlement{Step: "a", Answer: "maybe"})), sdk.CodeInvalidValue)
		delivered := delivery.Settlement{Step: "a", Answer: delivery.Delivered}
		if err := r.Repairs.Settle(r.t.Context(), commandIn(r.Workspace()+1), id, delivered); !errors.Is(err, db.ErrNotFound) {
			r.t.Errorf("Settle from another workspace = %v, want not found", err)
		}
		r.wantSteps(id, run.Unknown, run.Unknown)

		r.must(r.settle(id, delivered))
		r.wantSteps(id, run.Succeeded, run.Unknown)
		r.wantAlerts(alert.RunUnknown)
	})
}
