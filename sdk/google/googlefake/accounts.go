// Package googlefake stands in for Google's sign-in, for the fakes of its APIs.
package googlefake

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"net/http"
	"sync"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"patchbay/sdk/sdkfake"
)

// Robot is the one service account. Its key lasts as long as the process.
const Robot = "patchbay@demo-project.iam.gserviceaccount.com"

const audience = "https://oauth2.googleapis.com/token"

var robotKey = sync.OnceValue(func() *rsa.PrivateKey {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		panic(err)
	}
	return key
})

// Accounts is Google's consent screen, token endpoint and user information.
type Accounts struct {
	*sdkfake.OAuth

	// Now is Google's clock.
	Now func() time.Time
}

// New returns accounts that are served on routes.
func New(routes *http.ServeMux) *Accounts {
	a := &Accounts{OAuth: sdkfake.NewOAuth(false), Now: time.Now}
	routes.HandleFunc("GET /o/oauth2/v2/auth", a.ServeConsent)
	routes.Handle("POST /token", sdkfake.Endpoint(a.token))
	routes.Handle("GET /v1/userinfo", a.Guard(func(r *http.Request) (int, any) {
		account := a.Holder(sdkfake.BearerOf(r))
		return http.StatusOK, sdkfake.Doc{"sub": "id-" + account, "email": account}
	}))
	return a
}

// Hosts returns an API's fake under its own name and under those of the sign-in.
func Hosts(host string, fake http.Handler) map[string]http.Handler {
	return map[string]http.Handler{host: fake, "oauth2.googleapis.com": fake, "openidconnect.googleapis.com": fake}
}

// Settings returns a working connection, as [Robot].
func (*Accounts) Settings() map[string]any {
	der, _ := x509.MarshalPKCS8PrivateKey(robotKey()) // Every RSA key has this form.
	file, _ := json.MarshalIndent(map[string]string{
		"type": "service_account", "client_email": Robot, "private_key_id": "0001", "token_uri": audience,
		"private_key": string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der})),
	}, "", "  ")
	return map[string]any{"service_account_key": string(file)}
}

// Guard lets only a valid token through to an endpoint.
func (a *Accounts) Guard(endpoint sdkfake.Endpoint) sdkfake.Endpoint {
	return func(r *http.Request) (int, any) {
		if a.Holder(sdkfake.BearerOf(r)) == "" {
			return Error(http.StatusUnauthorized, "UNAUTHENTICATED", "Request had invalid authentication credentials.")
		}
		return endpoint(r)
	}
}

// Error words a refusal as Google's APIs do.
func Error(code int, status, message string) (int, any) {
	return code, sdkfake.Doc{"error": sdkfake.Doc{"code": code, "status": status, "message": message}}
}

func (a *Accounts) token(r *http.Request) (int, any) {
	if r.PostFormValue("grant_type") == "urn:ietf:params:oauth:grant-type:jwt-bearer" {
		if flaw := a.flawIn(r.PostFormValue("assertion")); flaw != "" {
			return http.StatusBadRequest, sdkfake.Doc{"error": "invalid_grant", "error_description": flaw}
		}
		return http.StatusOK, a.Admit(Robot)
	}
	grant, refusal := a.Redeem(r.PostForm)
	if refusal != "" {
		return http.StatusBadRequest, sdkfake.Doc{"error": refusal, "error_description": "Token has been expired or revoked."}
	}
	return http.StatusOK, grant
}

func (a *Accounts) flawIn(assertion string) string {
	var claims struct {
		jwt.RegisteredClaims

		Scope string
	}
	_, err := jwt.ParseWithClaims(assertion, &claims, func(*jwt.Token) (any, error) { return robotKey().Public(), nil },
		jwt.WithValidMethods([]string{"RS256"}), jwt.WithoutClaimsValidation())
	if err != nil || a.Revoked() || claims.Scope == "" || claims.IssuedAt == nil {
		return "Invalid JWT Signature."
	}
	rules := jwt.NewValidator(jwt.WithIssuer(Robot), jwt.WithAudience(audience), jwt.WithIssuedAt(), jwt.WithExpirationRequired(), jwt.WithTimeFunc(a.Now))
	if rules.Validate(claims) != nil || claims.ExpiresAt.Sub(claims.IssuedAt.Time) > time.Hour {
		return "Invalid JWT: Token must be a short-lived token (60 minutes) and in a reasonable timeframe."
	}
	return ""
}
