package source

import (
	"bytes"
	"context"
	"errors"
	"time"

	"patchbay/internal/alert"
	"patchbay/internal/db"
	"patchbay/internal/delivery"
	"patchbay/internal/flow"
	"patchbay/sdk"
)

const (
	// failuresToAlert is how many passing faults in a row are worth an alert.
	failuresToAlert = 3
	firstRetry      = 5 * time.Second
	maxRetry        = 10 * time.Minute
)

// turn is one job's work on a source.
type turn struct {
	*Service
	row

	wanted spec
	// edition is that of the connection as it was called.
	edition int64
	// next is the state to store, and dueAt when the following turn is.
	next   []byte
	dueAt  time.Time
	events *delivery.Batch
	// cutShort says that it neither worked nor failed: the flow is gone or not set
	// up yet, or the server is stopping.
	cutShort bool
}

func (s *Service) take(ctx context.Context, job turnJob) error {
	t := &turn{Service: s, events: &delivery.Batch{}}
	err := s.DB.Read(ctx).Get(&t.row, selectRows+`WHERE subject_id = $1 AND turn = $2 AND busy`, job.SubjectID, job.Turn)
	if err != nil {
		return err
	}
	stored := t.State
	failure := t.work(ctx)
	t.cutShort = errors.Is(failure, db.ErrNotFound) || errors.Is(failure, flow.ErrNoHook) || failure != nil && ctx.Err() != nil
	return s.DB.Write(context.WithoutCancel(ctx), func(tx *db.Tx) error { return t.finish(tx, stored, sdk.AsError(failure)) })
}

func (t *turn) work(ctx context.Context) (err error) {
	if t.wanted, err = parseSpec(t.Wanted); err != nil {
		return err
	}
	if t.Made != t.Wanted {
		if err := t.undo(ctx); err != nil && t.Failures < failuresToAlert-1 {
			return err
		}
		t.Made, t.State = t.Wanted, nil
	}
	switch t.wanted.Kind {
	case Poll, SharedPoll:
		return t.poll(ctx)
	case Schedule:
		return t.fire(ctx)
	case Subscription:
		return t.subscribe(ctx)
	}
	return nil
}

// finish stores a turn's events and its state together, or neither.
func (t *turn) finish(tx *db.Tx, stored []byte, problem *sdk.Error) error {
	var wanted string
	if err := tx.Get(&wanted, `SELECT wanted FROM sources WHERE subject_id = $1 AND turn = $2`, t.SubjectID, t.Turn); err != nil {
		return err
	}
	r, now := t.row, t.Now()
	switch {
	case t.cutShort:
		r.DueAt = db.At(now.Add(firstRetry))
	case problem != nil:
		r.Failures, r.Problem.V = r.Failures+1, problem
		r.DueAt = db.At(now.Add(max(min(firstRetry<<min(t.Failures, 10), maxRetry), problem.RetryAfter)))
	default:
		r.Failures, r.Problem.V, r.State, r.DueAt, r.WorkedAt = 0, nil, t.next, db.At(t.dueAt), db.At(now)
	}
	if wanted != t.Wanted {
		r.DueAt = db.At(now)
	} else if problem == nil {
		if catchingUp, err := t.storeEvents(tx); err != nil {
			return err
		} else if catchingUp {
			r.WorkedAt = t.WorkedAt
		}
	}
	if err := t.report(tx, r.Failures, problem); err != nil {
		return err
	}
	if wanted == "" && r.Made == "" {
		return tx.Exec(`DELETE FROM sources WHERE subject_id = $1`, r.SubjectID)
	}
	// A sheet's cursor can be large, and most polls leave it as it is.
	if !bytes.Equal(r.State, stored) {
		if err := tx.Exec(`UPDATE sources SET state = $2 WHERE subject_id = $1`, r.SubjectID, r.State); err != nil {
			return err
		}
	}
	return tx.Exec(`UPDATE sources SET busy = FALSE, made = $2, due_at = $3, failures = $4, problem = $5, worked_at = $6 WHERE subject_id = $1`,
		r.SubjectID, r.Made, r.DueAt, r.Failures, r.Problem, r.WorkedAt)
}

func (t *turn) report(tx *db.Tx, failures int, problem *sdk.Error) error {
	kind := alert.TriggerFailing
	if t.SubjectID == t.ConnectionID {
		kind = alert.ConnectionDeaf
	}
	switch {
	case problem == nil && t.Problem.V != nil:
		return alert.Resolve(tx, kind, t.SubjectID, t.Now())
	case problem == nil, t.Wanted == "", t.cutShort:
		return nil
	}
	tx.AfterCommit(func() {
		t.Log.Warn("a source failed", "subject_id", t.SubjectID, "kind", problem.Kind, "code", problem.Code)
	})
	if problem.Kind == sdk.KindAuth {
		return t.revoke(tx, problem)
	} else if failures < failuresToAlert && problem.Kind != sdk.KindValidation {
		return nil
	}
	return alert.Raise(tx, alert.Alert{WorkspaceID: t.WorkspaceID, Kind: kind, SubjectID: t.SubjectID, Problem: db.Doc(problem)}, t.Now())
}

// revoke marks the connection as needing reconnecting, unless that has just happened.
func (t *turn) revoke(tx *db.Tx, problem *sdk.Error) error {
	c, err := t.Flows.Connections.Get(tx.Reader, t.WorkspaceID, t.ConnectionID)
	if err != nil || c.Edition != t.edition {
		return ignoreMissing(err)
	}
	return t.Engine.Checked(tx, t.WorkspaceID, t.ConnectionID, problem)
}
