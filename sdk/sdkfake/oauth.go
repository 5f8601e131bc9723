package sdkfake

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"html/template"
	"net/http"
	"net/url"
	"sync"
)

// The app that every [OAuth] knows, and what [FirstAccount] has already given it.
const (
	ClientID     = "patchbay-demo-app"
	ClientSecret = "demo-client-secret-0001"
	AccessToken  = "demo-access-token-0001"
	RefreshToken = "demo-refresh-token-0001"
	// Code was issued for RedirectURL, without PKCE.
	Code        = "demo-consent-code-0001"
	RedirectURL = "https://patchbay.example/oauth/callback"
)

// The accounts that the consent screen offers.
const (
	FirstAccount  = "sales@example.com"
	SecondAccount = "office@example.com"
)

// OAuth is the memory of an authorization server, which a fake words as its
// provider does. It is safe for concurrent use.
type OAuth struct {
	// Refreshes holds the account of each refresh that succeeded.
	Refreshes Log[string]

	rotate  bool
	mu      sync.Mutex
	revoked bool
	codes   map[string]consent
	// The tokens map to their accounts.
	access, refresh map[string]string
}

type consent struct{ account, redirectURL, challenge string }

// Grant is the standard reply of a token endpoint.
type Grant struct {
	Access    string `json:"access_token"`
	Refresh   string `json:"refresh_token,omitempty"`
	Type      string `json:"token_type"`
	ExpiresIn int    `json:"expires_in"`
}

// NewOAuth returns a server. With rotate, each refresh token works once.
func NewOAuth(rotate bool) *OAuth {
	return &OAuth{
		rotate:  rotate,
		codes:   map[string]consent{Code: {account: FirstAccount, redirectURL: RedirectURL}},
		access:  map[string]string{AccessToken: FirstAccount},
		refresh: map[string]string{RefreshToken: FirstAccount},
	}
}

// Revoke makes every credential invalid, until Restore.
func (o *OAuth) Revoke() { o.locked(func() { o.revoked = true }) }

// Restore undoes Revoke.
func (o *OAuth) Restore() { o.locked(func() { o.revoked = false }) }

// Expire ends the life of every access token.
func (o *OAuth) Expire() { o.locked(func() { clear(o.access) }) }

// Revoked reports whether access is withdrawn.
func (o *OAuth) Revoked() (revoked bool) {
	o.locked(func() { revoked = o.revoked })
	return revoked
}

// Holder returns the account of an access token, or "" if it is not valid.
func (o *OAuth) Holder(token string) (account string) {
	o.locked(func() {
		if !o.revoked {
			account = o.access[token]
		}
	})
	return account
}

// Admit issues an access token to an account that the fake has checked itself.
func (o *OAuth) Admit(account string) Grant {
	grant := Grant{Access: "access-" + rand.Text(), Type: "Bearer", ExpiresIn: 3600}
	o.locked(func() { o.access[grant.Access] = account })
	return grant
}

// Redeem answers a token request with a grant, or with a standard error code.
func (o *OAuth) Redeem(params url.Values) (grant Grant, refusal string) {
	if params.Get("client_id") != ClientID || params.Get("client_secret") != ClientSecret {
		return grant, "invalid_client"
	}
	var account string
	refreshing := params.Get("grant_type") == "refresh_token"
	o.locked(func() { account = o.spend(params) })
	if account == "" {
		return grant, "invalid_grant"
	}
	grant = o.Admit(account)
	if o.rotate || !refreshing {
		grant.Refresh = "refresh-" + rand.Text()
		o.locked(func() { o.refresh[grant.Refresh] = account })
	}
	if refreshing {
		o.Refreshes.Add(account)
	}
	return grant, ""
}

func (o *OAuth) spend(params url.Values) (account string) {
	switch kind := params.Get("grant_type"); {
	case o.revoked:
	case kind == "refresh_token":
		if account = o.refresh[params.Get(kind)]; o.rotate {
			delete(o.refresh, params.Get(kind))
		}
	case kind == "authorization_code":
		given, proof := o.codes[params.Get("code")], sha256.Sum256([]byte(params.Get("code_verifier")))
		delete(o.codes, params.Get("code"))
		if given.redirectURL == params.Get("redirect_uri") &&
			(given.challenge == "" || given.challenge == base64.RawURLEncoding.EncodeToString(proof[:])) {
			account = given.account
		}
	}
	return account
}

var consentScreen = template.Must(template.New("").Parse(`<!doctype html><html lang="en"><title>Sign in</title>
<main><h1>Patchbay asks for access</h1>{{range $words, $address := .}}<p><a href="{{$address}}">{{$words}}</a>{{end}}</main>`))

// ServeConsent shows a consent screen with a link for each account, and one to refuse.
func (o *OAuth) ServeConsent(w http.ResponseWriter, r *http.Request) {
	asked := r.URL.Query()
	if asked.Get("client_id") != ClientID || asked.Has("code_challenge") && asked.Get("code_challenge_method") != "S256" {
		http.Error(w, "invalid_request", http.StatusBadRequest)
		return
	}
	back := cmp.Or(asked.Get("redirect_uri"), RedirectURL)
	link := func(name, value string) string {
		return back + "?" + url.Values{name: {value}, "state": {asked.Get("state")}, "scope": {asked.Get("scope")}}.Encode()
	}
	links := map[string]string{"Refuse": link("error", "access_denied")}
	for _, account := range []string{FirstAccount, SecondAccount} {
		code := rand.Text()
		o.locked(func() { o.codes[code] = consent{account, back, asked.Get("code_challenge")} })
		links["Allow as "+account] = link("code", code)
	}
	_ = consentScreen.Execute(w, links) // The caller may have left.
}

func (o *OAuth) locked(fn func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	fn()
}
