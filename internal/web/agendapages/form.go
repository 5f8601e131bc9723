package agendapages

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"patchbay/internal/agenda"
	"patchbay/internal/typed"
	"patchbay/sdk"
	"patchbay/sdk/calendar"
)

// wasPrefix starts the name under which a form carries what a field first held.
const wasPrefix = "was."

// whenFields make one value, which is sent whole if any of them has changed.
var whenFields = []string{"allDay", "start", "startTime", "end", "endTime", "timeZone"}

// formValues fills the form. Times are by the activity's own clock, and an all-day
// one is given usual hours in the reader's zone, in case it stops being all-day.
func formValues(d calendar.Details, r rule, reader *time.Location) url.Values {
	values, zone := r.values(), d.When.Location()
	start, end := d.When.Start.In(zone), d.When.End.In(zone)
	if d.When.AllDay {
		start, end, zone = start.Add(9*time.Hour), end.AddDate(0, 0, -1).Add(10*time.Hour), reader
		values.Set("allDay", "true")
	}
	maps.Copy(values, url.Values{
		"title": {d.Title}, "location": {typed.OneLine(d.Location)}, "description": {d.Description}, "timeZone": {zone.String()},
		"start": {start.Format(time.DateOnly)}, "startTime": {start.Format(clockLayout)},
		"end": {end.Format(time.DateOnly)}, "endTime": {end.Format(clockLayout)},
	})
	return values
}

// withOriginals adds a copy of each value for [changed] to compare with.
func withOriginals(values url.Values) url.Values {
	both := maps.Clone(values)
	for name, value := range values {
		both[wasPrefix+name] = value
	}
	return both
}

// changed reports whether the person has changed any of some fields. Browsers
// rewrite line endings, which is no change.
func changed(form url.Values, names ...string) bool {
	read := func(name string) string {
		return typed.Tidy(strings.ReplaceAll(strings.Join(slices.Sorted(slices.Values(form[name])), ","), "\r\n", "\n"))
	}
	return slices.ContainsFunc(names, func(name string) bool { return read(name) != read(wasPrefix+name) })
}

// readEdit returns only what the person has changed, so that what someone else
// has changed meanwhile stays. Regular is where the series puts the occurrence.
func readEdit(form url.Values, slot calendar.Slot, regular calendar.When) (edit agenda.Edit, err error) {
	if edit.Slot = slot; slot != calendar.Whole {
		edit.Scope = readScope(form)
	}
	for name, to := range map[string]**string{"title": &edit.Title, "location": &edit.Location, "description": &edit.Description} {
		if changed(form, name) {
			*to = new(form.Get(name))
		}
	}
	if changed(form, "calendar") {
		edit.Calendar = form.Get("calendar")
	}
	if changed(form, repeatFields...) {
		form = startingOnItsDay(form)
	}
	start := ownStart(regular)
	if changed(form, whenFields...) {
		if start, err = readWhen(form, &edit); err != nil {
			return edit, err
		}
	}
	if changed(form, repeatFields...) {
		r, err := readRule(form, start)
		if err != nil || r.pattern == special {
			return edit, err
		}
		edit.Recurrence, edit.SameEnd = r.lines(start), !changed(form, "ends", "until", "count")
	}
	return edit, nil
}

// startingOnItsDay moves a form's dates on to the first of the weekdays that it repeats
// on. A series always has its start, which would otherwise be one date too many.
func startingOnItsDay(form url.Values) url.Values {
	start, err := readDate(form, "start")
	r := rule{pattern: pattern(form.Get("recurrence")), days: form["days"]}
	if err != nil || frequencies[r.pattern] != "WEEKLY" {
		return form
	}
	days, later := r.byDay(start), 0
	for later < week && !strings.Contains(days, calendar.DayCodes[start.AddDate(0, 0, later).Weekday()]) {
		later++
	}
	form = maps.Clone(form)
	for _, name := range []string{"start", "end"} {
		if date, err := readDate(form, name); err == nil && later%week > 0 {
			form.Set(name, date.AddDate(0, 0, later).Format(time.DateOnly))
		}
	}
	return form
}

func readScope(form url.Values) agenda.Scope {
	if scope := agenda.Scope(form.Get("scope")); scope == agenda.All || scope == agenda.Following {
		return scope
	}
	return agenda.One
}

// readWhen sets an edit's time, and returns the date of its start.
func readWhen(form url.Values, edit *agenda.Edit) (first time.Time, err error) {
	if first, err = readDate(form, "start"); err != nil {
		return first, err
	}
	last := first
	if !sdk.Blank(form.Get("end")) {
		if last, err = readDate(form, "end"); err != nil {
			return first, err
		}
	}
	switch edit.AllDay = new(form.Get("allDay") != ""); {
	case last.Before(first):
		return first, sdk.Invalid("end", "must not be before the start")
	case *edit.AllDay:
		edit.Start, edit.End = new(first.Format(time.DateOnly)), new(last.AddDate(0, 0, 1).Format(time.DateOnly))
		return first, nil
	case sdk.Blank(form.Get("startTime")):
		return first, sdk.Invalid("startTime", "is required")
	}
	edit.Start, edit.TimeZone = new(first.Format(time.DateOnly)+" "+form.Get("startTime")), new(form.Get("timeZone"))
	if !sdk.Blank(form.Get("endTime")) || last.After(first) {
		edit.End = new(last.Format(time.DateOnly) + " " + cmp.Or(form.Get("endTime"), form.Get("startTime")))
	}
	return first, nil
}

func readDate(form url.Values, name string) (time.Time, error) {
	date, err := time.Parse(time.DateOnly, strings.TrimSpace(form.Get(name)))
	if err != nil {
		return date, sdk.Invalid(name, "must be a date such as 2027-03-31")
	}
	return date, nil
}
