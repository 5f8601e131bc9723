package egress_test

import (
	"context"
	"net"
	"net/netip"
	"testing"

	"patchbay/internal/egress"
	"patchbay/sdk"
)

func TestServerIsDialedBehindTheGuard(t *testing.T) {
	for name, c := range map[string]struct {
		config       egress.Config
		code, dialed string
	}{
		"private":        {code: egress.CodeAddressPrivate},
		"listed":         {config: egress.Config{AllowPrivate: egress.Prefixes{netip.MustParsePrefix("127.0.0.1/32")}}, dialed: "127.0.0.1:587"},
		"only stand-ins": {config: egress.Config{StandIns: map[string]sdk.Dialer{}}, code: egress.CodeHostNotAllowed},
	} {
		var code, dialed string
		c.config.Resolve = func(context.Context, string) ([]netip.Addr, error) {
			return []netip.Addr{netip.MustParseAddr("127.0.0.1")}, nil
		}
		c.config.Dial = func(_ context.Context, _, addr string) (net.Conn, error) {
			dialed = addr
			conn, _ := net.Pipe()
			return conn, nil
		}
		server := egress.New(c.config).Server("SMTP.mail.invalid")
		if _, err := server.Dial(t.Context(), 587); err != nil {
			code = sdk.AsError(err).Code
		}
		if code != c.code || dialed != c.dialed || server.TLS().ServerName != "smtp.mail.invalid" {
			t.Errorf("%s: got the code %q, having dialed %q", name, code, dialed)
		}
	}
}
