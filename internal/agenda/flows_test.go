package agenda_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	dav "patchbay/connectors/caldav/fake"
	gcal "patchbay/connectors/google-calendar/fake"
	"patchbay/internal/api"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/pause"
	"patchbay/internal/run"
	"patchbay/sdk"
)

// listen adds a flow of the trigger's name, which only lists the day.
func (r *rig) listen(trigger, settings string) {
	r.t.Helper()
	r.Apply(fmt.Sprintf(`
connections: [{name: agenda, connector: agenda}]
flows:
  - name: %[1]s
    trigger: {use: agenda.%[1]s, settings: {%[2]s}}
    steps: [{name: day, use: agenda.list_day, connection: agenda}]`, trigger, settings))
}

// heard returns some fields of each run's event, after its flow's name.
func (r *rig) heard(keys ...string) (lines []string) {
	r.t.Helper()
	for _, each := range r.Runs("") {
		var event sdk.Values
		r.must(json.Unmarshal(r.Run(each.ID).Event, &event))
		line := []string{each.Flow}
		for _, key := range keys {
			if event[key] != nil && event[key] != "" {
				line = append(line, fmt.Sprint(event[key]))
			}
		}
		lines = append(lines, strings.Join(line, " | "))
	}
	return lines
}

func TestOnlyRealChangesStartFlows(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		g := newGoogle(t)
		ref := g.add("Was there", monday, "FREQ=WEEKLY")
		r := serve(t, database, g, "")
		for _, trigger := range []string{"activity_created", "activity_changed", "activity_cancelled"} {
			r.listen(trigger, "calendar: TEAM")
		}
		r.link("account")
		r.sync()
		r.importFile(resource(vevent("a", "Imported", ":20270301T080000Z")))
		call[api.Calendar](r, "POST /api/calendars", doc{"name": "private"})
		r.create(doc{"title": "Elsewhere", "start": monday, "calendar": "private"})

		r.shared("Visit", doc{"description": "Order 030 1234567\nTel.: 0151 23456789"})
		g.edit(ref, week(1), event{Start: monday.AddDate(0, 0, 8)})
		g.ExpireSyncTokens()
		r.sync()
		g.remove(ref, week(2))
		r.sync()
		r.equal("the runs", r.heard("title", "source", "when", "previous_when", "phone"), []string{
			"activity_created | Visit | person | 1 Mar 2027 09:00–10:00 | +4915123456789",
			"activity_changed | Was there | remote | 9 Mar 2027 09:00–10:00 | 8 Mar 2027 09:00–10:00",
			"activity_cancelled | Was there | remote | 15 Mar 2027 09:00–10:00",
		})
	})
}

func TestEachChangeInOneSyncStartsItsOwnKindOfFlow(t *testing.T) {
	on(t, newGoogle, func(r *rig, g *google) {
		_, ref := r.shared("Weekly", doc{"recurrence": []string{"RRULE:FREQ=WEEKLY"}})
		r.listen("activity_changed", "")
		r.listen("activity_cancelled", "")
		r.apart(func() {
			g.edit(ref, "", event{Location: "Room 2"})
			g.edit(ref, week(1), event{Start: monday.AddDate(0, 0, 8)})
			g.remove(ref, week(2))
		})
		r.sync()
		r.equal("the runs", r.heard("occurrence"), []string{"activity_cancelled | " + week(2), "activity_changed", "activity_changed | " + week(1)})
	})
}

func TestASplitSeriesDoesNotRemindAgain(t *testing.T) {
	on(t, newGoogle, func(r *rig, g *google) {
		soon := r.Now().UTC().Truncate(time.Minute).Add(30 * time.Minute)
		daily := doc{"start": soon.AddDate(0, 0, -1), "timeZone": "UTC", "recurrence": []string{"RRULE:FREQ=DAILY"}}
		here, _ := r.shared("Here", daily)
		_, there := r.shared("There", daily)
		r.listen("starting_soon", "minutes_before: 60")
		r.Eventually("both reminders", func() bool { return len(r.Runs("")) >= 2 })

		r.change(here, doc{"occurrence": soon.Format(slotLayout), "scope": "following", "location": "Room 2"})
		g.must(g.Patch(there, doc{"recurrence": []any{"RRULE:FREQ=DAILY;COUNT=1"}}))
		rest := gcal.Timed("There", soon, "UTC")
		rest["id"], rest["recurrence"] = there+"_R"+soon.Format("20060102T150405"), []any{"RRULE:FREQ=DAILY"}
		_, err := g.Insert(rest)
		r.must(err)
		r.sync()
		r.create(doc{"title": "Last", "start": soon.Add(time.Minute)})
		r.Eventually("the last reminder", func() bool { return len(r.Runs("")) >= 3 })
		r.equal("the reminders", r.heard("title"), []string{"starting_soon | Here", "starting_soon | There", "starting_soon | Last"})
		r.sync()
	})
}

func TestFlowsDoNotSetThemselvesOff(t *testing.T) {
	on(t, newDAV, func(r *rig, _ *caldav) {
		r.Apply(`
connections: [{name: agenda, connector: agenda}]
flows:
  - name: copy
    trigger: {use: agenda.activity_created}
    steps:
      - {name: there, use: caldav.create_event, connection: account, input: {calendar: ` + dav.Calendar + `, title: Copy, start: "{{ trigger.start }}"}}
  - name: ping
    trigger: {use: agenda.activity_changed}
    steps: [{name: add, use: agenda.create_activity, connection: agenda, input: {title: Ping, start: "{{ trigger.start }}"}}]
  - name: pong
    trigger: {use: agenda.activity_created}
    filter: trigger.title == "Ping"
    steps: [{name: mark, use: agenda.update_activity, connection: agenda, input: {id: "{{ trigger.id }}", title: Pong}}]`)
		r.change(r.create(doc{"title": "First", "start": monday}), doc{"title": "Second"})
		r.Eventually("the flows to come to rest", func() bool {
			runs := len(r.Runs(""))
			settled := len(r.Runs(run.Succeeded))+len(r.Runs(run.Filtered)) == runs
			r.sync()
			return settled && len(r.Runs("")) == runs
		})
		r.equal("the events", r.titlesThere(), []string{"Copy", "Copy", "Pong", "Second"})
	})
}

func TestAStepsDatesAreTheWorkspaces(t *testing.T) {
	local(t, func(r *rig) {
		r.Apply(`
connections: [{name: agenda, connector: agenda}]
flows:
  - name: book
    trigger: {use: agenda.activity_cancelled}
    steps:
      - {name: bare, use: agenda.create_activity, connection: agenda, input: {title: Bare, start: "{{ trigger.location }}"}}
      - {name: day, use: agenda.create_activity, connection: agenda, input: {title: Day, start: "2027-03-03T00:30:00+01:00", all_day: true}}
      - {name: night, use: agenda.create_activity, connection: agenda, input: {title: Night, start: "2027-03-04T00:00:00Z"}}
      - {name: other, use: agenda.create_activity, connection: agenda, input: {title: Moved, start: "{{ trigger.location }}"}}
      - {name: move, use: agenda.update_activity, connection: agenda, input: {id: "{{ steps.other.id }}", start: "2027-03-05T00:00:00+01:00"}}`)
		r.change(r.create(doc{"title": "Call", "start": monday, "location": "02.03.2027"}), doc{"status": "cancelled"})
		r.Eventually("the run", func() bool { return len(r.Runs(run.Succeeded)) == 1 })
		r.equal("the agenda", r.march(), []string{"03-02 Bare", "03-03 Day", "03-04T01:00:00+01:00 Night", "03-05 Moved"})
	})
}

func TestABareDateBooksAllDayAtAProvider(t *testing.T) {
	on(t, newDAV, func(r *rig, _ *caldav) {
		const step = "use: caldav.create_event, connection: account, input: {calendar: " + dav.Calendar
		r.Apply(`
flows:
  - name: book
    trigger: {use: webhook.received}
    steps:
      - {name: bare, ` + step + `, title: Bare, start: "{{ trigger.day }}"}}
      - {name: night, ` + step + `, title: Night, start: "2027-03-04T00:00:00Z"}}
      - {name: early, ` + step + `, title: Early, start: "05.03.2027", end: "05.03.2027 01:00"}}`)
		r.WaitRun(r.Send("book", `{"day":"02.03.2027"}`), run.Succeeded)
		r.sync()
		r.equal("the agenda", r.march(), []string{"03-02 Bare", "03-04T00:00:00Z Night", "03-04T23:00:00Z Early"})
	})
}

func TestAReminderComesOnceAtTheLatestTime(t *testing.T) {
	local(t, func(r *rig) {
		r.listen("starting_soon", "minutes_before: 60")
		base := r.Now().Truncate(time.Minute)
		at := func(hours int) time.Time { return base.Add(time.Duration(hours) * time.Hour) }
		moved, cancelled := r.create(doc{"title": "Moved", "start": at(2)}), r.create(doc{"title": "Cancelled", "start": at(2)})
		r.create(doc{"title": "Series", "start": at(2), "timeZone": "UTC", "recurrence": []string{"FREQ=HOURLY;INTERVAL=2;COUNT=2"}})
		r.create(doc{"title": "Past", "start": base.Add(-time.Minute)})
		r.change(moved, doc{"start": at(3)})
		r.change(cancelled, doc{"status": "cancelled"})
		for hour := 1; hour <= 3; hour++ {
			r.Advance(at(hour).Add(time.Minute).Sub(r.Now()))
			r.Eventually("a reminder", func() bool { return len(r.Runs("")) >= hour })
			r.change(moved, doc{"location": fmt.Sprint("Room ", hour)})
			r.Restart()
		}
		r.equal("the reminders", r.heard("title"), []string{"starting_soon | Series", "starting_soon | Moved", "starting_soon | Series"})
	})
}

func TestWhatARestoredCalendarCatchesUpOnWaitsForAPerson(t *testing.T) {
	on(t, newGoogle, func(r *rig, g *google) {
		r.listen("activity_created", "")
		r.apart(func() {
			g.add("Missed", monday, "")
			r.Advance(time.Second)
			r.must(r.DB.Write(r.t.Context(), pause.Restoration{RestoredAt: r.Now(), ResumedAt: r.Now()}.Save))
		})
		r.sync()
		g.add("New", monday, "")
		r.sync()
		runs := r.Runs("")
		r.equal("the runs", r.heard("title"), []string{"activity_created | Missed", "activity_created | New"})
		r.WaitRun(runs[1].ID, run.Succeeded)
		r.equal("the missed one", r.Run(runs[0].ID).Status, run.Unknown)
	})
}

func TestACalendarIsNotRenamedFromUnderAFlow(t *testing.T) {
	local(t, func(r *rig) {
		r.addPrivate()
		r.listen("starting_soon", "calendar: Private")
		rename := func(to string) int { return r.owner.Call("PATCH /api/calendars/private", doc{"name": to}, nil).Status }
		r.equal("the answers", []int{rename("Clinic"), rename("PRIVATE")}, []int{http.StatusUnprocessableEntity, http.StatusOK})
	})
}
