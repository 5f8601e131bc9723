package sdktest_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"patchbay/sdk"
	"patchbay/sdk/sdktest"
)

type suite = sdktest.Suite[*desk]

func hook(secret, body string) *sdk.Webhook {
	return &sdk.Webhook{Header: http.Header{"Secret": {secret}}, Body: []byte(body)}
}

func deskSuite(p parts) suite {
	input := sdk.Values{"title": "Help"}
	return suite{
		Connector:  p.define(),
		Fake:       newDesk,
		Connection: sdktest.Connection{Settings: sdk.Values{"api_key": apiKey, "hook_secret": hookSecret}},
		OtherConnections: []sdktest.Connection{{
			Auth: sdk.AuthOAuth2, Token: sdk.Token{Access: accessToken, Refresh: refreshToken}, ClientID: "app", ClientSecret: clientSecret,
		}},
		Account: sdk.Account{ID: "7", Name: "Acme"},
		Consent: sdk.Consent{State: "state-1", Callback: map[string]string{"code": consentedCode}},
		Revoke:  (*desk).revoke,
		Actions: map[string]sdktest.ActionCase[*desk]{
			"create": {
				Input: input, Want: sdk.Values{"id": "1"}, Effects: (*desk).count,
				Options: map[string][]sdk.Option{"queue": {{Value: "sales", Label: "sales"}}},
			},
			"raise": {Input: input, Effects: (*desk).count, Quirks: sdktest.Quirks{
				sdktest.Conflict:    {Reply: sdktest.JSON(http.StatusForbidden, `"locked"`), Kind: sdk.KindAuth},
				sdktest.RateLimited: {Reply: sdktest.JSON(http.StatusTooManyRequests, `"slow down"`), NoWait: true},
			}},
		},
		Triggers: map[string]sdktest.TriggerCase[*desk]{"opened": {
			Want: sdk.Values{"id": "1", "title": "Help"},
			Webhook: func(d *desk, n int) *sdk.Webhook {
				d.open(n)
				return hook(hookSecret, fmt.Sprintf(`{"id":"%d"}`, n))
			},
			Reply: sdk.Reply{Body: "ok"}, Ping: hook("", ""), PingReply: sdk.Reply{Body: "pong"},
			Forged: hook(hookSecret, `{"id":"404"}`), Malformed: hook(hookSecret, "[]"),
			Happen: (*desk).open, Subscribers: (*desk).subscribers,
		}},
	}
}

func TestSoundConnectorPasses(t *testing.T) { deskSuite(soundParts()).Run(t) }

// wantCaught fails unless the named check exists and reports the problem.
func wantCaught(t *testing.T, s suite, check, problem string) {
	t.Helper()
	err := s.RunCheck(t.Context(), check)
	if err == nil || !strings.Contains(err.Error(), problem) {
		t.Errorf("%s reports %v, want %q", check, err, problem)
	}
}

func TestIncompleteSuiteFails(t *testing.T) {
	for _, tc := range []struct {
		check, problem string
		spoil          func(*suite)
	}{
		{"coverage", "action raise has no case", func(s *suite) { delete(s.Actions, "raise") }},
		{"coverage", "trigger opened has no case", func(s *suite) { s.Triggers = nil }},
		{"coverage", "no action razed", func(s *suite) { s.Actions["razed"] = s.Actions["raise"] }},
		{"coverage", "auth oauth2 has no connection", func(s *suite) { s.OtherConnections = nil }},
		{"manifest", "settings are refused", func(s *suite) { s.Connection.Settings = nil }},
		{"opened/case", "needs Webhook", func(s *suite) { s.Triggers["opened"] = sdktest.TriggerCase[*desk]{} }},
	} {
		t.Run(tc.problem, func(t *testing.T) {
			s := deskSuite(soundParts())
			tc.spoil(&s)
			wantCaught(t, s, tc.check, tc.problem)
		})
	}
}

// after has a change follow a sound action's call.
func after(
	run func(context.Context, *conn, draft) (ticket, error), change func(*conn, *ticket, *sdk.Error),
) func(context.Context, *conn, draft) (ticket, error) {
	return func(ctx context.Context, c *conn, in draft) (ticket, error) {
		out, err := run(ctx, c, in)
		if err == nil {
			change(c, &out, new(sdk.Error))
			return out, nil
		}
		failure := *sdk.AsError(err)
		change(c, &out, &failure)
		return out, &failure
	}
}

func TestBrokenResultIsCaught(t *testing.T) {
	for _, tc := range []struct {
		check, problem string
		change         func(*conn, *ticket, *sdk.Error)
	}{
		{"success", "does not fit its schema", func(_ *conn, out *ticket, _ *sdk.Error) { out.ID = "" }},
		{"success", `"id" differs`, func(_ *conn, out *ticket, _ *sdk.Error) { out.ID = "2" }},
		{"success", "a secret shows", func(c *conn, _ *ticket, _ *sdk.Error) { c.Log.Debug("sent", "key", c.Settings.APIKey) }},
		{"401", "a secret shows", func(c *conn, _ *ticket, e *sdk.Error) { e.Field = c.Settings.APIKey }},
		{"404", "needs a code", func(_ *conn, _ *ticket, e *sdk.Error) { e.Code = "" }},
		{"429", "RetryAfter = 0s", func(_ *conn, _ *ticket, e *sdk.Error) { e.RetryAfter = 0 }},
		{"502", "MayHaveActed = false", func(_ *conn, _ *ticket, e *sdk.Error) { e.MayHaveActed = false }},
		{"timeout", "MayHaveActed = false", func(_ *conn, _ *ticket, e *sdk.Error) { e.MayHaveActed = false }},
		{"503", "MayHaveActed = true", func(_ *conn, _ *ticket, e *sdk.Error) { e.MayHaveActed = true }},
		{"connection refused", "MayHaveActed = true", func(_ *conn, _ *ticket, e *sdk.Error) { e.MayHaveActed = true }},
		{"revoked", "want [auth]", func(_ *conn, _ *ticket, e *sdk.Error) { e.Kind = sdk.KindProvider }},
	} {
		t.Run(tc.check+" "+tc.problem, func(t *testing.T) {
			p := soundParts()
			p.raise.Run = after(p.raise.Run, tc.change)
			s := deskSuite(p)
			s.Actions["raise"] = s.Actions["create"]
			wantCaught(t, s, "raise/"+tc.check, tc.problem)
		})
	}
}

func TestBrokenConnectorIsCaught(t *testing.T) {
	confirmAs := func(key func(*conn) string) func(*parts) {
		return func(p *parts) {
			p.opened.Confirm = func(_ context.Context, c *conn, _ sdk.None, e event) ([]event, error) {
				return []event{{Key: key(c), Data: e.Data}}, nil
			}
		}
	}
	receiveAs := func(r receipt) func(*parts) {
		return func(p *parts) {
			p.opened.Confirm = nil
			p.opened.Receive = func(context.Context, *conn, sdk.None, *sdk.Webhook) (receipt, error) { return r, nil }
		}
	}
	lookupAs := func(t ticket, err error) func(*parts) {
		return func(p *parts) {
			p.create.Lookup = func(context.Context, *conn, draft) (ticket, error) { return t, err }
		}
	}
	constant := func(*conn) string { return "key" }
	for _, tc := range []struct {
		check, problem string
		spoil          func(*parts)
	}{
		{"manifest", "SemVer", func(p *parts) { p.manifest.Version = "1" }},
		{"verify/success", "which it may not", func(p *parts) { p.manifest.AllowedHosts = []string{"desk.example"} }},
		{"verify/healthcheck", "Verify made", func(p *parts) { p.manifest.Healthcheck.Path = "/ping" }},
		{"verify/revoked", "got success", func(p *parts) {
			p.behavior.Verify = func(context.Context, *conn) (sdk.Account, error) { return sdk.Account{}, nil }
		}},
		{"oauth2/refresh/503", "want [provider]", func(p *parts) {
			p.behavior.Refresh = func(_ context.Context, c *conn) (sdk.Token, error) {
				return sdk.Token{}, c.Errorf(sdk.KindAuth, "REVOKED", "Access was withdrawn.")
			}
		}},
		{"oauth2/consent", "carry the state", func(p *parts) {
			p.behavior.AuthURL = func(context.Context, *conn, sdk.Consent) (string, error) { return deskURL, nil }
		}},
		{"create/success", "no effect", func(p *parts) {
			p.create.Run = func(context.Context, *conn, draft) (ticket, error) { return ticket{ID: "1"}, nil }
		}},
		{"create/cut off", "repeated a write", func(p *parts) {
			p.create.Run = func(ctx context.Context, c *conn, in draft) (ticket, error) {
				if t, err := write(ctx, c, in, ""); err == nil {
					return t, nil
				}
				return write(ctx, c, in, "")
			}
		}},
		{"create/idempotency", "the same key had 1 effects", func(p *parts) { p.create.Idempotent = true }},
		{"raise/idempotency", "another key had 0 effects", func(p *parts) {
			p.raise.Run = func(ctx context.Context, c *conn, in draft) (ticket, error) {
				c.IdempotencyKey = "constant"
				return write(ctx, c, in, "once")
			}
		}},
		{"create/lookup/found", "no record", lookupAs(ticket{}, sdk.ErrNotApplied)},
		{"create/lookup/503", "took a failure for proof", lookupAs(ticket{}, sdk.ErrNotApplied)},
		{"create/lookup/not applied", "another key wrote", lookupAs(ticket{ID: "1"}, nil)},
		{"create/options/queue/success", "the options are []", func(p *parts) {
			p.create.Options["queue"] = func(context.Context, *conn, draft) ([]sdk.Option, error) { return nil, nil }
		}},
		{"opened/delivery", "the reply is", receiveAs(receipt{})},
		{"opened/delivery", "a secret shows", receiveAs(receipt{Events: []event{{Extra: sdk.Values{"secret": hookSecret}}}})},
		{"opened/ping", "want a ping", receiveAs(receipt{Events: []event{{}}})},
		{"opened/forged", "want an error of kind [auth]", receiveAs(receipt{})},
		{"opened/malformed", "got success", receiveAs(receipt{})},
		{"opened/forged", "was confirmed", confirmAs(constant)},
		{"opened/redelivery", "two events share", confirmAs(constant)},
		{"opened/redelivery", "one event has the keys", confirmAs(func(c *conn) string { return fmt.Sprint(c.Now().Unix()) })},
		{"opened/redelivery", "has no key", confirmAs(func(*conn) string { return "" })},
		{"opened/poll/success", "got 0 events", func(p *parts) {
			p.opened.Poll = func(context.Context, *conn, sdk.None, string) (sdk.Page[ticket], error) {
				return sdk.Page[ticket]{}, nil
			}
		}},
		{"opened/subscribe/success", "still delivers", func(p *parts) {
			p.opened.Unsubscribe = func(context.Context, *conn, sdk.None, string) error { return nil }
		}},
	} {
		t.Run(tc.check+" "+tc.problem, func(t *testing.T) {
			p := soundParts()
			tc.spoil(&p)
			wantCaught(t, deskSuite(p), tc.check, tc.problem)
		})
	}
}
