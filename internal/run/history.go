package run

import (
	"fmt"
	"slices"

	"patchbay/internal/db"
	"patchbay/sdk"
)

// Steps behind a broken connection stay pending in storage, so that holding
// and releasing any number of them is one write. These expressions give the
// status that users see, of a step s with its lane l, and of a run r.
const (
	stepStatus = `CASE
		WHEN s.status NOT IN ('pending', 'parked', 'waiting') THEN s.status
		WHEN s.status <> 'waiting' AND l.health <> 'ok' THEN 'held'
		ELSE 'pending' END`
	runStatus = `CASE WHEN r.status <> 'pending' THEN r.status ELSE (
		SELECT CASE MAX(CASE WHEN s.status = 'running' THEN 2 WHEN l.health <> 'ok' THEN 1 ELSE 0 END)
			WHEN 2 THEN 'running' WHEN 1 THEN 'held' ELSE 'pending' END
		FROM steps s LEFT JOIN lanes l ON l.connection_id = s.connection_id
		WHERE s.run_id = r.id AND s.status IN ('pending', 'parked', 'running')) END`
)

// pageSize bounds the ids in one statement.
const pageSize = 500

// List returns runs with their steps, newest first.
func List(r db.Reader, q Query) ([]*Run, error) {
	ids, err := IDs(r, q)
	if err != nil {
		return nil, err
	}
	runs := make([]*Run, 0, len(ids))
	for chunk := range slices.Chunk(ids, pageSize) {
		page, err := load(r, q.WorkspaceID, chunk)
		if err != nil {
			return nil, fmt.Errorf("list runs: %w", err)
		}
		runs = append(runs, page...)
	}
	return runs, nil
}

// load reads no more of an event than a lead could need.
func load(r db.Reader, workspaceID int64, ids []int64) (runs []*Run, err error) {
	type runRow struct {
		Run

		WorkspaceID int64               `db:"workspace_id"`
		Data        db.JSON[sdk.Values] `db:"data"`
	}
	list, args := db.In(ids)
	for row, err := range db.Rows[runRow](r, `
		SELECT r.id, r.workspace_id, r.flow_id, COALESCE((SELECT name FROM flows WHERE id = r.flow_id), '') AS flow,
			r.revision_id, `+runStatus+` AS status, r.problem, r.duplicates, r.trace_id, r.created_at,
			(SELECT data FROM events WHERE run_id = r.id AND length(data) < 32768) AS data
		FROM runs r WHERE r.id IN `+list+` ORDER BY r.id DESC`, args...) {
		if err != nil {
			return nil, err
		}
		if row.WorkspaceID == workspaceID {
			row.Lead, row.Test = leadOf(row.Data.V), row.Data.V["test"] == true
			runs = append(runs, new(row.Run))
		}
	}
	if len(runs) == 0 {
		return nil, nil
	}
	return runs, loadSteps(r, runs)
}

type stepRow struct {
	RunID        int64               `db:"run_id"`
	Name         string              `db:"name"`
	RevisionID   int64               `db:"revision_id"`
	ConnectionID int64               `db:"connection_id"`
	Connection   string              `db:"connection"`
	Connector    string              `db:"connector"`
	Status       Status              `db:"status"`
	Problem      db.JSON[*sdk.Error] `db:"problem"`
	LaneProblem  db.JSON[*sdk.Error] `db:"lane_problem"`
	DueAt        db.Time             `db:"due_at"`
	Part         int                 `db:"part"`
	Parts        int                 `db:"parts"`
}

func loadSteps(r db.Reader, runs []*Run) error {
	byID := make(map[int64]*Run, len(runs))
	ids := make([]int64, len(runs))
	for i, run := range runs {
		run.Steps, byID[run.ID], ids[i] = []*Step{}, run, run.ID
	}
	list, args := db.In(ids)
	for row, err := range db.Rows[stepRow](r, `
		SELECT s.run_id, s.name, `+stepStatus+` AS status, s.problem, l.problem AS lane_problem, s.due_at, s.part, s.parts,
			s.revision_id, s.connection_id, COALESCE(c.name, '') AS connection, COALESCE(c.connector, '') AS connector
		FROM steps s LEFT JOIN lanes l ON l.connection_id = s.connection_id LEFT JOIN connections c ON c.id = s.connection_id
		WHERE s.run_id IN `+list+` ORDER BY s.run_id, s.position`, args...) {
		if err != nil {
			return err
		}
		byID[row.RunID].Steps = append(byID[row.RunID].Steps, row.step())
	}
	return nil
}

func (row *stepRow) step() *Step {
	step := &Step{
		Name: row.Name, Status: row.Status, Problem: row.Problem.V, RevisionID: row.RevisionID,
		ConnectionID: row.ConnectionID, Connection: row.Connection, Connector: row.Connector,
	}
	if row.Status == Held && step.Problem == nil {
		step.Problem = row.LaneProblem.V
	}
	if step.Problem != nil {
		step.Error = step.Problem.Error()
	}
	if row.Status == Pending {
		step.NextAttemptAt = row.DueAt
	}
	if row.Parts > 1 {
		step.Parts, step.PartsDelivered = row.Parts, row.Part
	}
	return step
}
