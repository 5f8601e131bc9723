package agendapages

import (
	"cmp"
	"maps"
	"slices"

	"patchbay/internal/agenda"
	"patchbay/internal/agenda/merge"
	"patchbay/internal/web/ui"
	"patchbay/sdk/calendar"
)

const (
	historyPage = 20
	// lookBack is how many more entries are read, to find what the page's last ones changed.
	lookBack = 10
	// maxDifferences keeps an entry short when a series' many exceptions change with it.
	maxDifferences = 12
)

// moment is an entry in the history, in words.
type moment struct {
	agenda.Entry

	Who         string
	Differences []difference
	// Restorable is false for a version that is the same as the present one.
	Restorable bool
}

// difference is one field's change. In a flagged entry, To is the value that lost.
type difference struct{ Field, Occurrence, From, To string }

// history returns a page of it, and the id that the next one starts before.
func (p *Pages) history(r *ui.Request, s subject) (moments []moment, older int64, err error) {
	entries, err := p.Agenda.History(r.Context(), r.Access, s.ID, r.Int("before"), historyPage+lookBack)
	w := wordsFor(r.Locale)
	for i, entry := range entries[:min(len(entries), historyPage)] {
		before, version := entry.Event.V, entry.Event.V
		if at := slices.IndexFunc(entries[i+1:], func(e agenda.Entry) bool { return !e.Kind.Flagged() }); at >= 0 {
			before = entries[i+1+at].Event.V
		}
		if entry.Kind == agenda.Conflict {
			version = merge.Take(s.Event.V, version, entry.Changes.V)
		}
		moments = append(moments, moment{entry, w.author(entry), w.differences(entry, before), !version.Equal(s.Event.V)})
	}
	if len(entries) > historyPage {
		older = entries[historyPage-1].ID
	}
	return moments, older, err
}

func (w words) author(e agenda.Entry) string {
	switch e.Source {
	case agenda.ByRemote:
		return w.T("In the linked calendar")
	case agenda.ByFlow:
		return w.T("By a flow")
	case agenda.ByImport:
		return w.T("From an imported file")
	default:
		return cmp.Or(e.Username, w.T("A former member"))
	}
}

func (w words) differences(e agenda.Entry, before calendar.Event) (all []difference) {
	if e.Kind == agenda.Moved {
		return []difference{{Field: w.T("Calendar"), From: e.From, To: e.To}}
	}
	for _, slot := range slices.Sorted(maps.Keys(e.Changes.V)) {
		for _, field := range e.Changes.V[slot] {
			var d difference
			d.Field, d.To = w.field(e.Event.V, slot, field)
			if _, from := w.field(before, slot, field); from != d.To && e.Kind != agenda.Overruled {
				d.From = from
			}
			// Times are by the reader's clock, so a zone is named only if that is what changed.
			if was, is := agenda.Shown(before, slot).When, agenda.Shown(e.Event.V, slot).When; field == calendar.FieldWhen && rezoned(was, is) {
				d.To += " (" + w.T("set in %s", zoneName(is.Location(), is.Start)) + ")"
			}
			if start, allDay := slot.Start(); slot != calendar.Whole {
				d.Occurrence = w.date(w.startDate(calendar.When{Start: start, AllDay: allDay}))
			}
			all = append(all, d)
		}
	}
	return all[:min(len(all), maxDifferences)]
}

func rezoned(was, is calendar.When) bool { return !was.AllDay && !is.AllDay && was.Zone != is.Zone }

// field returns the label and the value of one of an event's fields.
func (w words) field(e calendar.Event, slot calendar.Slot, field calendar.Field) (label, value string) {
	d, nothing := e.Details, w.T("(Empty)")
	if slot != calendar.Whole {
		d = agenda.Shown(e, slot)
	}
	switch field {
	case calendar.FieldTitle:
		return w.T("Title|activity"), w.title(d)
	case calendar.FieldDescription:
		return w.T("Description"), cmp.Or(readable(d.Description), nothing)
	case calendar.FieldLocation:
		return w.T("Location"), cmp.Or(d.Location, nothing)
	case calendar.FieldWhen:
		return w.T("When|activity"), w.span(d.When)
	case calendar.FieldRecurrence:
		return w.T("Repeats"), cmp.Or(w.repetition(e), w.T("Does not repeat"))
	default:
		if d.Cancelled {
			return w.T("Status"), w.T("Cancelled|activity")
		}
		return w.T("Status"), w.T("Confirmed|activity")
	}
}
