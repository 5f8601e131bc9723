// Package fake stands in for the other end of a webhook: a [Sender] and a
// [Receiver] that follow the Standard Webhooks specification.
package fake

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"patchbay/sdk"
)

// Secret is a well-formed signing secret.
const Secret = "whsec_cGF0Y2hiYXktZXhhbXBsZS1rZXktMzItYnl0ZXMtb2s="

// Sender builds requests that hold JSON. The zero Sender does not sign them.
type Sender struct {
	// Secret signs the requests. It must be well formed.
	Secret string
	// At is the time on the requests; by default, the present.
	At time.Time
}

// Webhook returns a delivery of body. An empty id leaves that header out.
func (s Sender) Webhook(id, body string) *sdk.Webhook {
	if s.At.IsZero() {
		s.At = time.Now()
	}
	timestamp := strconv.FormatInt(s.At.Unix(), 10)
	header := http.Header{"Content-Type": {"application/json"}, "Webhook-Timestamp": {timestamp}}
	if id != "" {
		header.Set("Webhook-Id", id)
	}
	if s.Secret != "" {
		header.Set("Webhook-Signature", sign(s.Secret, id, timestamp, body))
	}
	return &sdk.Webhook{Header: header, Body: []byte(body)}
}

// Request returns [Sender.Webhook] as a POST to url.
func (s Sender) Request(ctx context.Context, url, id, body string) (*http.Request, error) {
	hook := s.Webhook(id, body)
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(hook.Body))
	if err != nil {
		return nil, fmt.Errorf("build the webhook: %w", err)
	}
	req.Header = hook.Header
	return req, nil
}

// sign panics on a malformed secret, which is a mistake in the fake's set-up.
func sign(secret, id, timestamp, body string) string {
	key, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(secret, "whsec_"))
	if err != nil {
		panic("fake: the signing secret is not base64")
	}
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(id + "." + timestamp + "." + body))
	return "v1," + base64.StdEncoding.EncodeToString(mac.Sum(nil))
}
