package ical

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"patchbay/sdk/calendar"
)

// onset is an instant at which a zone's offset changes.
type onset struct {
	at       time.Time
	from, to time.Duration
}

// zoneLike returns the first candidate whose clock agrees with a VTIMEZONE in a
// year, preferring one that agrees in the next year too. It may return nil.
func zoneLike(definition *component, year int, candidates []*time.Location) *time.Location {
	const mostObservances = 500
	if len(definition.children) > mostObservances {
		return nil
	}
	var onsets []onset
	for _, observance := range definition.children {
		more, ok := onsetsOf(observance, year)
		if !ok {
			return nil
		}
		onsets = append(onsets, more...)
	}
	if len(onsets) == 0 {
		return nil
	}
	slices.SortStableFunc(onsets, func(a, b onset) int { return a.at.Compare(b.at) })
	first := time.Date(year, time.January, 1, 0, 0, 0, 0, time.UTC)
	for _, years := range []int{2, 1} {
		for _, zone := range candidates {
			if agrees(zone, onsets, first, first.AddDate(years, 0, 0)) {
				return zone
			}
		}
	}
	return nil
}

func agrees(zone *time.Location, onsets []onset, first, end time.Time) bool {
	before := func(t time.Time) int {
		n, _ := slices.BinarySearchFunc(onsets, t, func(o onset, t time.Time) int { return o.at.Compare(t) })
		return n
	}
	same := func(t time.Time) bool {
		if n := before(t.Add(time.Second)); n > 0 {
			return offsetAt(t, zone) == onsets[n-1].to
		}
		return offsetAt(t, zone) == onsets[0].from
	}
	for t := first; t.Before(end); t = t.Add(7 * day) {
		if !same(t) {
			return false
		}
	}
	// Outlook writes a change at midnight as 23:59:59.
	return !slices.ContainsFunc(onsets[before(first):before(end)], func(o onset) bool {
		return !same(o.at.Add(-time.Minute)) || !same(o.at.Add(time.Minute))
	})
}

// onsetsOf returns those onsets of a STANDARD or a DAYLIGHT that bear on a year
// and the next.
func onsetsOf(observance *component, year int) (onsets []onset, ok bool) {
	start, startOK := parseMoment(observance.get("DTSTART").value)
	from, fromOK := parseOffset(observance.get("TZOFFSETFROM").word())
	to, toOK := parseOffset(observance.get("TZOFFSETTO").word())
	if !startOK || !fromOK || !toOK {
		return nil, false
	}
	walls := []time.Time{start.wall}
	for _, p := range observance.props {
		switch p.name {
		case "RDATE":
			for _, value := range p.values() {
				if m, ok := parseMoment(value); ok {
					walls = append(walls, m.wall)
				}
			}
		case "RRULE":
			walls = append(walls, yearly(p.word(), start.wall, from, year)...)
		}
	}
	for _, wall := range walls {
		onsets = append(onsets, onset{wall.Add(-from), from, to})
	}
	return onsets, true
}

func parseOffset(text string) (time.Duration, bool) {
	layout := "-0700"
	if text = strings.ReplaceAll(text, ":", ""); len(text) > len(layout) {
		layout = "-070000"
	}
	t, err := time.Parse(layout, text)
	return offsetAt(t, t.Location()), err == nil
}

// yearly follows a zone's rule around a year, or through its last years if it
// ended before. A general expander would walk there from Outlook's start in 1601.
func yearly(rule string, start time.Time, offset time.Duration, year int) (walls []time.Time) {
	parts := calendar.RuleParts(rule)
	end := time.Date(year+2, time.January, 1, 0, 0, 0, 0, time.UTC)
	if until, ok := parseMoment(parts["UNTIL"]); ok && until.wall.Before(end) {
		end = until.wall.Add(max(offset, 0))
	}
	month, _ := strconv.Atoi(cmp.Or(parts["BYMONTH"], start.Format("1")))
	days := strings.Split(parts["BYMONTHDAY"], ",")
	if parts["BYDAY"] == "" && days[0] == "" {
		days[0] = start.Format("2")
	}
	for y := end.Year() - 3; y <= end.Year(); y++ {
		first := time.Date(y, time.Month(month), 1, start.Hour(), start.Minute(), start.Second(), 0, time.UTC)
		for wall := first; wall.Month() == first.Month(); wall = wall.Add(day) {
			weekday := calendar.DayCodes[wall.Weekday()]
			onWeekday := slices.Contains([]string{"", weekday, strconv.Itoa(calendar.WeekOfMonth(wall)) + weekday}, strings.TrimPrefix(parts["BYDAY"], "+")) ||
				parts["BYDAY"] == "-1"+weekday && calendar.InLastWeek(wall)
			if onWeekday && (days[0] == "" || slices.Contains(days, wall.Format("2"))) && wall.After(start) && !wall.After(end) {
				walls = append(walls, wall)
			}
		}
	}
	return walls
}
