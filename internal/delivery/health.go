package delivery

import (
	"patchbay/internal/db"
	"patchbay/sdk"
)

// Checked takes in the result of a health check that was made outside a lane.
// A refusal holds the connection's steps even if it has none yet. A pass gives
// a troubled connection a trial, or with no step to try, clears it. Any other
// failure is left for real steps to confirm.
func (e *Engine) Checked(tx *db.Tx, workspaceID, connectionID int64, problem *sdk.Error) error {
	row, err := readLane(tx.Reader, connectionID)
	if err != nil {
		return err
	}
	c := row.circuit
	switch {
	case problem != nil && problem.Kind == sdk.KindAuth:
		c.trouble(Revoked, problem, e.Now())
	case problem == nil && c.Health != Healthy:
		var waiting bool
		err := tx.Get(&waiting, `SELECT
			EXISTS (SELECT 1 FROM steps WHERE connection_id = $1 AND status = 'pending') OR
			EXISTS (SELECT 1 FROM steps WHERE connection_id = $1 AND status = 'parked') OR
			EXISTS (SELECT 1 FROM steps WHERE connection_id = $1 AND status = 'running')`, connectionID)
		if err != nil {
			return err
		}
		if waiting && c.Health == Down {
			return nil // Its trials keep their own pace.
		}
		if c.Health, c.TrialAt = Down, (db.Time{}); waiting {
			row.Health = Down // The alert that is open stays the only one.
		} else {
			c = circuit{Health: Healthy}
		}
	default:
		return nil
	}
	err = tx.Exec(`
		INSERT INTO lanes (connection_id) VALUES ($1)
		ON CONFLICT (connection_id) DO UPDATE SET epoch = lanes.epoch + 1, wake_at = 0`, connectionID)
	if err != nil {
		return err
	}
	e.wake(tx, connectionID)
	return e.saveCircuit(tx, laneRef{connectionID, workspaceID}, row.Health, c)
}
