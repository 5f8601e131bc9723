package delivery_test

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"patchbay/sdk"
	"patchbay/sdk/sdkfake"
)

const (
	deskHost     = "api.desk.example"
	keyLifetime  = 24 * time.Hour
	settleTime   = time.Hour
	recipientGap = time.Minute
)

// The ways in which a provider fails.
var (
	errUnavailable = &sdk.Error{Kind: sdk.KindProvider, Code: "UNAVAILABLE", Message: "Try later."}
	errReplyLost   = &sdk.Error{Kind: sdk.KindNetwork, Code: "TIMEOUT", Message: "No answer.", MayHaveActed: true}
	errRefused     = &sdk.Error{Kind: sdk.KindValidation, Code: "REJECTED", Message: "Too rude.", Field: "text"}
	errNoBalance   = &sdk.Error{Kind: sdk.KindProvider, Code: "NO_BALANCE", Message: "Top up.", Final: true}
	errRevoked     = &sdk.Error{Kind: sdk.KindAuth, Code: "UNAUTHORIZED", Message: "Who are you?"}
	errThrottled   = &sdk.Error{Kind: sdk.KindRateLimit, Code: "RATE_LIMITED", Message: "Slow down.", RetryAfter: time.Hour}
)

// desk is a help desk that lives in the test, and the connector that files
// tickets with it. Only the action post uses the network.
type desk struct {
	// tickets are the writes that acted.
	tickets                 sdkfake.Log[call]
	writes, lookups, checks endpoint
}

type (
	deskSettings struct {
		Account string `json:"account" field:"required"`
	}
	deskConn = sdk.Conn[deskSettings]

	// ticket is cut into parts at each "|".
	ticket struct {
		Text string `json:"text" field:"required"`
		To   string `json:"to,omitempty"`
	}
	filed struct {
		ID string `json:"id"`
	}
	deskAction = sdk.ActionSpec[deskSettings, ticket, filed]
)

// call is a request as the desk saw it, by the engine's clock.
type call struct {
	ticket

	key string
	at  time.Time
}

// endpoint records its calls, and answers them as its fault says.
type endpoint struct {
	sdkfake.Log[call]

	fault atomic.Pointer[fault]
}

// fault answers a call, on which it may act or not.
type fault func(ctx context.Context, c call, act func()) error

func (e *endpoint) set(f fault) { e.fault.Store(&f) }
func (e *endpoint) heal()       { e.fault.Store(nil) }

func (e *endpoint) serve(ctx context.Context, conn *deskConn, in ticket, act func(call)) error {
	c, f := call{in, conn.IdempotencyKey, conn.Now()}, e.fault.Load()
	e.Add(c)
	if f == nil {
		act(c)
		return nil
	}
	return (*f)(ctx, c, func() { act(c) })
}

func work(_ context.Context, _ call, act func()) error {
	act()
	return nil
}

func refuse(err *sdk.Error) fault {
	return func(context.Context, call, func()) error { return err }
}

func actThen(next fault) fault {
	return func(ctx context.Context, c call, act func()) error {
		act()
		return next(ctx, c, func() {})
	}
}

// hold keeps calls until release is closed, or their caller gives up.
func hold(release <-chan struct{}, next fault) fault {
	return func(ctx context.Context, c call, act func()) error {
		select {
		case <-release:
			return next(ctx, c, act)
		case <-ctx.Done():
			return errReplyLost
		}
	}
}

// inTurn gives each fault one call, and then works.
func inTurn(faults ...fault) fault {
	var calls atomic.Int64
	return func(ctx context.Context, c call, act func()) error {
		if i := int(calls.Add(1)) - 1; i < len(faults) {
			return faults[i](ctx, c, act)
		}
		return work(ctx, c, act)
	}
}

// only confines a fault to one text.
func only(text string, f fault) fault {
	return func(ctx context.Context, c call, act func()) error {
		if c.Text == text {
			return f(ctx, c, act)
		}
		return work(ctx, c, act)
	}
}

func (d *desk) connector(limit *sdk.RateLimit, healthcheck bool) *sdk.Connector {
	manifest := sdk.Manifest{
		Key: "desk", Name: "Desk", Version: "1.0.0", Category: sdk.CategoryOther, Icon: "<svg/>",
		Description: "Files tickets.", WebsiteURL: "https://desk.example",
		Auth: sdk.Auth{Type: sdk.AuthToken}, AllowedHosts: []string{deskHost}, RateLimit: limit,
	}
	if healthcheck {
		manifest.Healthcheck = &sdk.Healthcheck{Method: "GET", Path: "/me", ExpectStatus: []int{200}}
	}
	behavior := sdk.Behavior[deskSettings]{Verify: d.verify}
	for _, action := range []deskAction{
		{Key: "create", Run: d.create},
		{Key: "create_findable", Run: d.create, Lookup: d.find, Settle: settleTime},
		{Key: "put", Run: d.put, Idempotent: true},
		{Key: "put_briefly", Run: d.put, Idempotent: true, KeyLifetime: keyLifetime},
		{Key: "create_in_stages", Run: d.createInStages},
		{Key: "post", Run: post, Timeout: 200 * time.Millisecond},
	} {
		action.Name, action.Description, action.Sample = action.Key, "Files a ticket.", filed{"1"}
		action.Split, action.Recipient = splitTicket, ticketRecipient
		behavior.Actions = append(behavior.Actions, action)
	}
	return sdk.Define(manifest, behavior)
}

func splitTicket(in ticket) (parts []ticket) {
	for text := range strings.SplitSeq(in.Text, "|") {
		parts = append(parts, ticket{text, in.To})
	}
	return parts
}

func ticketRecipient(in ticket) sdk.Recipient {
	return sdk.Recipient{Key: in.To, Limits: []sdk.Limit{{Count: 1, Per: recipientGap}}}
}

func (d *desk) verify(ctx context.Context, conn *deskConn) (sdk.Account, error) {
	return sdk.Account{}, d.checks.serve(ctx, conn, ticket{}, func(call) {})
}

func (d *desk) create(ctx context.Context, conn *deskConn, in ticket) (out filed, err error) {
	err = d.writes.serve(ctx, conn, in, func(c call) { out.ID = strconv.Itoa(d.tickets.Add(c)) })
	return out, err
}

// put acts once on each key.
func (d *desk) put(ctx context.Context, conn *deskConn, in ticket) (out filed, err error) {
	err = d.writes.serve(ctx, conn, in, func(c call) {
		if out = d.byKey(c.key); out.ID == "" {
			out.ID = strconv.Itoa(d.tickets.Add(c))
		}
	})
	return out, err
}

func (d *desk) find(ctx context.Context, conn *deskConn, in ticket) (out filed, err error) {
	err = d.lookups.serve(ctx, conn, in, func(c call) { out = d.byKey(c.key) })
	if err == nil && out.ID == "" {
		err = sdk.ErrNotApplied
	}
	return out, err
}

func (d *desk) byKey(key string) filed {
	if i := slices.IndexFunc(d.tickets.All(), func(c call) bool { return c.key == key }); i >= 0 {
		return filed{strconv.Itoa(i + 1)}
	}
	return filed{}
}

// createInStages files a contact, which it checkpoints, and then the ticket.
func (d *desk) createInStages(ctx context.Context, conn *deskConn, in ticket) (filed, error) {
	id, err := conn.Checkpoints.Get(ctx, "contact")
	if err == nil && id == "" {
		var contact filed
		if contact, err = d.create(ctx, conn, ticket{Text: "contact for " + in.Text}); err == nil {
			err = conn.Checkpoints.Set(ctx, "contact", contact.ID)
		}
	}
	if err != nil {
		return filed{}, err
	}
	return d.create(ctx, conn, in)
}

func post(ctx context.Context, conn *deskConn, in ticket) (out filed, err error) {
	err = conn.DoJSON(ctx, sdk.Request{URL: "https://" + deskHost + "/tickets", JSON: in}, &out)
	return out, err
}

func texts(calls []call) (all []string) {
	for _, c := range calls {
		all = append(all, c.Text)
	}
	return all
}
