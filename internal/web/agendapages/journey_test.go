package agendapages_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"patchbay/connectors/google-calendar/fake"
	"patchbay/internal/i18n"
	"patchbay/internal/web/browsertest"
	"patchbay/sdk"
	"patchbay/sdk/sdkfake"
)

func (r *rig) fillGoogle() {
	r.insert("Planning", march(17, 9, 0), sdkfake.Doc{
		"recurrence": []string{"RRULE:FREQ=WEEKLY;BYDAY=MO"}, "location": "Room 2",
		"description": `<b>Bring</b> the <a href="https://docs.example/plan">plan</a><br>and coffee`,
	})
	r.insert("Supplier call", march(18, 10, 0), nil)
	r.insert("Stock count", march(18, 10, 30), nil)
	r.insert("Trade fair", march(20, 0, 0), sdkfake.Doc{"start": sdkfake.Doc{"date": "2031-03-20"}, "end": sdkfake.Doc{"date": "2031-03-22"}})
	for hour := 12; hour < 16; hour++ {
		r.insert("Fitting", march(18, hour, 0), nil)
	}
}

func TestLinkingGoogleAndWorkingOnBothSides(t *testing.T) {
	r := newRig(t, i18n.English, "https://patchbay.example")
	r.fillGoogle()
	b := browsertest.As(t, r.Server, r.me)
	b.Go(r.agenda)
	b.Audit("agenda-empty")
	b.Click("Link a calendar")
	b.Audit("agenda-link-source")
	b.Click("Connect Google Calendar")
	for name, value := range r.google.Settings() {
		b.Eval(`document.getElementsByName("settings.` + name + `")[0].value = ` + quote(value))
	}
	b.Click("Connect")
	b.See("Paste the calendar ID")
	b.Audit("agenda-link-remote")
	b.Click("Link the calendar")
	b.See("In sync", "Last synced", "Push, until", "Times are in Europe/Berlin")
	b.Go(r.me.Base + "/connections")
	b.Click("Google Calendar")
	b.See("Used by Calendars")

	b.Go(r.agenda + "?date=2031-03-18")
	b.See("March 2031", "09:00 Planning", "2 more")
	b.Audit("agenda-month")
	b.Click("2 more")
	b.See("Tuesday, 18 March 2031")
	b.Audit("agenda-day")
	b.Click("Week")
	b.See("17–23 March 2031", "Trade fair")
	b.Audit("agenda-week")

	// A change at Google shows at once, and leaves an open form alone.
	clickSlot(b, "2031-03-19", 11)
	b.Fill("Title", "Dentist")
	theirs := r.insert("Delivery", march(21, 12, 0), nil)
	b.See("Delivery 12:00–13:00")
	b.Audit("agenda-quick")
	b.Click("Add the activity")
	r.waitAtGoogle("Dentist", march(19, 11, 0))
	b.See("Dentist 11:00–12:00")
	drag(b, "Dentist", "2031-03-20", 13.5)
	b.See("Dentist 13:30–14:30")
	r.waitAtGoogle("Dentist", march(20, 13, 30))
	r.must(r.google.Delete(theirs))
	b.Miss("Delivery")

	b.Click("Month")
	drag(b, "Dentist", "2031-03-25", 0)
	ours := r.waitAtGoogle("Dentist", march(25, 13, 30))
	b.Click("Dentist")
	b.Click("Cancel the activity")
	b.Click("Cancel the activity")
	r.Eventually("the deletion", func() bool { return r.google.Event(ours)["status"] == "cancelled" })
	b.Click("Agenda")
	b.Miss("Dentist")
	b.Click("Show cancelled")
	b.Click("Dentist")
	b.Click("Bring it back")
	r.waitAtGoogle("Dentist", march(25, 13, 30))

	// One date of a series moves, and the rest keep their hour when the clocks change.
	b.Go(r.agenda + "?view=week&date=2031-03-24")
	drag(b, "Planning", "2031-03-26", 12)
	b.See("Only this one")
	b.Click("Move")
	r.waitAtGoogle("Planning", march(26, 12, 0))
	b.Click("List")
	b.See("Wednesday, 26 March 2031 Planning 12:00–13:00", "Monday, 31 March 2031 Planning 09:00–10:00")
	b.Miss("Monday, 24 March")
	b.Audit("agenda-list")
	b.Fill("Search activities", "COFFEE")
	b.Eval(`document.querySelector("[role=search]").requestSubmit()`)
	b.See("Results for “COFFEE”", "Every week: Mon")
	b.Click("Planning")
	b.See("Bring the plan (https://docs.example/plan) and coffee")
}

func quote(value any) string {
	raw, _ := sdk.Encode(value)
	return string(raw)
}

func TestEditsOnBothSides(t *testing.T) {
	r := newRig(t, i18n.English, "")
	id := r.insert("Audit", march(18, 10, 0), sdkfake.Doc{"description": "One\nTwo"})
	r.link()
	b := browsertest.As(t, r.Server, r.me)
	b.Go(r.agenda + "?date=2031-03-18")
	b.Click("Audit")
	b.Click("Edit or move")
	r.must(r.google.Patch(id, sdkfake.Doc{"description": "Changed while the form was open"}))
	r.sync()
	b.Fill("Location", "Warehouse")
	b.Click("Save the activity")
	b.See("The activity is saved.", "In sync")
	if got := r.google.Event(id); got["description"] != "Changed while the form was open" || got["location"] != "Warehouse" {
		t.Errorf("Google has %v", got)
	}

	r.call("PATCH /api/calendars/Team", sdk.Values{"enabled": false})
	r.must(r.google.Patch(id, sdkfake.Doc{"summary": "Their audit"}))
	b.Click("Edit or move")
	b.Fill("Title", "Our audit")
	b.Click("Save the activity")
	b.See("Waiting to be sent")
	r.call("PATCH /api/calendars/Team", sdk.Values{"enabled": true})
	b.See("The edit made here wins.", "Kept: Our audit", "Lost: Their audit", "Audit → Our audit")
	r.waitAtGoogle("Our audit", march(18, 10, 0))
	b.Audit("agenda-activity")
	b.Click("Restore the lost value")
	r.waitAtGoogle("Their audit", march(18, 10, 0))

	b.Click("Edit or move")
	b.Fill("Repeats", "Weekly")
	b.Click("Tue")
	b.Click("Fri")
	b.Fill("Interval", "2")
	b.Fill("Stops", "On a date")
	b.Fill("Last date", "2031-01-01")
	b.Click("Save the activity")
	b.See("must not be before the start")
	b.Audit("agenda-edit")
	b.Fill("Last date", "2031-05-30")
	b.Click("Save the activity")
	b.See("Every 2 weeks: Tue, Fri, until 30 May 2031")
}

func TestCalendarsInRussian(t *testing.T) {
	r := newRig(t, i18n.Russian, "")
	r.fillGoogle()
	r.link()
	r.call("POST /api/calendars", sdk.Values{"name": "Отпуска"})
	b := browsertest.As(t, r.Server, r.me)
	b.Go(r.agenda + "/calendars")
	b.See("Опрос", "публичный адрес с HTTPS")
	b.Click("Импорт файла .ics")
	file := filepath.Join(t.TempDir(), "leave.ics")
	r.must(os.WriteFile(file, []byte(strings.Join([]string{
		"BEGIN:VCALENDAR", "BEGIN:VEVENT", "UID:a", "SUMMARY:Отпуск бухгалтера", "DTSTART;VALUE=DATE:20310310", "DTEND;VALUE=DATE:20310315", "END:VEVENT",
		"BEGIN:VEVENT", "UID:b", "SUMMARY:Без даты", "END:VEVENT", "END:VCALENDAR",
	}, "\r\n")), 0o600))
	b.Upload("[type=file]", file)
	b.Fill("Календарь", "Отпуска")
	b.Click("Импортировать файл")
	b.See("1 Добавлено", "1 Пропущено", "Без даты")
	b.Audit("agenda-import")
	b.Go(r.agenda + "?date=2031-03-18")
	b.See("Март 2031", "ещё 2", "Отпуск бухгалтера")
	b.Audit("agenda-month-ru")
	b.Click("Отпуска")
	b.Miss("Planning")
	b.Click("Отпуск бухгалтера")
	b.See("10–14 марта 2031")

	b.Go(r.agenda + "/calendars")
	b.Click("Настройки")
	b.Click("Создать ссылку для подписки")
	feed := strings.TrimPrefix(b.Text(".copy code"), r.URL)
	r.expect(r.Visitor().Get(feed), http.StatusOK, "SUMMARY:Planning")
	b.Audit("agenda-settings")
	b.Click("Отозвать ссылку")
	b.Click("Отозвать ссылку")
	r.expect(r.Visitor().Get(feed), http.StatusNotFound)

	r.google.Tune(func(q *fake.Quirks) { q.Role = "none" })
	b.Click("Календари")
	b.Click("Синхронизировать")
	b.See("Не синхронизируется")
	b.Audit("agenda-calendars")
	b.Go(r.me.Base)
	b.See("Календарь «Team»")
	b.Audit("agenda-alert")
	b.Click("Открыть календари")
	b.See("Не синхронизируется")
}

func TestMovingAnActivityOnAPhone(t *testing.T) {
	r := newRig(t, i18n.English, "")
	id := r.insert("Audit", march(18, 10, 0), nil)
	r.link()
	r.call("POST /api/calendars", sdk.Values{"name": "Private"})
	b := browsertest.As(t, r.Server, r.me)
	b.Phone()
	b.Go(r.agenda + "?view=week&date=2031-03-18")
	touch := func(script string) string { return b.Eval(`(() => {` + pointing + script + `})()`) }
	const press = `
		const item = document.querySelector("[data-start]"), {left, top} = item.getBoundingClientRect();
		fire("pointerdown", {clientX: left + 2, clientY: top + 2, bubbles: true, pointerType: "touch"}, item);`
	const slide = `fire("pointermove", spot("2031-03-20", 12));`
	if touch(press+slide+`return document.querySelector(".dragged") === null`) != "true" {
		t.Error("a swipe has picked the activity up")
	}
	r.Eventually("a held finger to pick it up", func() bool {
		return touch(`if (document.querySelector(".dragged")) return true; if (!window.pressed) {window.pressed = true;`+press+`} return false`) == "true"
	})
	touch(slide + `return fire("pointerup", spot("2031-03-20", 12))`)
	r.waitAtGoogle("Audit", march(20, 12, 0))

	b.Click("Audit")
	b.Click("Edit or move")
	b.See("do not move with it")
	b.Fill("Calendar", "Private")
	b.Click("Save the activity")
	b.See("Moved", "Team → Private")
	r.Eventually("the deletion", func() bool { return r.google.Event(id)["status"] == "cancelled" })
}

func TestDecidingOnAMassDeletion(t *testing.T) {
	r := newRig(t, i18n.English, "")
	var ids []string
	for day := range 12 {
		ids = append(ids, r.insert("Visit", march(1+day, 10, 0), nil))
	}
	r.link()
	r.call("PATCH /api/calendars/Team", sdk.Values{"enabled": false})
	r.sync()
	for _, id := range ids {
		r.must(r.google.Delete(id))
	}
	r.call("PATCH /api/calendars/Team", sdk.Values{"enabled": true})
	r.sync()
	b := browsertest.As(t, r.Server, r.me)
	b.Go(r.me.Base)
	b.See("Open the calendars to put them back")
	b.Click("Open the calendars")
	b.See("is not in sync", "Needs your decision", "These are 5 of the 12.")
	b.Audit("agenda-vanished")
	b.Click("Put them back there")
	b.See("In sync")
	b.Miss("is not in sync")
}
