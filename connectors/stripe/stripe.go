// Package stripe follows a Stripe account's payments and refunds.
package stripe

import (
	_ "embed"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"patchbay/sdk"
	"patchbay/sdk/payment"
)

//go:embed icon.svg
var icon string

//go:embed locales.yaml
var translations string

const tolerance = 5 * time.Minute

type settings struct {
	SigningSecret string `json:"signing_secret" field:"required,secret" pattern:"whsec_\\S+" placeholder:"whsec_abc123" help:"It is on the destination's page in Stripe. No API key is needed."`
}

type conn = sdk.Conn[settings]

// New returns the connector.
func New() *sdk.Connector {
	paid, refunded := payment.Succeeded[settings]("USD"), payment.Refunded[settings]("USD")
	paid.Receive, refunded.Receive = receivePayment, receiveRefund
	return sdk.Define(sdk.Manifest{
		Key: "stripe", Name: "Stripe", Version: "1.0.0", Category: sdk.CategoryPayments, Icon: icon, Translations: translations,
		Description: "Follow payments and refunds, from Checkout, Payment Links or your own site.",
		DocsURL:     "https://docs.stripe.com/webhooks", WebsiteURL: "https://stripe.com",
		Auth: sdk.Auth{Type: sdk.AuthWebhook, Secret: true}, SharedWebhook: true,
		Guide: []string{
			"In Stripe, open Developers, then Webhooks, and add a destination with snapshot payloads. Any address will do until the flow shows its own.",
			"For Checkout or Payment Links, tick checkout.session.completed and checkout.session.async_payment_succeeded; otherwise tick payment_intent.succeeded. For refunds, tick charge.refunded.",
			"Copy the destination's signing secret here, then set its address to the flow's.",
		},
		Limits: []string{
			"One payment runs once, on whichever of its events comes first, and only Checkout's events name the buyer.",
			"Checkout's events tell only of a subscription's first payment. For the later ones, tick payment_intent.succeeded too.",
			"Live mode and each sandbox have their own signing secret.",
		},
		Record: sdk.Record{APIVersion: "2026-07-29.dahlia", DocsRead: "2027-01-02"},
	}, sdk.Behavior[settings]{Triggers: []sdk.TriggerOf[settings]{paid, refunded}})
}

// read verifies a request, and then parses it. The key is the secret's own text.
func read(c *conn, req *sdk.Webhook) (e event, err error) {
	parts := map[string][]string{}
	for part := range strings.SplitSeq(req.Header.Get("Stripe-Signature"), ",") {
		scheme, value, _ := strings.Cut(strings.TrimSpace(part), "=")
		parts[scheme] = append(parts[scheme], value)
	}
	stamp := strings.Join(parts["t"], ",")
	want := sdk.HexHMAC(c.Settings.SigningSecret, append([]byte(stamp+"."), req.Body...))
	seconds, err := strconv.ParseInt(stamp, 10, 64)
	if err != nil || !slices.ContainsFunc(parts["v1"], func(got string) bool { return sdk.SameSecret(got, want) }) {
		return e, c.BadSignature(http.StatusBadRequest)
	}
	if c.Now().Sub(time.Unix(seconds, 0)) > tolerance {
		stale := c.Errorf(sdk.KindAuth, "STALE", "The signature is over five minutes old; check this server's clock.")
		stale.Status = http.StatusBadRequest
		return e, stale
	}
	if err := req.Decode(&e.envelope); err != nil {
		return e, err
	} else if e.Object != "event" {
		return e, c.Errorf(sdk.KindValidation, "THIN_EVENT", "This destination sends thin payloads; make one that sends snapshots.")
	}
	// Other types of event have objects of other shapes.
	if slices.Contains(followed, e.Type) {
		err = req.Decode(&e.content)
	}
	return e, err
}
