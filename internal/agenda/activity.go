package agenda

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/typed"
	"patchbay/internal/workspace"
	"patchbay/sdk"
	"patchbay/sdk/calendar"
)

const day = 24 * time.Hour

// The span of time that the agenda covers. An endless series ends with it.
var (
	firstInstant = time.Date(1, 1, 2, 0, 0, 0, 0, time.UTC)
	lastInstant  = time.Date(9999, 12, 31, 0, 0, 0, 0, time.UTC)
)

// Activity is a single event or a whole series.
type Activity struct {
	ID          int64                   `db:"id"`
	WorkspaceID int64                   `db:"workspace_id"`
	CalendarID  int64                   `db:"calendar_id"`
	UID         string                  `db:"uid"`
	Event       db.JSON[calendar.Event] `db:"event"`
	Revision    int64                   `db:"revision"`
	// TraceID is that of the run which last wrote it, if one did.
	TraceID   string  `db:"trace_id"`
	UpdatedAt db.Time `db:"updated_at"`
	// MovedTo is the id of the activity that has left this one behind, if one has; see [Service.move].
	MovedTo int64 `db:"moved_to"`
	// SplitFrom has the series whose dates a new one takes over. It is not stored.
	SplitFrom []int64 `db:"-"`
}

const selectActivities = `SELECT id, workspace_id, calendar_id, uid, event, revision, trace_id, updated_at, moved_to FROM activities `

// Path is the page of the activity, or of one of its occurrences.
func (a *Activity) Path(slot calendar.Slot) string {
	path := fmt.Sprintf("/w/%d/agenda/activities/%d", a.WorkspaceID, a.ID)
	if slot != calendar.Whole {
		path += "?occurrence=" + string(slot)
	}
	return path
}

// Detail is an activity with how it stands in its calendar.
type Detail struct {
	*Activity

	Calendar string `db:"name"`
	// Sync is empty unless the calendar is linked. Problem is why it is [Refused].
	Sync    SyncState           `db:"state"`
	Problem db.JSON[*sdk.Error] `db:"problem"`
}

// Get returns one of a workspace's activities.
func (s *Service) Get(ctx context.Context, in workspace.Access, id int64) (d Detail, err error) {
	r := s.DB.Read(ctx)
	if d.Activity, err = activity(r, in.ID, id); err != nil {
		return d, err
	}
	err = r.Get(&d, `
		SELECT c.name, COALESCE(l.state, '') AS state, l.problem FROM calendars c
		LEFT JOIN activity_links l ON l.activity_id = $1 AND c.connection_id <> 0 WHERE c.id = $2`, id, d.CalendarID)
	return d, err
}

func activity(r db.Reader, workspaceID, id int64) (*Activity, error) {
	a := &Activity{}
	return a, r.Get(a, selectActivities+`WHERE id = $1 AND workspace_id = $2 AND `+kept, id, workspaceID)
}

func activityByUID(r db.Reader, calendarID int64, uid string) (*Activity, error) {
	a := &Activity{}
	return a, r.Get(a, selectActivities+`WHERE calendar_id = $1 AND uid = $2 ORDER BY id LIMIT 1`, calendarID, uid)
}

// store writes an activity, and gives a new one its id.
func (a *Activity) store(tx *db.Tx) (err error) {
	isNew := a.ID == 0
	if isNew {
		if a.ID, err = tx.NextID(); err != nil {
			return err
		}
	}
	e := a.Event.V
	if !e.Cancelled {
		a.MovedTo = 0 // A remnant that is brought back is an activity like any other.
	}
	start, end := span(e)
	long := len(e.Recurrence) > 0 || end.Sub(start) > day
	if a.MovedTo != 0 { // No window reaches this far.
		start, end, long = lastInstant.AddDate(1, 0, 0), firstInstant, true
	}
	err = tx.Exec(`
		INSERT INTO activities (
			id, workspace_id, calendar_id, uid, starts_at, ends_at, all_day, is_long, is_cancelled, revision, trace_id, updated_at, event, moved_to)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)
		ON CONFLICT (id) DO UPDATE SET calendar_id = $3, uid = $4, starts_at = $5, ends_at = $6, all_day = $7, is_long = $8,
			is_cancelled = $9, revision = $10, trace_id = $11, updated_at = $12, event = $13, moved_to = $14`,
		a.ID, a.WorkspaceID, a.CalendarID, a.UID, start.UnixMilli(), end.UnixMilli(), e.When.AllDay,
		long, e.Cancelled, a.Revision, a.TraceID, a.UpdatedAt, a.Event, a.MovedTo)
	if err != nil || a.MovedTo != 0 {
		return err
	}
	return a.index(tx, isNew)
}

// span covers every occurrence of an event, and is never empty.
func span(e calendar.Event) (start, end time.Time) {
	start, end = e.When.Start, e.When.End
	if len(e.Recurrence) > 0 {
		last, endless := e.LastStart()
		if end = last.Add(end.Sub(start)); endless || end.After(lastInstant) {
			end = lastInstant
		}
		for first := range e.Starts(firstInstant, start) { // A listed date may come before the start.
			start = first
			break
		}
		for _, d := range e.Exceptions {
			if !d.Cancelled {
				start, end = earlier(start, d.When.Start), later(end, d.When.End)
			}
		}
	}
	return start, later(end, start.Add(time.Millisecond))
}

func searchable(e calendar.Event) string {
	texts := []string{e.Title, e.Location, e.Description}
	for d := range maps.Values(e.Exceptions) {
		texts = append(texts, d.Title, d.Location, d.Description)
	}
	slices.Sort(texts)
	return typed.Fold(typed.OneLine(strings.Join(slices.Compact(texts), " ")))
}

// inRange reports whether all of an event's times are ones that can be stored.
func inRange(e calendar.Event) bool {
	fits := func(w calendar.When) bool {
		return !w.Start.Before(firstInstant) && !w.End.Before(w.Start) && !w.End.After(lastInstant)
	}
	for _, d := range e.Exceptions {
		if !d.Cancelled && !fits(d.When) {
			return false
		}
	}
	return fits(e.When)
}

func earlier(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
