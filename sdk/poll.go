package sdk

import (
	"encoding/json"
	"strconv"
	"time"
)

// PollMinutesKey is the setting that [Define] adds to a trigger that only polls.
const PollMinutesKey = "poll_minutes"

const maxPollMinutes = 24 * 60

type pollSettings struct {
	Minutes int `json:"poll_minutes" label:"Minutes between checks"`
}

// Interval returns the pause between polls under a flow's settings.
func (t *Trigger) Interval(cfg json.RawMessage) time.Duration {
	if t.Polling.Continuous {
		return 0
	}
	if chosen, _ := Decode[pollSettings](cfg); chosen.Minutes > 0 {
		return time.Duration(chosen.Minutes) * time.Minute
	}
	return time.Duration(t.Polling.DefaultIntervalMinutes) * time.Minute
}

// offerInterval lets a flow choose how often the trigger polls.
func (t *Trigger) offerInterval() {
	field, check := SchemaOf[pollSettings]()[0], t.Check
	field.Placeholder = strconv.Itoa(t.Polling.DefaultIntervalMinutes)
	t.SettingsSchema = append(t.SettingsSchema, field)
	t.Check = func(cfg json.RawMessage) error {
		if every := int(t.Interval(cfg) / time.Minute); every < t.Polling.MinIntervalMinutes || every > maxPollMinutes {
			return Invalid(PollMinutesKey, "must be from %d to %d", t.Polling.MinIntervalMinutes, maxPollMinutes)
		}
		return check(cfg)
	}
}
