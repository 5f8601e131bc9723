package agenda_test

import (
	"fmt"
	"maps"
	"net/http"
	"testing"
	"time"

	"patchbay/internal/agenda"
	"patchbay/internal/api"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/sdk/sdkfake"
)

func (r *rig) addPrivate() {
	r.t.Helper()
	call[api.Calendar](r, "POST /api/calendars", doc{"name": "private"})
}

func TestASeriesMovesOutAndBackWithItsChangedDates(t *testing.T) {
	everywhere(t, func(r *rig) {
		r.addPrivate()
		id, ref := r.shared("Weekly", doc{"uid": "weekly1", "recurrence": []string{"RRULE:FREQ=WEEKLY;COUNT=3"}})
		r.there.edit(ref, week(1), event{Title: "Review", Start: monday.AddDate(0, 0, 8)})
		r.there.remove(ref, week(2))
		r.sync()
		dates := r.march()

		r.equal("the calendar", r.change(id, doc{"calendar": " PRIVATE "}).Calendar, "private")
		r.sync()
		r.equal("what is left there", r.titlesThere(), []string(nil))
		r.equal("what the old calendar shows", len(r.occurrences("from=2027-03-01&calendar=team&cancelled=true")), 0)
		r.equal("what a search finds", r.named("Weekly"), id)
		r.equal("creating it again", r.create(doc{"title": "Weekly", "start": monday, "uid": "weekly1"}), id)

		r.change(id, doc{"calendar": "team"})
		r.sync()
		r.equal("the dates", r.march(), dates)
		r.equal("the dates there", r.mirror().march(), dates)
		r.equal("the last entries", r.story(id)[len(r.story(id))-2:], []string{"moved person", "moved person"})
		r.equal("the last move", []string{r.history(id)[0].From, r.history(id)[0].To}, []string{"private", "team"})
	})
}

func TestAMoveBetweenProvidersWritesOnceOnEachAndStartsNoFlow(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		g, d := newGoogle(t), newDAV(t)
		hosts := g.account().hosts
		maps.Copy(hosts, d.account().hosts)
		r := &rig{Server: apptest.Start(t, database, apptest.Options{Hosts: hosts}), t: t, there: d}
		r.owner = r.Owner()
		r.link("dav")
		call[api.Calendar](r, "PATCH /api/calendars/team", doc{"name": "other"})
		r.there = g
		r.link("google")
		soon := r.Now().Add(30 * time.Minute)
		id, _ := r.shared("Visit", doc{"start": soon, "calendar": "team"})
		for _, trigger := range []string{"activity_created", "activity_changed", "activity_cancelled"} {
			r.listen(trigger, "")
		}
		r.listen("starting_soon", "minutes_before: 60")
		r.Eventually("the reminder", func() bool { return len(r.Runs("")) == 1 })

		r.change(id, doc{"calendar": "other"})
		for range 2 {
			r.sync()
			call[api.Calendar](r, "POST /api/calendars/other/sync", nil)
		}
		r.equal("the events", []int{len(g.events()), len(d.events())}, []int{0, 1})
		r.equal("the writes", []int64{g.writes(), d.writes()}, []int64{2, 1})
		r.create(doc{"title": "Last", "start": soon.Add(time.Minute)})
		r.Eventually("the last reminder", func() bool { return len(r.Runs("")) >= 3 })
		r.equal("the runs", r.heard("title"), []string{"starting_soon | Visit", "activity_created | Last", "starting_soon | Last"})
	})
}

func TestAnEditOfTheOldEventFollowsAMove(t *testing.T) {
	everywhere(t, func(r *rig) {
		r.addPrivate()
		id, ref := r.shared("Visit", nil)
		r.apart(func() {
			r.there.edit(ref, "", event{Title: "Their visit", Location: "Room 2"})
			r.change(id, doc{"calendar": "private", "title": "Our visit"})
		})
		r.sync()
		a := r.get(id)
		r.equal("the activity", []string{a.Calendar, a.Title, a.Location, a.Status}, []string{"private", "Our visit", "Room 2", "confirmed"})
		r.equal("its history", r.story(id), []string{"created person", "moved person", "changed person", "conflict remote", "changed remote"})
		r.equal("what is left", []int{len(r.there.events()), len(r.activities())}, []int{0, 1})
	})
}

func TestAMoveWhileTheEventIsBeingMadeLeavesNoCopy(t *testing.T) {
	everywhere(t, func(r *rig) {
		r.addPrivate()
		var id api.ID
		r.apart(func() {
			id = r.create(doc{"title": "Visit", "start": monday})
			r.there.gate().onWrite(func() sdkfake.Fault {
				r.owner.Call("PATCH /api/activities/"+string(id), doc{"calendar": "private"}, nil)
				return healthy
			})
		})
		r.sync()
		r.sync()
		r.equal("what is left there", r.titlesThere(), []string(nil))
		r.equal("the activity", []any{r.named("Visit"), r.get(id).Calendar, r.get(id).Status}, []any{id, "private", "confirmed"})
	})
}

func TestASeriesMovesFromADateOnButNotOneDateAlone(t *testing.T) {
	on(t, newGoogle, func(r *rig, _ *google) {
		r.addPrivate()
		id, _ := r.shared("Weekly", doc{"recurrence": []string{"RRULE:FREQ=WEEKLY;COUNT=4"}})
		for _, bad := range []doc{{"calendar": "private", "occurrence": week(1)}, {"calendar": "unknown"}} {
			var problem struct{ Field string }
			answer := r.owner.Call("PATCH /api/activities/"+string(id), bad, &problem)
			r.equal("the refusal", []any{answer.Status, problem.Field}, []any{http.StatusUnprocessableEntity, "calendar"})
		}
		r.change(id, doc{"calendar": "team", "occurrence": week(0), "title": "First"})
		r.change(id, doc{"calendar": "private", "occurrence": week(2), "scope": agenda.Following})
		r.sync()
		r.equal("the dates that have moved", len(r.occurrences("from=2027-03-01&calendar=private")), 2)
		r.equal("the dates there", len(r.mirror().march()), 2)
	})
}

func TestAMovedActivityIsNotMadeAgainInItsOldCalendar(t *testing.T) {
	local(t, func(r *rig) {
		r.importFile(resource(vevent("a", "Visit", ":20270301T080000Z")))
		r.addPrivate()
		id := r.named("Visit")
		r.change(id, doc{"calendar": "private"})
		did := r.importFile(resource(vevent("a", "Long visit", ":20270301T080000Z")))
		r.equal("the import", did, api.CalendarImport{Updated: 1, Problems: []string{}})

		var remnant int64
		r.must(r.Read().Get(&remnant, `SELECT id FROM activities WHERE moved_to <> 0`))
		answer := r.owner.Call(fmt.Sprint("PATCH /api/activities/", remnant), doc{"status": "confirmed"}, nil)
		r.equal("bringing back what it left", answer.Status, http.StatusConflict)
		r.equal("the activities", []any{len(r.march()), r.get(id).Title, r.get(id).Calendar}, []any{1, "Long visit", "private"})
	})
}
