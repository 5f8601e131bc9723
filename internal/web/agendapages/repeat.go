package agendapages

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"patchbay/sdk"
	"patchbay/sdk/calendar"
)

// pattern is one of the form's ways to repeat.
type pattern string

const (
	once        pattern = ""
	daily       pattern = "daily"
	onWeekdays  pattern = "weekdays"
	weekly      pattern = "weekly"
	monthly     pattern = "monthly"
	monthlyNth  pattern = "monthly-nth"
	monthlyLast pattern = "monthly-last"
	yearly      pattern = "yearly"
	// special is a recurrence that the form cannot express, and keeps.
	special pattern = "special"
)

const (
	workWeek = "FR,MO,TH,TU,WE"
	// lastWeek is the place of "last" among an almanac's ordinals.
	lastWeek = 4
	maxCount = 999
)

var (
	frequencies = map[pattern]string{
		daily: "DAILY", onWeekdays: "WEEKLY", weekly: "WEEKLY", monthly: "MONTHLY", monthlyNth: "MONTHLY", monthlyLast: "MONTHLY", yearly: "YEARLY",
	}
	repeatFields = []string{"recurrence", "interval", "days", "ends", "until", "count"}
)

// rule is a recurrence in the form's terms. Its day of the month is that of the start.
type rule struct {
	pattern         pattern
	frequency       string
	interval, count int
	days            []string
	until           time.Time
}

// ownStart returns a start by the activity's own clock.
func ownStart(when calendar.When) time.Time { return when.Start.In(when.Location()) }

// weekOf counts from 0 which of its month's such weekdays a date is.
func weekOf(date time.Time) int { return calendar.WeekOfMonth(date) - 1 }

func ruleOf(e calendar.Event) rule {
	if len(e.Recurrence) == 0 {
		return rule{interval: 1}
	}
	line, isRule := strings.CutPrefix(e.Recurrence[0], "RRULE:")
	parts := calendar.RuleParts(line)
	take := func(name string) string {
		defer delete(parts, name)
		return parts[name]
	}
	r := rule{pattern: special, frequency: take("FREQ")}
	r.interval, _ = strconv.Atoi(cmp.Or(take("INTERVAL"), "1"))
	r.count, _ = strconv.Atoi(take("COUNT"))
	if until, allDay := calendar.Slot(take("UNTIL")).Start(); allDay {
		r.until = until
	} else if !until.IsZero() {
		r.until = calendar.Date(until.In(e.When.Location()))
	}
	if parts["BYDAY"] != "" {
		r.days = slices.Sorted(strings.SplitSeq(take("BYDAY"), ","))
	}
	if r.interval == 1 || len(r.days) < 2 { // The week's first day then makes no difference.
		take("WKST")
	}
	start := ownStart(e.When)
	maps.DeleteFunc(parts, func(name, value string) bool {
		return name == "BYMONTHDAY" && r.frequency == "MONTHLY" && r.days == nil && value == strconv.Itoa(start.Day())
	})
	if isRule && len(parts) == 0 && len(e.Recurrence) == 1 {
		r.pattern = r.patternFrom(start)
	}
	if r.pattern == weekly && r.days == nil {
		r.days = []string{calendar.DayCodes[start.Weekday()]}
	}
	return r
}

func (r rule) patternFrom(start time.Time) pattern {
	days := strings.Join(r.days, ",")
	if r.frequency == "WEEKLY" {
		if days == workWeek && r.interval == 1 {
			return onWeekdays
		}
		return weekly
	}
	for _, p := range []pattern{daily, monthly, monthlyLast, monthlyNth, yearly} {
		if frequencies[p] == r.frequency && (rule{pattern: p}).byDay(start) == days {
			return p
		}
	}
	return special
}

// byDay returns the rule's BYDAY for a start. A fifth weekday is taken as the last.
func (r rule) byDay(start time.Time) string {
	code := calendar.DayCodes[start.Weekday()]
	switch {
	case r.pattern == onWeekdays:
		return "MO,TU,WE,TH,FR"
	case r.pattern == weekly:
		return cmp.Or(strings.Join(r.days, ","), code)
	case r.pattern == monthlyNth && weekOf(start) < lastWeek:
		return strconv.Itoa(weekOf(start)+1) + code
	case r.pattern == monthlyNth, r.pattern == monthlyLast:
		return "-1" + code
	}
	return ""
}

// lines returns the recurrence of a series with a start.
func (r rule) lines(start time.Time) *[]string {
	if r.pattern == once {
		return &[]string{}
	}
	line := "RRULE:FREQ=" + frequencies[r.pattern]
	if r.interval > 1 {
		line += ";INTERVAL=" + strconv.Itoa(r.interval)
	}
	if days := r.byDay(start); days != "" {
		line += ";BYDAY=" + days
	}
	if r.count > 0 {
		line += ";COUNT=" + strconv.Itoa(r.count)
	} else if !r.until.IsZero() {
		line += ";UNTIL=" + string(calendar.SlotAt(r.until, true))
	}
	return &[]string{line}
}

func (r rule) values() url.Values {
	values := url.Values{
		"recurrence": {string(r.pattern)}, "interval": {strconv.Itoa(r.interval)}, "ends": {"never"}, "until": {""}, "count": {"10"},
	}
	if r.pattern == weekly {
		values["days"] = r.days
	}
	if r.count > 0 {
		values["ends"], values["count"] = []string{"count"}, []string{strconv.Itoa(r.count)}
	} else if !r.until.IsZero() {
		values["ends"], values["until"] = []string{"until"}, []string{r.until.Format(time.DateOnly)}
	}
	return values
}

// readRule reads the form's controls, apart from those that its pattern hides.
func readRule(form url.Values, start time.Time) (r rule, err error) {
	r = rule{pattern: pattern(form.Get("recurrence")), interval: 1}
	if r.pattern == once || r.pattern == special {
		return r, nil
	} else if frequencies[r.pattern] == "" {
		return r, sdk.Invalid("recurrence", "is required")
	}
	r.days = slices.DeleteFunc(slices.Clone(calendar.DayCodes[:]), func(code string) bool { return !slices.Contains(form["days"], code) })
	if r.pattern != onWeekdays && !sdk.Blank(form.Get("interval")) {
		if r.interval, err = readCount(form, "interval"); err != nil {
			return r, err
		}
	}
	switch form.Get("ends") {
	case "count":
		r.count, err = readCount(form, "count")
	case "until":
		if r.until, err = readDate(form, "until"); err == nil && r.until.Before(calendar.Date(start)) {
			err = sdk.Invalid("until", "must not be before the start")
		}
	}
	return r, err
}

func readCount(form url.Values, name string) (int, error) {
	n, err := strconv.Atoi(strings.TrimSpace(form.Get(name)))
	if err != nil || n < 1 || n > maxCount {
		return 0, sdk.Invalid(name, "must be a whole number from 1 to 999")
	}
	return n, nil
}
