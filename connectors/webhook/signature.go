package webhook

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"patchbay/sdk"
)

// The headers of the Standard Webhooks specification.
const (
	headerID        = "Webhook-Id"
	headerTimestamp = "Webhook-Timestamp"
	headerSignature = "Webhook-Signature"
)

// tolerance is how far a signed request's time may be from ours, either way.
const tolerance = 5 * time.Minute

// stamp returns the headers that identify one attempt to send body, and that
// sign it if the connection has a secret.
func stamp(c *conn, body []byte) (http.Header, error) {
	now := c.Now()
	header := http.Header{
		headerID:        {c.IdempotencyKey},
		headerTimestamp: {strconv.FormatInt(now.Unix(), 10)},
	}
	if c.Settings.SigningSecret == "" {
		return header, nil
	}
	signer, err := standardwebhooks.NewWebhook(c.Settings.SigningSecret)
	if err != nil {
		return nil, fmt.Errorf("read the signing secret: %w", err)
	}
	signature, err := signer.Sign(c.IdempotencyKey, now, body)
	if err != nil {
		return nil, fmt.Errorf("sign the request: %w", err)
	}
	header.Set(headerSignature, signature)
	return header, nil
}

// verify refuses a request that was not signed lately with the connection's
// secret. Without a secret, every request passes.
func verify(c *conn, req *sdk.Webhook) error {
	if c.Settings.SigningSecret == "" {
		return nil
	}
	verifier, err := standardwebhooks.NewWebhook(c.Settings.SigningSecret)
	if err != nil {
		return fmt.Errorf("read the signing secret: %w", err)
	}
	// The library's own check of the time reads the system clock, not ours.
	mismatch := verifier.VerifyIgnoringTimestamp(req.Body, req.Header)
	seconds, err := strconv.ParseInt(req.Header.Get(headerTimestamp), 10, 64)
	switch {
	case errors.Is(mismatch, standardwebhooks.ErrRequiredHeaders):
		return c.Errorf(sdk.KindAuth, "UNSIGNED", "The request is not signed: it needs the headers webhook-id, webhook-timestamp and webhook-signature.")
	case err != nil:
		return c.Errorf(sdk.KindAuth, "BAD_TIMESTAMP", "The header webhook-timestamp must be a Unix time in seconds.")
	case mismatch != nil:
		return c.Errorf(sdk.KindAuth, "BAD_SIGNATURE", "The signature does not match; check that both sides have the same secret.")
	case c.Now().Sub(time.Unix(seconds, 0)).Abs() > tolerance:
		return c.Errorf(sdk.KindAuth, "STALE", "The header webhook-timestamp is more than %d minutes from this server's time.", int(tolerance.Minutes()))
	}
	return nil
}
