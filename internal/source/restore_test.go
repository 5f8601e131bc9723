package source_test

import (
	"errors"
	"testing"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/pause"
	"patchbay/internal/run"
)

func TestWhatARestoredSourceCatchesUpOnWaitsForAPerson(t *testing.T) {
	each(t, "", func(t *testing.T, r rig) {
		r.flow("a", "trigger: {use: shop.polled, connection: shop}")
		r.flow("b", "trigger: {use: shop.tick, settings: {hours: 1}}")
		r.settle(2)
		r.Stop()
		r.shop.with(func() { r.shop.orders = []string{"missed"} })
		r.Clock.Advance(2 * time.Hour)
		err := r.DB.Write(t.Context(), func(tx *db.Tx) error {
			return errors.Join(r.Sources.Release(tx), pause.Restoration{RestoredAt: r.Now(), ResumedAt: r.Now()}.Save(tx))
		})
		if err != nil {
			t.Fatal(err)
		}
		// A first poll that is cut short has not caught up.
		hung := make(chan struct{})
		r.shop.with(func() { r.shop.hung = hung })
		r.Restart()
		<-hung
		r.Restart()
		r.Advance(time.Minute)
		r.settle(2)
		r.shop.with(func() { r.shop.orders = append(r.shop.orders, "new") })
		r.Advance(time.Hour)
		r.delivered("a:new", "b:1h")
		if got := len(r.Runs(run.Unknown)); got != 2 {
			t.Errorf("%d runs are unknown, want the missed order and the missed hour", got)
		}
	})
}
