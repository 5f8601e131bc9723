package delivery

import (
	"slices"
	"strings"

	"patchbay/internal/db"
	"patchbay/internal/flow"
	"patchbay/internal/mapping"
	"patchbay/internal/run"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

// Mapping chooses which revision of its flow a replay uses.
type Mapping string

// The choices of mapping.
const (
	CurrentMapping  Mapping = "current"
	OriginalMapping Mapping = "original"
)

// Codes for a repair that does not fit the state of its run.
const (
	CodeNothingToReplay = "NOTHING_TO_REPLAY"
	CodeSettleFirst     = "SETTLE_FIRST"
	CodeNotUnknown      = "NOT_UNKNOWN"
)

// storedRun is a run under repair.
type storedRun struct {
	runRef

	RevisionID int64               `db:"revision_id"`
	Problem    db.JSON[*sdk.Error] `db:"problem"`
	// CurrentID is the flow's revision now.
	CurrentID int64 `db:"current_id"`
	steps     []storedStep
}

type storedStep struct {
	stepState

	Position    int     `db:"position"`
	UnsureSince db.Time `db:"unsure_since"`
	Part        int     `db:"part"`
	Parts       int     `db:"parts"`
}

// repair runs fn on one of a workspace's runs, then brings the run and its
// flow's alerts up to date. A repair that does not fit the run returns an
// [*sdk.Error] before it has written anything, so the transaction can go on.
func (e *Engine) repair(tx *db.Tx, workspaceID, runID int64, fn func(*storedRun) error) error {
	var r storedRun
	err := tx.Get(&r, `
		SELECT r.id AS run_id, r.flow_id, r.workspace_id, r.revision_id, r.problem, f.revision_id AS current_id
		FROM runs r JOIN flows f ON f.id = r.flow_id WHERE r.workspace_id = $1 AND r.id = $2`, workspaceID, runID)
	if err != nil {
		return err
	}
	err = tx.Select(&r.steps, `
		SELECT position, name, connection_id, needs, status, problem, unsure_since, part, parts
		FROM steps WHERE run_id = $1 ORDER BY position`, runID)
	if err != nil {
		return err
	}
	if err := fn(&r); err != nil {
		return err
	}
	e.tidy(tx, r.runRef)
	if err := tx.Exec(`UPDATE runs SET repaired_at = $2 WHERE id = $1`, runID, db.At(e.Now())); err != nil || len(r.steps) == 0 {
		return err
	}
	return e.advance(tx, runID)
}

// Replay runs a run's unfinished steps again, on its original event. A run that
// never had steps is planned anew. Steps that succeeded are never repeated, and
// one whose outcome is unknown has to be settled instead. If a connection is
// holding a step, it gets a trial at once.
func (e *Engine) Replay(tx *db.Tx, workspaceID, runID int64, mapping Mapping) error {
	return e.repair(tx, workspaceID, runID, func(r *storedRun) error {
		if mapping == CurrentMapping {
			r.RevisionID = r.CurrentID
		}
		if r.Problem.V != nil && r.Problem.V.Code == CodeIgnored {
			return reason(CodeNothingToReplay, "The service itself says that this event should start nothing.", "")
		} else if len(r.steps) > 0 && r.steps[0].Name == run.ConfirmStep && r.steps[0].stopped() {
			return e.restart(tx, r, r.steps[0], nil)
		}
		program, err := e.Flows.Program(tx.Context(), r.RevisionID)
		if err == nil {
			// An earlier revision may name a connection that has since been deleted.
			err = e.Flows.CheckConnections(tx.Reader, workspaceID, program)
		}
		if err != nil {
			return err
		}
		if len(r.steps) == 0 {
			return e.planAgain(tx, r, program)
		}
		return e.restartStopped(tx, r, program)
	})
}

func (e *Engine) restartStopped(tx *db.Tx, r *storedRun, program *flow.Program) error {
	if !slices.ContainsFunc(r.steps, storedStep.stopped) {
		if slices.ContainsFunc(r.steps, func(s storedStep) bool { return s.Status == run.Unknown }) {
			return reason(CodeSettleFirst, "A step's outcome is unknown, so a replay might repeat it; settle that step instead.", "")
		}
		return reason(CodeNothingToReplay, "It has no failed, held or pending step to replay.", "")
	}
	for _, step := range r.steps {
		if step.stopped() || step.dependent() {
			if err := e.restart(tx, r, step, r.fitting(program, step)); err != nil {
				return err
			}
		}
	}
	return nil
}

// fitting returns a program's version of a stored step. It returns nil, which keeps the step's
// own mapping, if there is none or it uses a step that does not come before it in this run.
func (r *storedRun) fitting(program *flow.Program, step storedStep) *flow.Step {
	def := program.Step(step.Name)
	if def == nil {
		return nil
	}
	for _, need := range def.Needs {
		if !slices.ContainsFunc(r.steps, func(s storedStep) bool { return s.Name == need && s.Position < step.Position }) {
			return nil
		}
	}
	return def
}

// stopped reports a step that is free to be tried, and has not succeeded.
func (s storedStep) stopped() bool {
	return slices.Contains([]run.Status{run.Failed, run.Held, run.Pending, run.Parked}, s.Status)
}

// dependent reports a step whose fate hangs on another's.
func (s storedStep) dependent() bool {
	return s.Status == run.Waiting || s.Status == run.Skipped && s.Problem.V != nil && s.Problem.V.Code == CodeNeedsStep
}

func (e *Engine) planAgain(tx *db.Tx, r *storedRun, program *flow.Program) error {
	var event db.JSON[sdk.Values]
	if err := tx.Get(&event, `SELECT data FROM events WHERE run_id = $1`, r.ID); err != nil {
		return err
	}
	local, err := workspace.RegionOf(tx.Reader, r.WorkspaceID)
	if err != nil {
		return err
	}
	p := makePlan(program, mapping.Scope{Trigger: event.V, Region: local})
	err = tx.Exec(`UPDATE runs SET revision_id = $2, status = $3, problem = $4 WHERE id = $1`, r.ID, r.RevisionID, p.status, db.Doc(p.problem))
	if err != nil {
		return err
	}
	return e.storePlan(tx, r.runRef, r.RevisionID, p)
}

// restart makes a step wait for its needs again, and maps it anew unless some
// of its input has been delivered, or may have been and could be repeated.
func (e *Engine) restart(tx *db.Tx, r *storedRun, step storedStep, def *flow.Step) error {
	if def != nil && step.Part == 0 && (step.UnsureSince.IsZero() || step.Status == run.Failed) {
		step.ConnectionID = def.ConnectionID
		err := tx.Exec(`
			UPDATE steps SET revision_id = $3, connection_id = $4, needs = $5, input = NULL, unsure_since = 0,
				checkpoints = CASE WHEN connection_id = $4 THEN checkpoints END
			WHERE run_id = $1 AND position = $2`,
			r.ID, step.Position, r.RevisionID, def.ConnectionID, strings.Join(def.Needs, " "))
		if err != nil {
			return err
		}
	}
	err := tx.Exec(`
		UPDATE steps SET status = 'waiting', failures = 0, failing_since = 0, due_at = CASE WHEN lookup THEN due_at ELSE 0 END
		WHERE run_id = $1 AND position = $2`, r.ID, step.Position)
	if err != nil {
		return err
	}
	return tx.Exec(`
		UPDATE lanes SET health = 'down', trial_at = 0, wake_at = 0, epoch = epoch + 1 WHERE connection_id = $1 AND health <> 'ok'`,
		step.ConnectionID)
}

// Reconnected releases a connection's held steps after its settings have changed.
func (e *Engine) Reconnected(tx *db.Tx, workspaceID, connectionID int64) error {
	used, err := tx.Changed(`UPDATE lanes SET epoch = epoch + 1 WHERE connection_id = $1`, connectionID)
	if !used || err != nil {
		return err
	}
	e.wake(tx, connectionID)
	ref := laneRef{connectionID, workspaceID}
	if err := e.unhold(tx, ref, `attempts = 0`); err != nil { // The daily limit may have been raised.
		return err
	}
	return e.saveCircuit(tx, ref, Down, circuit{Health: Healthy})
}
