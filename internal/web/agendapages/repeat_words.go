package agendapages

import (
	"slices"
	"strings"
	"time"

	"patchbay/sdk"
	"patchbay/sdk/calendar"
)

// repetition says in plain words how an activity repeats, or nothing if it does not.
func (w words) repetition(e calendar.Event) string {
	r, start := ruleOf(e), ownStart(e.When)
	text := w.frequency(r)
	switch r.pattern {
	case once:
		return ""
	case daily:
	case onWeekdays:
		text = w.T("Every weekday")
	case weekly:
		var days []string
		for _, day := range w.weekOptions() {
			if slices.Contains(r.days, day.Value) {
				days = append(days, day.Label)
			}
		}
		text += ": " + strings.Join(days, ", ")
	case monthly:
		text += ": " + w.T("day %d", start.Day())
	case monthlyNth:
		text += ": " + w.nth(weekOf(start), start.Weekday())
	case monthlyLast:
		text += ": " + w.nth(lastWeek, start.Weekday())
	case yearly:
		text += ": " + w.day(start)
	case special:
		text += ", " + w.T("by a special rule")
	}
	if r.count > 0 {
		text += ", " + w.T("%d times", r.count)
	} else if !r.until.IsZero() {
		text += ", " + w.T("until %s", w.date(r.until))
	}
	return text
}

func (w words) frequency(r rule) string {
	var each, every string
	switch r.frequency {
	case "DAILY":
		each, every = w.T("Every day"), w.T("Every %d days", r.interval)
	case "WEEKLY":
		each, every = w.T("Every week"), w.T("Every %d weeks", r.interval)
	case "MONTHLY":
		each, every = w.T("Every month"), w.T("Every %d months", r.interval)
	case "YEARLY":
		each, every = w.T("Every year"), w.T("Every %d years", r.interval)
	default:
		return w.T("Repeats")
	}
	if r.interval > 1 {
		return every
	}
	return each
}

func (w words) nth(n int, day time.Weekday) string {
	return w.ordinals[w.genders[day]][n] + " " + w.weekdays[day]
}

// weekOptions are the days of the reader's week, by their codes in a rule.
func (w words) weekOptions() (days []sdk.Option) {
	for i := range time.Weekday(week) {
		day := (w.firstWeekday() + i) % week
		days = append(days, sdk.Option{Value: calendar.DayCodes[day], Label: w.shortened[day]})
	}
	return days
}

// patternOptions are the form's patterns, with the event's own if that is special.
func (w words) patternOptions(e calendar.Event) []sdk.Option {
	options := []sdk.Option{
		{Value: string(once), Label: w.T("Does not repeat")},
		{Value: string(daily), Label: w.T("Daily")},
		{Value: string(onWeekdays), Label: w.T("Every weekday")},
		{Value: string(weekly), Label: w.T("Weekly")},
		{Value: string(monthly), Label: w.T("Monthly, on the same date")},
		{Value: string(monthlyNth), Label: w.T("Monthly, on the same weekday (such as the second Tuesday)")},
		{Value: string(monthlyLast), Label: w.T("Monthly, on the last such weekday")},
		{Value: string(yearly), Label: w.T("Yearly")},
	}
	if ruleOf(e).pattern == special {
		options = append(options, sdk.Option{Value: string(special), Label: w.repetition(e)})
	}
	return options
}
