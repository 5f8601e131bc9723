package agenda

import (
	"context"
	"errors"
	"net/http"
	"time"

	"patchbay/internal/alert"
	"patchbay/internal/connection"
	"patchbay/internal/db"
	"patchbay/internal/fault"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

const (
	// pollEvery is the pause between passes, and checkEvery that while notifications arrive.
	pollEvery  = 30 * time.Second
	checkEvery = 2 * time.Minute

	firstRetry      = 2 * time.Second
	maxRetry        = 5 * time.Minute
	failuresToAlert = 6
)

var errMassDeletion = fault.New(http.StatusConflict, alert.CodeMassDeletion,
	"Most of the linked calendar's events have vanished. Nothing is cancelled here until someone confirms it.")

// pass is one job's work on a calendar.
type pass struct {
	*Service
	*Calendar

	zone    *time.Location
	traceID string
	// edition is that of the connection as it was last called.
	edition int64
	// unfinished says that there was more to send than one pass takes on.
	unfinished bool
}

func (s *Service) take(ctx context.Context, job passJob) error {
	c, err := calendarByID(s.DB.Read(ctx), job.CalendarID)
	if errors.Is(err, db.ErrNotFound) || err == nil && (c.Turn != job.Turn || !c.Busy) {
		return errReplaced
	} else if err != nil {
		return err
	}
	p := &pass{Service: s, Calendar: c, traceID: sdk.NewID()}
	working, stop := context.WithCancel(ctx)
	defer stop()
	go p.hold(working, stop)
	failure := p.work(working)
	cutShort := working.Err() != nil || errors.Is(failure, errDeparture)
	return p.DB.Write(context.WithoutCancel(ctx), func(tx *db.Tx) error {
		if _, err := p.renew(tx); err != nil {
			return err
		} else if cutShort { // It neither worked nor failed. The next pass goes on, here or on another server.
			return p.start(tx, `id = $1`, p.ID)
		}
		return p.finish(tx, sdk.AsError(failure))
	})
}

func (p *pass) work(ctx context.Context) error {
	home, err := workspace.RegionOf(p.DB.Read(ctx), p.WorkspaceID)
	if p.zone = home.Zone(); err != nil {
		return err
	}
	if err := p.finishRelinking(ctx); err != nil {
		return err
	}
	if !p.syncing() {
		return p.closeChannels(ctx)
	}
	if problem, err := p.revoked(p.DB.Read(ctx)); err != nil {
		return err
	} else if problem != nil {
		return problem
	}
	if err := p.pull(ctx); err != nil {
		return err
	}
	return errors.Join(p.push(ctx), p.keepChannel(ctx))
}

// revoked returns why the calendar's connection needs reconnecting, if it does.
func (c *Calendar) revoked(r db.Reader) (*sdk.Error, error) {
	var problems []db.JSON[*sdk.Error]
	err := r.Select(&problems, `SELECT problem FROM lanes WHERE connection_id = $1 AND health = 'revoked'`, c.ConnectionID)
	if len(problems) == 0 {
		return nil, err
	}
	return problems[0].V, nil
}

// call hands fn the calendar at the provider.
func (p *pass) call(ctx context.Context, fn func(context.Context, sdk.Calendar) error) error {
	return p.callThrough(ctx, p.ConnectionID, fn)
}

func (p *pass) callThrough(ctx context.Context, connectionID int64, fn func(context.Context, sdk.Calendar) error) error {
	c, err := p.provider(p.DB.Read(ctx), p.WorkspaceID, connectionID)
	if err != nil {
		return connection.StorageError(err)
	}
	p.edition = c.Edition
	return p.Connections.Call(ctx, c, p.traceID, func(env *sdk.Env) error {
		return c.Connector.Calendars.Use(ctx, env, p.Remote, p.zone, fn)
	})
}

// finish records how the pass went, and when the next is.
func (p *pass) finish(tx *db.Tx, problem *sdk.Error) error {
	now, served, failures, syncedAt := p.Now(), p.Asked, 0, p.SyncedAt
	next, err := p.nextPass(tx.Reader)
	if err != nil {
		return err
	}
	switch {
	case problem != nil:
		failures = p.Failures + 1
		next = now.Add(max(min(firstRetry<<min(p.Failures, 10), maxRetry), problem.RetryAfter))
	case p.unfinished:
		served = p.Served
	case p.syncing():
		syncedAt = db.At(now)
	}
	if problem != nil && problem.Kind == sdk.KindAuth {
		next = now // It then waits only for the connection.
	}
	err = tx.Exec(`UPDATE calendars SET busy = FALSE, served = $2, due_at = $3, failures = $4, problem = $5, synced_at = $6 WHERE id = $1`,
		p.ID, served, db.At(next), failures, db.Doc(problem), syncedAt)
	if err != nil {
		return err
	}
	if (problem == nil) != (p.Problem.V == nil) || p.SyncedAt.IsZero() {
		touch(tx, p.ID)
	}
	if err := p.report(tx, failures, problem); err != nil {
		return err
	}
	switch {
	case problem != nil:
		return p.start(tx, `id = $1 AND urged > served`, p.ID)
	case p.unfinished:
		return p.start(tx, `id = $1`, p.ID)
	}
	return p.start(tx, `id = $1 AND asked > served`, p.ID)
}

// nextPass returns when the timer is to start one, or zero for never.
func (p *pass) nextPass(r db.Reader) (time.Time, error) {
	if !p.syncing() {
		return time.Time{}, nil
	}
	ch, err := channelInUse(r, p.ID)
	next := p.Now().Add(pollEvery)
	if ch.delivers(p.Now()) {
		next = p.Now().Add(checkEvery)
	}
	if ch != nil && ch.renewAt().After(p.Now()) {
		next = earlier(next, ch.renewAt())
	}
	return next, err
}

// report tells people of trouble that has lasted, or that needs them.
func (p *pass) report(tx *db.Tx, failures int, problem *sdk.Error) error {
	if problem == nil {
		var held bool
		err := tx.Get(&held, `SELECT EXISTS (SELECT 1 FROM activity_links WHERE calendar_id = $1 AND state <> 'synced' AND state = 'held')`, p.ID)
		if err != nil {
			return err
		} else if !held || !p.syncing() {
			return alert.Resolve(tx, alert.CalendarPaused, p.ID, p.Now())
		}
		problem = errMassDeletion
	} else {
		tx.AfterCommit(func() {
			p.Log.Warn("a calendar pass failed", "calendar_id", p.ID, "trace_id", p.traceID, "kind", problem.Kind, "code", problem.Code)
		})
	}
	if problem.Kind == sdk.KindAuth {
		c, err := p.Connections.Get(tx.Reader, p.WorkspaceID, p.ConnectionID)
		if err != nil || c.Edition != p.edition { // It was not called, or has just been reconnected.
			return err
		}
		return p.Engine.Checked(tx, p.WorkspaceID, p.ConnectionID, problem)
	} else if failures < failuresToAlert && problem.Kind != sdk.KindValidation {
		return nil
	}
	return alert.Raise(tx, alert.Alert{WorkspaceID: p.WorkspaceID, Kind: alert.CalendarPaused, SubjectID: p.ID, Problem: db.Doc(problem)}, p.Now())
}
