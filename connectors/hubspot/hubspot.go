// Package hubspot saves contacts and makes deals in HubSpot.
package hubspot

import (
	_ "embed"
	"net/http"

	"patchbay/sdk"
)

//go:embed icon.svg
var icon string

//go:embed locales.yaml
var translations string

type settings struct {
	Token string `json:"token" field:"required,secret" label:"Service key"`
}

type conn = sdk.Conn[settings]

// New returns the connector.
func New() *sdk.Connector {
	return sdk.Define(sdk.Manifest{
		Key:          "hubspot",
		Name:         "HubSpot",
		Version:      "1.0.0",
		Category:     sdk.CategoryCRM,
		Icon:         icon,
		Description:  "Create or update contacts, and create deals for them.",
		DocsURL:      "https://developers.hubspot.com/docs",
		WebsiteURL:   "https://www.hubspot.com",
		Auth:         sdk.Auth{Type: sdk.AuthToken},
		RateLimit:    &sdk.RateLimit{RequestsPerSecond: 10, Burst: 100},
		AllowedHosts: []string{host},
		Healthcheck:  &sdk.Healthcheck{Method: http.MethodGet, Path: contactsPath + "?limit=1", ExpectStatus: []int{http.StatusOK}},
		Translations: translations,
		Record:       sdk.Record{APIVersion: version, DocsRead: "2027-01-02"},
		Guide: []string{
			"In HubSpot, open Settings, Integrations, Service Keys, and create a key.",
			"Give it the read and write scopes of crm.objects.contacts and crm.objects.deals.",
			"Paste the key here. The token of an older private app works too.",
		},
		Limits: []string{
			"HubSpot tells contacts apart by e-mail. A deal without one gets no contact, and the name and phone go in its description.",
			"If HubSpot's answer to a new deal is lost, you are asked whether the deal arrived.",
			"The smaller plans take 100 requests in ten seconds, and 250,000 a day.",
		},
	}, sdk.Behavior[settings]{
		Verify:  verify,
		Actions: []sdk.ActionOf[settings]{upsertContact, createDeal},
	})
}
