// Package peer works out who a request came from, through the proxies that the
// operator trusts.
package peer

import (
	"cmp"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// Peer is a request's origin.
type Peer struct {
	// Addr is the client's address: the rightmost that is not a trusted proxy's.
	Addr netip.Addr
	// Claimed is the last address in X-Forwarded-For, or else X-Real-IP, whoever wrote it.
	Claimed netip.Addr
	// Secure says that the client used HTTPS.
	Secure bool
	// Forwarded says that the request bears a proxy's header, and Trusted that
	// it came straight from a trusted proxy.
	Forwarded, Trusted bool
	// Vouched says that Addr is the word of a trusted proxy.
	Vouched bool
}

// Proxies are the addresses whose forwarding headers are believed.
type Proxies []netip.Prefix

var forwardingHeaders = []string{"X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-Ip", "Forwarded", "Via"}

// Of returns a request's origin.
func (p Proxies) Of(r *http.Request) Peer {
	peer := Peer{Addr: parse(r.RemoteAddr), Secure: r.TLS != nil}
	peer.Forwarded = slices.ContainsFunc(forwardingHeaders, func(name string) bool { return r.Header[name] != nil })
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	peer.Claimed = parse(strings.TrimSpace(cmp.Or(hops[len(hops)-1], r.Header.Get("X-Real-Ip"))))
	if peer.Trusted = p.trust(peer.Addr); !peer.Trusted {
		return peer
	}
	peer.Secure = peer.Secure || strings.HasPrefix(strings.ToLower(r.Header.Get("X-Forwarded-Proto")), "https")
	for _, hop := range slices.Backward(hops) {
		addr := parse(strings.TrimSpace(hop))
		if !addr.IsValid() || !p.trust(peer.Addr) {
			break
		}
		peer.Addr, peer.Vouched = addr, true
	}
	return peer
}

func (p Proxies) trust(addr netip.Addr) bool {
	return slices.ContainsFunc(p, func(prefix netip.Prefix) bool { return prefix.Contains(addr) })
}

func parse(text string) netip.Addr {
	addr, err := netip.ParseAddr(text)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(text)
		addr = withPort.Addr()
	}
	return addr.Unmap().WithZone("")
}

// Network is the client's address, or for IPv6 its /64, which one subscriber
// has all of. Limits count by it.
func (p Peer) Network() string {
	if p.Addr.Is6() {
		return netip.PrefixFrom(p.Addr, 64).Masked().String()
	}
	return p.Addr.String()
}
