// Package throttle limits how often something may be tried. Tries are counted
// in the database, so a limit holds across nodes and for requests that arrive
// together. Whose tries they are is stored only as a keyed hash.
package throttle

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/fault"
	"patchbay/internal/instance"
)

// Rule allows Limit tries in any stretch of time as long as Window. The time of
// each is kept, so it suits limits of up to a few hundred.
type Rule struct {
	Name   string
	Limit  int
	Window time.Duration
}

// Counter is one subject's tries under a rule.
type Counter struct {
	rule    Rule
	subject []string
}

// For returns the counter of a subject, such as an address and a recipient.
func (r Rule) For(subject ...string) Counter { return Counter{r, subject} }

// Limiter keeps counters.
type Limiter struct {
	DB       *db.DB
	Settings *instance.Settings
	Now      func() time.Time
}

// Do counts a try on every counter and runs fn, which may be nil, in the same
// transaction. If any is full it does neither, and returns [fault.TooMany]. If
// fn fails, the try is not counted.
func (l *Limiter) Do(ctx context.Context, fn func(*db.Tx) error, counters ...Counter) error {
	tallies, err := l.tallies(ctx, counters)
	if err != nil {
		return err
	}
	// A flood is turned away by a read, without a turn at writing.
	wait, err := load(l.DB.Read(ctx), tallies, l.Now())
	if err == nil && wait == 0 {
		err = l.DB.Write(ctx, func(tx *db.Tx) (err error) {
			now := l.Now()
			// A refusal is not returned from here, where it would make the
			// writes that share the commit run again.
			if wait, err = load(tx.Reader, tallies, now); err != nil || wait > 0 {
				return err
			}
			for _, t := range tallies {
				if err := t.save(tx, append(t.tries, now.UnixMilli()), now); err != nil {
					return err
				}
			}
			if fn == nil {
				return nil
			}
			return fn(tx)
		})
	}
	if err == nil && wait > 0 {
		return fault.TooMany(wait)
	}
	return err
}

// Full reports whether a counter has reached its limit.
func (l *Limiter) Full(ctx context.Context, counter Counter) (bool, error) {
	tallies, err := l.tallies(ctx, []Counter{counter})
	if err != nil {
		return false, err
	}
	wait, err := load(l.DB.Read(ctx), tallies, l.Now())
	return wait > 0, err
}

// Refund takes back the latest try on each counter. Counting a guess before it
// is checked, and refunding a right one, limits wrong ones however many arrive
// together.
func (l *Limiter) Refund(ctx context.Context, counters ...Counter) error {
	tallies, err := l.tallies(ctx, counters)
	if err != nil {
		return err
	}
	return l.DB.Write(ctx, func(tx *db.Tx) error {
		now := l.Now()
		if _, err := load(tx.Reader, tallies, now); err != nil {
			return err
		}
		for _, t := range tallies {
			if err := t.save(tx, t.tries[:max(0, len(t.tries)-1)], now); err != nil {
				return err
			}
		}
		return nil
	})
}

// Sweep deletes the counters whose tries no longer count, in batches between
// which others can write.
func (l *Limiter) Sweep(ctx context.Context) (err error) {
	for more := true; more && err == nil; {
		err = l.DB.Write(ctx, func(tx *db.Tx) (err error) {
			more, err = tx.Changed(`
				DELETE FROM throttles WHERE hash IN (SELECT hash FROM throttles WHERE expires_at <= $1 LIMIT 1000)`, db.At(l.Now()))
			return err
		})
	}
	return err
}

// tally is a counter's row.
type tally struct {
	Rule

	hash []byte
	// tries are in Unix milliseconds, the oldest first.
	tries []int64
}

func (l *Limiter) tallies(ctx context.Context, counters []Counter) ([]*tally, error) {
	key, err := l.Settings.Secret(ctx, "throttle")
	if err != nil {
		return nil, err
	}
	tallies := make([]*tally, len(counters))
	for i, c := range counters {
		mac := hmac.New(sha256.New, key)
		fmt.Fprintf(mac, "%q%q", c.rule.Name, c.subject)
		tallies[i] = &tally{Rule: c.rule, hash: mac.Sum(nil)[:16]}
	}
	return tallies, nil
}

// load reads the tries that still count, and returns how long it is until every
// tally has room for another.
func load(r db.Reader, tallies []*tally, now time.Time) (wait time.Duration, err error) {
	for _, t := range tallies {
		var stored db.JSON[[]int64]
		if err := r.Get(&stored, `SELECT tries FROM throttles WHERE hash = $1`, t.hash); err != nil && !errors.Is(err, db.ErrNotFound) {
			return 0, err
		}
		start := now.Add(-t.Window).UnixMilli()
		t.tries = slices.DeleteFunc(stored.V, func(at int64) bool { return at <= start })
		if over := len(t.tries) - t.Limit; over >= 0 {
			wait = max(wait, time.Duration(t.tries[over]-start)*time.Millisecond)
		}
	}
	return wait, nil
}

func (t *tally) save(tx *db.Tx, tries []int64, now time.Time) error {
	if len(tries) == 0 {
		return tx.Exec(`DELETE FROM throttles WHERE hash = $1`, t.hash)
	}
	return tx.Exec(`
		INSERT INTO throttles (hash, tries, expires_at) VALUES ($1, $2, $3)
		ON CONFLICT (hash) DO UPDATE SET tries = $2, expires_at = $3`, t.hash, db.Doc(tries), db.At(now.Add(t.Window)))
}
