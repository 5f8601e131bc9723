package source_test

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	webhook "patchbay/connectors/webhook/fake"
	"patchbay/internal/app"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/sdk"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

type (
	settings struct {
		Key string `json:"key" field:"required,secret"`
	}
	order struct {
		ID string `json:"id"`
	}
	every struct {
		Hours int `json:"hours" field:"required"`
	}
	conn = sdk.Conn[settings]
)

// shop is a provider and its connector in one, with every kind of trigger.
type shop struct {
	mu      sync.Mutex
	orders  []string
	trouble *sdk.Error
	// address is where it sends webhooks, and polls counts those that it answered.
	address string
	polls   int
	// hung, if set, is closed by the next poll, which then lasts until it is cancelled.
	hung chan struct{}
}

func (s *shop) with(fn func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	fn()
}

func (s *shop) is(holds func() bool) func() bool {
	return func() (ok bool) {
		s.with(func() { ok = holds() })
		return ok
	}
}

func (s *shop) answer(c *conn, fn func()) (err error) {
	s.with(func() {
		switch {
		case c.Settings.Key == "revoked":
			err = sdk.Errorf(sdk.KindAuth, "REVOKED", "Revoked.")
		case s.trouble != nil:
			err = s.trouble
		default:
			fn()
		}
	})
	return err
}

func (s *shop) poll(ctx context.Context, c *conn, _ sdk.None, cursor string) (page sdk.Page[order], err error) {
	var hung chan struct{}
	if s.with(func() { hung, s.hung = s.hung, nil }); hung != nil {
		close(hung)
		<-ctx.Done()
		return page, ctx.Err()
	}
	err = s.answer(c, func() {
		from, _ := strconv.Atoi(cursor)
		for _, id := range s.orders[from:] {
			page.Events = append(page.Events, sdk.Event[order]{Key: id, Data: order{id}})
		}
		page.Cursor = strconv.Itoa(len(s.orders))
		s.polls++
	})
	return page, err
}

func receive(_ context.Context, _ *conn, _ sdk.None, req *sdk.Webhook) (sdk.Receipt[order], error) {
	fields, err := req.Fields()
	id, _ := fields["id"].(string)
	return sdk.Receipt[order]{Events: []sdk.Event[order]{{Key: id, Data: order{id}}}}, err
}

func (s *shop) connector() *sdk.Connector {
	type trigger = sdk.TriggerSpec[settings, sdk.None, order]
	base := trigger{
		Name: "Order", Description: "An order.", Sample: order{"1"}, Dedup: &sdk.Dedup{Strategy: sdk.DedupEventID},
		Polling: &sdk.Polling{DefaultIntervalMinutes: 5, MinIntervalMinutes: 2},
	}
	polled, pushed, paid := base, base, base
	polled.Key, polled.Poll = "polled", s.poll
	pushed.Key, pushed.Poll, pushed.Receive = "pushed", s.poll, receive
	pushed.Subscribe = func(_ context.Context, c *conn, _ sdk.None, url string) (string, error) {
		return "handle", s.answer(c, func() { s.address = url })
	}
	pushed.Unsubscribe = func(_ context.Context, c *conn, _ sdk.None, handle string) error {
		return s.answer(c, func() { s.address = "ended " + handle })
	}
	paid.Key, paid.Receive = "paid", receive
	paid.Confirm = func(_ context.Context, c *conn, _ sdk.None, notice sdk.Event[order]) (events []sdk.Event[order], err error) {
		err = s.answer(c, func() {
			if slices.Contains(s.orders, notice.Data.ID) {
				events = append(events, notice)
			}
		})
		return events, err
	}
	tick := sdk.TriggerSpec[settings, every, order]{
		Key: "tick", Name: "Tick", Description: "Time passes.", Sample: order{"1"}, Anonymous: true,
		Next: func(cfg every, after time.Time) (time.Time, order, error) {
			return after.Add(time.Duration(cfg.Hours) * time.Hour), order{strconv.Itoa(cfg.Hours) + "h"}, nil
		},
	}
	return sdk.Define(sdk.Manifest{
		Key: "shop", Name: "Shop", Version: "1.0.0", Category: sdk.CategoryOther, Icon: "<svg/>", Description: "A shop.",
		WebsiteURL: "https://shop.example", AllowedHosts: []string{"shop.example"}, Auth: sdk.Auth{Type: sdk.AuthWebhook}, SharedWebhook: true,
	}, sdk.Behavior[settings]{Triggers: []sdk.TriggerOf[settings]{polled, pushed, paid, tick}})
}

type rig struct {
	*apptest.Server

	t    *testing.T
	shop *shop
	sink *webhook.Receiver
}

func each(t *testing.T, publicURL string, test func(*testing.T, rig)) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		r := rig{t: t, shop: &shop{}, sink: &webhook.Receiver{}}
		r.Server = apptest.Start(t, database, apptest.Options{
			Connectors: []*sdk.Connector{r.shop.connector()}, Hosts: map[string]http.Handler{"sink.example": r.sink},
			Configure: func(cfg *app.Config) { cfg.PublicURL = publicURL },
		})
		r.connect("working")
		test(t, r)
	})
}

func (r rig) connect(key string) {
	r.Apply(`connections: [{name: shop, connector: shop, settings: {key: ` + key + `}}, {name: sink, connector: webhook, settings: {url: "https://sink.example/"}}]`)
}

// flow applies a flow that sends "name:id" to the sink.
func (r rig) flow(name, fields string) {
	r.Apply(`flows: [{name: ` + name + `, ` + fields + `, steps: [{name: s, use: webhook.send, connection: sink, input: {body: "` + name + `:{{ trigger.id }}"}}]}]`)
}

// delivered waits for the sink to have exactly these, in any order, with no run unfinished.
func (r rig) delivered(want ...string) {
	r.t.Helper()
	r.Eventually("deliveries", func() bool { return r.sink.Deliveries.Len() >= len(want) && len(r.Runs("pending")) == 0 })
	var got []string
	for _, d := range r.sink.Deliveries.All() {
		text, _ := strconv.Unquote(d.Body)
		got = append(got, text)
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		r.t.Fatalf("the sink got %q, want %q", got, want)
	}
}

// settle waits until every source has had the turns that are due.
func (r rig) settle(sources int) {
	r.t.Helper()
	r.Eventually("the sources to rest", func() bool {
		var resting []bool
		err := r.Read().Select(&resting, `SELECT NOT busy AND made = wanted AND due_at > $1 FROM sources`, db.At(r.Now()))
		return err == nil && len(resting) == sources && !slices.Contains(resting, false)
	})
}
