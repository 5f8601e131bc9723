package agenda

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"patchbay/sdk/calendar"
)

// Shown returns the occurrence in a slot. A cancelled one has the series' details.
func Shown(e calendar.Event, slot calendar.Slot) calendar.Details {
	d := e.At(slot)
	if d.Cancelled {
		d = e.Regular(slot)
		d.Cancelled = true
	}
	return d
}

// localStart returns a start by its own clock. That of an all-day event is its midnight in a zone.
func localStart(w calendar.When, zone *time.Location) time.Time {
	if w.AllDay {
		return calendar.Midnight(w.Start, zone)
	}
	return w.Start.In(w.Location())
}

// onDate joins the date of one time and the clock of another.
func onDate(date, clock time.Time, zone *time.Location) time.Time {
	return time.Date(date.Year(), date.Month(), date.Day(), clock.Hour(), clock.Minute(), clock.Second(), 0, zone)
}

// dateOf returns the date of a start by its own clock.
func dateOf(w calendar.When) time.Time { return calendar.Date(localStart(w, time.UTC)) }

// daysBetween counts the calendar days from one start to another.
func daysBetween(from, to calendar.When) int {
	return int(dateOf(to).Sub(dateOf(from)) / day)
}

// seriesTime returns the time of a series, with the given rules, in which one occurrence is to have another.
func seriesTime(e calendar.Event, slot calendar.Slot, to calendar.When, rules []string) calendar.When {
	first, was, is := dateOf(e.When), dateOf(e.Regular(slot).When), dateOf(to)
	date := first.AddDate(0, 0, daysBetween(e.Regular(slot).When, to))
	if rule := strings.ToUpper(strings.Join(rules, ";")); strings.Contains(rule, "FREQ=MONTHLY") && !was.Equal(is) {
		// Months differ in length, so the first date is sought in its own.
		months := 12*(is.Year()-was.Year()) + int(is.Month()-was.Month())
		alike := func(d time.Time) bool { return d.Day() == is.Day() }
		if _, days, byWeekday := strings.Cut(rule, "BYDAY="); byWeekday {
			last := strings.HasPrefix(days, "-")
			alike = func(d time.Time) bool { return nthWeekday(d, last) == nthWeekday(is, last) }
		}
		for date = first.AddDate(0, months, 1-first.Day()); !alike(date); {
			date = date.Add(day)
		}
	}
	start := onDate(date, localStart(to, time.UTC), to.Location()).UTC()
	to.Start, to.End = start, start.Add(to.End.Sub(to.Start))
	return to
}

// slotMover keeps each exception with its day when a series changes its time, and
// with its week or month when it changes its day.
func slotMover(before, after calendar.Event) func(calendar.Slot) (calendar.Slot, bool) {
	if before.When == after.When && slices.Equal(before.Recurrence, after.Recurrence) {
		return func(slot calendar.Slot) (calendar.Slot, bool) { return slot, true }
	}
	return func(old calendar.Slot) (calendar.Slot, bool) {
		if !before.Has(old) {
			return "", false
		}
		date := dateOf(before.Regular(old).When)
		for _, shift := range []int{0, daysBetween(before.When, after.When)} {
			midnight := calendar.Midnight(date.AddDate(0, 0, shift), after.When.Location())
			for start := range after.Starts(midnight, midnight.AddDate(0, 0, 1)) {
				return calendar.SlotAt(start, after.When.AllDay), len(after.Recurrence) > 0
			}
		}
		return "", false
	}
}

func weekdayCode(date time.Time) string { return calendar.DayCodes[date.Weekday()] }

// nthWeekday names a date as BYDAY does within a month. A fifth counts as the last.
func nthWeekday(date time.Time, preferLast bool) string {
	n := calendar.WeekOfMonth(date)
	if calendar.InLastWeek(date) && (preferLast || n == 5) {
		n = -1
	}
	return strconv.Itoa(n) + weekdayCode(date)
}

// followDate returns a series' rules once an occurrence has gone from one date to
// another and taken the series along.
func followDate(rules []string, was, is time.Time) []string {
	rules = slices.Clone(rules)
	for i, line := range rules {
		parts := strings.Split(line, ";")
		for j, part := range parts {
			name, value, _ := strings.Cut(part, "=")
			switch {
			case name == "BYDAY" && parts[0] == "RRULE:FREQ=WEEKLY":
				var codes []string
				for n := range 7 {
					if strings.Contains(value, weekdayCode(was.AddDate(0, 0, n))) {
						codes = append(codes, weekdayCode(is.AddDate(0, 0, n)))
					}
				}
				value = strings.Join(codes, ",")
			case name == "BYDAY" && value == nthWeekday(was, value[0] == '-'):
				value = nthWeekday(is, value[0] == '-')
			case name == "BYMONTHDAY" && value == strconv.Itoa(was.Day()):
				value = strconv.Itoa(is.Day())
			case name == "BYMONTH" && value == strconv.Itoa(int(was.Month())):
				value = strconv.Itoa(int(is.Month()))
			default:
				continue
			}
			parts[j] = name + "=" + value
		}
		rules[i] = strings.Join(parts, ";")
	}
	return rules
}
