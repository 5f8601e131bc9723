// Package webhook receives requests from any sender and posts JSON to one
// address, with Standard Webhooks signatures in both directions.
package webhook

import (
	_ "embed"
	"strings"
	"unicode"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"patchbay/sdk"
)

//go:embed icon.svg
var icon string

//go:embed locales.yaml
var translations string

type settings struct {
	URL           string `json:"url" label:"Address" field:"server,secret" placeholder:"https://example.com/hooks/leads" help:"Where to send. Leave it empty if the connection only receives."`
	SigningSecret string `json:"signing_secret" field:"secret" placeholder:"whsec_..." help:"Signs what is sent, and checks what is received."`
	Authorization string `json:"authorization" label:"Authorization header" field:"secret" placeholder:"Bearer ..." help:"Sent with each request, exactly as written."`
}

type conn = sdk.Conn[settings]

// New returns the connector.
func New() *sdk.Connector {
	return sdk.Define(sdk.Manifest{
		Key:          "webhook",
		Name:         "Webhook",
		Version:      "1.0.0",
		Category:     sdk.CategoryOther,
		Icon:         icon,
		Description:  "Receive JSON or forms from any service, and send JSON to an address of yours.",
		WebsiteURL:   "https://www.standardwebhooks.com",
		Translations: translations,
		Limits:       []string{"A body may be 1 MiB, 64 levels deep, or 1,000 form fields. A JSON list arrives as items."},
		Record:       sdk.Record{APIVersion: "Standard Webhooks 1.0", DocsRead: "2027-01-02"},
		Guide: []string{
			"To receive, paste the flow's address wherever the other service asks for a webhook.",
			"To send, enter the address that the other service gave you.",
			"A signing secret is optional. If you use one, both sides need the same.",
		},
		Auth: sdk.Auth{Type: sdk.AuthWebhook, Secret: true},
	}, sdk.Behavior[settings]{
		Triggers: []sdk.TriggerOf[settings]{received},
		Actions:  []sdk.ActionOf[settings]{send},
		Check:    checkSettings,
	})
}

func checkSettings(s settings) error {
	if _, err := standardwebhooks.NewWebhook(s.SigningSecret); err != nil && s.SigningSecret != "" {
		return sdk.Invalid("signing_secret", "must be whsec_ followed by a key in base64")
	}
	if strings.ContainsFunc(s.Authorization, unicode.IsControl) {
		return sdk.Invalid("authorization", "must be a single line")
	}
	return nil
}
