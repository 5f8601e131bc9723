package workspace

import (
	"context"
	"errors"
	"fmt"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/i18n"
	"patchbay/internal/notify"
	"patchbay/sdk"
)

const (
	// purgeEvery is how often a deleted workspace is looked at, until its features have emptied it.
	purgeEvery = 2 * time.Second
	// unsubscribeFor is how long its connections are kept for undoing their subscriptions.
	unsubscribeFor = 10 * time.Minute
)

// Forgetter stops and hides all that a feature holds for a workspace, and sees to its erasure.
type Forgetter func(tx *db.Tx, workspaceID int64) error

// Delete removes a workspace with all that is in it, for an owner who confirms by
// typing its name or its title. Its members, its name and its addresses go at once,
// and the rest in the background.
func (s *Service) Delete(ctx context.Context, a Access, typed string, l i18n.Locale) error {
	if typed = sdk.Fold(typed); typed != sdk.Fold(a.Name) && typed != sdk.Fold(a.Title(l)) {
		return sdk.Invalid("confirmation", "must be the workspace's name")
	}
	return s.DB.Write(ctx, func(tx *db.Tx) error { return s.hide(tx, a.ID) })
}

func (s *Service) hide(tx *db.Tx, id int64) error {
	var channels []int64
	err := tx.Select(&channels, `SELECT id FROM alert_channels WHERE workspace_id = $1`, id)
	for _, channel := range channels {
		err = errors.Join(err, notify.Recall(tx, channel))
	}
	// No address ends in a space, so none of its connections' answers any more.
	if err := errors.Join(err, tx.Exec(`UPDATE connections SET hook_token = hook_token || ' ' WHERE workspace_id = $1`, id)); err != nil {
		return err
	}
	if err := deleteFrom(tx, id, "members", "invitations", "alert_channels", "repairs"); err != nil {
		return err
	}
	// This frees its name. None that a user can choose ends in a space.
	if err := tx.Exec(`UPDATE workspaces SET name = $2 WHERE id = $1`, id, fmt.Sprint(id, " ")); err != nil {
		return err
	}
	return s.purge(tx, purgeJob{WorkspaceID: id, DeletedAt: s.Now()})
}

type purgeJob struct {
	WorkspaceID int64     `json:"workspaceId"`
	DeletedAt   time.Time `json:"deletedAt"`
}

func (purgeJob) Kind() string { return "purge_workspace" }

// Register adds the removal of deleted workspaces to a server's jobs.
func (s *Service) Register(jobs *db.Jobs) { db.InParts(jobs, s.DB, s.purge) }

// purge removes a workspace once nothing needs its connections. It asks the features
// on every turn, since a request that was under way may have added to it.
func (s *Service) purge(tx *db.Tx, job purgeJob) error {
	for _, forget := range s.Forgetters {
		if err := forget(tx, job.WorkspaceID); err != nil {
			return err
		}
	}
	var busy bool
	err := tx.Get(&busy, `
		SELECT EXISTS (SELECT 1 FROM flows WHERE workspace_id = $1) OR EXISTS (SELECT 1 FROM calendars WHERE workspace_id = $1)
			OR $2 AND EXISTS (SELECT 1 FROM sources WHERE workspace_id = $1)`, job.WorkspaceID, s.Now().Sub(job.DeletedAt) < unsubscribeFor)
	if err != nil {
		return err
	} else if busy {
		return tx.Enqueue(job, purgeEvery)
	}
	if err := deleteFrom(tx, job.WorkspaceID, "sources", "connections", "alerts", "run_counts"); err != nil {
		return err
	}
	return tx.Exec(`DELETE FROM workspaces WHERE id = $1`, job.WorkspaceID)
}

func deleteFrom(tx *db.Tx, workspaceID int64, tables ...string) error {
	for _, table := range tables {
		if err := tx.Exec(`DELETE FROM `+table+` WHERE workspace_id = $1`, workspaceID); err != nil {
			return err
		}
	}
	return nil
}
