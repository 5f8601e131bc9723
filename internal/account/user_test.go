package account_test

import (
	"testing"

	"patchbay/internal/account"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/workspace"
)

func TestOwnAccount(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		s := apptest.Start(t, cfg, apptest.Options{})
		owner, p := s.Owner(), s.Member(account.User{Username: "shop"}, "Shop", workspace.Owner)
		call(t, p, 200, "PATCH /api/me", object{"language": "ru", "timeZone": "Asia/Tokyo"})
		if got := call(t, p, 409, "PATCH /api/user/username", object{"username": "OWNER"}); got.Detail != "Это имя пользователя занято." {
			t.Errorf("a taken name: %+v", got)
		}
		if got := call(t, p, 200, "PATCH /api/user/username", object{"username": " Shop "}); got.Username != "Shop" {
			t.Errorf("one's own name in another case: %+v", got)
		}
		script := s.Visitor()
		script.Token = call(t, p, 201, "POST /api/tokens", object{"name": "Script"}).Token
		call(t, script, 200, "GET /api/me", nil)
		revoke := "DELETE /api/tokens/" + call(t, p, 200, "GET /api/tokens", nil).Items[0].ID
		call(t, owner, 404, revoke, nil)
		call(t, p, 204, revoke, nil)
		call(t, script, 401, "GET /api/me", nil)
	})
}

func TestDeletingAnAccountOrphansNothing(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		s := apptest.Start(t, cfg, apptest.Options{})
		admin := s.Owner()
		shop := s.Member(account.User{Username: "shop"}, "Shop", workspace.Owner)
		client := s.Member(account.User{Username: "client"}, "Shop", workspace.Viewer)
		refused := func(p *apptest.Person, want string) {
			t.Helper()
			if got := call(t, p, 409, "DELETE /api/user", object{"username": p.User.Username}); got.Code != want {
				t.Errorf("deleting %s: %+v, want %s", p.User.Username, got, want)
			}
		}
		refused(admin, "LAST_ADMIN")
		refused(shop, "LAST_OWNER")
		s.Apply(`
connections: [{name: sink, connector: webhook, settings: {url: "https://sink.invalid/"}}]
`)
		s.Member(account.User{Username: "second", Admin: true}, "Second", workspace.Owner)
		refused(admin, "WORKSPACE_IN_USE")

		call(t, client, 422, "DELETE /api/user", object{"username": "shop"})
		call(t, client, 204, "DELETE /api/user", object{"username": "client"})
		call(t, shop, 204, "DELETE /api/user", object{"username": "Shop"})
		call(t, shop, 401, "GET /api/me", nil)
		if w, err := workspace.Find(s.DB.Read(t.Context()), "Shop"); err == nil {
			t.Errorf("%+v is left", w)
		}
	})
}
