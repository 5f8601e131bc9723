package flow

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/fault"
	"patchbay/internal/workspace"
)

// MaxOpenRuns is where [Store.OpenRuns] stops counting.
const MaxOpenRuns = 1000

var errOpenRuns = fault.New(http.StatusConflict, "UNFINISHED_RUNS",
	"This flow has runs that are not finished. Repair them first, or confirm that they may be lost.")

// OpenRuns counts a flow's runs that are under way or need a person.
func (s *Store) OpenRuns(r db.Reader, f *Flow) (count int, err error) {
	// Adding zero keeps the planner on the small index of statuses.
	err = r.Get(&count, `
		SELECT COUNT(*) FROM (
			SELECT 1 FROM runs WHERE workspace_id = $1 AND flow_id = $2 AND status <> 'succeeded' AND status <> 'pending'
				AND status IN ('held', 'failed', 'unknown')
			UNION ALL SELECT 1 FROM runs WHERE workspace_id = $1 AND status <> 'succeeded' AND status = 'pending' AND flow_id + 0 = $2
			LIMIT $3) AS open_runs`,
		f.WorkspaceID, f.ID, MaxOpenRuns)
	return count, err
}

// Delete closes a flow's address and frees its name at once; its history goes in
// the background. A flow with open runs is refused unless they may be lost.
func (s *Store) Delete(ctx context.Context, a workspace.Access, id int64, loseOpenRuns bool) error {
	_, err := s.change(ctx, a, id, func(tx *db.Tx, f *Flow) error {
		open, err := s.OpenRuns(tx.Reader, f)
		switch {
		case err != nil:
		case open == 0:
			err = a.Record(tx, s.Now(), "Deleted the flow %q.", f.Name)
		case loseOpenRuns:
			err = a.Record(tx, s.Now(), "Deleted the flow %q with its unfinished runs.", f.Name)
		default:
			err = errOpenRuns
		}
		if err != nil {
			return err
		}
		return s.hide(tx, id)
	})
	return err
}

// Forget deletes all of a workspace's flows, whatever their runs.
func (s *Store) Forget(tx *db.Tx, workspaceID int64) error {
	var ids []int64
	err := tx.Select(&ids, `SELECT id FROM flows WHERE workspace_id = $1 AND NOT deleted`, workspaceID)
	for _, id := range ids {
		if err := s.hide(tx, id); err != nil {
			return err
		}
	}
	return err
}

// hide frees a flow's name, since none that a user can choose ends in a space.
func (s *Store) hide(tx *db.Tx, id int64) error {
	tx.AfterCommit(s.hooks.Clear)
	if err := tx.Exec(`UPDATE flows SET deleted = TRUE, enabled = FALSE, name = name || $2 WHERE id = $1`, id, fmt.Sprintf(" (%d) ", id)); err != nil {
		return err
	}
	// An event may still be on its way in through another node's cached hook.
	return tx.Enqueue(purgeJob{FlowID: id, NotBefore: s.Now().Add(purgeGrace)}, 0)
}

// purgeGrace outlasts any request that found a flow before it was deleted.
const purgeGrace = 2 * time.Minute

type purgeJob struct {
	FlowID int64 `json:"flowId"`
	// NotBefore is when the flow's own row may go.
	NotBefore time.Time `json:"notBefore"`
}

func (purgeJob) Kind() string { return "purge_flow" }

// RunDeleter removes runs, with all that is derived from them.
type RunDeleter func(tx *db.Tx, workspaceID int64, ids []int64) error

// Register adds the removal of deleted flows to a server's jobs.
func (s *Store) Register(jobs *db.Jobs, deleteRuns RunDeleter) {
	db.InParts(jobs, s.DB, func(tx *db.Tx, job purgeJob) error { return s.purge(tx, job, deleteRuns) })
}

// purge deletes one batch of runs, so that other writes get their turn, and
// queues the next. The newest go first, since they may still be waiting to be
// sent. A run with a call under way is left for later.
func (s *Store) purge(tx *db.Tx, job purgeJob, deleteRuns RunDeleter) error {
	var workspaceID int64
	var ids []int64
	err := tx.Get(&workspaceID, `SELECT COALESCE(MAX(workspace_id), 0) FROM flows WHERE id = $1`, job.FlowID)
	if err == nil {
		err = tx.Select(&ids, `
			SELECT id FROM runs r WHERE NOT EXISTS (SELECT 1 FROM steps WHERE run_id = r.id AND status = 'running')
				AND `+db.LastOf("flow_id", "$1")+` LIMIT 250`, job.FlowID)
	}
	if err == nil {
		_, err = db.Take(tx, slices.Collect(slices.Chunk(ids, 16)), func(some []int64) error { return deleteRuns(tx, workspaceID, some) })
	}
	if err != nil {
		return err
	}
	if err := tx.Exec(`DELETE FROM alerts WHERE subject_id = $1 AND resolved_at = 0`, job.FlowID); err != nil {
		return err
	} else if len(ids) > 0 {
		return tx.Enqueue(job, 0)
	}
	var remains bool
	if err := tx.Get(&remains, `SELECT EXISTS (SELECT 1 FROM runs WHERE flow_id = $1)`, job.FlowID); err != nil {
		return err
	} else if remains || s.Now().Before(job.NotBefore) {
		return tx.Enqueue(job, time.Second)
	}
	if err := tx.Exec(`DELETE FROM alerts WHERE subject_id = $1`, job.FlowID); err != nil {
		return err
	}
	return tx.Exec(`DELETE FROM flows WHERE id = $1`, job.FlowID)
}
