package account_test

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/crypto/bcrypt"

	"patchbay/internal/account"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
)

func TestGuessingIsLimitedWithoutLockingTheUserOut(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		s := apptest.Start(t, cfg, apptest.Options{})
		add(t, s, "shop")
		signIn := func(network string) error {
			_, err := s.Accounts.SignIn(t.Context(), "shop", password, network)
			return err
		}
		// guess returns how many of n guesses that arrive together are checked.
		guess := func(login string, n, networks int) int32 {
			var (
				checked atomic.Int32
				wg      sync.WaitGroup
			)
			for i := range n {
				wg.Go(func() {
					if _, err := s.Accounts.SignIn(t.Context(), login, "wrong", fmt.Sprint(i%networks)); errors.Is(err, account.ErrWrongPassword) {
						checked.Add(1)
					}
				})
			}
			wg.Wait()
			return checked.Load()
		}
		for range 6 {
			if err := signIn("home"); err != nil {
				t.Fatal(err)
			}
		}
		if user, nobody, all := guess("shop", 12, 1), guess("nobody", 12, 1), guess("shop", 40, 40); user != 5 || nobody != 5 || all != 25 {
			t.Errorf("checked %d guesses at a user, %d at nobody and %d more from all over; want 5, 5 and 25", user, nobody, all)
		}
		if home, away := signIn("home"), signIn("away"); home != nil || away == nil {
			t.Errorf("meanwhile, at home: %v; away: %v", home, away)
		}
		s.Clock.Advance(time.Hour)
		if err := signIn("away"); err != nil {
			t.Errorf("an hour later: %v", err)
		}
	})
}

func TestAnImportedHashIsUpgraded(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		s := apptest.Start(t, cfg, apptest.Options{})
		old, _ := bcrypt.GenerateFromPassword([]byte("short"), bcrypt.MinCost)
		if err := s.DB.Write(t.Context(), func(tx *db.Tx) error {
			return s.Accounts.Create(tx, &account.User{Username: "old", Email: "old@example.com"}, string(old))
		}); err != nil {
			t.Fatal(err)
		}
		call(t, s.Visitor(), 401, "POST /api/sign-in", object{"login": "old", "password": "wrong"})
		call(t, s.Visitor(), 401, "POST /api/sign-in", object{"login": "old\x00", "password": "short"})
		for range 2 {
			call(t, s.Visitor(), 201, "POST /api/sign-in", object{"login": "old", "password": "short"})
		}
		var stored string
		if err := s.DB.Read(t.Context()).Get(&stored, `SELECT password FROM users`); err != nil || !strings.HasPrefix(stored, "$argon2id$") {
			t.Errorf("the hash is %q, %v", stored, err)
		}
	})
}

func TestSessionsAndResets(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		s, mail := startOpen(t, cfg)
		add(t, s, "shop")
		p, form := s.Visitor(), url.Values{"login": {"shop"}, "password": {password}}
		signedIn := func(session string) bool {
			v := s.Visitor()
			v.Session = session
			return v.Get("/account/security").Status == 200
		}
		p.Submit("/sign-in", form)
		replaced := p.Session
		p.Submit("/sign-in", form)
		if signedIn(replaced) || !signedIn(p.Session) {
			t.Error("signing in again did not replace the session")
		}

		p.Header.Set("X-Forwarded-Host", "elsewhere.example.com")
		call(t, p, 204, "POST /api/password-reset", object{"login": "nobody"})
		link := regexp.MustCompile(`https://patchbay\.example\.com/reset/(\w+)`)
		reset := func(n int) object {
			call(t, p, 204, "POST /api/password-reset", object{"login": "Shop"})
			return object{"token": link.FindStringSubmatch(mail.Wait("shop@example.com", n)[n-1].Text)[1], "password": "another password"}
		}
		stale := reset(1)
		s.Clock.Advance(time.Hour)
		call(t, p, 410, "POST /api/password-reset/confirm", stale)
		fresh := reset(2)
		if signedIn(fresh["token"]) {
			t.Error("a reset token serves as a session")
		}
		call(t, p, 204, "POST /api/password-reset/confirm", fresh)
		call(t, p, 410, "POST /api/password-reset/confirm", fresh)
		if signedIn(p.Session) {
			t.Error("a session outlived the reset")
		}
		p.Token = call(t, p, 201, "POST /api/sign-in", object{"login": "shop", "password": "another password"}).Token
		call(t, p, 422, "PUT /api/user/password", object{"currentPassword": password, "password": password})
		call(t, p, 204, "PUT /api/user/password", object{"currentPassword": "another password", "password": password})
		p.Submit("/sign-in", form)
		call(t, p, 204, "DELETE /api/sessions/"+call(t, p, 200, "GET /api/sessions", nil).Items[0].ID, nil)
		if signedIn(p.Session) {
			t.Error("a revoked session works")
		}
	})
}
