package app_test

import (
	"testing"

	"patchbay/internal/app"
)

func TestBaseURL(t *testing.T) {
	for _, tc := range []struct{ listen, public, want string }{
		{"127.0.0.1:8080", "", "http://127.0.0.1:8080"},
		{":8080", "", "http://localhost:8080"},
		{"0.0.0.0:8080", "", "http://localhost:8080"},
		{"[::]:8080", "", "http://localhost:8080"},
		{":8080", "https://example.com/", "https://example.com"},
		{":8080", "https://example.com/patchbay", "https://example.com/patchbay"},
	} {
		cfg := app.Config{Listen: tc.listen, PublicURL: tc.public}
		if got, err := cfg.BaseURL(), cfg.Validate(); got != tc.want || err != nil {
			t.Errorf("on %q as %q: %s, %v; want %s", tc.listen, tc.public, got, err, tc.want)
		}
	}
}

func TestAPublicURLHasToTakeAPath(t *testing.T) {
	for _, public := range []string{"example.com", "ftp://example.com", "https://", "https://u:p@example.com", "https://example.com/?a", "https://example.com/#"} {
		if (&app.Config{PublicURL: public}).Validate() == nil {
			t.Errorf("%s was accepted", public)
		}
	}
}
