package agenda

import (
	"context"
	"errors"
	"time"

	"patchbay/internal/db"
)

const (
	// lease is how long a pass that has stopped renewing it keeps its calendar.
	lease       = 30 * time.Second
	passTimeout = 30 * time.Minute
)

// progress is where a calendar's passes stand.
type progress struct {
	Cursor      string  `db:"sync_cursor"`
	Asked       int64   `db:"asked"`
	Served      int64   `db:"served"`
	Turn        int64   `db:"turn"`
	Busy        bool    `db:"busy"`
	Failures    int     `db:"failures"`
	Departures  int64   `db:"departures"`
	PushRetryAt db.Time `db:"push_retry_at"`
	Relinking   bool    `db:"relinking"`
}

type passJob struct {
	CalendarID int64 `db:"id"   json:"calendar_id"`
	Turn       int64 `db:"turn" json:"turn"`
}

func (passJob) Kind() string { return "calendar_pass" }

// Register adds the passes, and the timer that backs up notifications, to a server's work.
func (s *Service) Register(jobs *db.Jobs) {
	db.Handle(jobs, passTimeout, func(ctx context.Context, job passJob) error {
		if err := s.take(ctx, job); !errors.Is(err, errReplaced) {
			return err
		}
		return nil
	})
	db.InParts(jobs, s.DB, purge)
	jobs.Poll(s.Tick, s.Log, "cannot start calendar passes", s.tick)
	index.Register(jobs, s.DB, s.Log)
	jobs.OnStop = append(jobs.OnStop, func() { s.stopped.Store(true) })
}

// due selects the calendars that need a pass at $1. One whose connection needs reconnecting waits.
const due = `due_at > 0 AND due_at <= $1 AND NOT (enabled AND EXISTS (
	SELECT 1 FROM lanes l WHERE l.connection_id = calendars.connection_id AND l.health = 'revoked'))`

func (s *Service) tick(ctx context.Context) error {
	var waiting bool
	now := db.At(s.Now())
	if err := s.DB.Read(ctx).Get(&waiting, `SELECT EXISTS (SELECT 1 FROM calendars WHERE `+due+`)`, now); err != nil || !waiting {
		return err
	}
	return s.DB.Write(ctx, func(tx *db.Tx) error { return s.start(tx, due, now) })
}

// Release takes the calendars from the jobs of the server from which a backup
// came, and makes a pass due, which renews a channel whose address has changed.
func (s *Service) Release(tx *db.Tx) error {
	return tx.Exec(`UPDATE calendars SET busy = FALSE, turn = turn + 1, due_at = $1 WHERE due_at > 0`, db.At(s.Now()))
}

// start gives a new job to each calendar that meets a condition on one value.
func (s *Service) start(tx *db.Tx, condition string, value any) error {
	return db.EnqueueEach[passJob](tx, `UPDATE calendars SET busy = TRUE, turn = turn + 1, due_at = $2 WHERE `+condition+` RETURNING id, turn`,
		value, db.At(s.Now().Add(lease)))
}

type askKey int64

// ask has a pass follow this transaction: at once, or after the one that is under
// way. A calendar that is failing keeps to its pauses.
func (s *Service) ask(tx *db.Tx, calendarID int64) {
	tx.BeforeCommit(askKey(calendarID), func(tx *db.Tx) error {
		if err := tx.Exec(`UPDATE calendars SET asked = asked + 1 WHERE id = $1`, calendarID); err != nil {
			return err
		}
		return s.start(tx, `id = $1 AND enabled AND NOT busy AND failures = 0`, calendarID)
	})
}

// askNow is [Service.ask] for a person, who does not wait out a pause.
func (s *Service) askNow(tx *db.Tx, calendarID int64) error {
	if err := tx.Exec(`UPDATE calendars SET asked = asked + 1, urged = asked + 1, push_retry_at = 0 WHERE id = $1`, calendarID); err != nil {
		return err
	}
	return s.start(tx, `id = $1 AND NOT busy`, calendarID)
}

var errReplaced = errors.New("another pass has the calendar")

// write runs fn in a transaction, unless the calendar has gone to another job, or an activity has left it.
func (p *pass) write(ctx context.Context, fn func(*db.Tx) error) error {
	return p.DB.Write(ctx, func(tx *db.Tx) error {
		if departures, err := p.renew(tx); err != nil {
			return err
		} else if departures != p.Departures {
			return errDeparture
		}
		return fn(tx)
	})
}

// renew extends the lease, unless the calendar has gone to another job.
func (p *pass) renew(tx *db.Tx) (departures int64, err error) {
	err = tx.Get(&departures, `UPDATE calendars SET due_at = $3 WHERE id = $1 AND turn = $2 AND busy RETURNING departures`,
		p.ID, p.Turn, db.At(p.Now().Add(lease)))
	if errors.Is(err, db.ErrNotFound) {
		return 0, errReplaced
	}
	return departures, err
}

// hold renews the lease while a slow provider keeps the pass from writing, and
// stops the pass if it is lost.
func (p *pass) hold(ctx context.Context, stop context.CancelFunc) {
	ticker := time.NewTicker(lease / 3)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			err := p.DB.Write(ctx, func(tx *db.Tx) error {
				_, err := p.renew(tx)
				return err
			})
			if errors.Is(err, errReplaced) {
				stop()
			}
		}
	}
}
