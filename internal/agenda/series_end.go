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
			before = ruleEnd.ReplaceAllString(line, "") + ";UNTIL=" + string(calendar.SlotAt(endBefore(e, start), allDay))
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

// endBefore returns the end of the day before a start, unless the series has an earlier
// start on the same day. It is the last date that people then see and edit.
func endBefore(e calendar.Event, start time.Time) time.Time {
	midnight := calendar.Midnight(start.In(e.When.Location()), e.When.Location())
	for range e.Starts(midnight, start) {
		return start.Add(-time.Second)
	}
	return midnight.Add(-time.Second)
}

// withEndOf returns some rules with the count or the last date of others.
func withEndOf(rules, others []string) []string {
	if len(rules) != 1 || len(others) != 1 {
		return rules
	}
	return []string{ruleEnd.ReplaceAllString(rules[0], "") + ruleEnd.FindString(others[0])}
}

// maxKept is the length past which a moved series keeps its last date instead.
const maxKept = 10_000

// keepLength returns the rules of a series that has moved, with their last date moved so
// that no occurrence is lost or gained.
func keepLength(before, after calendar.Event) []string {
	if len(after.Recurrence) != 1 || !strings.Contains(after.Recurrence[0], ";UNTIL=") {
		return after.Recurrence
	}
	last, _ := before.LastStart()
	length := 0
	for range before.Starts(before.When.Start, last.Add(time.Second)) {
		if length++; length > maxKept {
			return after.Recurrence
		}
	}
	endless := after
	endless.Recurrence = []string{ruleEnd.ReplaceAllString(after.Recurrence[0], "")}
	for start := range endless.Starts(after.When.Start, last.Add(after.When.Start.Sub(before.When.Start)).AddDate(1, 0, 0)) {
		if length--; length == 0 {
			if ends, _ := after.LastStart(); !ends.Equal(start) {
				return []string{endless.Recurrence[0] + ";UNTIL=" + string(calendar.SlotAt(start, after.When.AllDay))}
			}
			break
		}
	}
	return after.Recurrence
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
