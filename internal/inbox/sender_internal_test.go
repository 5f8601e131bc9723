package inbox

import (
	"net/netip"
	"testing"
)

func TestAPrivateAddressIsAVisitorsOnlyOnAPrivateSite(t *testing.T) {
	for host, want := range map[string]bool{
		"ask.example.com": false, "203.0.113.1": false, "192.168.1.5": true, "office": true, "office.local": true, "localhost": true,
	} {
		if got := canComeFrom(netip.MustParseAddr("172.17.0.1"), host); got != want {
			t.Errorf("%s: got %t", host, got)
		}
	}
}
