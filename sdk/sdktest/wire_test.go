package sdktest

import (
	"net/url"
	"testing"
)

func TestAllowlist(t *testing.T) {
	hosts := allowlist{hosts: []string{"api.example.com"}}
	server := allowlist{hosts: hosts.hosts, server: "http://crm.example.org:8080/rest/"}
	for _, tc := range []struct {
		list    allowlist
		address string
		want    bool
	}{
		{hosts, "https://api.example.com/v1", true},
		{hosts, "http://api.example.com/v1", false},
		{hosts, "https://api.example.com:8443/v1", false},
		{hosts, "https://example.com/v1", false},
		{server, "http://crm.example.org:8080/other", true},
		{server, "http://crm.example.org/rest/", false},
		{server, "https://api.example.com/v1", false},
	} {
		u, err := url.Parse(tc.address)
		if err != nil || tc.list.permits(u) != tc.want {
			t.Errorf("%+v permits %s: want %t (%v)", tc.list, tc.address, tc.want, err)
		}
	}
}
