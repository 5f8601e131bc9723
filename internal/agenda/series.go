package agenda

import (
	"maps"
	"regexp"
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

func isFirst(e calendar.Event, slot calendar.Slot) bool {
	start, _ := slot.Start()
	return !start.After(e.When.Start)
}

var ruleEnd = regexp.MustCompile(`;(UNTIL=\w+|COUNT=(\d+))`)

// split ends a series before a slot, and starts another there.
func split(e calendar.Event, slot calendar.Slot) (first, second calendar.Event, err error) {
	start, allDay := slot.Start()
	first, second = calendar.Event{Details: e.Details}, calendar.Event{Details: e.Regular(slot)}
	for _, line := range e.Recurrence {
		before, after := splitLine(e, line, start)
		if strings.HasPrefix(line, "RRULE:") && before == "" {
			before = ruleEnd.ReplaceAllString(line, "") + ";UNTIL=" + string(calendar.SlotAt(start.Add(-time.Second), allDay))
		}
		first.Recurrence, second.Recurrence = append(first.Recurrence, before), append(second.Recurrence, after)
	}
	for _, half := range []*calendar.Event{&first, &second} {
		lines := slices.DeleteFunc(half.Recurrence, func(line string) bool { return line == "" })
		if half.Recurrence, _, err = calendar.ReadRecurrence(lines, half.When); err != nil {
			return first, second, ruleError(err)
		}
		half.Exceptions = maps.Clone(e.Exceptions)
		maps.DeleteFunc(half.Exceptions, func(slot calendar.Slot, _ calendar.Details) bool { return !half.Has(slot) })
	}
	return first, second, nil
}

// splitLine returns what a line of a recurrence says before a time, and from then
// on. Of a rule that goes on past the time, it leaves the first half to the caller.
func splitLine(e calendar.Event, line string, at time.Time) (before, after string) {
	name, value, _ := strings.Cut(line, ":")
	switch {
	case strings.HasPrefix(name, "RDATE"):
		dates := strings.Split(value, ",")
		n, _ := slices.BinarySearch(dates, string(calendar.SlotAt(at, e.When.AllDay)))
		list := func(dates []string) string {
			if len(dates) == 0 {
				return ""
			}
			return name + ":" + strings.Join(dates, ",")
		}
		return list(dates[:n]), list(dates[n:])
	case name != "RRULE":
		return line, line
	}
	e.Recurrence = []string{line}
	if last, endless := e.LastStart(); !endless && last.Before(at) {
		return line, ""
	}
	end := ruleEnd.FindStringSubmatch(line)
	if end == nil || end[2] == "" {
		return "", line
	}
	count, _ := strconv.Atoi(end[2])
	for range e.Starts(e.When.Start, at) {
		count--
	}
	return "", strings.Replace(line, end[0], ";COUNT="+strconv.Itoa(max(count, 1)), 1)
}
