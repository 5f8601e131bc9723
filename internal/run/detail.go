package run

import (
	"fmt"

	"patchbay/internal/db"
)

// Get returns one of a workspace's runs with its event, and each step's input,
// result and attempts.
func Get(r db.Reader, workspaceID, id int64) (*Run, error) {
	runs, err := load(r, workspaceID, []int64{id})
	if err == nil && len(runs) == 0 {
		err = db.ErrNotFound
	}
	if err == nil {
		err = loadDetail(r, runs[0])
	}
	if err != nil {
		return nil, fmt.Errorf("run %d: %w", id, err)
	}
	return runs[0], nil
}

func loadDetail(r db.Reader, run *Run) error {
	if err := r.Get((*[]byte)(&run.Event), `SELECT data FROM events WHERE run_id = $1`, run.ID); err != nil {
		return err
	}
	// A step's position is its index.
	for position, step := range run.Steps {
		var data struct {
			Input  []byte `db:"input"`
			Output []byte `db:"output"`
		}
		if err := r.Get(&data, `SELECT input, output FROM steps WHERE run_id = $1 AND position = $2`, run.ID, position); err != nil {
			return err
		}
		step.Input, step.Output = data.Input, data.Output
		err := r.Select(&step.Attempts, `
			SELECT number, lookup, started_at, duration_ms, problem FROM attempts
			WHERE run_id = $1 AND position = $2 ORDER BY number`, run.ID, position)
		if err != nil {
			return err
		}
	}
	return nil
}
