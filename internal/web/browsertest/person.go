package browsertest

import (
	"testing"

	"patchbay/internal/app/apptest"
	"patchbay/internal/web/ui"
)

// As starts a browser in which a person is signed in.
func As(t *testing.T, s *apptest.Server, p *apptest.Person) *Browser {
	t.Helper()
	b := New(t, s.URL)
	b.SetCookie(ui.SessionCookie, p.Session)
	return b
}
