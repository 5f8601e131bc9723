// Package schedule starts a flow at set times.
package schedule

import (
	_ "embed"
	"fmt"
	"strings"
	"time"

	cron "github.com/netresearch/go-cron"

	"patchbay/sdk"
	"patchbay/sdk/calendar"
)

//go:embed icon.svg
var icon string

//go:embed locales.yaml
var translations string

type timetable struct {
	At       string `json:"at"        label:"Time of day" placeholder:"09:00"`
	Days     string `json:"days"      options:"daily=Every day,weekdays=Monday to Friday,weekly=Every Monday,monthly=The first of each month" default:"daily"`
	TimeZone string `json:"time_zone" field:"required" placeholder:"Europe/Lisbon"`
	Cron     string `json:"cron"      label:"Cron expression" placeholder:"*/15 9-18 * * 1-5" help:"For any other timetable, in place of the time and days."`
}

type moment struct {
	At   time.Time `json:"at"   label:"Scheduled for" field:"required,semantic=date"`
	Date string    `json:"date" label:"Local date" field:"type=date"`
	Time string    `json:"time" label:"Time of day"`
}

var (
	dayFields = map[string]string{"daily": "* * *", "weekdays": "* * 1-5", "weekly": "* * 1", "monthly": "1 * *"}
	// As in every crontab, a day of the month and a weekday need not both match.
	parser = cron.MustNewParser(cron.Minute | cron.Hour | cron.Dom | cron.Month | cron.Dow | cron.DowOrDom)
)

// New returns the connector.
func New() *sdk.Connector {
	return sdk.Define(sdk.Manifest{
		Key: "schedule", Name: "Schedule", Version: "1.0.0", Category: sdk.CategoryOther, Icon: icon, Translations: translations,
		Description: "Start a flow at set times.", WebsiteURL: "https://en.wikipedia.org/wiki/Cron",
		Auth:   sdk.Auth{Type: sdk.AuthWebhook},
		Guide:  []string{"Choose the time, the days and your time zone. No account is needed."},
		Limits: []string{"However many times were missed while the server was off, the flow runs once when it is back."},
		Record: sdk.Record{APIVersion: "built in", DocsRead: "2027-01-02"},
	}, sdk.Behavior[sdk.None]{Triggers: []sdk.TriggerOf[sdk.None]{sdk.TriggerSpec[sdk.None, timetable, moment]{
		Key: "cron", Name: "At a set time", Description: "The time comes in the chosen zone, whatever its clocks do in summer.",
		Sample: moment{time.Date(2027, 1, 31, 9, 0, 0, 0, time.UTC), "2027-01-31", "09:00"}, Anonymous: true, Next: next,
		Check: func(t timetable) error {
			_, _, err := next(t, time.Unix(0, 0))
			return err
		},
	}}})
}

func next(t timetable, after time.Time) (time.Time, moment, error) {
	zone, err := calendar.LoadZone(t.TimeZone)
	if err != nil {
		return time.Time{}, moment{}, sdk.Invalid("time_zone", "must look like %s", "Europe/Lisbon")
	}
	spec, err := t.expression()
	if err != nil {
		return time.Time{}, moment{}, err
	}
	var at time.Time
	if schedule, err := parser.Parse(spec); err == nil && !strings.Contains(spec, "TZ=") {
		at = schedule.Next(after.In(zone))
		// When the clocks go back an hour comes twice, but a set time only once.
		for everyHour := strings.Fields(spec)[1] == "*"; !everyHour && !at.IsZero() && at.Add(-time.Hour).Hour() == at.Hour(); {
			at = schedule.Next(at)
		}
	}
	if at.IsZero() {
		return at, moment{}, sdk.Invalid("cron", "must be five fields that name a time which comes, such as 30 9 * * 1-5")
	}
	return at, moment{at.UTC(), at.Format(time.DateOnly), at.Format("15:04")}, nil
}

// expression returns the cron expression, or makes one of the time and days.
func (t timetable) expression() (string, error) {
	if t.Cron != "" {
		return t.Cron, nil
	}
	for _, layout := range []string{"15:04", "15.04", "15H04", "15", "3:04PM", "3PM"} {
		if at, err := time.Parse(layout, strings.ToUpper(strings.ReplaceAll(t.At, " ", ""))); err == nil {
			return fmt.Sprintf("%d %d %s", at.Minute(), at.Hour(), dayFields[t.Days]), nil
		}
	}
	return "", sdk.Invalid("at", "must look like %s", "09:00")
}
