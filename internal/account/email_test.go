package account_test

import (
	"errors"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"patchbay/internal/account"
	"patchbay/internal/api"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/workspace"
)

const changeEmail = "PUT /api/user/email"

func me(p *apptest.Person) (u api.User) {
	p.Call("GET /api/me", nil, &u)
	return u
}

func TestANewAddressCountsOnceItsOwnUserOpensTheLink(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		s, mail := startOpen(t, cfg)
		p, other := s.Member(account.User{Username: "shop"}, "Shop", workspace.Owner), s.Member(account.User{Username: "other"}, "Other", workspace.Owner)
		old := p.User.Email
		ask := func(address string) (link string) {
			call(t, p, 200, changeEmail, object{"email": " " + strings.ToUpper(address)})
			return regexp.MustCompile(account.EmailPath + `\w+`).FindString(mail.Wait(address, 1)[0].Text)
		}
		refused := func(what string, who *apptest.Person, link string, status int) {
			t.Helper()
			if got := who.Submit(link, nil); got.Status != status || me(p).Email != old {
				t.Errorf("%s: %d, and the address is %s", what, got.Status, me(p).Email)
			}
		}
		refused("a taken address", p, ask(other.User.Email), http.StatusConflict)
		late := ask("late@example.com")
		s.Clock.Advance(time.Hour)
		refused("an expired link", p, late, http.StatusGone)
		mistyped, link := ask("mistyped@example.com"), ask("new@example.com")
		refused("a replaced link", p, mistyped, http.StatusGone)
		refused("someone else's link", other, link, http.StatusGone)

		if err := s.Accounts.RequestReset(t.Context(), old, "network"); err != nil {
			t.Fatal(err)
		}
		reset := regexp.MustCompile(account.ResetPath + `\w+`).FindString(mail.Wait(old, 1)[0].Text)
		p.Submit(link, nil)
		if u := me(p); u.Email != "new@example.com" || !u.IsVerified {
			t.Errorf("got %+v", u)
		}
		if told := mail.Wait(old, 2)[1].Text; !strings.Contains(told, "now uses the address new@example.com") {
			t.Errorf("the old address is told %q", told)
		}
		if got := s.Visitor().Get(reset); got.Status != http.StatusGone {
			t.Errorf("a reset link at the old address answers %d", got.Status)
		}
	})
}

func TestWithNoMailAnAddressChangesAtOnceForThePassword(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		s := apptest.Start(t, cfg, apptest.Options{})
		p, taken := s.Owner(), add(t, s, "taken")
		script := s.Visitor()
		script.Token = call(t, p, 201, "POST /api/tokens", object{"name": "Script"}).Token
		call(t, script, 204, "PUT /api/user/password", object{"password": password})
		for field, body := range map[string]object{
			"currentPassword": {"email": "new@example.com", "currentPassword": "wrong"},
			"email":           {"email": "new", "currentPassword": password},
		} {
			if got := call(t, script, 422, changeEmail, body); got.Field != field {
				t.Errorf("%v: %+v", body, got)
			}
		}
		call(t, script, 409, changeEmail, object{"email": taken.Email, "currentPassword": password})
		call(t, script, 200, changeEmail, object{"email": "new@example.com", "currentPassword": password})
		if u := me(script); u.Email != "new@example.com" || u.IsVerified {
			t.Errorf("got %+v", u)
		}
	})
}

func TestWhoeverShowsThatAnAddressIsTheirsLocksOutWhoTypedIt(t *testing.T) {
	mail := apptest.StartMailpit(t)
	s := apptest.Start(t, dbtest.SQLite(t), apptest.Options{Configure: mail.Configure})
	typist := s.Member(account.User{Username: "typist", Unconfirmed: true}, workspace.Default, workspace.Viewer)
	err := s.DB.Write(t.Context(), func(tx *db.Tx) error {
		return tx.Exec(`INSERT INTO identities (issuer, subject, user_id) VALUES ('https://issuer.example', '1', $1)`, typist.User.ID)
	})
	if err := errors.Join(err, s.Accounts.RequestReset(t.Context(), typist.User.Email, "")); err != nil {
		t.Fatal(err)
	}
	token := regexp.MustCompile(`/reset/(\w+)`).FindStringSubmatch(mail.Wait(typist.User.Email, 1)[0].Text)[1]
	_, err = s.Accounts.Reset(t.Context(), token, password)
	var identities int
	if err := errors.Join(err, s.Read().Get(&identities, `SELECT COUNT(*) FROM identities`)); err != nil || identities > 0 || me(typist).Email != "" {
		t.Errorf("%d identities remain, and the old token sees %+v: %v", identities, me(typist), err)
	}
}
