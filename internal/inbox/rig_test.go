package inbox_test

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"testing"

	telegram "patchbay/connectors/telegram/fake"
	"patchbay/internal/account"
	"patchbay/internal/api"
	"patchbay/internal/app"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/workspace"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

const (
	kind   = "Thank you for the lovely workshop."
	threat = "I will kill you tomorrow."
)

// rig is a server behind a trusted proxy, and a recipient.
type rig struct {
	*apptest.Server

	t  testing.TB
	me *apptest.Person
	// made numbers the users and addresses that the rig has made up.
	made *int

	chat        *telegram.Server
	pushService *pushService
}

func start(tb testing.TB, cfg db.Config, configure ...func(*app.Config)) rig {
	tb.Helper()
	chat, pushes := telegram.New(), new(pushService)
	hosts := map[string]http.Handler{"api.telegram.org": chat, pushHost: pushes}
	s := apptest.Start(tb, cfg, apptest.Options{Hosts: hosts, Configure: func(c *app.Config) {
		c.TrustedProxies = append(c.TrustedProxies, netip.MustParsePrefix("127.0.0.1/32"))
		for _, fn := range configure {
			fn(c)
		}
	}})
	return rig{s, tb, s.Owner(), new(int), chat, pushes}
}

// another returns the rig with a new recipient.
func (r rig) another(tb testing.TB) rig {
	tb.Helper()
	*r.made++
	r.t, r.me = tb, r.Member(account.User{Username: fmt.Sprint("User_", *r.made)}, workspace.Default, workspace.Viewer)
	return r
}

func (r rig) sendFrom(address, content string) apptest.Answer {
	r.t.Helper()
	visitor := r.Visitor()
	if address != "" {
		visitor.Header.Set("X-Forwarded-For", address)
	}
	return visitor.Call("POST /api/send-message", api.NewMessage{Username: r.me.User.Username, Content: content}, nil)
}

func (r rig) newAddress() string {
	*r.made++
	return fmt.Sprintf("2001:db8:%x::1", *r.made)
}

// send sends from a new address, and returns what was stored.
func (r rig) send(content string) api.Message {
	r.t.Helper()
	r.status(r.sendFrom(r.newAddress(), content), http.StatusOK)
	all := append(r.list(""), r.list("status=quarantined")...)
	return slices.MaxFunc(all, func(a, b api.Message) int { return int(api.ID(a.ID).Int() - api.ID(b.ID).Int()) })
}

func (r rig) list(query string) []api.Message {
	r.t.Helper()
	var list api.List[api.Message]
	r.status(r.me.Call("GET /api/get-messages?"+query, nil, &list), http.StatusOK)
	return list.Items
}

// call sends JSON as it is written.
func (r rig) call(route, body string) apptest.Answer {
	r.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	return r.me.Do(method, path, "application/json", strings.NewReader(body))
}

// expect makes a call that must succeed, and whose answer must hold each part.
func (r rig) expect(route, body string, parts ...string) string {
	r.t.Helper()
	got := r.call(route, body)
	if got.Status >= 300 {
		r.t.Errorf("%s: %d %s", route, got.Status, got.Body)
	}
	for _, part := range parts {
		if !strings.Contains(got.Body, part) {
			r.t.Errorf("%s lacks %s: %s", route, part, got.Body)
		}
	}
	return got.Body
}

func (r rig) refuse(route, body string) {
	r.t.Helper()
	r.status(r.call(route, body), http.StatusUnprocessableEntity)
}

func (r rig) status(got apptest.Answer, want int) {
	r.t.Helper()
	if got.Status != want {
		r.t.Errorf("status %d, want %d: %.300s", got.Status, want, got.Body)
	}
}

func (r rig) lacks(where, text string, secrets ...string) {
	r.t.Helper()
	for _, secret := range secrets {
		if strings.Contains(text, secret) {
			r.t.Errorf("%s holds %q", where, secret)
		}
	}
}

func (r rig) check(holds bool, what any) {
	r.t.Helper()
	if !holds {
		r.t.Errorf("unexpected: %+v", what)
	}
}

func (r rig) publicAnswers() string { return "GET /api/public/" + r.me.User.Username + "/answers" }

func (r rig) rows(table string) (n int) {
	r.t.Helper()
	if err := r.DB.Read(r.t.Context()).Get(&n, `SELECT COUNT(*) FROM `+table+` WHERE user_id = $1`, r.me.User.ID); err != nil {
		r.t.Fatal(err)
	}
	return n
}

func (r rig) write(fn func(*db.Tx) error) {
	r.t.Helper()
	if err := r.DB.Write(r.t.Context(), fn); err != nil {
		r.t.Fatal(err)
	}
}
