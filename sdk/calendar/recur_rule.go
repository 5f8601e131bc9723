package calendar

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
)

type frequency int

const (
	hourly frequency = iota
	daily
	weekly
	monthly
	yearly
)

// The parts of a rule that are lists of numbers.
const (
	byMonth = iota
	byWeekNo
	byYearDay
	byMonthDay
	byHour
	byMinute
	bySecond
	bySetPos
)

// numberPart gives the range of a list's numbers. Where they may count from the
// end, there is no zero.
type numberPart struct {
	name        string
	least, most int
}

var (
	frequencies = []string{"HOURLY", "DAILY", "WEEKLY", "MONTHLY", "YEARLY"}
	numberParts = [...]numberPart{
		byMonth: {"BYMONTH", 1, 12}, byWeekNo: {"BYWEEKNO", -53, 53}, byYearDay: {"BYYEARDAY", -366, 366},
		byMonthDay: {"BYMONTHDAY", -31, 31}, byHour: {"BYHOUR", 0, 23}, byMinute: {"BYMINUTE", 0, 59},
		bySecond: {"BYSECOND", 0, 59}, bySetPos: {"BYSETPOS", -366, 366},
	}
)

// weekday is an item of BYDAY. If nth is not zero, only that one of the month or year is meant.
type weekday struct {
	nth int
	day time.Weekday
}

// rule is an RRULE or an EXRULE. Its lists are sorted, and nil if not given.
type rule struct {
	excludes        bool
	freq            frequency
	interval, count int
	until           int64
	weekStart       time.Weekday
	weekdays        []weekday
	by              [len(numberParts)][]int
}

// readRule reads a rule's parts, which are in upper case and have no spaces.
func (s *series) readRule(text string) (rule, error) {
	r := rule{freq: -1, interval: 1, until: never, weekStart: time.Monday}
	seen := make([]string, 0, 8)
	for part := range strings.SplitSeq(text, ";") {
		name, value, _ := strings.Cut(part, "=")
		switch {
		case part == "" || strings.HasPrefix(name, "X-"):
			continue
		case name == "RSCALE":
			return r, refuse(otherCalendar, part)
		case part == "FREQ=SECONDLY" || part == "FREQ=MINUTELY":
			return r, refuse(tooOften, part)
		case slices.Contains(seen, name):
			return r, refuse(misfit, part)
		case !s.setPart(&r, name, value):
			return r, refuse(unreadable, part)
		}
		seen = append(seen, name)
	}
	if s.allDay {
		r.by[byHour], r.by[byMinute], r.by[bySecond] = nil, nil, nil
	}
	return r, r.check(text, s.allDay)
}

func (s *series) setPart(r *rule, name, value string) (ok bool) {
	switch name {
	case "FREQ":
		r.freq = frequency(slices.Index(frequencies, value))
		return r.freq >= 0
	case "INTERVAL":
		r.interval, ok = number(value, 1, maxCount)
	case "COUNT":
		r.count, ok = number(value, 1, 1<<31-1)
	case "UNTIL":
		var until stamp
		until, ok = readStamp(value, s.zone)
		r.until = s.place(until, day-1)
	case "WKST":
		r.weekStart = time.Weekday(slices.Index(DayCodes[:], value))
		return r.weekStart >= 0
	case "BYDAY":
		r.weekdays, ok = readList(value, readWeekday, func(a, b weekday) int {
			return cmp.Or(cmp.Compare((a.day+6)%7, (b.day+6)%7), cmp.Compare(a.nth, b.nth))
		})
	default:
		if i := slices.IndexFunc(numberParts[:], func(p numberPart) bool { return p.name == name }); i >= 0 {
			r.by[i], ok = readList(value, numberParts[i].read, cmp.Compare)
		}
	}
	return ok
}

func number(text string, least, most int) (int, bool) {
	n, err := strconv.Atoi(text)
	return n, err == nil && least <= n && n <= most
}

func (p numberPart) read(text string) (int, bool) {
	n, ok := number(text, p.least, p.most)
	return n, ok && (n != 0 || p.least == 0)
}

func readWeekday(text string) (weekday, bool) {
	cut := max(len(text)-2, 0)
	d, ok := weekday{day: time.Weekday(slices.Index(DayCodes[:], text[cut:]))}, true
	if cut > 0 {
		d.nth, ok = numberParts[byWeekNo].read(text[:cut])
	}
	return d, ok && d.day >= 0
}

func readList[T comparable](text string, read func(string) (T, bool), compare func(a, b T) int) ([]T, bool) {
	list := make([]T, 0, strings.Count(text, ",")+1)
	for item := range strings.SplitSeq(text, ",") {
		value, ok := read(item)
		if !ok {
			return nil, false
		}
		list = append(list, value)
	}
	slices.SortFunc(list, compare)
	return slices.Compact(list), true
}

// check refuses what RFC 5545 does, and what would be too much to expand.
func (r *rule) check(text string, allDay bool) error {
	hours := len(r.by[byHour])
	if r.freq == hourly && hours == 0 {
		hours = (24 + r.interval - 1) / r.interval
	}
	numbered := slices.ContainsFunc(r.weekdays, func(d weekday) bool { return d.nth != 0 })
	filtered := r.weekdays != nil || slices.ContainsFunc(r.by[:bySetPos], func(list []int) bool { return list != nil })
	switch {
	case r.freq < 0:
		return refuse(noFrequency, text)
	case r.count > maxCount:
		return refuse(tooMany, strconv.Itoa(maxCount))
	case max(hours, 1)*max(len(r.by[byMinute]), 1)*max(len(r.by[bySecond]), 1) > 24:
		return refuse(tooOften, text)
	case r.freq == hourly && allDay:
		return refuse(misfit, "FREQ=HOURLY")
	case numbered && (r.freq < monthly || r.by[byWeekNo] != nil):
		return refuse(misfit, "BYDAY")
	case r.by[byWeekNo] != nil && r.freq != yearly:
		return refuse(misfit, "BYWEEKNO")
	case r.by[byYearDay] != nil && r.freq != yearly && r.freq != hourly:
		return refuse(misfit, "BYYEARDAY")
	case r.by[byMonthDay] != nil && r.freq == weekly:
		return refuse(misfit, "BYMONTHDAY")
	case r.by[bySetPos] != nil && (r.freq == hourly || !filtered):
		return refuse(misfit, "BYSETPOS")
	}
	return nil
}

// line writes the rule in its one spelling, without the parts that change nothing.
func (r *rule) line(allDay bool) string {
	parts := []string{"RRULE:FREQ=" + frequencies[r.freq]}
	if r.excludes {
		parts[0] = "EXRULE:FREQ=" + frequencies[r.freq]
	}
	add := func(given bool, name, value string) {
		if given {
			parts = append(parts, name+"="+value)
		}
	}
	add(r.until != never, "UNTIL", string(SlotAt(utc(r.until), allDay)))
	add(r.count > 0, "COUNT", strconv.Itoa(r.count))
	add(r.interval > 1, "INTERVAL", strconv.Itoa(r.interval))
	for i, list := range r.by {
		add(i == byHour && r.weekdays != nil, "BYDAY", joinList(r.weekdays, weekday.String))
		add(list != nil, numberParts[i].name, joinList(list, strconv.Itoa))
	}
	weeksMatter := r.by[byWeekNo] != nil || r.freq == weekly && r.weekdays != nil && r.interval > 1 || r.freq == weekly && r.by[bySetPos] != nil
	add(weeksMatter && r.weekStart != time.Monday, "WKST", DayCodes[r.weekStart])
	return strings.Join(parts, ";")
}

func (d weekday) String() string {
	if d.nth == 0 {
		return DayCodes[d.day]
	}
	return strconv.Itoa(d.nth) + DayCodes[d.day]
}

func joinList[T any](list []T, text func(T) string) string {
	items := make([]string, len(list))
	for i, item := range list {
		items[i] = text(item)
	}
	return strings.Join(items, ",")
}
