package delivery

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"strconv"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/flow"
	"patchbay/internal/mapping"
	"patchbay/internal/run"
	"patchbay/sdk"
)

// task is a step in a lane's hands.
type task struct {
	runRef

	Position     int                        `db:"position"`
	Name         string                     `db:"name"`
	RevisionID   int64                      `db:"revision_id"`
	Status       run.Status                 `db:"status"`
	Recipient    string                     `db:"recipient"`
	Attempts     int                        `db:"attempts"`
	Failures     int                        `db:"failures"`
	FailingSince db.Time                    `db:"failing_since"`
	StartedAt    db.Time                    `db:"started_at"`
	UnsureSince  db.Time                    `db:"unsure_since"`
	Lookup       bool                       `db:"lookup"`
	Part         int                        `db:"part"`
	Parts        int                        `db:"parts"`
	Checkpoints  db.JSON[map[string]string] `db:"checkpoints"`
	Input        []byte                     `db:"input"`
	TraceID      string                     `db:"trace_id"`
	Via          string                     `db:"via"`
	// Released says that a person has replayed the step.
	Released bool `db:"released"`
	// Deleted says that its flow is, though not yet purged.
	Deleted bool `db:"deleted"`
	// Event is read only while Input is still to be made from it.
	Event []byte `db:"event"`
	// Alone says that the run has no other step.
	Alone bool `db:"alone"`

	step *flow.Step
	plan sdk.Plan
	// trial marks the step that an open circuit has released.
	trial bool
	epoch int64
}

// selectTasks takes the connection's id as $1. The cross joins fix SQLite's
// order of tables, so that the steps' index gives the order of the rows. Unlike
// EXISTS, a count is never answered by hashing all of the steps on PostgreSQL.
const selectTasks = `
	SELECT s.run_id, r.flow_id, r.workspace_id, r.trace_id, r.via, s.released,
		(SELECT deleted FROM flows WHERE id = r.flow_id) AS deleted,
		s.position, s.name, s.revision_id, s.status, s.recipient,
		s.attempts, s.failures, s.failing_since, s.started_at, s.unsure_since, s.lookup, s.part, s.parts, s.checkpoints, s.input,
		CASE WHEN s.input IS NULL THEN (SELECT data FROM events WHERE run_id = s.run_id) END AS event,
		(SELECT COUNT(*) FROM steps WHERE run_id = s.run_id AND position = 1) = 0 AS alone
	FROM steps s CROSS JOIN runs r
	WHERE r.id = s.run_id AND s.connection_id = $1 AND `

// outcome is a task with the verdict on it.
type outcome struct {
	*task
	verdict

	// called says that a call was made, which is kept as an attempt.
	called   bool
	endedAt  time.Time
	output   json.RawMessage
	problem  *sdk.Error
	recourse recourse
	// confirmed holds the events that a notice turned out to stand for.
	confirmed *Batch
}

// judge decides on a call that has ended.
func (t *task) judge(output json.RawMessage, err error, now time.Time) *outcome {
	o := &outcome{task: t, called: true, endedAt: now, output: output, problem: sdk.AsError(err)}
	if err != nil && o.problem.MayHaveActed && !t.Lookup && t.UnsureSince.IsZero() {
		t.UnsureSince = t.StartedAt
	}
	o.recourse = t.recourse(now)
	s := situation{lookup: t.Lookup, recourse: o.recourse, failures: t.Failures}
	if t.step != nil && t.step.Action.Settle > 0 {
		s.settle = t.step.Action.Settle
		if o.problem == errInterrupted {
			// Whoever made the call may still be waiting for its answer.
			s.settle += max(0, t.StartedAt.Add(t.timeout()).Sub(now))
		}
	}
	if !t.FailingSince.IsZero() {
		s.failingFor = now.Sub(t.FailingSince.Time)
	}
	o.verdict = decide(s, o.problem)
	return o
}

func (t *task) timeout() time.Duration {
	return time.Duration(t.step.Action.TimeoutMs) * time.Millisecond
}

// stop ends a step without a call.
func (t *task) stop(status run.Status, problem *sdk.Error) *outcome {
	return &outcome{task: t, verdict: verdict{status: status}, problem: problem}
}

// recourse says what can be done now if a call for this step may have acted.
func (t *task) recourse(now time.Time) recourse {
	if t.step == nil {
		return askSomeone
	}
	action := t.step.Action
	repeatEnds := now.Add(t.timeout())
	keyExpired := action.KeyLifetime > 0 && !t.UnsureSince.IsZero() && repeatEnds.Sub(t.UnsureSince.Time) > action.KeyLifetime
	switch {
	case action.Idempotent && !keyExpired:
		return repeatSafely
	case action.Lookup != nil:
		return lookUp
	case t.step.ResendWhenUnsure:
		return resend
	}
	return askSomeone
}

// key is the same for every attempt at one part, and changes with the input,
// since a provider refuses or ignores a known key that comes with other data.
func (t *task) key() string {
	return hex.EncodeToString(digest(t.TraceID, strconv.FormatInt(t.ID, 10), t.Name, strconv.Itoa(t.Part), string(t.Input)))
}

// compile finds the task's step. It returns a problem if this binary cannot run
// that step, and an error if the database failed.
func (l *lane) compile(r db.Reader, t *task) (*sdk.Error, error) {
	load := l.Flows.Program
	if t.Name == run.ConfirmStep {
		load = l.confirmation
	}
	program, err := load(r.Context(), t.RevisionID)
	if mistake, ok := errors.AsType[*flow.Mistake](err); ok {
		return mistake.Cause, nil
	} else if err != nil {
		return nil, err
	}
	t.step = program.Step(t.Name)
	return nil, nil
}

// prepare makes a task ready to call, or returns the outcome of one that ends
// without a call.
func (l *lane) prepare(r db.Reader, t *task) (*outcome, error) {
	if t.Deleted {
		return t.stop(run.Skipped, errDiscarded), nil
	}
	problem, err := l.compile(r, t)
	if problem != nil || err != nil {
		return t.stop(run.Failed, problem), err
	}
	if !t.UnsureSince.IsZero() {
		recourse := t.recourse(l.Now())
		if t.Lookup = recourse == lookUp; recourse == askSomeone {
			return t.stop(run.Unknown, errKeyExpired), nil
		}
	}
	// A step is mapped once, so that every attempt sends the same thing.
	if t.Input == nil {
		scope, err := t.scope(r)
		if err != nil {
			return nil, err
		}
		scope.Region = l.region
		if o := t.mapInput(scope); o != nil {
			return o, nil
		}
	}
	if t.plan, err = t.step.Action.Plan(t.Input); err != nil {
		return t.stop(run.Failed, sdk.AsError(err)), nil
	}
	t.Parts, t.Event, t.Recipient = len(t.plan.Parts), nil, ""
	t.Part = min(t.Part, t.Parts-1)
	if key := t.plan.Recipient.Key; key != "" {
		t.Recipient = hex.EncodeToString(digest(key))
	}
	return nil, nil
}

func (t *task) mapInput(scope mapping.Scope) *outcome {
	applies, err := t.step.Applies(scope)
	if err == nil && !applies {
		return t.stop(run.Skipped, unmet(t.step))
	}
	if err == nil {
		t.Input, err = t.step.Map(scope)
	}
	if err != nil {
		return t.stop(run.Failed, sdk.AsError(err))
	}
	return nil
}

func (t *task) scope(r db.Reader) (scope mapping.Scope, err error) {
	if scope.Trigger, err = sdk.DecodeValues(t.Event); err != nil {
		return scope, err
	}
	for _, name := range t.step.Needs {
		var output db.JSON[sdk.Values]
		if err := r.Get(&output, `SELECT output FROM steps WHERE run_id = $1 AND name = $2`, t.ID, name); err != nil {
			return scope, err
		}
		if scope.Steps == nil {
			scope.Steps = sdk.Values{}
		}
		scope.Steps[name] = output.V
	}
	return scope, nil
}

// orphans judges the steps that are marked as running although no job holds them.
func (l *lane) orphans(r db.Reader) ([]*outcome, error) {
	var tasks []*task
	if err := r.Select(&tasks, selectTasks+`s.status = 'running'`, l.ConnectionID); err != nil {
		return nil, err
	}
	outcomes := make([]*outcome, len(tasks))
	for i, t := range tasks {
		if _, err := l.compile(r, t); err != nil {
			return nil, err
		}
		outcomes[i] = t.judge(nil, errInterrupted, l.Now())
	}
	return outcomes, nil
}
