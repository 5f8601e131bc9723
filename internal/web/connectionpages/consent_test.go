package connectionpages_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	sheets "patchbay/connectors/google-sheets"
	"patchbay/connectors/google-sheets/fake"
	"patchbay/internal/account"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/instance"
	"patchbay/internal/web/browsertest"
	"patchbay/internal/workspace"
	"patchbay/sdk"
	"patchbay/sdk/sdkfake"
)

func TestConnectingByOAuth(t *testing.T) {
	google := fake.New()
	var asked sdkfake.Log[url.Values]
	screen := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.RawQuery != "" {
			asked.Add(r.URL.Query())
		}
		google.ServeHTTP(w, r)
	}))
	t.Cleanup(screen.Close)
	s := apptest.Start(t, dbtest.SQLite(t), apptest.Options{Hosts: google.Hosts(), Connectors: []*sdk.Connector{consentingAt(screen.URL)}})
	owner, colleague := s.Owner(), s.Member(account.User{Username: "colleague"}, workspace.Default, workspace.Editor)
	callback := func() string {
		return instance.OAuthCallbackPath + "?code=" + sdkfake.Code + "&state=" + asked.All()[asked.Len()-1].Get("state")
	}

	b := browsertest.As(t, s, owner)
	b.Go(owner.Base + "/connections/new?connector=loopback-sheets")
	b.Audit("connection-service-account")
	b.Click("Sign in with OAuth")
	b.See("seven days", s.URL+instance.OAuthCallbackPath)
	connectAnd := func(answer string) {
		b.Fill("Client secret", sdkfake.ClientSecret)
		b.Click("Connect")
		b.See("Patchbay asks for access")
		if got := colleague.Get(callback()).Status; got != http.StatusGone {
			t.Errorf("someone else's state gave %d", got)
		}
		b.Click(answer)
	}
	b.Fill("Client ID", sdkfake.ClientID)
	connectAnd("Refuse")
	b.See("Access was not given")
	b.Audit("connection-refused")
	if b.Value("Client ID") != sdkfake.ClientID {
		t.Error("the form lost what was typed")
	}

	// The fake gives a token only for the verifier of the challenge that it was shown.
	connectAnd("Allow as " + sdkfake.FirstAccount)
	b.See("Connected as "+sdkfake.FirstAccount, "Working")
	b.Audit("connection-oauth")
	if first, second := asked.All()[0].Get("code_challenge"), asked.All()[1].Get("code_challenge"); first == "" || first == second {
		t.Errorf("the PKCE challenges are %q and %q", first, second)
	}
	if got := owner.Get(callback()).Status; got != http.StatusGone {
		t.Errorf("a state that was used gave %d", got)
	}

	google.Revoke()
	b.Click("Check now")
	b.See("Needs reconnecting")
	google.Restore()
	b.Click("Reconnect")
	b.Click("Allow as " + sdkfake.SecondAccount)
	b.See("These credentials belong to " + sdkfake.SecondAccount)
	b.Audit("connection-other-account")
	b.Click("Switch to the new account")
	b.Click("Reconnect")
	b.Click("Allow as " + sdkfake.SecondAccount)
	b.See("Connected as "+sdkfake.SecondAccount, "Working")
}

// consentingAt returns Google Sheets with its consent screen at another address.
func consentingAt(screen string) *sdk.Connector {
	c := sheets.New()
	c.Key = "loopback-sheets"
	atGoogle := c.AuthURL
	c.AuthURL = func(ctx context.Context, env *sdk.Env, consent sdk.Consent) (string, error) {
		address, err := atGoogle(ctx, env, consent)
		return strings.Replace(address, "https://accounts.google.com", screen, 1), err
	}
	return c
}
