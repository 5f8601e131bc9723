package agenda_test

import (
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	dav "patchbay/connectors/caldav/fake"
	gcal "patchbay/connectors/google-calendar/fake"
	"patchbay/internal/agenda"
	"patchbay/internal/alert"
	"patchbay/internal/api"
	"patchbay/internal/db"
	"patchbay/sdk/sdkfake"
)

func TestACreateWhoseReplyIsLostMakesOneEvent(t *testing.T) {
	everywhere(t, func(r *rig) {
		r.there.gate().loseReply()
		id := r.create(doc{"title": "Call", "start": monday})
		r.try()
		r.Restart()
		r.change(id, doc{"location": "Room 2"})
		r.there.edit(r.only().Ref, "", event{Title: "Theirs"})
		r.there.gate().open()
		r.sync()
		r.equal("both sides", []string{r.only().Location, r.get(id).Title}, []string{"Room 2", "Theirs"})
		r.equal("activities", len(r.activities()), 1)
	})
}

func TestACreateThatFindsItsNameTakenAdoptsTheEvent(t *testing.T) {
	on(t, newDAV, func(r *rig, d *caldav) {
		d.loseReply()
		id := r.create(doc{"title": "Call", "start": monday})
		r.try()
		d.fake.SetQuirks(dav.Quirks{EmptyListing: true})
		r.change(id, doc{"title": "Long call"})
		d.open()
		r.sync()
		r.equal("the title", r.only().Title, "Long call")
		r.equal("the history", r.story(id), []string{"created person", "changed person"})
	})
}

func TestAReopenedActivityShowsAgain(t *testing.T) {
	reopen := func(r *rig) (sameRef bool) {
		id, ref := r.shared("Call", nil)
		r.change(id, doc{"status": "cancelled"})
		r.sync()
		r.equal("events", len(r.there.events()), 0)
		r.change(id, doc{"status": "confirmed", "title": "Call again"})
		r.sync()
		r.equal("the title", r.only().Title, "Call again")
		r.sync()
		r.equal("the agenda", r.march(), []string{"03-01T09:00:00+01:00 Call again"})
		return r.only().Ref == ref
	}
	t.Run("revived", func(t *testing.T) { everywhere(t, func(r *rig) { r.equal("the same ref", reopen(r), true) }) })
	t.Run("born at Google, and forgotten there", func(t *testing.T) {
		on(t, newGoogle, func(r *rig, g *google) {
			ref := g.add("Call", monday, "")
			r.sync()
			g.remove(ref, "")
			r.sync()
			g.PurgeTombstones()
			r.change(r.named("Call"), doc{"status": "confirmed"})
			r.sync()
			r.equal("the title", r.only().Title, "Call")
		})
	})
	t.Run("refused", func(t *testing.T) {
		on(t, newGoogle, func(r *rig, g *google) {
			g.Tune(func(q *gcal.Quirks) { q.RefuseRevival = true })
			r.equal("the same ref", reopen(r), false)
		})
	})
}

func TestADeletionCancelsTheActivity(t *testing.T) {
	everywhere(t, func(r *rig) {
		id, ref := r.shared("Call", nil)
		r.there.remove(ref, "")
		r.there.remove(r.there.add("Never seen", monday, ""), "")
		r.sync()
		r.equal("the history", r.story(id), []string{"created person", "cancelled remote"})
		r.equal("activities", len(r.activities()), 1)

		id, ref = r.shared("Lunch", nil)
		r.there.gate().onWrite(func() sdkfake.Fault {
			r.there.remove(ref, "")
			return healthy
		})
		r.change(id, doc{"status": "cancelled"})
		r.sync()
		r.equal("the activity", r.get(id).Sync, "synced")
	})
}

func TestLinkingAgainMatchesWhatBothSidesHave(t *testing.T) {
	everywhere(t, func(r *rig) {
		_, ours := r.shared("Ours", nil)
		r.there.add("Theirs", monday.Add(time.Hour), "FREQ=WEEKLY;COUNT=2")
		r.sync()
		written := r.there.writes()

		call[api.Calendar](r, "PATCH /api/calendars/team", doc{"connectionId": ""})
		r.there.edit(ours, "", event{Title: "Ours, edited"})
		r.link("again")
		r.sync()
		want := []string{"03-01T09:00:00+01:00 Ours, edited", "03-01T10:00:00+01:00 Theirs", "03-08T10:00:00+01:00 Theirs"}
		r.equal("the agenda after reconnecting", r.march(), want)

		r.must(r.DB.Write(r.t.Context(), func(tx *db.Tx) error { return tx.Exec(`DELETE FROM activity_links`) }))
		r.link("account")
		r.sync()
		r.equal("the agenda after losing all links", r.march(), want)
		r.equal("writes", r.there.writes(), written)
	})
}

func TestNothingIsTooOldOrTooFar(t *testing.T) {
	everywhere(t, func(r *rig) {
		r.there.add("Since long ago", time.Date(2001, 3, 2, 8, 0, 0, 0, time.UTC), "FREQ=YEARLY")
		id, ref := r.shared("Call", nil)
		r.there.edit(ref, "", event{Start: monday.AddDate(40, 0, 0)})
		r.sync()
		r.equal("the agenda", r.march(), []string{"03-02T09:00:00+01:00 Since long ago"})
		r.equal("the activity", []string{r.get(id).Status, r.get(id).Start}, []string{"confirmed", "2067-03-01T09:00:00+01:00"})
		r.equal("events", len(r.there.events()), 2)
	})
}

// fill adds twelve events at the provider, and syncs.
func (r *rig) fill() (refs []string) {
	r.t.Helper()
	for i := range 12 {
		refs = append(refs, r.there.add(fmt.Sprint("Event ", i), monday, ""))
	}
	r.sync()
	return refs
}

func TestAMassDeletionWaitsForAPerson(t *testing.T) {
	for _, accept := range []bool{true, false} {
		t.Run(fmt.Sprint(accept), func(t *testing.T) {
			everywhere(t, func(r *rig) {
				refs := r.fill()
				r.there.gate().each(func(*http.Request) sdkfake.Fault { return refused })
				r.equal("the state when listing fails", r.try().State, agenda.Paused)
				for _, ref := range refs[1:] {
					r.there.remove(ref, "")
				}
				r.there.gate().open()
				r.equal("held", r.sync().HeldDeletions, 11)
				r.equal("occurrences", len(r.march()), 12)
				r.equal("the alert", r.Alerts()[0].Kind, alert.CalendarPaused)

				call[api.Calendar](r, "POST /api/calendars/team/held-deletions", doc{"accept": accept})
				want := map[bool]int{true: 1, false: 12}[accept]
				r.equal("held, here, there and alerts", []int{r.sync().HeldDeletions, len(r.march()), len(r.there.events()), len(r.Alerts())}, []int{0, want, want, 0})
			})
		})
	}
}

func TestAPassThatIsCutShortDoesNotEndATrouble(t *testing.T) {
	on(t, newDAV, func(r *rig, d *caldav) {
		d.each(func(*http.Request) sdkfake.Fault { return refused })
		r.try()
		var asked atomic.Bool
		d.each(func(*http.Request) sdkfake.Fault {
			asked.Store(true)
			return sdkfake.Hang()
		})
		r.AdvanceUntil(time.Hour, "the next pass", asked.Load)
		r.Stop()
		var failures int
		r.must(r.Read().Get(&failures, `SELECT MAX(failures) FROM calendars`))
		r.equal("failures", failures > 0, true)
		d.open()
		r.Restart()
		r.sync()
	})
}

func TestAListingThatIsSuddenlyEmptyDeletesNothing(t *testing.T) {
	on(t, newDAV, func(r *rig, d *caldav) {
		r.fill()
		d.fake.ForgetTokens()
		d.fake.SetQuirks(dav.Quirks{EmptyListing: true})
		r.sync()
		r.equal("occurrences", len(r.march()), 12)
		d.fake.SetQuirks(dav.Quirks{})
		r.equal("held and here", []int{r.sync().HeldDeletions, len(r.march())}, []int{0, 12})
	})
}

func TestAPartialListingConcludesNothing(t *testing.T) {
	on(t, newGoogle, func(r *rig, g *google) {
		g.Tune(func(q *gcal.Quirks) { q.PageSize, q.EmptyPages = 2, true })
		g.Seed(10, monday)
		first := g.requests.Load()
		g.each(func(*http.Request) sdkfake.Fault {
			if g.requests.Load() > first+5 {
				return refused
			}
			return healthy
		})
		r.equal("the state", r.try().State, agenda.Paused)
		g.open()
		r.sync()
		r.equal("occurrences", len(r.march()), 10)
	})
}

func TestF25_ARefusedTokenLeadsToAFullSync(t *testing.T) {
	on(t, newGoogle, func(r *rig, g *google) {
		edited, _ := r.shared("Edited", nil)
		gone, ref := r.shared("Gone", nil)
		kept, _ := r.shared("Kept", nil)
		r.apart(func() {
			r.change(edited, doc{"title": "Edited here"})
			g.remove(ref, "")
			g.PurgeTombstones()
			g.ExpireSyncTokens()
		})
		r.sync()
		r.equal("there", r.titlesThere(), []string{"Edited here", "Kept"})
		r.equal("here", []int{len(r.march()), len(r.activities())}, []int{2, 3})
		r.equal("the histories", [][]string{r.story(gone), r.story(kept)}, [][]string{{"created person", "cancelled remote"}, {"created person"}})
		if want := "GET /calendar/v3/calendars/" + gcal.Calendar + "/events/" + ref; !slices.Contains(g.Requests.All(), want) {
			r.t.Errorf("no %s among %q", want, g.Requests.All())
		}
	})
}

func TestLimitsPauseAndLoseNothing(t *testing.T) {
	on(t, newGoogle, func(r *rig, g *google) {
		for title, limit := range map[string]func(*gcal.Quirks){
			"Rate":  func(q *gcal.Quirks) { q.RateLimited = true },
			"Quota": func(q *gcal.Quirks) { q.QuotaExceeded = true },
		} {
			g.Tune(limit)
			r.equal("the state", r.try().State, agenda.Paused)
			asked := g.requests.Load()
			id := r.create(doc{"title": title, "start": monday})
			if title == "Quota" {
				r.Advance(10 * time.Minute)
			}
			r.equal("pending", r.calendar().Pending, 1)
			r.equal("requests during the pause", g.requests.Load(), asked)
			g.Tune(func(q *gcal.Quirks) { *q = gcal.Quirks{Zone: q.Zone, Role: q.Role} })
			r.AdvanceBetweenTurns(10*time.Minute, "the pause to end", func() bool { return r.get(id).Sync == "synced" })
			r.sync()
		}
		r.equal("there", r.titlesThere(), []string{"Quota", "Rate"})
	})
}

func TestARefusedEventIsShownAndBlocksNothing(t *testing.T) {
	on(t, newGoogle, func(r *rig, g *google) {
		other, _ := r.shared("Other", nil)
		locked, ref := r.shared("Locked", nil)
		g.Tune(func(q *gcal.Quirks) { q.Forbidden = ref })
		r.apart(func() {
			r.change(other, doc{"title": "Other 2"})
			r.change(locked, doc{"title": "Locked 2"})
		})
		r.equal("refused", r.sync().Refused, 1)
		r.equal("there", r.titlesThere(), []string{"Locked", "Other 2"})
		if a := r.get(locked); a.Sync != "refused" || a.SyncError == "" {
			r.t.Errorf("the activity is %+v", a)
		}
		r.atRest()
		g.Tune(func(q *gcal.Quirks) { q.Forbidden = "" })
		call[api.Calendar](r, "POST /api/calendars/team/retry", nil)
		r.sync()
		r.equal("there", r.titlesThere(), []string{"Locked 2", "Other 2"})
	})
}

func TestARevokedConnectionIsNotCalledUntilItIsReconnected(t *testing.T) {
	on(t, newGoogle, func(r *rig, g *google) {
		g.Revoke()
		c := r.try()
		connection := "/api/connections/" + string(c.ConnectionID)
		r.equal("the states", []string{string(c.State), call[api.Connection](r, "GET "+connection, nil).Health}, []string{"paused", "revoked"})
		asked := g.requests.Load()
		id := r.create(doc{"title": "Call", "start": monday})
		r.Advance(time.Hour)
		r.try()
		r.equal("requests", g.requests.Load(), asked)

		g.Restore()
		call[api.Connection](r, "POST "+connection+"/check", nil)
		r.Eventually("the activity to go out", func() bool { return r.get(id).Sync == "synced" })
		r.sync()
	})
}

func TestAnIdlePassIsOneRequest(t *testing.T) {
	everywhere(t, func(r *rig) {
		r.shared("Call", nil)
		r.sync()
		asked := r.there.gate().requests.Load()
		r.sync()
		r.equal("requests", r.there.gate().requests.Load()-asked, int64(1))
	})
}
