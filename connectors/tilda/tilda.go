// Package tilda receives the forms and cart orders of sites built on Tilda.
// It makes no calls of its own.
package tilda

import (
	_ "embed"

	"patchbay/sdk"
)

//go:embed icon.svg
var icon string

//go:embed locales.yaml
var translations string

// Tilda does not sign its requests, but can add a named key to each.
type settings struct {
	APIKeyName string `json:"api_key_name" label:"API key name" field:"required" pattern:"[^\\[\\]\\s]+" placeholder:"X-Api-Key" help:"The name given to the key in Tilda's webhook settings."`
	APIKey     string `json:"api_key" label:"API key" field:"required,secret" help:"Tilda may send it as a field or as a header."`
}

type conn = sdk.Conn[settings]

// New returns the connector.
func New() *sdk.Connector {
	return sdk.Define(sdk.Manifest{
		Key:          "tilda",
		Name:         "Tilda",
		Version:      "1.0.0",
		Category:     sdk.CategoryForms,
		Icon:         icon,
		Description:  "Receive form submissions and cart orders from a Tilda site.",
		DocsURL:      "https://help.tilda.cc/forms/webhook",
		WebsiteURL:   "https://tilda.cc",
		Translations: translations,
		Limits:       []string{"Tilda needs an HTTPS address, and gives up on a submission after about three minutes.", "Other fields keep their own names, and cookies are dropped."},
		Record:       sdk.Record{APIVersion: "form webhook", DocsRead: "2027-01-02"},
		Guide: []string{
			"In Tilda, open Site Settings, then Forms, then Webhook.",
			"Paste the flow's address and save. Tilda checks it at once.",
			"Open each form's Content panel, tick the new receiver, and publish the page again.",
		},
		Auth: sdk.Auth{Type: sdk.AuthWebhook, Secret: true},
	}, sdk.Behavior[settings]{
		Triggers: []sdk.TriggerOf[settings]{formSubmitted, orderPlaced},
	})
}
