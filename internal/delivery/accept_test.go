package delivery_test

import (
	"fmt"
	"net/http"
	"sync"
	"testing"
	"time"

	telegram "patchbay/connectors/telegram/fake"
	tilda "patchbay/connectors/tilda/fake"
	"patchbay/internal/alert"
	"patchbay/internal/app/apptest"
	"patchbay/internal/run"
	"patchbay/sdk"
)

// site returns a flow file in which a Tilda form becomes a Telegram message.
func site(name, text string) string {
	return fmt.Sprintf(`
flows:
  - name: %s
    trigger: {use: tilda.form_submitted}
    steps:
      - {name: notify, use: telegram.send_message, connection: bot, input: {chat_id: "%d", text: %q}}
`, name, telegram.PrivateChat, text)
}

func submission(tranid string) *sdk.Webhook {
	return tilda.Site{}.Webhook(tilda.Submission{ID: tranid, Fields: map[string]string{"Name": "Anna"}})
}

func TestF1_FiveCopiesAtOnceMakeOneRun(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		r.Apply(site("site", "{{ trigger.name }}"))
		f := r.Flow("site")
		var posts sync.WaitGroup
		for range 5 {
			posts.Go(func() {
				if reply, err := r.Post(f, submission("1:1")); err != nil || reply != (apptest.Reply{Status: http.StatusOK, Body: "ok"}) {
					r.t.Errorf("Post = %+v, %v, want 200 ok", reply, err)
				}
			})
		}
		posts.Wait()
		runs := r.Runs("")
		if len(runs) != 1 {
			r.t.Fatalf("%d runs, want 1", len(runs))
		}
		equal(r.t, "duplicates", r.WaitRun(runs[0].ID, run.Succeeded).Duplicates, 4)
		equal(r.t, "messages", r.messages(), []string{"Anna"})

		r.advanceTo(r.SendHook("site", submission("1:2")), run.Succeeded, time.Second)
		equal(r.t, "messages after a new tranid", r.messages(), []string{"Anna", "Anna"})
	})
}

func TestF1_AKeyBelongsToOneFlowAndLastsItsWindow(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		r.Apply(site("site", "{{ trigger.name }}"))
		r.Apply(site("shop", "{{ trigger.name }}"))
		first := r.SendHook("site", submission("1:1"))
		r.SendHook("shop", submission("1:1"))
		equal(r.t, "runs of two flows", len(r.Runs("")), 2)

		r.Restart()
		r.Advance(sdk.DefaultDedupWindow - time.Hour)
		equal(r.t, "run within the window", r.SendHook("site", submission("1:1")), first)

		r.Advance(time.Hour)
		second := r.SendHook("site", submission("1:1"))
		r.SendHook("site", submission("1:1"))
		equal(r.t, "runs after the window", len(r.Runs("")), 3)
		equal(r.t, "duplicates", []int{r.Run(first).Duplicates, r.Run(second).Duplicates}, []int{1, 1})
	})
}

func TestAnEventThatIsNotStoredIsRefusedAndClaimsNoKey(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		r.Apply(site("site", "{{ trigger.name }}"))
		mend := r.breakTable("events")
		reply, err := r.Post(r.Flow("site"), submission("1:1"))
		r.must(err)
		equal(r.t, "status", reply.Status, http.StatusServiceUnavailable)
		mend()

		equal(r.t, "duplicates", r.WaitRun(r.SendHook("site", submission("1:1")), run.Succeeded).Duplicates, 0)
		equal(r.t, "messages", r.messages(), []string{"Anna"})
	})
}

func TestF18_AMissingRequiredValueStopsTheRunAndNamesTheField(t *testing.T) {
	each(t, setup{}, func(r *rig) {
		r.Apply(site("site", "{{ trigger.Company }}"))
		id := r.SendHook("site", submission("1:1"))

		problem := r.WaitRun(id, run.Failed).Steps[0].Problem
		equal(r.t, "problem", []string{problem.Code, problem.Field}, []string{sdk.CodeMissingValue, "text"})
		equal(r.t, "messages", r.messages(), nil)
		r.wantAlerts(alert.RunFailed)
		a := r.Alerts()[0]
		equal(r.t, "alert", []any{a.Subject, a.RunID, a.Problem.V.Field}, []any{"site", id, "text"})
	})
}
