package delivery

import (
	"slices"
	"strings"

	"patchbay/internal/alert"
	"patchbay/internal/db"
	"patchbay/internal/flow"
	"patchbay/internal/mapping"
	"patchbay/internal/run"
	"patchbay/sdk"
)

// plan is how a run begins. One that has no steps has a problem that says why.
type plan struct {
	status  run.Status
	problem *sdk.Error
	steps   []stepState
	// input is that of a notice's one step.
	input []byte
}

// An event that comes while its flow is off is kept, and can be replayed.
var planOff = plan{status: run.Skipped, problem: errFlowOff}

// runRef is a run and its owners.
type runRef struct {
	ID          int64 `db:"run_id"`
	FlowID      int64 `db:"flow_id"`
	WorkspaceID int64 `db:"workspace_id"`
}

// stepState is as much of a step as decides what its run does next.
type stepState struct {
	Name         string              `db:"name"`
	ConnectionID int64               `db:"connection_id"`
	Needs        string              `db:"needs"`
	Status       run.Status          `db:"status"`
	Problem      db.JSON[*sdk.Error] `db:"problem"`
}

func makePlan(program *flow.Program, scope mapping.Scope) plan {
	if program.Fault != nil {
		return plan{status: run.Failed, problem: program.Fault.Cause}
	}
	if program.Filter != nil {
		if passes, err := program.Filter.Holds(scope); err != nil {
			return plan{status: run.Failed, problem: sdk.AsError(err)}
		} else if !passes {
			return plan{status: run.Filtered, problem: reason(CodeFiltered, "The event did not pass the filter.", program.Definition.Filter)}
		}
	}
	steps := make([]stepState, len(program.Steps))
	for i, step := range program.Steps {
		steps[i] = stepState{Name: step.Name, ConnectionID: step.ConnectionID, Needs: strings.Join(step.Needs, " "), Status: run.Waiting}
		// Skipping now keeps the step from being held with a broken connection.
		// A condition that cannot be evaluated fails the step when it is picked.
		if len(step.Needs) == 0 {
			if applies, err := step.Applies(scope); err == nil && !applies {
				steps[i].Status, steps[i].Problem = run.Skipped, db.Doc(unmet(step))
			}
		}
	}
	release(steps)
	return plan{status: summarize(steps), steps: steps}
}

func unmet(step *flow.Step) *sdk.Error {
	return reason(CodeCondition, "The step's condition did not hold.", step.If)
}

func (e *Engine) storePlan(tx *db.Tx, ref runRef, revisionID int64, p plan) error {
	for position, step := range p.steps {
		err := tx.Exec(`
			INSERT INTO steps (run_id, position, name, revision_id, connection_id, needs, status, problem, input)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
			ref.ID, position, step.Name, revisionID, step.ConnectionID, step.Needs, step.Status, step.Problem, p.input)
		if err != nil {
			return err
		}
		if step.Status == run.Pending {
			e.wake(tx, step.ConnectionID)
		}
	}
	return e.raise(tx, ref, p.status, p.problem)
}

// advance brings a run up to date after one of its steps has changed.
func (e *Engine) advance(tx *db.Tx, runID int64) error {
	var steps []stepState
	err := tx.Select(&steps, `SELECT name, connection_id, needs, status FROM steps WHERE run_id = $1 ORDER BY position`, runID)
	if err != nil {
		return err
	}
	for _, position := range release(steps) {
		step := steps[position]
		err := tx.Exec(`UPDATE steps SET status = $3, problem = $4 WHERE run_id = $1 AND position = $2`,
			runID, position, step.Status, step.Problem)
		if err != nil {
			return err
		}
		if step.Status == run.Pending {
			e.wake(tx, step.ConnectionID)
		}
	}
	return setRunStatus(tx, runID, summarize(steps))
}

func setRunStatus(tx *db.Tx, runID int64, status run.Status) error {
	return tx.Exec(`UPDATE runs SET status = $2 WHERE id = $1 AND status <> $2`, runID, status)
}

// release starts the waiting steps whose needs are met, skips those whose needs
// never will be, and returns the positions that it changed.
func release(steps []stepState) (changed []int) {
	for i := range steps {
		step := &steps[i]
		if step.Status != run.Waiting {
			continue
		}
		step.Status = run.Pending
		for need := range strings.FieldsSeq(step.Needs) {
			j := slices.IndexFunc(steps[:i], func(s stepState) bool { return s.Name == need })
			if j < 0 || steps[j].Status == run.Failed || steps[j].Status == run.Skipped {
				step.Status = run.Skipped
				step.Problem = db.Doc(reason(CodeNeedsStep, "The step uses the result of one that gave none.", need))
				break
			}
			if steps[j].Status != run.Succeeded {
				step.Status = run.Waiting
			}
		}
		if step.Status != run.Waiting {
			changed = append(changed, i)
		}
	}
	return changed
}

// summarize gives a run's stored status: pending while anything can still
// happen by itself, and then its steps' worst.
func summarize(steps []stepState) run.Status {
	has := func(statuses ...run.Status) bool {
		return slices.ContainsFunc(steps, func(s stepState) bool { return slices.Contains(statuses, s.Status) })
	}
	if has(run.Pending, run.Parked, run.Running) {
		return run.Pending
	}
	for _, status := range []run.Status{run.Unknown, run.Held, run.Failed, run.Succeeded} {
		if has(status) {
			return status
		}
	}
	return run.Skipped
}

// stops are the statuses that only a person can change, with their alerts.
var stops = map[run.Status]alert.Kind{run.Failed: alert.RunFailed, run.Unknown: alert.RunUnknown, run.Held: alert.RunHeld}

// raise alerts on a run or step that has stopped.
func (e *Engine) raise(tx *db.Tx, ref runRef, status run.Status, problem *sdk.Error) error {
	kind, stopped := stops[status]
	if !stopped {
		return nil
	}
	return alert.Raise(tx, alert.Alert{
		WorkspaceID: ref.WorkspaceID, Kind: kind, SubjectID: ref.FlowID, RunID: ref.ID, Problem: db.Doc(problem),
	}, e.Now())
}

type tidyKey int64

// tidy resolves those of a flow's alerts that no longer have a cause.
func (e *Engine) tidy(tx *db.Tx, ref runRef) {
	tx.BeforeCommit(tidyKey(ref.FlowID), func(tx *db.Tx) error {
		for status, kind := range stops {
			// Finding that there is no cause may take a look at every stopped step.
			if open, err := alert.IsOpen(tx.Reader, kind, ref.FlowID); err != nil {
				return err
			} else if !open {
				continue
			}
			var remains bool
			err := tx.Get(&remains, `SELECT
				EXISTS (SELECT 1 FROM runs WHERE workspace_id = $1 AND flow_id = $2 AND status <> 'succeeded' AND status <> 'pending' AND status = $3) OR
				EXISTS (
					SELECT 1 FROM steps s CROSS JOIN runs r
					WHERE (s.status = 'held' OR s.status = 'failed' OR s.status = 'unknown') AND s.status = $3
						AND r.id = s.run_id AND r.flow_id = $2)`,
				ref.WorkspaceID, ref.FlowID, status)
			if err == nil && !remains {
				err = alert.Resolve(tx, kind, ref.FlowID, e.Now())
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}
