package sdktest_test

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"patchbay/sdk"
)

const deskURL = "https://api.desk.example"

type (
	settings struct {
		APIKey     string `json:"api_key" field:"required,secret"`
		HookSecret string `json:"hook_secret" field:"secret"`
	}
	draft struct {
		Title string `json:"title" field:"required"`
		Queue string `json:"queue"`
	}
	ticket struct {
		ID    string `json:"id" field:"required"`
		Title string `json:"title"`
		Ref   string `json:"ref"`
	}
	conn    = sdk.Conn[settings]
	event   = sdk.Event[ticket]
	receipt = sdk.Receipt[ticket]
)

// parts is a connector that uses every hook, in pieces that a test can break.
type parts struct {
	manifest      sdk.Manifest
	behavior      sdk.Behavior[settings]
	create, raise sdk.ActionSpec[settings, draft, ticket]
	opened        sdk.TriggerSpec[settings, sdk.None, ticket]
}

func (p parts) define() *sdk.Connector {
	p.behavior.Actions = []sdk.ActionOf[settings]{p.create, p.raise}
	p.behavior.Triggers = []sdk.TriggerOf[settings]{p.opened}
	return sdk.Define(p.manifest, p.behavior)
}

func soundParts() parts {
	sample := ticket{ID: "1"}
	return parts{
		manifest: sdk.Manifest{
			Key: "desk", SharedWebhook: true, Name: "Desk", Version: "1.0.0", Category: sdk.CategoryOther, Icon: "<svg/>",
			Description: "A help desk.", WebsiteURL: deskURL, AllowedHosts: []string{"*.desk.example"},
			Auth: sdk.Auth{Type: sdk.AuthToken, Secret: true},
			OtherAuth: []sdk.Auth{{Type: sdk.AuthOAuth2, Uses: []string{"hook_secret"}, OAuth2: &sdk.OAuth2{
				AuthorizationURL: deskURL + "/consent", TokenURL: deskURL + "/token", ClientIDEnv: "ID", ClientSecretEnv: "SECRET",
			}}},
			Healthcheck: &sdk.Healthcheck{Method: http.MethodGet, Path: "/me", ExpectStatus: []int{http.StatusOK}},
		},
		behavior: sdk.Behavior[settings]{
			Verify: func(ctx context.Context, c *conn) (sdk.Account, error) { return call[sdk.Account](ctx, c, "/me", nil) },
			AuthURL: func(_ context.Context, _ *conn, consent sdk.Consent) (string, error) {
				return deskURL + "/consent?state=" + consent.State, nil
			},
			Exchange: func(ctx context.Context, c *conn, consent sdk.Consent) (sdk.Token, error) {
				return grant(ctx, c, consent.Callback["code"])
			},
			Refresh: func(ctx context.Context, c *conn) (sdk.Token, error) { return grant(ctx, c, c.Token.Refresh) },
		},
		create: sdk.ActionSpec[settings, draft, ticket]{
			Key: "create", Name: "Create", Description: "Creates a ticket.", Sample: sample,
			Run: create, Lookup: lookup, Options: map[string]sdk.OptionsFunc[settings, draft]{"queue": queues},
		},
		raise: sdk.ActionSpec[settings, draft, ticket]{
			Key: "raise", Name: "Raise", Description: "Creates a ticket once.", Sample: sample, Idempotent: true,
			Run: func(ctx context.Context, c *conn, in draft) (ticket, error) { return write(ctx, c, in, "once") },
		},
		opened: sdk.TriggerSpec[settings, sdk.None, ticket]{
			Key: "opened", Name: "Opened", Description: "A ticket was opened.", Sample: sample,
			Dedup: &sdk.Dedup{Strategy: sdk.DedupEventID}, Polling: &sdk.Polling{DefaultIntervalMinutes: 5, MinIntervalMinutes: 1},
			Receive: receive, Confirm: confirm, Poll: poll,
			Subscribe: func(ctx context.Context, c *conn, _ sdk.None, address string) (string, error) {
				return call[string](ctx, c, "/hooks", url.Values{"url": {address}})
			},
			Unsubscribe: func(ctx context.Context, c *conn, _ sdk.None, id string) error {
				return c.DoJSON(ctx, sdk.Request{Method: http.MethodDelete, URL: deskURL + "/hooks/" + id, Header: auth(c)}, new(string))
			},
		},
	}
}

func auth(c *conn) http.Header {
	return http.Header{"Authorization": {cmp.Or(c.Token.Access, c.Settings.APIKey)}}
}

func call[T any](ctx context.Context, c *conn, path string, form url.Values) (reply T, err error) {
	err = c.DoJSON(ctx, sdk.Request{URL: deskURL + path, Header: auth(c), Form: form}, &reply)
	return reply, err
}

func grant(ctx context.Context, c *conn, grant string) (sdk.Token, error) {
	token, err := call[sdk.Token](ctx, c, "/token", url.Values{"grant": {grant}, "secret": {c.ClientSecret}})
	if err != nil && sdk.AsError(err).Code == "DESK_REJECTED" {
		return token, c.Errorf(sdk.KindAuth, "REVOKED", "Access was withdrawn.")
	}
	return token, err
}

func queues(ctx context.Context, c *conn, _ draft) (options []sdk.Option, err error) {
	names, err := call[[]string](ctx, c, "/queues", nil)
	for _, name := range names {
		options = append(options, sdk.Option{Value: name, Label: name})
	}
	return options, err
}

// create reads before it writes, so the suite has to find the write.
func create(ctx context.Context, c *conn, in draft) (ticket, error) {
	if _, err := queues(ctx, c, in); err != nil {
		return ticket{}, err
	}
	return write(ctx, c, in, "")
}

func write(ctx context.Context, c *conn, in draft, once string) (ticket, error) {
	t, err := call[ticket](ctx, c, "/tickets", url.Values{"title": {in.Title}, "ref": {c.IdempotencyKey}, "once": {once}})
	if err == nil && t.ID == "" {
		return t, &sdk.Error{Kind: sdk.KindProvider, Code: "DESK_BAD_REPLY", Message: "The answer has no id.", MayHaveActed: true}
	}
	return t, err
}

func find(ctx context.Context, c *conn, match func(ticket) bool) ([]event, error) {
	tickets, err := call[[]ticket](ctx, c, "/tickets", nil)
	var events []event
	for _, t := range slices.DeleteFunc(tickets, func(t ticket) bool { return !match(t) }) {
		events = append(events, event{Key: t.ID, Data: t})
	}
	return events, err
}

func lookup(ctx context.Context, c *conn, _ draft) (ticket, error) {
	found, err := find(ctx, c, func(t ticket) bool { return t.Ref == c.IdempotencyKey })
	switch {
	case err != nil:
		return ticket{}, err
	case len(found) == 0:
		return ticket{}, sdk.ErrNotApplied
	}
	return found[0].Data, nil
}

func receive(_ context.Context, c *conn, _ sdk.None, req *sdk.Webhook) (receipt, error) {
	if len(req.Body) == 0 {
		return receipt{Ping: true, Reply: sdk.Reply{Body: "pong"}}, nil
	}
	if req.Header.Get("Secret") != c.Settings.HookSecret {
		return receipt{}, c.Errorf(sdk.KindAuth, "BAD_SECRET", "The secret is wrong.")
	}
	var t ticket
	if err := json.Unmarshal(req.Body, &t); err != nil {
		return receipt{}, c.Errorf(sdk.KindValidation, "BAD_BODY", "The body is not JSON.")
	}
	return receipt{Events: []event{{Data: t}}, Reply: sdk.Reply{Body: "ok"}}, nil
}

func confirm(ctx context.Context, c *conn, _ sdk.None, e event) ([]event, error) {
	return find(ctx, c, func(t ticket) bool { return t.ID == e.Data.ID })
}

func poll(ctx context.Context, c *conn, _ sdk.None, cursor string) (sdk.Page[ticket], error) {
	events, err := find(ctx, c, func(ticket) bool { return true })
	seen, _ := strconv.Atoi(cursor)
	return sdk.Page[ticket]{Events: events[seen:], Cursor: strconv.Itoa(len(events))}, err
}
