package agendapages_test

import (
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"patchbay/connectors/google-calendar/fake"
	"patchbay/internal/account"
	"patchbay/internal/app"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/i18n"
	"patchbay/internal/web/browsertest"
	"patchbay/internal/workspace"
	"patchbay/sdk"
	"patchbay/sdk/calendar"
	"patchbay/sdk/sdkfake"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

// The clocks in Berlin go forward on Sunday 30 March 2031.
const berlin = "Europe/Berlin"

// march returns a time in Berlin in March 2031, whose 17th is a Monday.
func march(day, hour, minute int) time.Time {
	zone, _ := calendar.LoadZone(berlin)
	return time.Date(2031, time.March, day, hour, minute, 0, 0, zone)
}

// rig is a server with Google's fake, and an editor who lives in Berlin.
type rig struct {
	*apptest.Server

	t      *testing.T
	google *fake.Server
	me     *apptest.Person
	agenda string
}

// front takes Google's notifications to the server, as its HTTPS proxy would.
type front struct{ r *rig }

func (f front) Do(req *http.Request) (*http.Response, error) {
	req.URL.Scheme, req.URL.Host, req.Close = "http", strings.TrimPrefix(f.r.URL, "http://"), true
	return new(http.Transport).RoundTrip(req)
}

// newRig starts a server, with a public address unless that is empty.
func newRig(t *testing.T, lang i18n.Language, publicURL string) *rig {
	r := &rig{t: t, google: fake.New()}
	r.Server = apptest.Start(t, dbtest.SQLite(t), apptest.Options{Hosts: r.google.Hosts(), Configure: func(c *app.Config) {
		if publicURL != "" {
			c.PublicURL = publicURL
		}
	}})
	r.google.Tune(func(q *fake.Quirks) { q.Client = front{r} })
	r.me = r.Member(account.User{Username: "editor", Language: lang, TimeZone: berlin}, workspace.Default, workspace.Editor)
	r.agenda = r.me.Base + "/agenda"
	return r
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) call(route string, in sdk.Values) (id string) {
	r.t.Helper()
	var out struct{ ID string }
	if got := r.me.Call(route, in, &out); got.Status >= http.StatusMultipleChoices {
		r.t.Fatalf("%s: %d %s", route, got.Status, got.Body)
	}
	return out.ID
}

// link links the calendar "Team", and returns its page once it has synced.
func (r *rig) link() string {
	connection := r.call("POST /api/connections", sdk.Values{"connector": "google-calendar", "settings": r.google.Settings()})
	id := r.call("POST /api/calendars", sdk.Values{"name": "Team", "connectionId": connection, "remote": fake.Calendar})
	r.sync()
	return r.agenda + "/calendars/" + id
}

func (r *rig) sync() { r.call("POST /api/calendars/Team/sync", nil) }

// add makes an activity here, and returns its page.
func (r *rig) add(fields sdk.Values) string {
	return r.agenda + "/activities/" + r.call("POST /api/activities", fields)
}

// insert adds an event of an hour at Google.
func (r *rig) insert(title string, start time.Time, more sdkfake.Doc) string {
	event := fake.Timed(title, start, berlin)
	maps.Copy(event, more)
	id, err := r.google.Insert(event)
	r.must(err)
	return id
}

// waitAtGoogle waits for one of Google's events to have a title and a start.
func (r *rig) waitAtGoogle(title string, start time.Time) (id string) {
	r.t.Helper()
	r.Eventually(fmt.Sprint(title, " at ", start), func() bool {
		for _, event := range r.google.Events() {
			at, _ := time.Parse(time.RFC3339, fmt.Sprint(event["start"].(sdkfake.Doc)["dateTime"]))
			if event["summary"] == title && at.Equal(start) {
				id = fmt.Sprint(event["id"])
			}
		}
		return id != ""
	})
	return id
}

func (r *rig) expect(got apptest.Answer, status int, texts ...string) {
	r.t.Helper()
	if got.Status != status {
		r.t.Fatalf("got %d, want %d: %s", got.Status, status, got.Body)
	}
	for _, text := range texts {
		if !strings.Contains(got.Body, text) {
			r.t.Errorf("the page lacks %q: %s", text, got.Body)
		}
	}
}

func (r *rig) post(path, form string) apptest.Answer {
	values, err := url.ParseQuery(form)
	r.must(err)
	return r.me.Submit(path, values)
}

// pointing has a mouse's ways, for a day's cell or, given an hour, its column.
const pointing = `
	const spot = (date, hour) => {
		const cell = [...document.querySelectorAll('[data-date="' + date + '"]')].at(-1);
		if (!hour) cell.scrollIntoView({block: "nearest"});
		const {left, top, width, height} = cell.getBoundingClientRect();
		return {clientX: left + width - 3, clientY: top + (hour ? height * hour / 24 + 2 : height - 3), bubbles: true};
	};
	const fire = (type, at, on) => (on ?? document.elementFromPoint(at.clientX, at.clientY)).dispatchEvent(new PointerEvent(type, {isPrimary: true, ...at}));`

func clickSlot(b *browsertest.Browser, date string, hour float64) {
	b.Eval(fmt.Sprintf(`(() => {%s return fire("click", spot(%q, %v))})()`, pointing, date, hour))
}

// drag takes the first activity that has a title by its top edge.
func drag(b *browsertest.Browser, title, date string, hour float64) {
	b.Eval(fmt.Sprintf(`(() => {%s
		const item = [...document.querySelectorAll("[data-start]")].find((a) => a.innerText.includes(%q));
		const to = spot(%q, %v), {left, top} = item.getBoundingClientRect();
		fire("pointerdown", {clientX: left + 2, clientY: top + 2, bubbles: true}, item);
		fire("pointermove", to);
		return fire("pointerup", to)})()`, pointing, title, date, hour))
}
