package egress

import (
	"net/netip"
	"net/url"
	"testing"
)

func TestClassify(t *testing.T) {
	listed := Prefixes{netip.MustParsePrefix("10.1.0.0/16"), netip.MustParsePrefix("fe80::7/128"), netip.MustParsePrefix("11.0.0.0/8")}
	for want, addrs := range map[reach][]string{
		reachPublic: {"11.0.0.1", "12.0.0.1", "::ffff:12.0.0.1", "64:ff9b::12.0.0.1", "2a00::1"},
		reachListed: {"10.1.2.3", "::ffff:10.1.2.3", "fe80::7%eth0"},
		reachRefused: {
			"0.0.0.0", "127.0.0.1", "10.2.0.1", "172.16.0.1", "192.168.0.1", "169.254.1.1", "100.64.0.1", "224.0.0.1",
			"255.255.255.255", "::", "::1", "::1%lo", "fe80::1%eth0", "fd00::1", "ff02::1", "2001:db8::1%eth0",
			"::ffff:127.0.0.1", "::127.0.0.1", "64:ff9b::127.0.0.1", "2002:7f00:1::",
		},
	} {
		for _, addr := range addrs {
			if got := classify(netip.MustParseAddr(addr), listed); got != want {
				t.Errorf("classify(%s) = %d, want %d", addr, got, want)
			}
		}
	}
	if got := classify(netip.Addr{}, listed); got != reachRefused {
		t.Errorf("classify of no address = %d, want it refused", got)
	}
}

func TestAllowlist(t *testing.T) {
	hosts := []string{"api.test", "*.crm.test"}
	for _, tc := range []struct {
		server, url string
		want        bool
	}{
		{"", "https://api.test/x", true},
		{"", "https://API.test:443", true},
		{"", "https://shop.crm.test", true},
		{"", "https://crm.test", false},
		{"", "https://notcrm.test", false},
		{"", "https://api.test.other.test", false},
		{"", "http://api.test", false},
		{"", "http://api.test:443", false},
		{"", "https://api.test:8443", false},
		{"", "https://me@api.test", false},
		{"", "https://[::1%25.crm.test]", false},
		{"http://Own.test/hook", "http://own.test:80/other", true},
		{"https://own.test:8443", "https://own.test:8443", true},
		{"https://own.test:8443", "https://own.test", false},
		{"https://own.test", "http://own.test:443", false},
		{"https://own.test", "https://api.test", false},
		{"https://own.test", "https://me:pass@own.test", false},
		{"ftp://own.test", "ftp://own.test", false},
		{"://", "https://api.test", false},
	} {
		u, err := url.Parse(tc.url)
		if err != nil {
			t.Fatal(err)
		}
		if err := newAllowlist(hosts, tc.server).check(u); (err == nil) != tc.want {
			t.Errorf("with server %q, check(%s) = %v; want allowed: %t", tc.server, tc.url, err, tc.want)
		}
	}
}
