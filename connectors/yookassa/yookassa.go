// Package yookassa follows a YooKassa shop's payments, and makes payment links.
package yookassa

import (
	"context"
	_ "embed"
	"encoding/base64"
	"net/http"

	"patchbay/sdk"
)

//go:embed icon.svg
var icon string

//go:embed locales.yaml
var translations string

const host = "api.yookassa.ru"

type settings struct {
	ShopID    string `json:"shop_id"    label:"Shop ID" field:"required" placeholder:"123456"`
	SecretKey string `json:"secret_key" field:"required,secret" help:"This key can also make refunds; YooKassa has no read-only one."`
}

type conn = sdk.Conn[settings]

// New returns the connector.
func New() *sdk.Connector {
	return sdk.Define(sdk.Manifest{
		Key: "yookassa", Name: "YooKassa", Version: "1.0.0", Category: sdk.CategoryPayments, Icon: icon, Translations: translations,
		Description: "Follow a shop's payments and refunds, and make payment links.",
		DocsURL:     "https://yookassa.ru/developers/api", WebsiteURL: "https://yookassa.ru",
		Auth: sdk.Auth{Type: sdk.AuthBasic}, AllowedHosts: []string{host}, SharedWebhook: true,
		Healthcheck: &sdk.Healthcheck{Method: http.MethodGet, Path: "/v3/me", ExpectStatus: []int{http.StatusOK}},
		Guide: []string{
			"In the YooKassa dashboard, copy the shop's id, and under Integration, API keys, issue a secret key.",
			"Under Integration, HTTP notifications, paste the flow's address and tick payment.succeeded, payment.canceled and refund.succeeded.",
			"A shop has one notification address. If your site already uses it, replacing it stops the site's orders being marked as paid.",
		},
		Limits: []string{
			"Notices are not signed, so each is checked with YooKassa before anything runs.",
			"A payment has the buyer's name, phone or e-mail only if the shop put them in its metadata.",
		},
		Record: sdk.Record{APIVersion: "v3", DocsRead: "2027-01-02"},
	}, sdk.Behavior[settings]{
		Verify:   verify,
		Triggers: []sdk.TriggerOf[settings]{paymentSucceeded(), refundSucceeded()},
		Actions:  []sdk.ActionOf[settings]{createLink},
	})
}

func verify(ctx context.Context, c *conn) (sdk.Account, error) {
	var shop struct {
		ID   string `json:"account_id"`
		Test bool   `json:"test"`
	}
	if err := call(ctx, c, "me", nil, &shop); err != nil {
		return sdk.Account{}, err
	} else if shop.Test {
		return sdk.Account{ID: shop.ID, Name: shop.ID + " (test)"}, nil
	}
	return sdk.Account{ID: shop.ID, Name: shop.ID}, nil
}

// call makes a GET, or with a body a POST that is safe to repeat.
func call(ctx context.Context, c *conn, path string, body, reply any) error {
	header := http.Header{"Authorization": {"Basic " + base64.StdEncoding.EncodeToString([]byte(c.Settings.ShopID+":"+c.Settings.SecretKey))}}
	if body != nil {
		header.Set("Idempotence-Key", c.IdempotencyKey)
	}
	resp, err := c.Do(ctx, sdk.Request{URL: "https://" + host + "/v3/" + path, Header: header, JSON: body})
	if err != nil {
		return err
	} else if resp.Status == http.StatusOK { // A 202 means that it is still at work.
		return resp.Decode(reply)
	}
	var refusal struct {
		Description string `json:"description"`
		Parameter   string `json:"parameter"`
	}
	failure := resp.Failure()
	if resp.Decode(&refusal) == nil && refusal.Description != "" {
		failure.Details, failure.Field = refusal.Description, inputFields[refusal.Parameter]
	}
	return failure
}
