package source_test

import (
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"patchbay/internal/alert"
	"patchbay/internal/db"
	"patchbay/internal/delivery"
	"patchbay/internal/flow"
	"patchbay/internal/run"
	"patchbay/internal/source"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

var errDown = sdk.Errorf(sdk.KindProvider, "DOWN", "Down.")

func TestAPollSkipsOldItemsAndGoesOnWhereItStopped(t *testing.T) {
	each(t, "", func(t *testing.T, r rig) {
		add := func(id string) { r.shop.with(func() { r.shop.orders = append(r.shop.orders, id) }) }
		add("old")
		r.flow("a", "trigger: {use: shop.polled, connection: shop}")
		r.settle(1)
		add("1")
		r.Advance(5 * time.Minute)
		r.delivered("a:1")

		r.shop.with(func() { r.shop.trouble = errDown })
		add("2")
		r.AdvanceUntil(time.Minute, "an alert", func() bool { return len(r.Alerts()) == 1 })
		if kind := r.Alerts()[0].Kind; kind != alert.TriggerFailing {
			t.Errorf("the alert is %s", kind)
		}
		r.connect("revoked")
		r.AdvanceUntil(time.Minute, "a second alert", func() bool { return len(r.Alerts()) == 2 })
		r.shop.with(func() { r.shop.trouble = nil })
		r.Restart()
		r.flow("a", "trigger: {use: shop.polled, connection: shop, settings: {poll_minutes: 2}}")
		r.connect("renewed")
		r.AdvanceUntil(time.Minute, "the alerts to end", func() bool { return len(r.Alerts()) == 0 })
		r.delivered("a:1", "a:2")
	})
}

func TestOneSubscriptionFeedsEveryFlowAndIsUndone(t *testing.T) {
	const base = "https://patchbay.example"
	each(t, base, func(t *testing.T, r rig) {
		r.flow("a", "trigger: {use: shop.pushed, connection: shop}")
		r.flow("b", "trigger: {use: shop.pushed, connection: shop}")
		r.settle(1)
		var path string
		r.shop.with(func() { path = strings.TrimPrefix(r.shop.address, base) })
		for range 2 {
			if got := r.Visitor().Do(http.MethodPost, path, "application/json", strings.NewReader(`{"id":"1"}`)); got.Status != http.StatusOK {
				t.Fatalf("%s answered %+v", path, got)
			}
		}
		r.delivered("a:1", "b:1")

		r.flow("a", "trigger: {use: webhook.received}")
		r.flow("b", "trigger: {use: webhook.received}")
		r.settle(0)
		if !r.shop.is(func() bool { return r.shop.address == "ended handle" && r.shop.polls == 0 })() {
			t.Errorf("the shop is left as %+v", r.shop)
		}
	})
}

func TestWithNoUsableAddressOnePollFeedsEveryFlow(t *testing.T) {
	for name, base := range map[string]string{"none": "", "an unusual port": "https://patchbay.example:8444"} {
		t.Run(name, func(t *testing.T) {
			each(t, base, func(t *testing.T, r rig) {
				r.flow("a", "trigger: {use: shop.pushed, connection: shop}")
				r.flow("b", "trigger: {use: shop.pushed, connection: shop}")
				r.settle(1)
				r.shop.with(func() { r.shop.orders = []string{"1"} })
				r.Advance(5 * time.Minute)
				r.delivered("a:1", "b:1")
				if !r.shop.is(func() bool { return r.shop.address == "" && r.shop.polls == 2 })() {
					t.Errorf("the shop is left as %+v, want two polls and no subscription", r.shop)
				}
			})
		})
	}
}

func TestAScheduleFiresOnceHoweverLongTheServerWasDown(t *testing.T) {
	each(t, "", func(_ *testing.T, r rig) {
		r.flow("a", "trigger: {use: shop.tick, settings: {hours: 1}}")
		r.settle(1)
		r.Stop()
		r.Clock.Advance(10 * time.Hour)
		r.Restart()
		r.settle(1)
		r.delivered("a:1h")

		r.flow("a", "enabled: false, trigger: {use: shop.tick, settings: {hours: 1}}")
		r.Advance(10 * time.Hour)
		r.settle(0)
		r.delivered("a:1h")
	})
}

func TestF19_AForgedNoticeRunsNothingAndSuppressesNothing(t *testing.T) {
	each(t, "", func(t *testing.T, r rig) {
		r.flow("a", "trigger: {use: shop.paid, connection: shop}")
		r.Send("a", `{"id":"1"}`)
		r.Eventually("the notice to be dropped", func() bool { return len(r.Runs(run.Filtered)) == 1 })
		forged := r.Runs(run.Filtered)[0].ID
		err := r.DB.Write(t.Context(), func(tx *db.Tx) error { return r.Engine.Replay(tx, r.Workspace(), forged, 0, delivery.CurrentMapping) })
		if problem := sdk.AsError(err); problem == nil || problem.Code != delivery.CodeNothingToReplay {
			t.Errorf("replaying a forged notice gave %v", err)
		}

		r.shop.with(func() { r.shop.orders, r.shop.trouble = []string{"1"}, errDown })
		first, _ := r.Send("a", `{"id":"1"}`), r.Send("a", `{"id":"1"}`)
		r.Eventually("a failed check", func() bool { return r.Run(first).Steps[0].Error != "" })
		r.shop.with(func() { r.shop.trouble = nil })
		r.AdvanceUntil(time.Second, "both notices to be checked", func() bool { return len(r.Runs("")) == 2 })
		r.delivered("a:1")
		r.Send("a", `{"id":"1"}`)
		if runs := r.Runs(""); len(runs) != 2 || runs[1].Duplicates != 2 {
			t.Errorf("got %d runs, the last with %d duplicates; want 2 and 2", len(runs), runs[len(runs)-1].Duplicates)
		}
	})
}

func TestF6_ANoticeWaitsForItsConnection(t *testing.T) {
	each(t, "", func(t *testing.T, r rig) {
		r.shop.with(func() { r.shop.orders = []string{"1"} })
		r.flow("a", "trigger: {use: shop.paid, connection: shop}")
		r.connect("revoked")
		held := r.WaitRun(r.Send("a", `{"id":"1"}`), run.Held)
		if alerts := r.Alerts(); string(held.Event) != `{"id":"1"}` || len(alerts) != 1 || alerts[0].Kind != alert.ConnectionRevoked {
			t.Errorf("got the event %s and the alerts %+v", held.Event, alerts)
		}
		r.connect("renewed")
		r.delivered("a:1")
	})
}

func TestReachable(t *testing.T) {
	for base, want := range map[string]bool{
		"https://patchbay.example": true, "https://203.0.113.5:8443": true,
		"http://patchbay.example": false, "https://localhost": false, "https://10.0.0.1": false, "https://127.0.0.1": false,
	} {
		if got := source.Reachable(base); got != want {
			t.Errorf("Reachable(%q) = %v", base, got)
		}
	}
}

func TestF7_APollWaitsOutThePauseThatAStepWasGiven(t *testing.T) {
	each(t, "", func(t *testing.T, r rig) {
		r.flow("a", "trigger: {use: shop.polled, connection: shop}")
		r.settle(1)
		pace := sdk.Values{"connection": sdk.Values{"until": r.Now().Add(time.Hour).UnixMilli()}}
		err := r.DB.Write(t.Context(), func(tx *db.Tx) error {
			return tx.Exec(`INSERT INTO lanes (connection_id, pace) VALUES ($1, $2)`, r.Flow("a").Definition.V.Trigger.ConnectionID, db.Doc(pace))
		})
		if err != nil {
			t.Fatal(err)
		}
		r.shop.with(func() { r.shop.orders = []string{"1"} })
		r.Advance(30 * time.Minute)
		r.settle(1)
		if !r.shop.is(func() bool { return r.shop.polls == 1 })() || len(r.Alerts()) > 0 {
			t.Errorf("the shop is left as %+v with the alerts %+v, want no further poll and none", r.shop, r.Alerts())
		}
		r.Advance(31 * time.Minute)
		r.delivered("a:1")
	})
}

func TestADeletedWorkspaceUndoesItsSubscription(t *testing.T) {
	each(t, "https://patchbay.example", func(t *testing.T, r rig) {
		r.flow("a", "trigger: {use: shop.pushed, connection: shop}")
		r.settle(1)
		if got := r.Owner().Call("DELETE /api/workspace", map[string]string{"name": "default"}, nil); got.Status != http.StatusNoContent {
			t.Fatalf("got %+v", got)
		}
		r.Eventually("the subscription to end", r.shop.is(func() bool { return r.shop.address == "ended handle" }))
	})
}

func TestADraftCannotListenOnAnotherWorkspacesConnection(t *testing.T) {
	each(t, "", func(t *testing.T, r rig) {
		r.flow("a", "trigger: {use: shop.pushed, connection: shop}")
		for _, id := range []int64{r.Flow("a").ID, r.Flow("a").Definition.V.Trigger.ConnectionID} {
			err := r.DB.Write(t.Context(), func(tx *db.Tx) error {
				w, err := workspace.Ensure(tx, "other", r.Now())
				if err == nil {
					draft := flow.Draft{Definition: flow.Definition{Trigger: flow.TriggerDef{Use: "shop.pushed", ConnectionID: id}}}
					_, err = r.Flows.Begin(tx, workspace.Command(w), "b", flow.Origin{}, draft)
				}
				return err
			})
			if !errors.Is(err, db.ErrNotFound) {
				t.Errorf("a draft on %d: %v", id, err)
			}
		}
	})
}
