package agenda

import (
	"errors"
	"net/http"

	"patchbay/internal/agenda/merge"
	"patchbay/internal/db"
	"patchbay/internal/fault"
	"patchbay/sdk"
	"patchbay/sdk/calendar"
)

var (
	errOneDateMoved = sdk.Invalid("calendar", "belongs to the series, not to one occurrence")
	errMoved        = fault.New(http.StatusConflict, "MOVED", "This activity has moved to another calendar.")
	// errDeparture ends a pass that may hold the id of an activity which is no longer
	// its calendar's. The next one goes on as it would after a lost reply.
	errDeparture = errors.New("an activity has left the calendar")
)

// move takes an activity to another calendar, and starts no flow. It keeps its id,
// and so its page, its history and the reminders that were sent.
//
// Its UID and its link go to a remnant: a cancelled activity that stays behind,
// which no list shows. The old calendar's passes delete that one's event as they
// would any other's, and to the new calendar's the activity is simply new.
func (s *Service) move(tx *db.Tx, a *Activity, from, to *Calendar, by Author) error {
	remnant := *a
	remnant.ID, remnant.MovedTo, remnant.Event.V.Cancelled = 0, a.ID, true
	if err := remnant.store(tx); err != nil {
		return err
	}
	if err := tx.Exec(`UPDATE activity_links SET activity_id = $2 WHERE activity_id = $1`, a.ID, remnant.ID); err != nil {
		return err
	}
	if err := tx.Exec(`UPDATE calendars SET departures = departures + 1 WHERE id = $1`, from.ID); err != nil {
		return err
	}
	a.CalendarID, a.UID, a.MovedTo, a.UpdatedAt = to.ID, sdk.NewID(), 0, db.At(s.Now())
	a.Revision++
	if err := a.store(tx); err != nil {
		return err
	}
	touch(tx, from.ID)
	touch(tx, to.ID)
	entry := Entry{Kind: Moved, From: from.Name, To: to.Name, Event: a.Event}
	return errors.Join(s.record(tx, a.ID, by, entry), s.markPending(tx, from, remnant.ID), s.markPending(tx, to, a.ID))
}

// heir returns the activity that has left a remnant behind. Any other activity is its
// own heir, and so is a remnant whose activity has gone with its new calendar.
func (a *Activity) heir(r db.Reader) (*Activity, error) {
	if a.MovedTo == 0 {
		return a, nil
	}
	heir, err := activity(r, a.WorkspaceID, a.MovedTo)
	if errors.Is(err, db.ErrNotFound) {
		return a, nil
	}
	return heir, err
}

// forward gives a moved activity what was changed in its old event before that was deleted.
func (p *pass) forward(tx *db.Tx, heir *Activity, was, is calendar.Event) error {
	was.Cancelled, is.Cancelled = false, false
	merged := merge.Merge(merge.Base{Ours: was, Theirs: was}, heir.Event.V, is, false)
	if err := p.flag(tx, heir.ID, merged, heir.Event.V, is); err != nil {
		return err
	}
	home, err := calendarByID(tx.Reader, heir.CalendarID)
	if err != nil {
		return err
	}
	home.Listed = p.Listed // Whether flows hear of it depends on the sync that has found it.
	return p.saveLocal(tx, home, heir, merged.Event, Author{Source: ByRemote})
}
