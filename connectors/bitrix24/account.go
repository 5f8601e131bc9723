package bitrix24

import (
	"cmp"
	"context"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"patchbay/sdk"
	"patchbay/sdk/crm"
)

const (
	easternOAuth = "oauth.bitrix24.tech"
	westernOAuth = "oauth.bitrix.info"
	tokenPath    = "/oauth/token/"
)

var (
	easternZones = []string{"ru", "by", "kz"}
	westernZones = strings.Fields("com eu de fr it pl es uk com.br com.tr mx co cn in id jp vn ua")
	// People paste the address with a method, such as profile.json, on its end.
	webhookBase = regexp.MustCompile(`^(?i:https?)://[^/?#@]+/rest/\d+/\w+`)
)

type settings struct {
	WebhookURL string `json:"webhook_url" field:"required,secret" label:"Inbound webhook address" placeholder:"https://example.bitrix24.ru/rest/1/abc123/"`
	Portal     string `json:"portal" field:"required" label:"Portal address" placeholder:"example.bitrix24.ru"`
	sdk.OAuthApp
	ApplicationToken string `json:"application_token" field:"secret" label:"Outbound webhook's application token" help:"Leave it empty unless Bitrix24 itself starts a flow."`
	Server           string `json:"server" field:"server" label:"Your own server" placeholder:"https://crm.example.com" help:"Only for a portal that is not in the Bitrix24 cloud."`
}

type conn = sdk.Conn[settings]

func cloudHosts() (hosts []string) {
	for _, zone := range slices.Concat(easternZones, westernZones) {
		hosts = append(hosts, "*.bitrix24."+zone)
	}
	return hosts
}

func (s settings) host() string { return crm.Host(cmp.Or(s.WebhookURL, s.Portal)) }

func (s settings) origin() string {
	if strings.HasPrefix(s.Server, "http://") {
		return "http://" + s.host()
	}
	return "https://" + s.host()
}

// base is what a method's name is added to.
func (s settings) base() string {
	if s.WebhookURL == "" {
		return s.origin() + "/rest/"
	}
	_, path, _ := strings.Cut(webhookBase.FindString(s.WebhookURL), "/rest/")
	return s.origin() + "/rest/" + path + "/"
}

func (s settings) check() error {
	switch inCloud := sdk.HostAllowed(cloudHosts(), s.host()); {
	case s.WebhookURL == "" && !inCloud:
		return sdk.Invalid("portal", "must look like %s", "example.bitrix24.ru")
	case s.WebhookURL != "" && !webhookBase.MatchString(s.WebhookURL):
		return sdk.Invalid("webhook_url", "must look like %s", "https://example.bitrix24.ru/rest/1/abc123/")
	case s.Server == "" && !inCloud, s.Server != "" && crm.Host(s.Server) != s.host():
		return sdk.Invalid("server", "must be the portal's address, %s, if the portal is on your own server", s.origin())
	}
	return nil
}

func verify(ctx context.Context, c *conn) (sdk.Account, error) {
	scopes, err := read[[]string](ctx, c, "scope", nil)
	if err != nil {
		return sdk.Account{}, err
	} else if !slices.Contains(scopes, "crm") {
		return sdk.Account{}, c.Errorf(sdk.KindAuth, "NO_CRM", "This connection may not use the CRM. In Bitrix24, add CRM to its permissions.")
	}
	return sdk.Account{ID: c.Settings.host(), Name: c.Settings.host()}, nil
}

// authURL names no redirect address or scopes, which the application's own settings give.
func authURL(_ context.Context, c *conn, consent sdk.Consent) (string, error) {
	return c.Settings.origin() + "/oauth/authorize/?" + url.Values{"client_id": {c.ClientID}, "state": {consent.State}}.Encode(), nil
}

func exchange(ctx context.Context, c *conn, consent sdk.Consent) (sdk.Token, error) {
	return requestToken(ctx, c, c.CodeGrant(consent))
}

func refresh(ctx context.Context, c *conn) (sdk.Token, error) {
	return requestToken(ctx, c, c.RefreshGrant())
}

// requestToken goes by the portal's zone, and never by the server that a
// callback names, which would then learn the client's secret.
func requestToken(ctx context.Context, c *conn, grant url.Values) (sdk.Token, error) {
	server, host := westernOAuth, c.Settings.host()
	if slices.Contains(easternZones, host[strings.LastIndex(host, ".")+1:]) {
		server = easternOAuth
	}
	return c.RequestToken(ctx, sdk.Request{URL: "https://" + server + tokenPath + "?" + grant.Encode()})
}
