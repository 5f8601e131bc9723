package calendar

import (
	"strings"
	"time"
)

// DayCodes are a rule's names for the weekdays, by [time.Weekday].
var DayCodes = [...]string{"SU", "MO", "TU", "WE", "TH", "FR", "SA"}

// WeekOfMonth counts from 1 which of its month's such weekdays a date is.
func WeekOfMonth(date time.Time) int { return (date.Day() + 6) / 7 }

// InLastWeek reports whether a date is the last such weekday of its month.
func InLastWeek(date time.Time) bool { return date.AddDate(0, 0, 7).Month() != date.Month() }

// RuleParts returns the values in a rule such as "FREQ=DAILY;COUNT=3" by their names, unchecked.
func RuleParts(rule string) map[string]string {
	parts := map[string]string{}
	for part := range strings.SplitSeq(rule, ";") {
		name, value, _ := strings.Cut(part, "=")
		parts[name] = value
	}
	return parts
}
