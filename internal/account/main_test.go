package account_test

import (
	"regexp"
	"testing"

	"patchbay/internal/account"
	"patchbay/internal/app"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

const password = "correct horse"

type object = map[string]string

// answer holds whichever of these members a reply has.
type answer struct {
	Code, Field, Ticket, Token, URL, Username, ID, Detail string
	AttemptsLeft, RetryAfterSeconds                       int
	Items                                                 []struct{ ID, Name, Role string }
}

func call(t *testing.T, p *apptest.Person, status int, route string, in any) (out answer) {
	t.Helper()
	var into any = &out
	if status == 204 {
		into = nil
	}
	if got := p.Call(route, in, into); got.Status != status {
		t.Fatalf("%s %v: %d %s, want %d", route, in, got.Status, got.Body, status)
	}
	return out
}

// startOpen starts a server with an admin, mail and open sign-up.
func startOpen(t *testing.T, cfg db.Config) (*apptest.Server, *apptest.Mailpit) {
	t.Helper()
	mail := apptest.StartMailpit(t)
	s := apptest.Start(t, cfg, apptest.Options{Configure: func(c *app.Config) {
		mail.Configure(c)
		c.Signup, c.PublicURL = "open", "https://patchbay.example.com"
	}})
	s.Owner()
	return s, mail
}

func add(t *testing.T, s *apptest.Server, name string) *account.User {
	t.Helper()
	u, err := s.Accounts.Add(t.Context(), account.Newcomer{Username: name, Email: name + "@example.com", Password: password}, false)
	if err != nil {
		t.Fatal(err)
	}
	return u
}

func newcomer(username, email string) object {
	return object{"username": username, "email": email, "password": password}
}

var codePattern = regexp.MustCompile(`\d{6}`)

// code returns the one in the nth mail to an address.
func code(mail *apptest.Mailpit, to string, n int) string {
	return codePattern.FindString(mail.Wait(to, n)[n-1].Text)
}
