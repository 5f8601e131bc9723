package accountpages_test

import (
	"net/url"
	"strings"
	"testing"
)

func TestNextStaysOnTheSite(t *testing.T) {
	owner := start(t, nil).Owner()
	for next, want := range map[string]string{
		"/account?a=b": "/account?a=b", "": "/", "//example.com": "/", `/\example.com`: "/", "/\t/example.com": "/",
		"https://example.com": "/", "/a/..//example.com": "/example.com",
	} {
		if got := owner.Get("/sign-in?next=" + url.QueryEscape(next)).Header.Get("Location"); got != want {
			t.Errorf("%q leads to %q, want %q", next, got, want)
		}
	}
}

func TestALostCookieIsExplained(t *testing.T) {
	s := start(t, nil)
	s.Owner()
	page := s.Visitor().Get("/sign-in/done?next=/account").Body
	for _, want := range []string{"did not keep the sign-in cookie", "not on HTTPS", `value="/account"`} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}
