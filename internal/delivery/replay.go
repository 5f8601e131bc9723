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

// Replay runs a run's unfinished steps again, on its original event. A run that
// never had steps is planned anew. Steps that succeeded are never repeated, and
// one whose outcome is unknown has to be settled instead. If a connection is
// holding a step, it gets a trial at once. A connection other than 0 confines the
// replay to that connection's steps.
func (e *Engine) Replay(tx *db.Tx, workspaceID, runID, connectionID int64, mapping Mapping) error {
	return e.repair(tx, workspaceID, runID, func(r *storedRun) error {
		if mapping == CurrentMapping {
			r.RevisionID = r.CurrentID
		}
		switch why := r.Problem.V; {
		case why != nil && why.Code == CodeIgnored:
			return reason(CodeNothingToReplay, "The service itself says that this event should start nothing.", "")
		case why != nil && why.Code == CodeDiscarded:
			return reason(CodeNothingToReplay, errDiscarded.Message, "")
		case len(r.steps) > 0 && r.steps[0].Name == run.ConfirmStep && r.steps[0].stopped():
			return e.restart(tx, r, r.steps[0], nil, true)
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
		return e.restartStopped(tx, r, program, connectionID)
	})
}

func (e *Engine) restartStopped(tx *db.Tx, r *storedRun, program *flow.Program, connectionID int64) error {
	within := func(s storedStep) bool { return connectionID == 0 || s.ConnectionID == connectionID }
	chosen := func(s storedStep) bool { return s.stopped() && within(s) }
	if !slices.ContainsFunc(r.steps, chosen) {
		if slices.ContainsFunc(r.steps, func(s storedStep) bool { return s.Status == run.Unknown }) {
			return reason(CodeSettleFirst, "A step's outcome is unknown, so a replay might repeat it; settle that step instead.", "")
		}
		return reason(CodeNothingToReplay, "It has no failed, held or pending step to replay.", "")
	}
	added := slices.DeleteFunc(slices.Clone(program.Steps), func(def *flow.Step) bool {
		return slices.ContainsFunc(r.steps, func(s storedStep) bool { return s.Name == def.Name })
	})
	// With more differences than one, a step that is added might be any of the old ones, renamed.
	replaced := len(added) == 1 && len(program.Steps) == len(r.steps)
	for i, step := range r.steps {
		if !chosen(step) && !step.dependent() {
			continue
		}
		def := program.Step(step.Name)
		if def == nil && step.remappable() && len(added) == 0 {
			err := tx.Exec(`UPDATE steps SET status = 'skipped', problem = $3, due_at = 0 WHERE run_id = $1 AND position = $2`,
				r.ID, step.Position, db.Doc(errRemoved))
			if err != nil {
				return err
			}
			continue
		} else if def == nil && replaced {
			def = added[0]
		}
		if def = r.fitting(def, step); def != nil {
			r.steps[i].Name = def.Name
		}
		if err := e.restart(tx, r, step, def, within(step)); err != nil {
			return err
		}
	}
	return nil
}

// fitting returns def, to take a stored step's place. It returns nil, which keeps the step's
// own mapping, if there is none, the step cannot be mapped anew, or def uses a step that does
// not come before it in this run.
func (r *storedRun) fitting(def *flow.Step, step storedStep) *flow.Step {
	if def == nil || !step.remappable() {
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

// remappable reports a step none of whose input has been delivered, or may have been and could be repeated.
func (s storedStep) remappable() bool {
	return s.Part == 0 && (s.UnsureSince.IsZero() || s.Status == run.Failed)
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
	if err := e.storePlan(tx, r.runRef, r.RevisionID, p); err != nil {
		return err
	}
	return tx.Exec(`UPDATE steps SET released = TRUE WHERE run_id = $1`, r.ID)
}

// restart makes a step wait for its needs again, as def if that is given. One that
// is released passes its connection's daily limit.
func (e *Engine) restart(tx *db.Tx, r *storedRun, step storedStep, def *flow.Step, released bool) error {
	if def != nil {
		step.ConnectionID = def.ConnectionID
		err := tx.Exec(`
			UPDATE steps SET revision_id = $3, connection_id = $4, needs = $5, name = $6, input = NULL, unsure_since = 0,
				checkpoints = CASE WHEN connection_id = $4 THEN checkpoints END
			WHERE run_id = $1 AND position = $2`,
			r.ID, step.Position, r.RevisionID, def.ConnectionID, strings.Join(def.Needs, " "), def.Name)
		if err != nil {
			return err
		}
	}
	err := tx.Exec(`
		UPDATE steps SET status = 'waiting', released = released OR $3, failures = 0, failing_since = 0, due_at = CASE WHEN lookup THEN due_at ELSE 0 END
		WHERE run_id = $1 AND position = $2`, r.ID, step.Position, released)
	if err != nil {
		return err
	}
	return tx.Exec(`
		UPDATE lanes SET health = 'down', trial_at = 0, wake_at = 0, epoch = epoch + 1 WHERE connection_id = $1 AND health <> 'ok'`,
		step.ConnectionID)
}
