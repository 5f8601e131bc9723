package run

import (
	"fmt"
	"strconv"
	"strings"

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

// Query selects a workspace's runs. Zero values select everything.
type Query struct {
	WorkspaceID int64
	FlowID      int64
	Status      Status
	// Before is the id of the last run of the previous page.
	Before int64
	Limit  int

	id int64
}

// List returns runs with their steps, newest first.
func List(r db.Reader, q Query) ([]*Run, error) {
	runs := []*Run{}
	for remaining := q.Limit; remaining > 0; remaining -= pageSize {
		q.Limit = min(remaining, pageSize)
		page, err := listPage(r, q)
		if err != nil {
			return nil, fmt.Errorf("list runs: %w", err)
		}
		if runs = append(runs, page...); len(page) < q.Limit {
			break
		}
		q.Before = page[len(page)-1].ID
	}
	return runs, nil
}

func listPage(r db.Reader, q Query) ([]*Run, error) {
	where, args := q.where()
	var runs []*Run
	err := r.Select(&runs, `
		SELECT r.id, r.flow_id, (SELECT name FROM flows WHERE id = r.flow_id) AS flow, `+runStatus+` AS status,
			r.problem, r.duplicates, r.trace_id, r.created_at
		FROM runs r WHERE `+where+` ORDER BY r.id DESC LIMIT `+strconv.Itoa(q.Limit), args...)
	if err != nil || len(runs) == 0 {
		return nil, err
	}
	return runs, loadSteps(r, runs)
}

func (q Query) where() (string, []any) {
	var (
		terms []string
		args  []any
	)
	add := func(term string, value any) {
		args = append(args, value)
		terms = append(terms, strings.ReplaceAll(term, "?", "$"+strconv.Itoa(len(args))))
	}
	add(`r.workspace_id = ?`, q.WorkspaceID)
	if q.id != 0 {
		add(`r.id = ?`, q.id)
	}
	if q.FlowID != 0 {
		add(`r.flow_id = ?`, q.FlowID)
	}
	if q.Before != 0 {
		add(`r.id < ?`, q.Before)
	}
	// Saying "not succeeded" lets the planner use the partial index.
	switch q.Status {
	case "":
	case Succeeded:
		add(`r.status = ?`, q.Status)
	case Pending, Running, Held:
		add(`r.status <> 'succeeded' AND r.status IN ('pending', 'held') AND `+runStatus+` = ?`, q.Status)
	default:
		add(`r.status <> 'succeeded' AND r.status = ?`, q.Status)
	}
	return strings.Join(terms, " AND "), args
}

type stepRow struct {
	RunID       int64               `db:"run_id"`
	Name        string              `db:"name"`
	Status      Status              `db:"status"`
	Problem     db.JSON[*sdk.Error] `db:"problem"`
	LaneProblem db.JSON[*sdk.Error] `db:"lane_problem"`
	DueAt       db.Time             `db:"due_at"`
	Part        int                 `db:"part"`
	Parts       int                 `db:"parts"`
}

func loadSteps(r db.Reader, runs []*Run) error {
	byID := make(map[int64]*Run, len(runs))
	ids := make([]int64, len(runs))
	for i, run := range runs {
		run.Steps, byID[run.ID], ids[i] = []*Step{}, run, run.ID
	}
	list, args := db.In(ids)
	for row, err := range db.Rows[stepRow](r, `
		SELECT s.run_id, s.name, `+stepStatus+` AS status, s.problem, l.problem AS lane_problem, s.due_at, s.part, s.parts
		FROM steps s LEFT JOIN lanes l ON l.connection_id = s.connection_id
		WHERE s.run_id IN `+list+` ORDER BY s.run_id, s.position`, args...) {
		if err != nil {
			return err
		}
		byID[row.RunID].Steps = append(byID[row.RunID].Steps, row.step())
	}
	return nil
}

func (row *stepRow) step() *Step {
	step := &Step{Name: row.Name, Status: row.Status, Problem: row.Problem.V}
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
