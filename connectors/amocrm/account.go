package amocrm

import (
	"cmp"
	"context"
	"encoding/json"
	"net/url"
	"strings"

	"patchbay/sdk"
	"patchbay/sdk/crm"
)

const tokenPath = "/oauth2/access_token"

type settings struct {
	Account string `json:"account" field:"required" label:"Account address" placeholder:"example.amocrm.ru"`
	Token   string `json:"token" field:"required,secret" label:"Long-lived token"`
	sdk.OAuthApp
	// RedirectURI goes with the refresh token of a flow file.
	RedirectURI string `json:"redirect_uri" field:"fileOnly,type=url" label:"Redirect address"`
}

type conn = sdk.Conn[settings]

func (s settings) host() string { return crm.Host(s.Account) }

func (s settings) link(dealID string) string {
	return "https://" + s.host() + "/leads/detail/" + dealID
}

func (s settings) check() error {
	if !sdk.HostAllowed(hosts, s.host()) || strings.HasPrefix(s.host(), "www.") {
		return sdk.Invalid("account", "must look like %s", "example.amocrm.ru, example.kommo.com")
	}
	return nil
}

func verify(ctx context.Context, c *conn) (sdk.Account, error) {
	account, err := get[struct {
		ID   json.Number
		Name string
	}](ctx, c, "account", nil)
	return sdk.Account{ID: account.ID.String(), Name: account.Name}, err
}

// authURL leads to the site of the account's own brand.
func authURL(_ context.Context, c *conn, consent sdk.Consent) (string, error) {
	_, brand, _ := strings.Cut(c.Settings.host(), ".")
	query := url.Values{"client_id": {c.ClientID}, "state": {consent.State}, "mode": {"post_message"}}
	return "https://www." + brand + "/oauth?" + query.Encode(), nil
}

func exchange(ctx context.Context, c *conn, consent sdk.Consent) (sdk.Token, error) {
	if chosen := consent.Callback["referer"]; chosen != "" && crm.Host(chosen) != c.Settings.host() {
		return sdk.Token{}, sdk.Invalid("account", "is not the account that was chosen when signing in, %s", chosen)
	}
	return requestToken(ctx, c, c.CodeGrant(consent), consent.RedirectURL)
}

func refresh(ctx context.Context, c *conn) (sdk.Token, error) {
	return requestToken(ctx, c, c.RefreshGrant(), cmp.Or(c.Token.RedirectURL, c.Settings.RedirectURI))
}

// requestToken sends JSON, with the redirect address even for a refresh.
func requestToken(ctx context.Context, c *conn, grant url.Values, redirectURL string) (sdk.Token, error) {
	body := map[string]string{"redirect_uri": redirectURL}
	for name := range grant {
		body[name] = grant.Get(name)
	}
	token, err := c.RequestToken(ctx, sdk.Request{URL: "https://" + c.Settings.host() + tokenPath, JSON: body})
	token.RedirectURL = redirectURL
	return token, err
}
