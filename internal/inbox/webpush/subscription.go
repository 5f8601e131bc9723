package webpush

import (
	"crypto/ecdh"
	"encoding/base64"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"patchbay/internal/fault"
	"patchbay/sdk"
)

// services gives the push hosts of each kind of browser.
var services = map[string][]string{
	"Chrome":  {"fcm.googleapis.com", "jmt17.google.com", "android.googleapis.com"},
	"Firefox": {"updates.push.services.mozilla.com"},
	"Safari":  {"*.push.apple.com"},
	"Edge":    {"*.notify.windows.com"},
}

var hosts = slices.Concat(slices.Collect(maps.Values(services))...)

// serviceAt returns "" for a host that is no push service's.
func serviceAt(host string) string {
	for name, patterns := range services {
		if sdk.HostAllowed(patterns, host) {
			return name
		}
	}
	return ""
}

const (
	maxEndpoint = 4096
	authLength  = 16
)

var (
	errEndpoint = fault.New(http.StatusUnprocessableEntity, "BAD_PUSH_ENDPOINT",
		"Notifications go only to the push services of Chrome, Firefox, Safari and Edge, over HTTPS.")
	errKeys = fault.New(http.StatusUnprocessableEntity, "BAD_PUSH_KEYS", "The subscription's keys are not valid. Subscribe again in the browser.")
)

// Subscription is how to reach one browser. All of it is secret.
type Subscription struct {
	Endpoint string `json:"endpoint"`
	Keys     Keys   `json:"keys"`
}

// Keys are what a browser's notifications are encrypted for, in base64.
type Keys struct {
	P256dh string `json:"p256dh"`
	Auth   string `json:"auth"`
}

var toRawURL = strings.NewReplacer("+", "-", "/", "_", "=", "")

// Clean checks a subscription, puts its keys in one form of base64, and returns
// the browser whose push service it uses.
func (s *Subscription) Clean() (service string, err error) {
	s.Endpoint = strings.TrimSpace(s.Endpoint)
	u, err := url.Parse(s.Endpoint)
	if err != nil || len(s.Endpoint) > maxEndpoint || u.Scheme != "https" || u.User != nil ||
		u.Port() != "" && u.Port() != "443" || serviceAt(u.Hostname()) == "" {
		return "", errEndpoint
	}
	s.Keys = Keys{toRawURL.Replace(s.Keys.P256dh), toRawURL.Replace(s.Keys.Auth)}
	point, err := base64.RawURLEncoding.DecodeString(s.Keys.P256dh)
	if err == nil {
		_, err = ecdh.P256().NewPublicKey(point)
	}
	if auth, authErr := base64.RawURLEncoding.DecodeString(s.Keys.Auth); err != nil || authErr != nil || len(auth) != authLength {
		return "", errKeys
	}
	return serviceAt(u.Hostname()), nil
}
