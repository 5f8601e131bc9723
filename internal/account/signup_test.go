package account_test

import (
	"errors"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"patchbay/internal/account"
	"patchbay/internal/app"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
)

func TestCodes(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		s, mail := startOpen(t, cfg)
		v, claim := s.Visitor(), object{"username": "new"}
		verify := func(status, n int) answer {
			t.Helper()
			return call(t, v, status, "POST /api/verify-code", object{"username": "NEW", "code": " " + code(mail, "new@example.com", n)})
		}
		call(t, v, 201, "POST /api/sign-up", newcomer("New", " New@Example.com"))
		if got := call(t, v, 429, "POST /api/verify-code/resend", claim); got.RetryAfterSeconds < 1 || got.RetryAfterSeconds > 60 {
			t.Errorf("resending at once: %+v", got)
		}

		var wg sync.WaitGroup
		left := make([]int, 8)
		for i := range left {
			wg.Go(func() {
				_, err := s.Accounts.Verify(t.Context(), account.Claim{Username: "new"}, "wrong")
				var counter interface{ AttemptsLeft() int }
				if !errors.As(err, &counter) {
					t.Errorf("a wrong code: %v", err)
					return
				}
				left[i] = counter.AttemptsLeft()
			})
		}
		wg.Wait()
		if slices.Sort(left); !slices.Equal(left, []int{0, 0, 0, 0, 0, 0, 1, 2}) {
			t.Errorf("guesses that arrived together were left %v attempts", left)
		}
		if got := verify(400, 1); got.Code != "CODE_LOCKED" {
			t.Errorf("the right code, too late: %+v", got)
		}

		for n := 2; n <= 5; n++ {
			s.Clock.Advance(time.Minute)
			call(t, v, 200, "POST /api/verify-code/resend", claim)
			mail.Wait("new@example.com", n)
		}
		s.Clock.Advance(time.Minute)
		call(t, v, 429, "POST /api/verify-code/resend", claim)
		if got := verify(400, 1); got.AttemptsLeft != 2 {
			t.Errorf("a replaced code: %+v", got)
		}
		s.Clock.Advance(time.Hour)
		if got := verify(400, 5); got.Code != "CODE_EXPIRED" {
			t.Errorf("an old code: %+v", got)
		}
		call(t, v, 401, "POST /api/sign-in", object{"login": "new", "password": password})
		call(t, v, 200, "POST /api/verify-code/resend", claim)
		verify(200, 6)
		verify(404, 6)

		v.Token = call(t, v, 201, "POST /api/sign-in", object{"login": "NEW@example.COM ", "password": password}).Token
		if got := call(t, v, 200, "GET /api/workspaces", nil).Items; len(got) != 1 || got[0].Name != "New" || got[0].Role != "owner" {
			t.Errorf("the new user's workspaces are %+v", got)
		}
	})
}

func TestAnUnverifiedSignUpHoldsNothing(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		s, mail := startOpen(t, cfg)
		v := s.Visitor()
		byName := call(t, v, 201, "POST /api/sign-up", newcomer("shop", "other@example.com"))
		call(t, v, 201, "POST /api/sign-up", newcomer("other", "shop@example.com"))
		othersCode := code(mail, "shop@example.com", 1)
		own := call(t, v, 201, "POST /api/sign-up", newcomer("Shop", "shop@example.com"))
		call(t, v, 400, "POST /api/verify-code", object{"ticket": own.Ticket, "code": othersCode})
		call(t, v, 200, "POST /api/verify-code", object{"username": "shop", "code": code(mail, "shop@example.com", 2)})
		call(t, v, 409, "POST /api/verify-code", object{"ticket": byName.Ticket, "code": code(mail, "other@example.com", 1)})
		call(t, v, 404, "POST /api/verify-code", object{"username": "other", "code": othersCode})

		call(t, v, 409, "POST /api/sign-up", newcomer("SHOP", "third@example.com"))
		call(t, v, 201, "POST /api/sign-up", newcomer("third", "owner@example.com"))
		if got := mail.Wait("owner@example.com", 1)[0]; !strings.Contains(got.Text, "https://patchbay.example.com/reset") || codePattern.MatchString(got.Text) {
			t.Errorf("an address with an account was sent %+v", got)
		}
	})
}

func TestOnlyTheSetupLinkMakesTheFirstUser(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		s := apptest.Start(t, cfg, apptest.Options{Configure: func(c *app.Config) { c.Signup = "open" }})
		token, err := s.Accounts.SetupToken(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		s.Restart()
		v, first := s.Visitor(), newcomer("first", "first@example.com")
		call(t, v, 403, "POST /api/sign-up", first)
		first["token"] = ""
		call(t, v, 404, "POST /api/setup", first)
		first["token"] = token
		for field, bad := range (object{"username": "a b", "email": "a@b", "password": "short", "timeZone": "Mars/Base"}) {
			in := newcomer("first", "first@example.com")
			in["token"], in[field] = token, bad
			if got := call(t, v, 422, "POST /api/setup", in); got.Field != field {
				t.Errorf("a bad %s: %+v", field, got)
			}
		}
		call(t, v, 201, "POST /api/setup", first)
		call(t, v, 410, "POST /api/setup", first)
		if strings.Contains(s.Logs(), token) {
			t.Error("the token is in the log")
		}
	})
}

func TestAnInvitationNeedsNoMailServer(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		s := apptest.Start(t, cfg, apptest.Options{})
		owner, v, in := s.Owner(), s.Visitor(), newcomer("client", "client@example.com")
		call(t, v, 403, "POST /api/sign-up", in)
		in["invitation"] = path.Base(call(t, owner, 201, "POST /api/invitations", object{"role": "viewer"}).URL)
		call(t, v, 201, "POST /api/sign-up", in)
		call(t, v, 410, "POST /api/sign-up", in)
		v.Token = call(t, v, 201, "POST /api/sign-in", object{"login": "client", "password": password}).Token
		if got := call(t, v, 200, "GET /api/workspaces", nil).Items; len(got) != 1 || got[0].Name != "default" || got[0].Role != "viewer" {
			t.Errorf("the client's workspaces are %+v", got)
		}
	})
}
