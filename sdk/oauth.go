package sdk

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"time"

	"golang.org/x/oauth2"
)

// The keys of [OAuthApp]'s settings.
const (
	ClientIDKey     = "client_id"
	ClientSecretKey = "client_secret"
	RefreshTokenKey = "refresh_token"
)

// OAuthApp is embedded in the settings of a connector that offers OAuth. The
// platform reads it, and falls back on the operator's app; the connector itself
// uses [Env.ClientID], [Env.ClientSecret] and [Env.Token].
type OAuthApp struct {
	ClientID     string `json:"client_id"     label:"Client ID"`
	ClientSecret string `json:"client_secret" label:"Client secret" field:"secret"`
	// RefreshToken stands in for the consent screen in a flow file.
	RefreshToken string `json:"refresh_token" label:"Refresh token" field:"secret,fileOnly"`
}

func (b *Behavior[S]) standardOAuth(m Manifest) {
	auths := append([]Auth{m.Auth}, m.OtherAuth...)
	i := slices.IndexFunc(auths, func(a Auth) bool { return a.OAuth2 != nil })
	if i < 0 {
		return
	}
	o := auths[i].OAuth2
	if b.AuthURL == nil {
		b.AuthURL = func(_ context.Context, c *Conn[S], consent Consent) (string, error) {
			return o.ConsentURL(c.Env, consent), nil
		}
	}
	if b.Exchange == nil {
		b.Exchange = func(ctx context.Context, c *Conn[S], consent Consent) (Token, error) {
			return c.RequestToken(ctx, Request{URL: o.TokenURL, Form: c.CodeGrant(consent)})
		}
	}
	if b.Refresh == nil && o.Refresh {
		b.Refresh = func(ctx context.Context, c *Conn[S]) (Token, error) {
			return c.RequestToken(ctx, Request{URL: o.TokenURL, Form: c.RefreshGrant()})
		}
	}
}

// ConsentURL returns the address of the consent screen.
func (o *OAuth2) ConsentURL(e *Env, consent Consent) string {
	var options []oauth2.AuthCodeOption
	for name, value := range o.Params {
		options = append(options, oauth2.SetAuthURLParam(name, value))
	}
	if consent.Verifier != "" {
		options = append(options, oauth2.S256ChallengeOption(consent.Verifier))
	}
	config := oauth2.Config{ClientID: e.ClientID, RedirectURL: consent.RedirectURL, Scopes: o.Scopes, Endpoint: oauth2.Endpoint{AuthURL: o.AuthorizationURL}}
	return config.AuthCodeURL(consent.State, options...)
}

// CodeGrant returns the parameters that trade a consent for a token.
func (e *Env) CodeGrant(consent Consent) url.Values {
	grant := url.Values{
		"grant_type": {"authorization_code"}, "code": {consent.Callback["code"]}, "redirect_uri": {consent.RedirectURL},
		ClientIDKey: {e.ClientID}, ClientSecretKey: {e.ClientSecret},
	}
	if consent.Verifier != "" {
		grant.Set("code_verifier", consent.Verifier)
	}
	return grant
}

// RefreshGrant returns the parameters that renew [Env.Token].
func (e *Env) RefreshGrant() url.Values {
	return url.Values{
		"grant_type": {"refresh_token"}, RefreshTokenKey: {e.Token.Refresh},
		ClientIDKey: {e.ClientID}, ClientSecretKey: {e.ClientSecret},
	}
}

// RequestToken calls a token endpoint. Only the endpoint's own refusal, as
// opposed to that of a proxy on the way, is an error of [KindAuth].
func (e *Env) RequestToken(ctx context.Context, req Request) (Token, error) {
	refused := e.Errorf(KindAuth, "GRANT_REFUSED", "The service has withdrawn access, or never gave it. Sign in to it again.")
	if req.Form.Has(RefreshTokenKey) && e.Token.Refresh == "" {
		return Token{}, refused
	}
	resp, err := e.Do(ctx, req)
	if err != nil {
		return Token{}, err
	}
	var reply struct {
		Access      string      `json:"access_token"`
		Refresh     string      `json:"refresh_token"`
		ExpiresIn   json.Number `json:"expires_in"`
		Endpoint    string      `json:"client_endpoint"`
		Error       string      `json:"error"`
		Description string      `json:"error_description"`
	}
	// The body is never quoted, since it may hold a token that is not yet a known secret.
	isJSON := json.Unmarshal(resp.Body, &reply) == nil
	resp.Body = []byte(reply.Error + " " + reply.Description)
	if resp.OK() && reply.Access != "" {
		token := Token{Access: reply.Access, Refresh: reply.Refresh, Endpoint: reply.Endpoint}
		if seconds, _ := reply.ExpiresIn.Int64(); seconds > 0 {
			token.Expiry = e.Now().Add(time.Duration(seconds) * time.Second)
		}
		return token, nil
	}
	failure := resp.Failure()
	if isJSON && slices.Contains([]int{http.StatusBadRequest, http.StatusUnauthorized, http.StatusForbidden}, resp.Status) {
		refused.Details = failure.Details
		return Token{}, refused
	} else if failure.Kind == KindAuth {
		failure.Kind = KindProvider
	}
	return Token{}, failure
}
