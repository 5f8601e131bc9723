package peer_test

import (
	"net/http"
	"net/netip"
	"testing"

	"patchbay/internal/peer"
)

func TestOf(t *testing.T) {
	proxies := peer.Proxies{netip.MustParsePrefix("10.0.0.0/8")}
	for _, tc := range []struct {
		name, remote string
		forwarded    []string
		network      string
		secure       bool
	}{
		{"a stranger's header is ignored", "203.0.113.5:1", []string{"198.51.100.1"}, "203.0.113.5", false},
		{"the rightmost stranger is the client", "10.0.0.1:1", []string{"192.0.2.1, 198.51.100.1", "10.0.0.2"}, "198.51.100.1", true},
		{"nonsense stops the search", "10.0.0.1:1", []string{"192.0.2.1, unknown"}, "10.0.0.1", true},
		{"a port is dropped", "[::ffff:10.0.0.1]:1", []string{"192.0.2.1:4711"}, "192.0.2.1", true},
		{"IPv6 counts by its /64", "[2001:db8:1:2:3::4]:1", nil, "2001:db8:1:2::/64", false},
	} {
		got := proxies.Of(&http.Request{RemoteAddr: tc.remote, Header: http.Header{"X-Forwarded-For": tc.forwarded, "X-Forwarded-Proto": {"https"}}})
		if got.Network() != tc.network || got.Secure != tc.secure {
			t.Errorf("%s: got %s, secure %v; want %s, %v", tc.name, got.Network(), got.Secure, tc.network, tc.secure)
		}
	}
}
