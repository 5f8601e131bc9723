package agenda

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"patchbay/internal/agenda/merge"
	"patchbay/internal/connection"
	"patchbay/internal/db"
	"patchbay/internal/workspace"
	"patchbay/sdk"
	"patchbay/sdk/calendar"
)

// maxRef is the longest ref or UID, in bytes, that both databases can index.
const maxRef = 2000

// SyncState is how an activity stands with the provider.
type SyncState string

// The states.
const (
	InStep  SyncState = "synced"
	Pending SyncState = "pending"
	// Refused is not sent again until it is edited, or a person asks.
	Refused SyncState = "refused"
	// Held has vanished from the provider along with most others, and waits for a person.
	Held SyncState = "held"
)

// link is an activity as the provider has it.
type link struct {
	ActivityID int64  `db:"activity_id"`
	Ref        string `db:"ref"`
	// Live says that it is there and not cancelled.
	Live  bool      `db:"is_live"`
	State SyncState `db:"state"`
	// ChangedAt orders what is pending. It is negative after a failed write.
	ChangedAt int64               `db:"changed_at"`
	Problem   db.JSON[*sdk.Error] `db:"problem"`
	Known     db.JSON[*known]     `db:"known"`
}

// known is a stored format.
type known struct {
	merge.Base

	// UID is set if it is not the activity's. Versions is empty if there is nothing at the ref.
	UID      string                   `json:"uid,omitempty"`
	Versions map[calendar.Slot]string `json:"versions,omitempty"`
}

// linked returns an activity and its link.
func (p *pass) linked(r db.Reader, id int64) (*Activity, *link, error) {
	l := &link{}
	a, err := activity(r, p.WorkspaceID, id)
	if err == nil {
		err = r.Get(l, `SELECT activity_id, ref, is_live, state, changed_at, problem, known FROM activity_links WHERE activity_id = $1`, id)
	}
	if l.Known.V == nil {
		l.Known.V = &known{Base: merge.Fresh()}
	}
	return a, l, err
}

// item returns what was last seen at the provider.
func (l *link) item() calendar.Item {
	return calendar.Item{Ref: l.Ref, Event: l.Known.V.Theirs, Versions: l.Known.V.Versions}
}

func (l *link) store(tx *db.Tx, calendarID int64) error {
	return tx.Exec(`
		INSERT INTO activity_links (activity_id, calendar_id, ref, version, is_live, state, changed_at, problem, known)
		VALUES ($1, $2, $3, $4, $5, $6, 0, $7, $8)
		ON CONFLICT (activity_id) DO UPDATE SET ref = $3, version = $4, is_live = $5, state = $6, problem = $7, known = $8`,
		l.ActivityID, calendarID, l.Ref, l.Known.V.Versions[calendar.Whole], l.Live, l.State, l.Problem, l.Known)
}

// relink forgets where a calendar's activities are, and ends any pass. It keeps
// what was last agreed, so that linking the same calendar again merges as usual.
func (s *Service) relink(tx *db.Tx, calendarID int64, linked bool) error {
	err := tx.Exec(`
		UPDATE calendars SET turn = turn + 1, busy = FALSE, sync_cursor = '', listed = FALSE, skipped = NULL,
			failures = 0, problem = NULL, synced_at = 0, push_error = '', relink_from = '' WHERE id = $1`, calendarID)
	if err == nil {
		err = tx.Exec(`UPDATE calendar_channels SET in_use = FALSE WHERE calendar_id = $1`, calendarID)
	}
	if err != nil || !linked {
		return err
	}
	_, err = markUnsent(tx, calendarID)
	return err
}

// markUnsent does the next part of a relinking, and reports whether more remains.
// A pass does the rest before it calls the provider.
func markUnsent(tx *db.Tx, calendarID int64) (more bool, err error) {
	var from, until []string
	if err := tx.Select(&from, `SELECT relink_from FROM calendars WHERE id = $1 AND relink_from IS NOT NULL`, calendarID); err != nil || len(from) == 0 {
		return false, err
	}
	err = tx.Select(&until, `SELECT uid FROM activities WHERE calendar_id = $1 AND uid > $2 ORDER BY uid LIMIT 1 OFFSET $3`, calendarID, from[0], 3*batchSize)
	if err != nil {
		return false, err
	}
	var next *string
	part, args := `uid >= $2`, []any{calendarID, from[0]}
	if more = len(until) > 0; more {
		next, part, args = &until[0], part+` AND uid < $3`, append(args, until[0])
	}
	err = tx.Exec(`
		INSERT INTO activity_links (activity_id, calendar_id, ref, version, is_live, state, changed_at)
		SELECT id, calendar_id, '', '', FALSE, 'pending', 0 FROM activities WHERE calendar_id = $1 AND `+part+`
		ON CONFLICT (activity_id) DO UPDATE SET ref = '', version = '', is_live = FALSE, state = 'pending', problem = NULL`, args...)
	if err != nil {
		return false, err
	}
	return more, tx.Exec(`UPDATE calendars SET relink_from = $2 WHERE id = $1`, calendarID, next)
}

// finishRelinking leaves no activity with a place in a calendar that was linked before.
func (p *pass) finishRelinking(ctx context.Context) (err error) {
	for p.Linked() && p.Relinking && err == nil {
		err = p.write(ctx, func(tx *db.Tx) (err error) {
			p.Relinking, err = markUnsent(tx, p.ID)
			return err
		})
	}
	return err
}

// provider returns a connection that has calendars.
func (s *Service) provider(r db.Reader, workspaceID, connectionID int64) (*connection.Connection, error) {
	c, err := s.Connections.Get(r, workspaceID, connectionID)
	if errors.Is(err, db.ErrNotFound) || err == nil && c.Connector.Calendars == nil {
		return nil, sdk.Invalid("connection", "must be a Google Calendar or CalDAV connection of this workspace")
	}
	return c, err
}

// Providers returns the workspace's connections that a calendar can be linked through.
func (s *Service) Providers(ctx context.Context, in workspace.Access) ([]*connection.Connection, error) {
	all, err := s.Connections.List(s.DB.Read(ctx), in.ID)
	return slices.DeleteFunc(all, func(c *connection.Connection) bool { return c.Connector.Calendars == nil }), err
}

// Choices asks a provider which calendars an account has.
func (s *Service) Choices(ctx context.Context, in workspace.Access, connectionID int64) (choices []sdk.Option, err error) {
	c, err := s.provider(s.DB.Read(ctx), in.ID, connectionID)
	if err != nil {
		return nil, err
	}
	err = s.Connections.Call(ctx, c, sdk.NewID(), func(env *sdk.Env) error {
		choices, err = c.Connector.Calendars.Choices(ctx, env)
		return err
	})
	return choices, err
}

func (l *link) uid(a *Activity) string { return cmp.Or(l.Known.V.UID, a.UID) }
