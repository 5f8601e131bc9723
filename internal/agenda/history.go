package agenda

import (
	"context"
	"slices"

	"patchbay/internal/agenda/merge"
	"patchbay/internal/db"
	"patchbay/internal/workspace"
	"patchbay/sdk/calendar"
)

// Source is where a change came from.
type Source string

// The sources.
const (
	ByPerson Source = "person"
	ByFlow   Source = "flow"
	ByImport Source = "import"
	ByRemote Source = "remote"
)

// Author is who makes a change.
type Author struct {
	Source Source
	UserID int64
	// TraceID is that of the run, for a flow.
	TraceID string
}

// Person returns the author of what a member does.
func Person(in workspace.Access) Author { return Author{Source: ByPerson, UserID: in.UserID} }

// Kind is what an entry in an activity's history records.
type Kind string

// The kinds. The last two hold values that lost, and are flagged.
const (
	Created   Kind = "created"
	Changed   Kind = "changed"
	Cancelled Kind = "cancelled"
	// Moved is a change of calendar.
	Moved Kind = "moved"
	// Conflict holds the provider's values of fields that were changed here too.
	Conflict Kind = "conflict"
	// Overruled holds an edit made here to what was meanwhile deleted there.
	Overruled Kind = "overruled"
)

// Flagged reports whether the kind holds values that lost.
func (k Kind) Flagged() bool { return k == Conflict || k == Overruled }

// Change is what has just happened to an activity.
type Change struct {
	Kind     Kind
	By       Author
	Calendar string
	Activity *Activity
	Before   calendar.Event
	// Changes is empty for a new activity.
	Changes calendar.Changes
	// SyncedAt is when its calendar last had a good pass.
	SyncedAt db.Time
}

// Entry is a line in an activity's history.
type Entry struct {
	ID     int64  `db:"id"`
	Kind   Kind   `db:"kind"`
	Source Source `db:"source"`
	// Username is empty unless a person who still has an account made the change.
	Username string                    `db:"username"`
	At       db.Time                   `db:"created_at"`
	Changes  db.JSON[calendar.Changes] `db:"changes"`
	// From and To name the calendars of a move.
	From string `db:"from_calendar"`
	To   string `db:"to_calendar"`
	// Event is the activity after the change, or the version that lost.
	Event db.JSON[calendar.Event] `db:"event"`
}

const selectEntries = `
	SELECT h.id, h.kind, h.source, COALESCE(u.username, '') AS username, h.created_at, h.changes, h.event, h.from_calendar, h.to_calendar
	FROM activity_history h JOIN activities a ON a.id = h.activity_id LEFT JOIN users u ON u.id = h.user_id
	WHERE a.workspace_id = $1 AND h.activity_id = $2 AND ` + kept + ` `

// History returns entries, newest first, from before the given id unless that is 0.
func (s *Service) History(ctx context.Context, in workspace.Access, id, before int64, limit int) (entries []Entry, err error) {
	r := s.DB.Read(ctx)
	if _, err := activity(r, in.ID, id); err != nil {
		return nil, err
	}
	err = r.Select(&entries, selectEntries+`AND h.id < $3 ORDER BY h.id DESC LIMIT $4`, in.ID, id, below(before), limit)
	return entries, err
}

// Restore brings back an entry's version, as a new change. Of a conflict it
// brings back only the values that lost.
func (s *Service) Restore(ctx context.Context, in workspace.Access, id, entryID int64) (*Activity, error) {
	return s.change(ctx, in.ID, id, func(tx *db.Tx, c *Calendar, a *Activity) (*Activity, error) {
		var entry Entry
		if err := tx.Get(&entry, selectEntries+`AND h.id = $3`, in.ID, id, entryID); err != nil {
			return nil, err
		}
		next := entry.Event.V
		if entry.Kind == Overruled {
			for slot, lost := range entry.Changes.V {
				entry.Changes.V[slot] = append(lost, calendar.FieldStatus)
			}
		}
		if entry.Kind.Flagged() {
			next = merge.Take(a.Event.V, next, entry.Changes.V)
		}
		return a, s.saveLocal(tx, c, a, next, Person(in))
	})
}

func (s *Service) record(tx *db.Tx, activityID int64, by Author, e Entry) error {
	id, err := tx.NextID()
	if err != nil {
		return err
	}
	return tx.Exec(`
		INSERT INTO activity_history (id, activity_id, kind, source, user_id, created_at, changes, event, from_calendar, to_calendar)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`,
		id, activityID, e.Kind, by.Source, by.UserID, db.At(s.Now()), e.Changes, e.Event, e.From, e.To)
}

// flag records the values that have lost in a merge of our event with theirs.
func (s *Service) flag(tx *db.Tx, id int64, merged merge.Result, ours, theirs calendar.Event) (err error) {
	by := Author{Source: ByRemote}
	if len(merged.Conflicts) > 0 {
		err = s.record(tx, id, by, Entry{Kind: Conflict, Changes: db.Doc(merged.Conflicts), Event: db.Doc(theirs)})
	}
	if len(merged.Overruled) > 0 && err == nil {
		err = s.record(tx, id, by, Entry{Kind: Overruled, Changes: db.Doc(merged.Overruled), Event: db.Doc(ours)})
	}
	return err
}

// kindOf calls a change a cancellation if that is all that it does, or if it cancels the whole.
func kindOf(changes calendar.Changes, after calendar.Event) Kind {
	if after.Cancelled && slices.Contains(changes[calendar.Whole], calendar.FieldStatus) {
		return Cancelled
	}
	for slot := range changes {
		if slot == calendar.Whole || !after.At(slot).Cancelled {
			return Changed
		}
	}
	return Cancelled
}
