// Package webpush sends notifications to browsers, encrypted as in RFC 8291 and
// signed with the installation's VAPID key.
package webpush

import (
	"context"
	"crypto/ecdh"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	push "github.com/SherClockHolmes/webpush-go"

	"patchbay/internal/egress"
	"patchbay/internal/instance"
)

const (
	// bodySize is the same for every push, so that its service cannot tell the
	// length of a text. Firefox on Android refuses much more.
	bodySize = 2900
	// keepSeconds is how long a service holds a push for a device that is off.
	keepSeconds = 24 * 60 * 60
	// localContact stands in for a server with no HTTPS address, since Apple
	// refuses a contact on localhost.
	localContact = "patchbay@example.com"
)

var (
	// ErrGone marks a subscription that will never work again.
	ErrGone = errors.New("the push subscription is gone")
	// ErrRefused marks a push that its service will never take.
	ErrRefused = errors.New("the push service refused the message")
)

// Notification is what the service worker shows.
type Notification struct {
	Title string `json:"title"`
	Body  string `json:"body"`
	// Path is the page that a click opens.
	Path string `json:"path"`
	// Tag makes a repeat replace its original, both at the service and on the
	// screen. It is up to 32 characters of base64url.
	Tag string `json:"tag"`
}

// Sender sends pushes.
type Sender struct {
	Instance *instance.Settings
	Egress   *egress.Gateway
}

// PublicKey returns the key with which a browser subscribes.
func (s *Sender) PublicKey(ctx context.Context) (string, error) {
	public, _, err := s.keys(ctx)
	return public, err
}

// keys derives the pair from a secret that the vault keeps for all nodes.
func (s *Sender) keys(ctx context.Context) (public, private string, err error) {
	secret, err := s.Instance.Secret(ctx, "vapid")
	if err != nil {
		return "", "", err
	}
	scalar := sha256.Sum256(secret)
	scalar[0] &= 0x7f // This keeps it below the curve's order.
	key, err := ecdh.P256().NewPrivateKey(scalar[:])
	if err != nil {
		return "", "", err
	}
	encode := base64.RawURLEncoding.EncodeToString
	return encode(key.PublicKey().Bytes()), encode(key.Bytes()), nil
}

// Send hands a notification to a browser's push service. Its errors do not quote the endpoint.
func (s *Sender) Send(ctx context.Context, to Subscription, n Notification) error {
	options := push.Options{HTTPClient: s.Egress.Client(hosts, ""), RecordSize: bodySize, TTL: keepSeconds, Topic: n.Tag}
	payload, err := json.Marshal(n)
	if err != nil {
		return err
	}
	if options.VAPIDPublicKey, options.VAPIDPrivateKey, err = s.keys(ctx); err != nil {
		return err
	}
	if options.Subscriber, err = s.Instance.BaseURL(ctx); err != nil {
		return err
	} else if !strings.HasPrefix(options.Subscriber, "https://") {
		options.Subscriber = localContact
	}
	subscription := push.Subscription{Endpoint: to.Endpoint, Keys: push.Keys{P256dh: to.Keys.P256dh, Auth: to.Keys.Auth}}
	resp, err := push.SendNotificationWithContext(ctx, payload, &subscription, &options)
	if err != nil {
		return fmt.Errorf("send a push: %w", err)
	}
	defer resp.Body.Close()
	switch status := resp.StatusCode; {
	case status < http.StatusMultipleChoices:
		return nil
	case status == http.StatusNotFound, status == http.StatusGone:
		return ErrGone
	case status == http.StatusBadRequest, status == http.StatusRequestEntityTooLarge:
		return fmt.Errorf("%w with status %d", ErrRefused, status)
	default:
		return fmt.Errorf("send a push: status %d", status)
	}
}
