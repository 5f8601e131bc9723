package instance_test

import (
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"

	"patchbay/internal/api"
	"patchbay/internal/app"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/egress"
	"patchbay/internal/instance"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

func TestCheckingTheAddress(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		s := apptest.Start(t, cfg, apptest.Options{Configure: func(c *app.Config) {
			c.AllowPrivate = egress.Prefixes{netip.MustParsePrefix("127.0.0.1/32")}
		}})
		other := apptest.Start(t, dbtest.SQLite(t), apptest.Options{})
		mute := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
		defer mute.Close()
		check := func(admin *apptest.Person, address string, want instance.Reach) {
			t.Helper()
			var got api.AddressCheck
			admin.Call("PATCH /api/server", api.ServerEdit{PublicURL: &address}, nil)
			if admin.Call("POST /api/server/check", nil, &got); got.Reach != want {
				t.Errorf("%s: %+v, want %s", address, got, want)
			}
		}
		admin := s.Owner()
		check(admin, s.URL, instance.Reached)
		check(admin, other.URL, instance.Stranger)
		check(admin, mute.URL, instance.Silent)
		check(other.Owner(), other.URL, instance.Private)
	})
}

func TestShownAddressesAreThePublicOne(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		admin := apptest.Start(t, cfg, apptest.Options{}).Owner()
		admin.Header.Set("X-Forwarded-Host", "inner.example.com:8080")
		for _, bad := range []string{"", "ftp://example.com", "https://example.com/sign-in", "https://a:b@example.com", "two words"} {
			if got := admin.Call("PATCH /api/server", api.ServerEdit{PublicURL: &bad}, nil); got.Status != http.StatusUnprocessableEntity {
				t.Errorf("%q: %d", bad, got.Status)
			}
		}
		var got api.ServerSettings
		admin.Call("PATCH /api/server", api.ServerEdit{PublicURL: new(" Patchbay.Example.com/ ")}, &got)
		if got.WebhookBase != "https://patchbay.example.com/hooks/" || !got.UntrustedProxy {
			t.Errorf("the settings are %+v", got)
		}
	})
}

func TestTheOperatorsAddressWins(t *testing.T) {
	s := apptest.Start(t, dbtest.SQLite(t), apptest.Options{Configure: func(c *app.Config) { c.PublicURL = "https://fixed.example.com" }})
	if got := s.Owner().Call("PATCH /api/server", api.ServerEdit{PublicURL: new("example.com")}, nil); got.Status != http.StatusConflict {
		t.Errorf("changing it: %d %s", got.Status, got.Body)
	}
}
