package agenda

import "patchbay/sdk"

// maxLead is four weeks, in minutes.
const maxLead = 28 * 24 * 60

type source struct {
	Calendar string `json:"calendar" label:"Calendar" help:"Its name. Leave it empty for all calendars."`
}

type reminder struct {
	MinutesBefore int `json:"minutes_before" label:"Minutes before the start" default:"60"`
	source
	AllDay bool `json:"all_day" label:"All-day activities too" help:"They start at midnight."`
}

type news struct {
	sdk.Activity
	Source string `json:"source" label:"Where it was done" help:"One of person, flow and remote."`
}

type change struct {
	news
	Moved        bool   `json:"moved"         label:"The time has changed"`
	PreviousWhen string `json:"previous_when" label:"Previous date and time as text"`
}

func triggers() []sdk.TriggerOf[sdk.None] {
	byPerson := news{sample, "person"}
	return []sdk.TriggerOf[sdk.None]{
		sdk.TriggerSpec[sdk.None, source, news]{
			Key: "activity_created", Name: "New activity", Description: "An activity is added, here or in a linked calendar.",
			Anonymous: true, Sample: byPerson,
		},
		sdk.TriggerSpec[sdk.None, source, change]{
			Key: "activity_changed", Name: "Activity changed", Description: "An activity, or one date of it, is moved, edited or brought back.",
			Anonymous: true, Sample: change{byPerson, true, "30.01.2027 15:00–16:00"},
		},
		sdk.TriggerSpec[sdk.None, source, news]{
			Key: "activity_cancelled", Name: "Activity cancelled", Description: "An activity, or one date of it, is cancelled here or deleted in a linked calendar.",
			Anonymous: true, Sample: byPerson,
		},
		sdk.TriggerSpec[sdk.None, reminder, sdk.Activity]{
			Key: "starting_soon", Name: "Activity starting soon", Description: "Once for each date, a set time before it starts. A moved one counts from its new time.",
			Anonymous: true, Timed: true, Sample: sample,
			Check: func(r reminder) error {
				if r.MinutesBefore < 1 || r.MinutesBefore > maxLead {
					return sdk.Invalid("minutes_before", "must be between %d and %d", 1, maxLead)
				}
				return nil
			},
		},
	}
}
