package agenda_test

import (
	"encoding/json"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"
	"unicode/utf8"

	gcal "patchbay/connectors/google-calendar/fake"
	"patchbay/internal/agenda"
	"patchbay/internal/api"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/sdk"
	"patchbay/sdk/sdkfake"
)

const (
	publicURL = "https://patchbay.example.com"
	day       = 24 * time.Hour
)

// courier takes notifications for the public address to the server, wherever that now is.
type courier struct {
	server atomic.Pointer[string]
	client http.Client
}

func (c *courier) Do(req *http.Request) (*http.Response, error) {
	req.URL.Scheme, req.URL.Host = "http", ""
	if url := c.server.Load(); url != nil {
		req.URL.Host = strings.TrimPrefix(*url, "http://")
	}
	return c.client.Do(req)
}

// pushed starts a server that Google can notify.
func pushed(tb testing.TB, database db.Config, quirks func(*gcal.Quirks)) (*rig, *google, *courier) {
	tb.Helper()
	g, c := newGoogle(tb), &courier{client: http.Client{Transport: &http.Transport{DisableKeepAlives: true}}}
	g.Tune(func(q *gcal.Quirks) { q.Client = c })
	g.Tune(quirks)
	r := serve(tb, database, g, publicURL)
	c.server.Store(new(r.URL))
	r.link("account")
	return r, g, c
}

func usual(*gcal.Quirks) {}

func (r *rig) expiresIn(c api.Calendar) time.Duration {
	r.t.Helper()
	if c.PushChannelID == nil || c.PushChannelResourceID == nil || c.PushChannelExpiresAt == nil || c.PushChannelError != nil {
		r.t.Fatalf("the channel is not saved: %+v, %s", c, text(c.PushChannelError))
	}
	return c.PushChannelExpiresAt.Sub(r.Now()).Round(time.Hour)
}

func TestTheFirstPassOpensAChannelThatBringsChanges(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		r, g, _ := pushed(t, database, usual)
		c, opened := r.sync(), g.Channels()
		r.equal("the life", r.expiresIn(c), 30*day)
		r.equal("the channel", []any{len(opened), *c.PushChannelID, *c.PushChannelResourceID, opened[0].TTL, c.Mode},
			[]any{1, opened[0].ID, gcal.ResourceID, 30 * day, "push"})
		r.equal("the answer to sync, which came before the reply", g.Notified.All()[0].Status, http.StatusOK)

		ref := g.add("Call", monday, "")
		r.Eventually("the event to come", func() bool { return len(r.march()) == 1 })
		g.remove(ref, "")
		r.Eventually("the event to go", func() bool { return len(r.march()) == 0 })
		r.sync()
		r.atRest()

		call[api.Calendar](r, "PATCH /api/calendars/team", doc{"connectionId": ""})
		r.Eventually("the channel to be stopped", func() bool { return g.Channels()[0].Stopped })
	})
}

func TestF26_AChannelIsKeptWhateverItsExpirationLooksLike(t *testing.T) {
	exact := time.Now().Add(9 * day).Truncate(time.Millisecond)
	millis := strconv.FormatInt(exact.UnixMilli(), 10)
	for raw, want := range map[string]time.Time{
		`"` + millis + `"`: exact, millis: exact, `"1757900000000"`: time.UnixMilli(1757900000000),
		string(gcal.Absent): {}, `null`: {}, `""`: {}, `" "`: {}, `"abc"`: {}, `0`: {}, `"-5"`: {}, `"NaN"`: {},
		`8640000000000000`: {}, `8640000000000001`: {},
	} {
		t.Run(raw, func(t *testing.T) {
			t.Parallel()
			r, g, _ := pushed(t, dbtest.SQLite(t), func(q *gcal.Quirks) { q.Expiration, q.DropNotifications = json.RawMessage(raw), true })
			c := r.sync()
			if life := r.expiresIn(c); want.IsZero() {
				r.equal("the life", life, 30*day)
			} else {
				r.equal("the expiry", *c.PushChannelExpiresAt, want)
			}
			r.atRest()
			r.equal("channels", len(g.Channels()), 1)
		})
	}
}

func TestANotificationCorrectsAGuessedExpiry(t *testing.T) {
	t.Parallel()
	r, g, _ := pushed(t, dbtest.SQLite(t), func(q *gcal.Quirks) { q.Expiration, q.MaxTTL, q.DropNotifications = gcal.Absent, 7*day, true })
	c := r.sync()
	r.equal("the guess and the mode", []any{r.expiresIn(c), c.Mode}, []any{30 * day, "polling"})
	g.Tune(func(q *gcal.Quirks) { q.DropNotifications = false })
	g.Announce()
	c = r.sync()
	r.equal("the life and the mode", []any{r.expiresIn(c), c.Mode}, []any{7 * day, "push"})
	r.atRest()
}

func TestF26_AChannelThatFailsStopsNothing(t *testing.T) {
	for cause, spoil := range map[string]func(*google){
		"HTTP 400": func(g *google) { g.Tune(func(q *gcal.Quirks) { q.WatchStatus = http.StatusBadRequest }) },
		"HTTP 401": func(g *google) { g.Tune(func(q *gcal.Quirks) { q.WatchStatus = http.StatusUnauthorized }) },
		"channel":  func(g *google) { g.Tune(func(q *gcal.Quirks) { q.WatchOmits = "resourceId" }) },
		"EOF": func(g *google) {
			g.each(func(*http.Request) sdkfake.Fault { return sdkfake.ActThenDrop().On("/watch") })
		},
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			g := newGoogle(t)
			spoil(g)
			r := start(t, dbtest.SQLite(t), g, publicURL)
			r.shared("Call", nil)
			if c := r.sync(); c.LastError != nil || c.PushChannelID != nil || !strings.Contains(text(c.PushChannelError), cause) {
				t.Errorf("got %+v with the channel's error %q", c, text(c.PushChannelError))
			}
			g.open()
			g.Tune(func(q *gcal.Quirks) { q.WatchStatus, q.WatchOmits = 0, "" })
			r.equal("the life once it works", r.expiresIn(r.sync()), 30*day)
			r.atRest()
		})
	}
}

func TestAChannelsErrorKeepsItsCause(t *testing.T) {
	for _, c := range []struct{ message, cause, prefix, suffix string }{
		{"fetch failed", "connect ETIMEDOUT", "fetch failed", "(cause: connect ETIMEDOUT)"},
		{strings.Repeat("я", 900), "connect ETIMEDOUT", "яяя", "(cause: connect ETIMEDOUT)"},
		{"fetch failed", strings.Repeat("я", 900), "fetch failed (cause: яяя", "я)"},
		{"fetch failed", "", "fetch", "failed"},
	} {
		got := agenda.WithCause(&sdk.Error{Message: c.message, Details: c.cause})
		if utf8.RuneCountInString(got) > 500 || !strings.HasPrefix(got, c.prefix) || !strings.HasSuffix(got, c.suffix) {
			t.Errorf("got %q", got)
		}
	}
}

func TestNotificationsSharePassesAndMustProveTheirChannel(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		r, g, c := pushed(t, database, usual)
		r.sync()
		r.sync()
		asked := g.requests.Load()
		for _, header := range []string{"X-Goog-Channel-Token", "X-Goog-Channel-Id", "X-Goog-Resource-Id"} {
			req, err := g.Notified.All()[0].Request(t.Context())
			r.must(err)
			req.Header.Set(header, "wrong")
			resp, err := c.Do(req)
			r.must(err)
			r.must(resp.Body.Close())
			r.equal("the answer to a wrong "+header, resp.StatusCode, http.StatusNotFound)
		}

		listing, burstOver := make(chan struct{}, 10), make(chan struct{})
		g.each(func(*http.Request) sdkfake.Fault {
			listing <- struct{}{}
			<-burstOver
			return healthy
		})
		g.Announce()
		<-listing
		for range 20 {
			g.Announce()
		}
		close(burstOver)
		<-listing
		r.sync()
		r.equal("passes: the first, one for the burst, and the one asked for", g.requests.Load()-asked, int64(3))
		for _, n := range g.Notified.All() {
			r.equal("the answer", n.Status, http.StatusOK)
		}
		r.atRest()
	})
}

func TestF26_AnIdleServerRenewsItsChannelAndPolls(t *testing.T) {
	for life, renewal := range map[time.Duration]time.Duration{30 * day: 28 * day, day: day / 2} {
		t.Run(life.String(), func(t *testing.T) {
			t.Parallel()
			r, g, c := pushed(t, dbtest.SQLite(t), func(q *gcal.Quirks) { q.MaxTTL = life })
			old := *r.sync().PushChannelID
			r.Advance(renewal - time.Hour)
			r.equal("the channel before its time", *r.sync().PushChannelID, old)

			var savedFirst atomic.Bool
			g.each(func(req *http.Request) sdkfake.Fault {
				if strings.HasSuffix(req.URL.Path, "/stop") {
					var id string
					savedFirst.Store(r.Read().Get(&id, `SELECT id FROM calendar_channels WHERE in_use`) == nil && id != old)
				}
				return healthy
			})
			r.Advance(time.Hour + time.Minute)
			r.Eventually("the old channel to be stopped", func() bool { return g.Channels()[0].Stopped })
			r.equal("the renewal", []any{savedFirst.Load(), r.expiresIn(r.sync()), len(g.Channels())}, []any{true, life, 2})

			late, err := g.Notified.All()[0].Request(t.Context())
			r.must(err)
			resp, err := c.Do(late)
			r.must(err)
			r.must(resp.Body.Close())
			g.Tune(func(q *gcal.Quirks) { q.DropNotifications = true })
			g.add("Unannounced", monday, "")
			r.AdvanceBetweenTurns(time.Minute, "a poll to find the event", func() bool { return len(r.march()) == 1 })
			r.sync()
			r.atRest()
		})
	}
}

func TestWithNoPublicAddressItPolls(t *testing.T) {
	on(t, newGoogle, func(r *rig, g *google) {
		g.add("Call", monday, "")
		r.Advance(30 * time.Second)
		r.Eventually("a poll to find the event", func() bool { return len(r.march()) == 1 })
		r.equal("the mode and channels", []any{r.sync().Mode, len(g.Channels())}, []any{"polling", 0})
	})
}
