package api

import (
	"maps"
	"slices"
	"time"

	"patchbay/internal/agenda"
	"patchbay/sdk/calendar"
)

// ActivityDetails is what an activity and one of its occurrences both have.
type ActivityDetails struct {
	Title       string `json:"title"`
	Description string `json:"description"`
	Location    string `json:"location"`
	Start       string `json:"start" doc:"A time, or for an all-day activity a date."`
	End         string `json:"end" doc:"Exclusive: that of an all-day activity is the day after its last."`
	AllDay      bool   `json:"allDay"`
	TimeZone    string `json:"timeZone" doc:"Empty for an all-day activity."`
	Status      string `json:"status" enum:"confirmed,cancelled"`
}

// Exception is an occurrence that differs from its series.
type Exception struct {
	Occurrence calendar.Slot `json:"occurrence"`
	ActivityDetails
}

// ActivityState is all that an activity says.
type ActivityState struct {
	ActivityDetails
	Recurrence []string    `json:"recurrence" doc:"RRULE, RDATE and EXRULE lines, as in RFC 5545."`
	Exceptions []Exception `json:"exceptions"`
}

// Activity is a single event or a whole series.
type Activity struct {
	ID ID `json:"id"`
	ActivityState
	Calendar  string    `json:"calendar"`
	UID       string    `json:"uid"`
	UpdatedAt time.Time `json:"updatedAt"`
	Sync      string    `json:"sync,omitempty" enum:"synced,pending,refused,held" doc:"Absent in a local calendar."`
	SyncError string    `json:"syncError,omitempty"`
}

// Occurrence is a single activity, or one date of a series.
type Occurrence struct {
	ID         ID            `json:"id" doc:"The activity's."`
	Occurrence calendar.Slot `json:"occurrence,omitempty" doc:"Names this date of a series, by its original start."`
	Calendar   string        `json:"calendar"`
	ActivityDetails
}

// ActivityChange is what can be changed about an activity. What is left out stays.
type ActivityChange struct {
	Title       *string   `json:"title,omitempty"`
	Description *string   `json:"description,omitempty"`
	Location    *string   `json:"location,omitempty"`
	Start       *string   `json:"start,omitempty" doc:"A time with no offset is in the activity's zone. Without an end, the length is kept."`
	End         *string   `json:"end,omitempty" doc:"Exclusive. A new activity lasts an hour, or a day."`
	AllDay      *bool     `json:"allDay,omitempty"`
	TimeZone    *string   `json:"timeZone,omitempty" doc:"By default the workspace's."`
	Status      string    `json:"status,omitempty" enum:"confirmed,cancelled"`
	Recurrence  *[]string `json:"recurrence,omitempty" doc:"RRULE, RDATE and EXDATE lines. An empty list ends the repetition."`
}

// NewActivity is an activity to make. It needs a title and a start.
type NewActivity struct {
	ActivityChange
	Calendar string `json:"calendar,omitempty" doc:"By default the workspace's first."`
	UID      string `json:"uid,omitempty" maxLength:"255" pattern:"^[!-~]*$" doc:"Makes the request safe to repeat: an activity that has it is returned as it is."`
}

// ActivityPatch is a change to an activity, or to some of its occurrences.
type ActivityPatch struct {
	ActivityChange
	Calendar   string        `json:"calendar,omitempty" doc:"Moves it to this calendar, where it keeps its id and gets a new uid. One date of a series cannot move alone."`
	Occurrence calendar.Slot `json:"occurrence,omitempty" doc:"The date of a series to which the change applies."`
	Scope      agenda.Scope  `json:"scope,omitempty" enum:"one,following,all" doc:"By default one with an occurrence, and otherwise all. Following starts a new series, which is returned."`
}

// ActivityEntry is a line in an activity's history.
type ActivityEntry struct {
	ID       ID            `json:"id"`
	Kind     agenda.Kind   `json:"kind" enum:"created,changed,cancelled,moved,conflict,overruled"`
	Flagged  bool          `json:"flagged" doc:"The version lost to another."`
	Source   agenda.Source `json:"source" enum:"person,flow,import,remote"`
	Username string        `json:"username,omitempty"`
	At       time.Time     `json:"at"`
	Changes  []FieldChange `json:"changes"`
	From     string        `json:"from,omitempty" doc:"The calendar that a move was from."`
	To       string        `json:"to,omitempty" doc:"The calendar that a move was to."`
	Version  ActivityState `json:"version" doc:"The activity after the change, or the version that lost."`
}

// FieldChange names what changed in an activity, or in one of its occurrences.
type FieldChange struct {
	Occurrence calendar.Slot    `json:"occurrence,omitempty"`
	Fields     []calendar.Field `json:"fields"`
}

func (c ActivityChange) edit() agenda.Edit {
	e := agenda.Edit{
		Title: c.Title, Description: c.Description, Location: c.Location,
		Start: c.Start, End: c.End, AllDay: c.AllDay, TimeZone: c.TimeZone, Recurrence: c.Recurrence,
	}
	if c.Status != "" {
		e.Cancelled = new(c.Status == "cancelled")
	}
	return e
}

func activityDetails(d calendar.Details) ActivityDetails {
	out := ActivityDetails{
		Title: d.Title, Description: d.Description, Location: d.Location, AllDay: d.When.AllDay, TimeZone: d.When.Zone, Status: "confirmed",
	}
	layout, zone := time.RFC3339, d.When.Location()
	if d.When.AllDay {
		layout = time.DateOnly
	}
	if out.Start, out.End = d.When.Start.In(zone).Format(layout), d.When.End.In(zone).Format(layout); d.Cancelled {
		out.Status = "cancelled"
	}
	return out
}

func activityState(e calendar.Event) ActivityState {
	out := ActivityState{activityDetails(e.Details), append([]string{}, e.Recurrence...), []Exception{}}
	for _, slot := range slices.Sorted(maps.Keys(e.Exceptions)) {
		if e.Has(slot) {
			out.Exceptions = append(out.Exceptions, Exception{slot, activityDetails(agenda.Shown(e, slot))})
		}
	}
	return out
}

func activityEntry(e agenda.Entry) ActivityEntry {
	out := ActivityEntry{idOf(e.ID), e.Kind, e.Kind.Flagged(), e.Source, e.Username, e.At.Time, []FieldChange{}, e.From, e.To, activityState(e.Event.V)}
	for _, slot := range slices.Sorted(maps.Keys(e.Changes.V)) {
		out.Changes = append(out.Changes, FieldChange{slot, e.Changes.V[slot]})
	}
	return out
}
