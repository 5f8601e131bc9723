package sdk

import "time"

// Auth is one way to connect an account.
type Auth struct {
	// Type also identifies the way among those of one connector.
	Type AuthType `json:"type"`
	// Label and Guide, which replaces the manifest's, are for a connector that
	// has several ways.
	Label string   `json:"label,omitempty"`
	Guide []string `json:"guide,omitempty"`
	// Issued says that calls need an [Env.Token], which [Behavior.Refresh] gets.
	// It is always so for OAuth.
	Issued bool `json:"-"`
	// Uses names the settings that this way asks for; by default, all of them.
	Uses []string `json:"-"`
	// Fields and Verify are filled in by [Define].
	Fields Schema `json:"fields,omitempty"`
	Verify bool   `json:"verify,omitempty"`
	// Secret says that webhooks can be checked against a shared secret.
	Secret bool `json:"secret,omitempty"`
	*OAuth2
}

// AuthType is a kind of credential.
type AuthType string

// The kinds of credential.
const (
	AuthOAuth2   AuthType = "oauth2"
	AuthToken    AuthType = "token"
	AuthBotToken AuthType = "bot_token"
	AuthBasic    AuthType = "basic"
	AuthWebhook  AuthType = "webhook"
)

// OAuth2 holds the facts of an authorization code grant.
type OAuth2 struct {
	AuthorizationURL string   `json:"authorizationUrl"`
	TokenURL         string   `json:"tokenUrl"`
	Scopes           []string `json:"scopes"`
	PKCE             bool     `json:"pkce,omitempty"`
	Refresh          bool     `json:"refresh,omitempty"`
	// Reasons says, for each scope, why it is asked for.
	Reasons map[string]string `json:"reasons,omitempty"`
	// Params are added to the consent screen's address.
	Params map[string]string `json:"-"`
	// ClientIDEnv and ClientSecretEnv are names of variables, never values.
	ClientIDEnv     string `json:"clientIdEnv"`
	ClientSecretEnv string `json:"clientSecretEnv"`
}

// Consent is one user's passage through a provider's consent screen.
type Consent struct {
	RedirectURL string
	State       string
	// Verifier is the PKCE code verifier, if the provider takes one.
	Verifier string
	// Callback holds the parameters that the provider redirected back with.
	Callback map[string]string
}

// Token is a credential that the provider issued and may replace.
type Token struct {
	Access  string    `json:"access,omitempty"`
	Refresh string    `json:"refresh,omitempty"`
	Expiry  time.Time `json:"expiry,omitzero"`
	// Endpoint is the account's own API address, where the provider gives one.
	Endpoint string `json:"endpoint,omitempty"`
	// RedirectURL is that of the consent, for a provider that asks for it again
	// at every refresh.
	RedirectURL string `json:"redirectUrl,omitempty"`
}

// Account says whose credentials a connection holds.
type Account struct {
	// ID is stable, so that reconnecting as someone else can be noticed.
	ID   string `json:"id"`
	Name string `json:"name"`
}
