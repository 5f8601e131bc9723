package agenda

import (
	"cmp"
	"context"
	"errors"
	"math"

	"patchbay/internal/agenda/merge"
	"patchbay/internal/db"
	"patchbay/internal/workspace"
	"patchbay/sdk"
	"patchbay/sdk/calendar"
)

// Draft is a new activity.
type Draft struct {
	Edit

	// UID, if given, makes creating safe to repeat: an activity that has it is returned as it is.
	UID string
}

// Create adds an activity. It never waits for a provider.
func (s *Service) Create(ctx context.Context, workspaceID int64, by Author, d Draft) (a *Activity, err error) {
	err = s.DB.Write(ctx, func(tx *db.Tx) error {
		c, err := s.target(tx, workspaceID, d.Calendar)
		if err != nil {
			return err
		}
		if d.UID != "" {
			if a, err = activityByUID(tx.Reader, c.ID, d.UID); err == nil {
				a, err = a.heir(tx.Reader)
			}
			if !errors.Is(err, db.ErrNotFound) {
				return err
			}
		}
		home, err := workspace.RegionOf(tx.Reader, workspaceID)
		if err != nil {
			return err
		}
		event, err := d.create(home)
		if err != nil {
			return err
		}
		a = c.newActivity(d.UID)
		return s.saveLocal(tx, c, a, event, by)
	})
	return a, err
}

// Update edits an activity, or some of its occurrences. For the scope
// [Following] it returns the new series, and only that changes its calendar.
func (s *Service) Update(ctx context.Context, workspaceID int64, by Author, id int64, edit Edit) (*Activity, error) {
	return s.change(ctx, workspaceID, id, func(tx *db.Tx, c *Calendar, a *Activity) (*Activity, error) {
		home, err := workspace.RegionOf(tx.Reader, workspaceID)
		if err != nil {
			return nil, err
		}
		next, rest, err := edit.apply(a.Event.V, home)
		to := c
		if err == nil && !sdk.Blank(edit.Calendar) {
			to, err = s.target(tx, workspaceID, edit.Calendar)
		}
		switch {
		case err != nil:
			return nil, err
		case rest != nil:
			if err := s.saveLocal(tx, c, a, next, by); err != nil || rest.Cancelled {
				return a, err
			}
			a, next = to.newActivity(""), *rest
			a.SplitFrom = []int64{id}
		case to.ID == c.ID:
		case edit.forOne():
			return nil, errOneDateMoved
		default:
			if err := s.move(tx, a, c, to, by); err != nil {
				return nil, err
			}
		}
		return a, s.saveLocal(tx, to, a, next, by)
	})
}

// change runs fn in a transaction, on an activity as it is then.
func (s *Service) change(
	ctx context.Context, workspaceID, id int64, fn func(*db.Tx, *Calendar, *Activity) (*Activity, error),
) (a *Activity, err error) {
	err = s.DB.Write(ctx, func(tx *db.Tx) error {
		if a, err = activity(tx.Reader, workspaceID, id); err != nil {
			return err
		}
		if heir, err := a.heir(tx.Reader); err != nil || heir != a {
			return cmp.Or(err, error(errMoved))
		}
		c, err := calendarByID(tx.Reader, a.CalendarID)
		if err == nil {
			a, err = fn(tx, c, a)
		}
		return err
	})
	return a, err
}

func (c *Calendar) newActivity(uid string) *Activity {
	return &Activity{WorkspaceID: c.WorkspaceID, CalendarID: c.ID, UID: cmp.Or(uid, sdk.NewID())}
}

// saveLocal saves a change that was made here, and has it sent.
func (s *Service) saveLocal(tx *db.Tx, c *Calendar, a *Activity, next calendar.Event, by Author) error {
	if a.ID != 0 && next.Equal(a.Event.V) {
		return nil
	}
	if err := s.save(tx, c, a, next, by); err != nil {
		return err
	}
	return s.markPending(tx, c, a.ID)
}

// markPending has an activity sent, if its calendar is linked.
func (s *Service) markPending(tx *db.Tx, c *Calendar, id int64) error {
	if !c.Linked() {
		return nil
	}
	s.ask(tx, c.ID)
	return tx.Exec(`
		INSERT INTO activity_links (activity_id, calendar_id, ref, version, is_live, state, changed_at)
		VALUES ($1, $2, '', '', FALSE, 'pending', $3)
		ON CONFLICT (activity_id) DO UPDATE SET state = 'pending', changed_at = $3, problem = NULL WHERE activity_links.state <> 'held'`,
		id, c.ID, db.At(s.Now()))
}

// save is the one way in which an activity changes. It keeps the history, and
// tells open pages and flows.
func (s *Service) save(tx *db.Tx, c *Calendar, a *Activity, next calendar.Event, by Author) error {
	change := Change{Kind: Created, By: by, Calendar: c.Name, Activity: a, Before: a.Event.V, SyncedAt: c.SyncedAt}
	if a.ID != 0 {
		change.Changes = merge.Compare(change.Before, next)
		change.Kind = kindOf(change.Changes, next)
	}
	a.Event.V, a.TraceID, a.UpdatedAt = next, by.TraceID, db.At(s.Now())
	a.Revision++
	if err := a.store(tx); err != nil || change.Kind != Created && len(change.Changes) == 0 {
		return err
	}
	touch(tx, c.ID)
	if err := s.record(tx, a.ID, by, Entry{Kind: change.Kind, Changes: db.Doc(change.Changes), Event: a.Event}); err != nil {
		return err
	}
	if s.OnChange == nil || by.Source == ByImport || by.Source == ByRemote && !c.Listed {
		return nil
	}
	return s.OnChange(tx, change)
}

// below turns a keyset cursor, which is 0 for the first page, into a bound on ids.
func below(cursor int64) int64 { return cmp.Or(cursor, math.MaxInt64) }
