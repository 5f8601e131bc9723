package delivery

import (
	"patchbay/internal/db"
	"patchbay/sdk"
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
