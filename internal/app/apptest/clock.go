package apptest

import (
	"sync/atomic"
	"time"

	"patchbay/internal/db"
)

const (
	// patience is how long anything may take on a loaded machine.
	patience = 30 * time.Second
	// forever is longer than any test runs or advances its clock.
	forever = 10 * 365 * 24 * time.Hour
)

// Clock runs in real time plus an offset. The zero Clock has no offset, and is
// safe for concurrent use.
type Clock struct{ offset atomic.Int64 }

// Now returns the time.
func (c *Clock) Now() time.Time { return time.Now().Add(time.Duration(c.offset.Load())) }

// Advance moves the clock on.
func (c *Clock) Advance(d time.Duration) { c.offset.Add(int64(d)) }

// Advance moves the server's clock on. The queue keeps real time, so this also
// wakes the lanes that it would have woken by then.
func (s *Server) Advance(d time.Duration) {
	s.tb.Helper()
	s.Clock.Advance(d)
	s.must(s.Engine.Sweep(s.tb.Context()))
}

// Eventually waits until done reports true. What names the awaited thing.
func (s *Server) Eventually(what string, done func() bool) {
	s.tb.Helper()
	if !poll(done) {
		s.tb.Fatalf("gave up waiting for %s", what)
	}
}

// AdvanceUntil is [Server.Eventually] with the clock moving on by step between
// looks. It may overshoot by any number of steps.
func (s *Server) AdvanceUntil(step time.Duration, what string, done func() bool) {
	s.tb.Helper()
	s.Eventually(what, func() bool {
		if done() {
			return true
		}
		s.Advance(step)
		return false
	})
}

// AdvanceBetweenTurns is [Server.AdvanceUntil] that stops the clock while a poll or a
// calendar's pass is due or under way. A signed statement would expire on its way otherwise.
func (s *Server) AdvanceBetweenTurns(step time.Duration, what string, done func() bool) {
	s.tb.Helper()
	s.Eventually(what, func() bool {
		if done() {
			return true
		}
		var working bool
		s.must(s.Read().Get(&working, `SELECT EXISTS (SELECT 1 FROM sources WHERE busy OR due_at <= $1)
			OR EXISTS (SELECT 1 FROM calendars WHERE busy OR due_at BETWEEN 1 AND $1)`, db.At(s.Now())))
		if !working {
			s.Advance(step)
		}
		return false
	})
}

func poll(done func() bool) bool {
	tick := time.NewTicker(3 * time.Millisecond)
	defer tick.Stop()
	for deadline := time.Now().Add(patience); !done(); <-tick.C {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}
