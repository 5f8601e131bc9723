package agenda

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"patchbay/internal/agenda/merge"
	"patchbay/internal/db"
	"patchbay/internal/spool"
	"patchbay/internal/workspace"
	"patchbay/sdk"
	"patchbay/sdk/calendar"
	"patchbay/sdk/ical"
)

// Imported says what an import did.
type Imported struct {
	Created, Updated, Unchanged int
	// Skipped counts the events that could not be read. Problems names the first of them.
	Skipped  int
	Problems []*sdk.Error
}

// Import adds the events of an iCalendar file to a calendar, by default the first.
// An event whose UID the calendar has is updated, so importing twice adds nothing.
func (s *Service) Import(ctx context.Context, in workspace.Access, name string, file io.Reader) (total Imported, err error) {
	home, err := workspace.RegionOf(s.DB.Read(ctx), in.ID)
	if err != nil {
		return total, err
	}
	scratch, err := spool.New(s.Dir)
	if err != nil {
		return total, err
	}
	defer scratch.Close()
	im := importer{Service: s, in: in, calendar: name}
	for entry, err := range ical.Read(file, scratch, home.Zone()) {
		if err == nil && !im.total.skip(entry) {
			im.pending = append(im.pending, incoming{storableUID(entry.UID), trimmed(merge.Tidy(entry.Event))})
			err = im.flush(ctx, importAhead-1)
		}
		if err != nil {
			return im.total, err
		}
	}
	err = im.flush(ctx, 0)
	return im.total, err
}

const (
	// importAhead is how many events are read before any is stored.
	importAhead = 15 * importAtOnce
	// importAtOnce is how many are looked up together.
	importAtOnce = 16
	// maxImportedText is far above what can be typed here, since other calendars allow more.
	maxImportedText = 4 << 20
)

type importer struct {
	*Service

	in       workspace.Access
	calendar string
	pending  []incoming
	total    Imported
}

type incoming struct {
	uid   string
	event calendar.Event
}

// flush stores events until no more than so many are pending.
func (im *importer) flush(ctx context.Context, keep int) error {
	for len(im.pending) > keep {
		var sum Imported
		var taken int
		err := im.DB.WritePart(ctx, func(tx *db.Tx) (err error) {
			sum = im.total
			taken, err = im.part(tx, &sum)
			return err
		})
		if err != nil {
			return err
		}
		im.total, im.pending = sum, slices.Delete(im.pending, 0, taken)
	}
	return nil
}

func (im *importer) part(tx *db.Tx, sum *Imported) (taken int, err error) {
	c, err := im.target(tx, im.in.ID, im.calendar)
	if err != nil {
		return 0, err
	}
	groups := slices.Collect(slices.Chunk(im.pending, importAtOnce))
	taken, err = db.Take(tx, groups, func(group []incoming) error { return im.saveAll(tx, c, group, sum) })
	return min(taken*importAtOnce, len(im.pending)), err
}

func (im *importer) saveAll(tx *db.Tx, c *Calendar, group []incoming, sum *Imported) error {
	byUID, err := firstByUID(tx.Reader, c.ID, group)
	if err != nil {
		return err
	}
	for _, next := range group {
		a, home := byUID[next.uid], c
		if a != nil {
			if a, err = a.heir(tx.Reader); err == nil && a.CalendarID != c.ID {
				home, err = calendarByID(tx.Reader, a.CalendarID)
			}
			if err != nil {
				return err
			}
		}
		switch {
		case a == nil:
			a = c.newActivity(next.uid)
			byUID[next.uid] = a
			sum.Created++
		case next.event.Equal(a.Event.V):
			sum.Unchanged++
		default:
			sum.Updated++
		}
		if err := im.saveLocal(tx, home, a, next.event, Author{Source: ByImport, UserID: im.in.UserID}); err != nil {
			return err
		}
	}
	return nil
}

// firstByUID finds the activities that events stand for. Single dates of someone else's
// series share its UID, which then names the first. Each UID has its own look-up: a plan
// that PostgreSQL made for a list while the calendar was empty would read all of it.
func firstByUID(r db.Reader, calendarID int64, events []incoming) (map[string]*Activity, error) {
	lookups, args := make([]string, len(events)), []any{calendarID}
	for i, e := range events {
		args = append(args, e.uid)
		lookups[i] = fmt.Sprintf(`(SELECT MIN(id + 0) FROM activities WHERE calendar_id = $1 AND uid = $%d)`, len(args))
	}
	var stored []*Activity
	err := r.Select(&stored, selectActivities+`WHERE id IN (`+strings.Join(lookups, ", ")+`)`, args...)
	byUID := make(map[string]*Activity, len(events))
	for _, a := range stored {
		byUID[a.UID] = a
	}
	return byUID, err
}

func (i *Imported) skip(entry ical.Entry) bool {
	if entry.Err == nil && !inRange(entry.Event) {
		entry.Err = sdk.Errorf(sdk.KindValidation, ical.CodeBadEvent, "The event %q is not between the years 1 and 9999.", entry.Event.Title)
	} else if entry.Err == nil && textSize(entry.Event) > maxImportedText {
		entry.Err = sdk.Errorf(sdk.KindValidation, ical.CodeBadEvent, "The event %q has more than %d MB of text.", fmt.Sprintf("%.80s", entry.Event.Title), maxImportedText>>20)
	}
	if entry.Err == nil {
		return false
	}
	if i.Skipped++; len(i.Problems) < maxSkipped {
		i.Problems = append(i.Problems, entry.Err)
	}
	return true
}

func textSize(e calendar.Event) int {
	size := func(d calendar.Details) int { return len(d.Title) + len(d.Location) + len(d.Description) }
	total := size(e.Details)
	for _, d := range e.Exceptions {
		total += size(d)
	}
	return total
}

// trimmed drops the spaces that an editor or a mailer leaves at the ends of a file's lines.
func trimmed(e calendar.Event) calendar.Event {
	trim := func(d calendar.Details) calendar.Details {
		d.Title, d.Location, d.Description = strings.TrimSpace(d.Title), strings.TrimSpace(d.Location), strings.TrimRight(d.Description, " \t")
		return d
	}
	for slot, d := range e.Exceptions {
		e.Exceptions[slot] = trim(d)
	}
	e.Details = trim(e.Details)
	return e
}
