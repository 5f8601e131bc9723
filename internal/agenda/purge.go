package agenda

import (
	"context"
	"fmt"

	"patchbay/internal/alert"
	"patchbay/internal/db"
	"patchbay/internal/workspace"
)

// kept is the condition that an activity's calendar has not been deleted.
const kept = `calendar_id NOT IN (SELECT id FROM calendars WHERE deleted)`

// DeleteCalendar removes a calendar and its activities from Patchbay. Those at the provider
// stay. They are out of sight at once, and a job deletes the rows of all but the first few.
func (s *Service) DeleteCalendar(ctx context.Context, in workspace.Access, name string) error {
	return s.onCalendar(ctx, in, name, func(tx *db.Tx, c *Calendar) error {
		_, err := s.configure(tx, in, c, Spec{Name: c.Name})
		if err == nil {
			err = in.Record(tx, s.Now(), "Deleted the calendar %q.", c.Name)
		}
		if err == nil {
			err = s.hide(tx, c.ID)
		}
		if err != nil {
			return err
		}
		return purge(tx, purgeJob{in.ID})
	})
}

// Forget deletes all of a workspace's calendars. Their events at the providers stay.
func (s *Service) Forget(tx *db.Tx, workspaceID int64) error {
	all, err := Calendars(tx.Reader, workspaceID)
	if err != nil || len(all) == 0 {
		return err
	}
	for _, c := range all {
		if err := s.hide(tx, c.ID); err != nil {
			return err
		}
	}
	err = tx.Exec(`UPDATE calendars SET connection_id = 0, turn = turn + 1, busy = FALSE, due_at = 0 WHERE workspace_id = $1`, workspaceID)
	if err != nil {
		return err
	}
	return purge(tx, purgeJob{workspaceID})
}

// hide closes a calendar's feed and frees its name. No name that a user can choose ends in a space.
func (s *Service) hide(tx *db.Tx, calendarID int64) error {
	touch(tx, calendarID)
	if err := alert.Resolve(tx, alert.CalendarPaused, calendarID, s.Now()); err != nil {
		return err
	}
	if err := tx.Exec(`DELETE FROM calendar_feeds WHERE calendar_id = $1`, calendarID); err != nil {
		return err
	}
	return tx.Exec(`UPDATE calendars SET deleted = TRUE, name = $2 WHERE id = $1`, calendarID, fmt.Sprint(calendarID, " "))
}

type purgeJob struct {
	WorkspaceID int64 `json:"workspace_id"`
}

func (purgeJob) Kind() string { return "purge_calendars" }

func purge(tx *db.Tx, job purgeJob) error {
	if more, err := removeHidden(tx, job.WorkspaceID); err != nil || !more {
		return err
	}
	return tx.Enqueue(job, 0)
}

// removeHidden deletes a workspace's deleted calendars for as long as other writes can wait.
func removeHidden(tx *db.Tx, workspaceID int64) (more bool, err error) {
	var calendars []int64
	if err := tx.Select(&calendars, `SELECT id FROM calendars WHERE workspace_id = $1 AND deleted`, workspaceID); err != nil {
		return false, err
	}
	for len(calendars) > 0 {
		var gone []int64
		err := tx.Select(&gone, `
			DELETE FROM activities WHERE id IN (SELECT id FROM activities WHERE calendar_id = $1 ORDER BY uid LIMIT $2) RETURNING id`, calendars[0], batchSize)
		if err != nil {
			return false, err
		}
		for _, id := range gone {
			index.Touch(tx, workspaceID, positionOf(id), 0)
		}
		if len(gone) < batchSize {
			if err := tx.Exec(`DELETE FROM calendars WHERE id = $1`, calendars[0]); err != nil {
				return false, err
			}
			calendars = calendars[1:]
		} else if tx.Spent() {
			return true, nil
		}
	}
	return false, nil
}
