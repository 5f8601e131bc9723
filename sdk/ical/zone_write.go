package ical

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"patchbay/sdk/calendar"
)

// A zone's rules are taken to hold for ever if they last this long past
// settledYear, by which every announced change has happened.
const (
	settledYear = 2030
	cycleYears  = 28
)

// run is the same change of a zone's clock in consecutive years.
type run struct {
	change

	// first and last are on the clock as it was before the change.
	first, last    time.Time
	minDay, maxDay int
	lastWeek       bool
}

type change struct {
	from, to time.Duration
	name     string
	summer   bool
	// when is the month, the weekday and the time.
	when string
}

// extend adds the next year's change, if one rule can give it with the others.
func (r *run) extend(wall time.Time) bool {
	low, high := min(r.minDay, wall.Day()), max(r.maxDay, wall.Day())
	lastWeek := r.lastWeek && calendar.InLastWeek(wall)
	if wall.Year() != r.last.Year()+1 || !lastWeek && high-low >= 7 {
		return false
	}
	r.last, r.minDay, r.maxDay, r.lastWeek = wall, low, high, lastWeek
	return true
}

// defineZone returns a VTIMEZONE that holds from the start of a year onwards.
func defineZone(zone *time.Location, year int) *component {
	horizon := min(max(year, settledYear)+cycleYears, lastYear)
	var runs []*run
	latest := map[change]*run{}
	note := func(t time.Time, from time.Duration) {
		wall := t.UTC().Add(from)
		name, _ := t.Zone()
		c := change{from, offsetAt(t, zone), name, t.IsDST(), wall.Format("Jan Mon 150405")}
		if r := latest[c]; r == nil || !r.extend(wall) {
			latest[c] = &run{c, wall, wall, wall.Day(), wall.Day(), calendar.InLastWeek(wall)}
			runs = append(runs, latest[c])
		}
	}
	t := time.Date(year, time.January, 1, 0, 0, 0, 0, zone)
	note(t, offsetAt(t, zone))
	for {
		_, next := t.ZoneBounds()
		if next.IsZero() || next.Year() > horizon {
			break
		}
		if !next.After(t) { // ZoneBounds ends a leap year a day early.
			next = t.Add(day)
		}
		if from := offsetAt(t, zone); from != offsetAt(next, zone) {
			note(next, from)
		}
		t = next
	}

	definition := &component{name: vtimezone}
	definition.add("TZID", zone.String())
	for _, r := range runs {
		definition.children = append(definition.children, r.observance(r.last.Year() == horizon))
	}
	return definition
}

func (r *run) observance(endless bool) *component {
	c := &component{name: "STANDARD"}
	if r.summer {
		c.name = "DAYLIGHT"
	}
	c.add("DTSTART", r.first.Format(wallLayout))
	c.add("TZOFFSETFROM", formatOffset(r.from))
	c.add("TZOFFSETTO", formatOffset(r.to))
	c.add("TZNAME", r.name)
	if r.last.After(r.first) {
		rule := fmt.Sprintf("FREQ=YEARLY;BYMONTH=%d;BYDAY=%s", r.first.Month(), r.days())
		if !endless {
			// The day's margin is for readers that take UNTIL as a local time.
			rule += ";UNTIL=" + r.last.Add(day).Format(utcLayout)
		}
		c.add("RRULE", rule)
	}
	return c
}

func (r *run) days() string {
	weekday := calendar.DayCodes[r.first.Weekday()]
	if r.lastWeek {
		return "-1" + weekday
	}
	if (r.minDay-1)/7 == (r.maxDay-1)/7 {
		return strconv.Itoa(calendar.WeekOfMonth(r.first)) + weekday
	}
	var days []string
	for d := r.minDay; d < r.minDay+7 && d <= 31; d++ {
		days = append(days, strconv.Itoa(d))
	}
	return weekday + ";BYMONTHDAY=" + strings.Join(days, ",")
}

func formatOffset(offset time.Duration) string {
	t := time.Time{}.In(time.FixedZone("", int(offset/time.Second)))
	return strings.TrimSuffix(t.Format("-070000"), "00")
}
