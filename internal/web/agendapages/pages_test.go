package agendapages_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"patchbay/connectors/google-calendar/fake"
	"patchbay/internal/account"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/i18n"
	"patchbay/internal/workspace"
	"patchbay/sdk"
	"patchbay/sdk/sdkfake"
)

func TestAnAllDayEndIsShownInclusive(t *testing.T) {
	r := newRig(t, i18n.English, "")
	r.link()
	r.expect(r.me.Get(r.agenda+"/activities/new?date=2031-03-20"), http.StatusOK, `value="2031-03-20"`, berlin)
	r.expect(r.post(r.agenda+"/activities/new", "title=Fair&allDay=true&start=2031-03-20&end=2031-03-19"), http.StatusUnprocessableEntity,
		"must not be before the start", `value="Fair"`)
	r.expect(r.post(r.agenda+"/activities/new", "title=Fair&allDay=true&start=2031-03-20&end=2031-03-21"), http.StatusSeeOther)
	r.sync()
	if end := r.google.Events()[0]["end"].(sdkfake.Doc)["date"]; end != "2031-03-22" {
		t.Errorf("at Google it ends on %v", end)
	}
	r.expect(r.me.Get(r.agenda+"?view=list&date=2031-03-01"), http.StatusOK, "20–21 March 2031")
}

func TestChangingPartOfASeries(t *testing.T) {
	r := newRig(t, i18n.English, "")
	page := r.add(sdk.Values{"title": "Review", "start": "2031-03-11 09:00", "timeZone": berlin, "recurrence": []string{"RRULE:FREQ=MONTHLY;BYDAY=2TU"}})
	r.expect(r.post(page+"/move?occurrence=20310408T070000Z", "start=2031-04-16T10:00&scope=all"), http.StatusNoContent)
	r.expect(r.me.Get(page), http.StatusOK, "Every month: third Wednesday", "Wednesday, 19 March 2031, 10:00–11:00")

	// A date that the series has lost must not stand for all of it.
	r.expect(r.post(page+"/cancel?occurrence=20310408T070000Z", ""), http.StatusUnprocessableEntity)
	r.expect(r.me.Get(page+"?occurrence=20310408T070000Z"), http.StatusOK, "no longer part of this activity")

	r.expect(r.post(page+"/cancel?occurrence=20310521T080000Z", "scope=following"), http.StatusSeeOther)
	for date, want := range map[string]bool{"2031-04-16": true, "2031-05-21": false, "2031-06-18": false} {
		if got := strings.Contains(r.me.Get(r.agenda+"?view=day&date="+date).Body, "Review"); got != want {
			t.Errorf("shown on %s: %t", date, got)
		}
	}
}

func TestDraggingASeriesTakesItsWeekdaysAlong(t *testing.T) {
	r := newRig(t, i18n.English, "")
	page := r.add(sdk.Values{"title": "Yoga", "start": "2031-03-03 09:00", "timeZone": berlin, "recurrence": []string{"RRULE:FREQ=WEEKLY;BYDAY=MO,TH;COUNT=6"}})
	r.expect(r.post(page+"/move?occurrence=20310310T080000Z", "start=2031-03-11T09:00&scope=following"), http.StatusNoContent)
	r.expect(r.me.Get(r.agenda+"?q=yoga"), http.StatusOK, "Every week: Mon, Thu, until 9 March 2031", "Every week: Tue, Fri, 4 times")
}

func TestADeletionThereWinsAndTheEditCanBeRestored(t *testing.T) {
	r := newRig(t, i18n.English, "")
	calendar := r.link()
	page := r.add(sdk.Values{"title": "Dentist", "start": "2031-03-11 09:00", "timeZone": berlin})
	id := r.waitAtGoogle("Dentist", march(11, 9, 0))
	r.sync()
	r.expect(r.post(calendar+"/pause", ""), http.StatusSeeOther)
	r.expect(r.post(page+"/edit", "was.title=Dentist&title=Surgeon"), http.StatusSeeOther)
	r.must(r.google.Delete(id))
	r.expect(r.post(calendar+"/resume", ""), http.StatusSeeOther)
	r.sync()
	got := r.me.Get(page)
	r.expect(got, http.StatusOK, "A deletion there wins.", "<b>Lost:</b> Surgeon")
	entry := regexp.MustCompile(`value="(\d+)">Restore the lost value`).FindStringSubmatch(got.Body)
	r.expect(r.post(page+"/restore", "entry="+entry[1]), http.StatusSeeOther)
	r.waitAtGoogle("Surgeon", march(11, 9, 0))
}

func TestRefusalsAndMassDeletionsWaitForAPerson(t *testing.T) {
	r := newRig(t, i18n.English, "")
	r.google.Seed(30, march(1, 0, 0))
	calendar := r.link()
	page := r.add(sdk.Values{"title": "Dentist", "start": "2031-03-11 09:00", "timeZone": berlin})
	id := r.waitAtGoogle("Dentist", march(11, 9, 0))
	r.google.Tune(func(q *fake.Quirks) { q.Forbidden = id })
	r.expect(r.post(page+"/move", "start=2031-03-12T09:00"), http.StatusNoContent)
	r.sync()
	r.expect(r.me.Get(page), http.StatusOK, "has refused the latest change")
	r.expect(r.me.Get(r.agenda+"/calendars"), http.StatusOK, "has refused changes to 1 activity", "Dentist")
	r.google.Tune(func(q *fake.Quirks) { q.Forbidden = "" })
	r.expect(r.post(calendar+"/retry", ""), http.StatusSeeOther)
	r.waitAtGoogle("Dentist", march(12, 9, 0))

	for i := range 30 {
		r.must(r.google.Delete(fmt.Sprintf("seed%05d", i)))
	}
	r.google.PurgeTombstones()
	r.google.ExpireSyncTokens()
	r.sync()
	r.expect(r.me.Get(r.agenda), http.StatusOK, "needs your attention")
	r.expect(r.me.Get(r.agenda+"/calendars"), http.StatusOK, "30 events have vanished", "Cancel them here too")
	r.expect(r.post(calendar+"/settle", ""), http.StatusSeeOther)
	r.Eventually("the events to be back", func() bool { return len(r.google.Events()) == 31 })

	r.google.Revoke()
	r.sync()
	r.expect(r.me.Get(r.agenda+"/calendars"), http.StatusOK, "Not in sync", "Reconnect")
}

func TestALocalCalendarIsLinkedRenamedUnlinkedAndDeleted(t *testing.T) {
	r := newRig(t, i18n.English, "")
	r.add(sdk.Values{"title": "Dentist", "start": "2031-03-11 09:00", "timeZone": berlin})
	id := r.call("GET /api/calendars/agenda", nil)
	form := "into=" + id + "&connection=" + r.call("POST /api/connections", sdk.Values{"connector": "google-calendar", "settings": r.google.Settings()})
	r.expect(r.post(r.agenda+"/calendars/new", form), http.StatusUnprocessableEntity, "is required")
	r.expect(r.post(r.agenda+"/calendars/new", form+"&choice="+fake.Calendar), http.StatusSeeOther)
	r.waitAtGoogle("Dentist", march(11, 9, 0))

	page := r.agenda + "/calendars/" + id
	for _, step := range [][2]string{{"pause", "Sync is paused"}, {"resume", "Pause sync"}, {"rename", "Clinic"}, {"unlink", "Only in Patchbay"}} {
		r.expect(r.post(page+"/"+step[0], "name=Clinic"), http.StatusSeeOther)
		r.expect(r.me.Get(r.agenda+"/calendars"), http.StatusOK, step[1])
	}
	r.expect(r.me.Get(page+"/download"), http.StatusOK, "SUMMARY:Dentist")
	r.expect(r.post(page+"/delete", ""), http.StatusSeeOther)
	r.expect(r.me.Get(r.agenda), http.StatusOK, "The agenda is empty")
}

func TestAViewerSeesNoControls(t *testing.T) {
	r := newRig(t, i18n.English, "")
	r.link()
	page := r.add(sdk.Values{"title": "Dentist", "start": "2031-03-11 09:00"})
	viewer := r.Member(account.User{Username: "viewer"}, workspace.Default, workspace.Viewer)
	for _, path := range []string{r.agenda, r.agenda + "/calendars", page} {
		got := viewer.Get(path)
		_, main, _ := strings.Cut(got.Body, "<main")
		if r.expect(got, http.StatusOK); strings.Contains(main, `method="post"`) || strings.Contains(main, "data-editable") {
			t.Errorf("%s offers a viewer a change", path)
		}
	}
}

// BenchmarkViews times each view over 100,000 activities in one year, of which 200 repeat.
func BenchmarkViews(b *testing.B) {
	s := apptest.Start(b, dbtest.SQLite(b), apptest.Options{})
	owner := s.Owner()
	var file strings.Builder
	file.WriteString("BEGIN:VCALENDAR\r\n")
	for i := range 100_000 {
		start := march(1, 0, 0).AddDate(0, -6, 0).Add(time.Duration(i) * 5 * time.Minute).UTC().Format("20060102T150405Z")
		fmt.Fprintf(&file, "BEGIN:VEVENT\r\nUID:%d\r\nSUMMARY:Visit %[1]d\r\nDTSTART:%s\r\nDURATION:PT1H\r\n", i, start)
		if i%500 == 0 {
			file.WriteString("RRULE:FREQ=WEEKLY\r\n")
		}
		file.WriteString("END:VEVENT\r\n")
	}
	file.WriteString("END:VCALENDAR\r\n")
	in := workspace.Access{Workspace: workspace.Workspace{ID: s.Workspace()}, UserID: owner.User.ID}
	if _, err := s.Agenda.Import(b.Context(), in, "", strings.NewReader(file.String())); err != nil {
		b.Fatal(err)
	}
	for _, query := range []string{"view=month", "view=week", "view=day", "view=list", "q=nowhere"} {
		b.Run(query, func(b *testing.B) {
			for b.Loop() {
				if got := owner.Get(owner.Base + "/agenda?date=2031-03-18&" + query); got.Status != http.StatusOK {
					b.Fatal(got)
				}
			}
		})
	}
}
