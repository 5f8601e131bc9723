package agenda

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"patchbay/internal/agenda/merge"
	"patchbay/internal/region"
	"patchbay/internal/typed"
	"patchbay/sdk"
	"patchbay/sdk/calendar"
)

// Lengths, in characters.
const (
	MaxTitle       = 1000
	MaxLocation    = 1000
	MaxDescription = 50_000
)

const defaultLength = time.Hour

// Scope says which occurrences of a series an edit is for.
type Scope string

// The scopes.
const (
	One       Scope = "one"
	Following Scope = "following"
	All       Scope = "all"
)

// Edit is a change to an activity. What is nil stays as it is, so two people who
// change different fields keep both changes.
type Edit struct {
	// Slot names the occurrence that the edit was made on, whose times Start and
	// End then are. Scope is by default [One] with a slot, and [All] without.
	Slot  calendar.Slot
	Scope Scope

	Title, Description, Location *string
	// Start and End are as people or programs write them. The end of an all-day
	// activity is the day after its last. A start alone keeps the length.
	Start, End *string
	// AllDay is by default true for a new activity whose start is just a date.
	AllDay *bool
	// TimeZone is by default the workspace's.
	TimeZone   *string
	Recurrence *[]string
	// SameEnd keeps what is left of the series' count, or its last date, under a new Recurrence.
	SameEnd   bool
	Cancelled *bool
	// Calendar, unless blank, names the one that the activity is to be in. That of a
	// new activity is by default the workspace's first, which is made if need be.
	Calendar string
}

func (e Edit) create(home region.Region) (calendar.Event, error) {
	switch {
	case e.Title == nil:
		return calendar.Event{}, sdk.Invalid("title", "is required")
	case e.Start == nil:
		return calendar.Event{}, sdk.Invalid("start", "is required")
	}
	return e.series(calendar.Event{}, calendar.Whole, home)
}

// forOne reports whether the edit is for a single date of a series.
func (e Edit) forOne() bool { return e.Slot != calendar.Whole && cmp.Or(e.Scope, One) == One }

// apply returns the edited event and, if the edit splits a series, its second half.
func (e Edit) apply(event calendar.Event, home region.Region) (next calendar.Event, rest *calendar.Event, err error) {
	switch {
	case e.Slot == calendar.Whole && cmp.Or(e.Scope, All) != All:
		return next, nil, sdk.Invalid("occurrence", "is required")
	case e.Slot != calendar.Whole && !event.Has(e.Slot):
		return next, nil, sdk.Invalid("occurrence", "is not one of this activity's; it may have been moved meanwhile")
	case e.Slot == calendar.Whole, e.Scope == All, e.Scope == Following && isFirst(event, e.Slot):
		next, err = e.series(event, e.Slot, home)
		return next, nil, err
	case e.Scope == Following:
		next, second, err := split(event, e.Slot)
		if err == nil {
			second, err = e.series(second, e.Slot, home)
		}
		return next, &second, err
	case e.Recurrence != nil:
		return next, nil, sdk.Invalid("recurrence", "belongs to the series, not to one occurrence")
	}
	d, err := e.details(Shown(event, e.Slot), home)
	if err == nil && d.Cancelled && (e.Cancelled == nil || !*e.Cancelled) {
		return next, nil, sdk.Invalid("occurrence", "is cancelled; bring it back to change it")
	}
	return merge.Tidy(event.With(e.Slot, d)), nil, err
}

// series edits all of an event, by way of the occurrence in a slot.
func (e Edit) series(event calendar.Event, slot calendar.Slot, home region.Region) (next calendar.Event, err error) {
	seen := event.Details
	seen.When = Shown(event, slot).When
	if next.Details, err = e.details(seen, home); err != nil {
		return next, err
	}
	lines, moved := event.Recurrence, next.When != seen.When
	switch {
	case e.Recurrence != nil && e.SameEnd:
		lines = withEndOf(*e.Recurrence, lines)
	case e.Recurrence != nil:
		lines = *e.Recurrence
	case moved:
		lines = followDate(lines, dateOf(event.Regular(slot).When), dateOf(next.When))
	}
	if !moved {
		next.When = event.When
	} else if slot != calendar.Whole {
		next.When = seriesTime(event, slot, next.When, lines)
	}
	var excluded []calendar.Slot
	if next.Recurrence, excluded, err = calendar.ReadRecurrence(lines, next.When); err != nil {
		return next, ruleError(err)
	}
	if moved && e.Recurrence == nil {
		if next.Recurrence, _, err = calendar.ReadRecurrence(keepLength(event, next), next.When); err != nil {
			return next, ruleError(err)
		}
	}
	event.Exceptions = e.overriding(event, slot, moved)
	next.Exceptions = merge.Follow(event, next, slotMover(event, next))
	for _, slot := range excluded {
		next = next.With(slot, calendar.Details{Cancelled: true})
	}
	return next, nil
}

// overriding returns a series' exceptions without what the one in a slot has of its
// own in the edited fields, so that the date on which the edit was made follows it too.
func (e Edit) overriding(event calendar.Event, slot calendar.Slot, moved bool) map[calendar.Slot]calendar.Details {
	own, differs := event.Exceptions[slot]
	if !differs || own.Cancelled {
		return event.Exceptions
	}
	regular := event.Regular(slot)
	if e.Title != nil {
		own.Title = regular.Title
	}
	if e.Location != nil {
		own.Location = regular.Location
	}
	if e.Description != nil {
		own.Description = regular.Description
	}
	if moved {
		own.When = regular.When
	}
	return event.With(slot, own).Exceptions
}

func (e Edit) details(d calendar.Details, home region.Region) (_ calendar.Details, err error) {
	for _, f := range []struct {
		name     string
		from, to *string
		clean    func(string) string
		most     int
	}{
		{"title", e.Title, &d.Title, typed.OneLine, MaxTitle},
		{"location", e.Location, &d.Location, typed.Tidy, MaxLocation},
		{"description", e.Description, &d.Description, typed.Tidy, MaxDescription},
	} {
		if f.from != nil {
			*f.to = f.clean(*f.from)
			if err := typed.CheckLength(f.name, *f.to, 0, f.most); err != nil {
				return d, err
			}
		}
	}
	if e.Title != nil && d.Title == "" {
		return d, sdk.Invalid("title", "is required")
	}
	if e.Cancelled != nil {
		d.Cancelled = *e.Cancelled
	}
	if e.Start != nil || e.End != nil || e.AllDay != nil || e.TimeZone != nil {
		d.When, err = e.when(d.When, home)
	}
	return d, err
}

func (e Edit) when(old calendar.When, home region.Region) (w calendar.When, err error) {
	if home.TimeZone = cmp.Or(old.Zone, home.TimeZone); e.TimeZone != nil && !sdk.Blank(*e.TimeZone) {
		clean, err := region.Region{TimeZone: *e.TimeZone}.Clean()
		if err != nil {
			return w, about("timeZone", err)
		}
		home.TimeZone = clean.TimeZone
	}
	allDay, start, dateOnly := old.AllDay, localStart(old, home.Zone()), false
	if e.Start != nil {
		if start, dateOnly, err = ReadTime("start", *e.Start, home); err != nil {
			return w, err
		}
		allDay = dateOnly && (old.AllDay || old.Start.IsZero()) || old.AllDay && calendar.IsMidnight(start)
	}
	if e.AllDay != nil {
		allDay = *e.AllDay
	}
	end := start.Add(defaultLength)
	switch {
	case e.End != nil && !sdk.Blank(*e.End):
		if end, _, err = ReadTime("end", *e.End, home); err != nil {
			return w, err
		} else if end.Before(start) {
			return w, sdk.Invalid("end", "must not be before the start")
		}
	case old.Start.IsZero(), allDay != old.AllDay:
	case allDay:
		end = calendar.Date(start).Add(old.End.Sub(old.Start))
	default:
		end = start.Add(old.End.Sub(old.Start))
	}
	if w = calendar.Timed(start, end, home.Zone().String()); allDay {
		// An end in the course of a day, such as 23:59, takes that day in.
		w = calendar.AllDay(start, calendar.Date(end.Add(-time.Nanosecond)).Add(day))
	}
	if !inRange(calendar.Event{Details: calendar.Details{When: w}}) {
		return w, sdk.Invalid("start", "must be between the years 1 and 9999")
	}
	return w, nil
}

// ReadTime reads a field's date or time. One with an offset keeps it, so that its date is the one written.
func ReadTime(field, value string, home region.Region) (t time.Time, dateOnly bool, err error) {
	if t, err = time.Parse(time.RFC3339, strings.TrimSpace(value)); err == nil {
		return t, false, nil
	} else if sdk.Blank(value) {
		return t, false, sdk.Invalid(field, "is required")
	} else if t, err = home.Time(value); err != nil {
		return t, false, about(field, err)
	}
	return t, calendar.IsMidnight(t) && !strings.Contains(value, ":"), nil
}

// about names the field of an error that lacks it.
func about(field string, err error) error {
	named := *sdk.AsError(err)
	named.Field = field
	return &named
}

func ruleError(err error) error {
	if rule, ok := errors.AsType[*calendar.RuleError](err); ok {
		return about("recurrence", sdk.Errorf(sdk.KindValidation, sdk.CodeInvalidValue, rule.Format, rule.Arg))
	}
	return err
}
