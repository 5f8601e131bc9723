package sdk_test

import (
	"testing"
	"time"

	"patchbay/sdk"
)

func TestHostAllowed(t *testing.T) {
	patterns := []string{"api.example.com", "*.crm.example"}
	for host, want := range map[string]bool{
		"API.example.com":     true,
		"a.b.crm.example":     true,
		"crm.example":         false,
		"notcrm.example":      false,
		"sub.api.example.com": false,
		"a.crm.example.org":   false,
	} {
		if got := sdk.HostAllowed(patterns, host); got != want {
			t.Errorf("HostAllowed(%q) = %t, want %t", host, got, want)
		}
	}
}

func TestRateLimitAsWindow(t *testing.T) {
	for rate, want := range map[sdk.RateLimit]sdk.Limit{
		{RequestsPerSecond: 30}:           {Count: 30, Per: time.Second},
		{RequestsPerSecond: 0.5}:          {Count: 1, Per: 2 * time.Second},
		{RequestsPerSecond: 2, Burst: 50}: {Count: 50, Per: 25 * time.Second},
	} {
		if got := rate.Limit(); got != want {
			t.Errorf("%+v gives %+v, want %+v", rate, got, want)
		}
	}
}
