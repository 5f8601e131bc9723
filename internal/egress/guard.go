package egress

import (
	"cmp"
	"net/netip"
	"net/url"
	"strings"

	"code.dny.dev/ssrf"

	"patchbay/sdk"
)

// Codes of the errors that the gateway gives.
const (
	CodeHostNotAllowed = "HOST_NOT_ALLOWED"
	CodeAddressPrivate = "ADDRESS_PRIVATE"
	CodeReplyTooLarge  = "REPLY_TOO_LARGE"
)

// origin is where a URL leads. The zero value is nowhere.
type origin struct{ scheme, host, port string }

var defaultPorts = map[string]string{"http": "80", "https": "443"}

func originOf(u *url.URL) origin {
	port, isHTTP := defaultPorts[u.Scheme]
	if !isHTTP || u.Hostname() == "" {
		return origin{}
	}
	return origin{u.Scheme, strings.ToLower(u.Hostname()), cmp.Or(u.Port(), port)}
}

// allowlist is where one connection may send requests: to the server that its
// user named, if there is one, and otherwise to its manifest's hosts.
type allowlist struct {
	hosts     []string
	userNamed bool
	server    origin
}

func newAllowlist(hosts []string, server string) allowlist {
	list := allowlist{hosts: hosts, userNamed: server != ""}
	if u, err := url.Parse(server); err == nil {
		list.server = originOf(u)
	}
	return list
}

// check refuses a URL that is off the list. It never quotes the path, which
// may hold a token.
func (a allowlist) check(u *url.URL) error {
	switch {
	case u.User != nil:
		return notAllowed("An address at %s must not hold a user name or password.", u.Host)
	case !a.admits(originOf(u)):
		return notAllowed("This connection is not allowed to call %s://%s.", u.Scheme, u.Host)
	}
	return nil
}

func (a allowlist) admits(to origin) bool {
	if a.userNamed {
		return to == a.server && to != origin{}
	}
	// The zone of an IPv6 address is free text, so it could match a wildcard.
	isName := !strings.Contains(to.host, ":")
	return to.scheme == "https" && to.port == "443" && isName && sdk.HostAllowed(a.hosts, to.host)
}

// reach is the policy's verdict on an address.
type reach int

const (
	reachRefused reach = iota
	reachListed
	reachPublic
)

var guardian = ssrf.New(ssrf.WithAnyPort())

func classify(addr netip.Addr, allowPrivate Prefixes) reach {
	switch addr = canonical(addr); {
	case addr.IsValid() && guardian.SafeAddr(addr) == nil:
		return reachPublic
	case allowPrivate.contains(addr):
		return reachListed
	}
	return reachRefused
}

// canonical drops an address's zone and unwraps an IPv4 address that travels
// inside an IPv6 one. Either would keep a range from matching it.
func canonical(addr netip.Addr) netip.Addr {
	addr = addr.WithZone("").Unmap()
	if ssrf.IPv6NAT64Prefix.Contains(addr) {
		bytes := addr.As16()
		return netip.AddrFrom4([4]byte(bytes[12:]))
	}
	return addr
}

func notAllowed(format string, args ...any) error {
	return sdk.Errorf(sdk.KindValidation, CodeHostNotAllowed, format, args...)
}

// addressPrivate leaves out what the host resolved to, so that a user cannot
// chart the operator's network with it.
func addressPrivate(host string) error {
	return sdk.Errorf(sdk.KindValidation, CodeAddressPrivate,
		"%s is on a private network. To allow it, add its address to PATCHBAY_ALLOW_PRIVATE.", host)
}
