package studio

import (
	"context"
	"fmt"
	"slices"

	"patchbay/internal/db"
	"patchbay/internal/flow"
)

// Overview is a flow with its state at a glance.
type Overview struct {
	*flow.Flow

	// Shown is the flow's definition, or while it is unfinished its draft's.
	Shown flow.Definition
	// Edited says that a finished flow has edits that are not saved.
	Edited bool
	// Troubled says that an alert is open on the flow or on one of its connections.
	Troubled  bool
	LastRunAt db.Time
}

type stateRow struct {
	ID        int64                `db:"id"`
	LastRunAt db.Time              `db:"last_run_at"`
	Draft     db.JSON[*flow.Draft] `db:"draft"`
}

// Overviews returns a workspace's flows, oldest first.
func (s *Service) Overviews(ctx context.Context, workspaceID int64) ([]Overview, error) {
	r := s.DB.Read(ctx)
	flows, err := s.Flows.List(r, workspaceID)
	if err != nil {
		return nil, err
	}
	return s.overviews(r, workspaceID, flows, `f.workspace_id = $1`, workspaceID)
}

// Overview returns one of a workspace's flows.
func (s *Service) Overview(ctx context.Context, workspaceID, id int64) (Overview, error) {
	r := s.DB.Read(ctx)
	f, err := s.Flows.Get(r, workspaceID, id)
	if err != nil {
		return Overview{}, err
	}
	all, err := s.overviews(r, workspaceID, []*flow.Flow{f}, `f.id = $1`, id)
	if err != nil {
		return Overview{}, err
	}
	return all[0], nil
}

// OpenRuns counts, up to [flow.MaxOpenRuns], the runs that deleting a flow would lose.
func (s *Service) OpenRuns(ctx context.Context, f *flow.Flow) (int, error) {
	return s.Flows.OpenRuns(s.DB.Read(ctx), f)
}

// overviews adds their states to the flows, which the condition selects.
func (s *Service) overviews(r db.Reader, workspaceID int64, flows []*flow.Flow, where string, arg int64) ([]Overview, error) {
	states := map[int64]stateRow{}
	for row, err := range db.Rows[stateRow](r, `
		SELECT f.id, d.draft, (SELECT created_at FROM runs WHERE `+db.LastOf("flow_id", "f.id")+` LIMIT 1) AS last_run_at
		FROM flows f LEFT JOIN flow_drafts d ON d.flow_id = f.id WHERE `+where, arg) {
		if err != nil {
			return nil, fmt.Errorf("read the state of flows: %w", err)
		}
		states[row.ID] = *row
	}
	var troubled []int64
	if err := r.Select(&troubled, `SELECT subject_id FROM alerts WHERE resolved_at = 0 AND workspace_id + 0 = $1`, workspaceID); err != nil {
		return nil, fmt.Errorf("read the alerts of flows: %w", err)
	}
	all := make([]Overview, len(flows))
	for i, f := range flows {
		o := Overview{Flow: f, Shown: f.Definition.V, LastRunAt: states[f.ID].LastRunAt}
		if draft := states[f.ID].Draft.V; draft != nil && f.Unfinished() {
			o.Shown = draft.Definition
		} else if draft != nil {
			o.Edited = draft.Differs(f)
		}
		o.Troubled = slices.ContainsFunc(append(f.Definition.V.ConnectionIDs(), f.ID), func(id int64) bool { return slices.Contains(troubled, id) })
		all[i] = o
	}
	return all, nil
}
