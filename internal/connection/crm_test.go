package connection_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"sync"
	"testing"
	"time"

	"patchbay/internal/app/apptest"
	"patchbay/internal/connection"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/sdk"
	"patchbay/sdk/sdkfake"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

const (
	crmHost       = "api.crm.example"
	tokenLifetime = time.Hour
	// A grant gets a connection its first token. The CRM honours only the second.
	firstGrant, secondGrant = "grant-that-is-spent", "grant-that-is-fresh"
)

// crm is a provider whose refresh tokens work only once.
type crm struct {
	sdkfake.Switch

	mu sync.Mutex
	// issued counts the tokens after the first, and refreshes the requests for them.
	issued, refreshes, leads int
	withdrawn                bool
}

func accessToken(n int) string  { return fmt.Sprint("access-token-", n) }
func refreshToken(n int) string { return fmt.Sprint("refresh-token-", n) }

func (c *crm) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	c.Serve(w, r, http.HandlerFunc(c.answer))
}

func (c *crm) answer(w http.ResponseWriter, r *http.Request) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if r.URL.Path == "/token" {
		c.refreshes++
	}
	switch grant := r.FormValue("grant"); {
	case grant == refreshToken(c.issued), grant == secondGrant:
		c.issued, c.withdrawn = c.issued+1, false
		_ = json.NewEncoder(w).Encode(sdk.Token{Access: accessToken(c.issued), Refresh: refreshToken(c.issued)})
	case r.Header.Get("Authorization") == accessToken(c.issued) && !c.withdrawn:
		c.leads++
		fmt.Fprint(w, `{"name":"saved"}`)
	default:
		w.WriteHeader(http.StatusUnauthorized)
	}
}

// withdrawAccess ends the current access token before its time.
func (c *crm) withdrawAccess() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.withdrawn = true
}

func (c *crm) want(t *testing.T, refreshes, leads int) {
	t.Helper()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.refreshes != refreshes || c.leads != leads {
		t.Errorf("the CRM saw %d refreshes and %d leads, want %d and %d", c.refreshes, c.leads, refreshes, leads)
	}
}

type (
	settings struct {
		Grant string `json:"grant" field:"required,secret"`
	}
	crmConn = sdk.Conn[settings]
	lead    struct {
		Name string `json:"name" field:"required"`
	}
)

func (c *crm) options() apptest.Options {
	connector := sdk.Define(sdk.Manifest{
		Key: "crm", Name: "CRM", Version: "1.0.0", Category: sdk.CategoryCRM, Icon: "<svg/>",
		Description: "Keeps leads.", WebsiteURL: "https://crm.example",
		Auth: sdk.Auth{Type: sdk.AuthToken}, AllowedHosts: []string{crmHost},
	}, sdk.Behavior[settings]{
		Verify:  func(context.Context, *crmConn) (sdk.Account, error) { return sdk.Account{}, nil },
		Refresh: refresh,
		Actions: []sdk.ActionOf[settings]{sdk.ActionSpec[settings, lead, lead]{
			Key: "add", Name: "Add", Description: "Adds a lead.", Sample: lead{"Anna"}, Run: add,
		}},
	})
	return apptest.Options{Connectors: []*sdk.Connector{connector}, Hosts: map[string]http.Handler{crmHost: c}}
}

func refresh(ctx context.Context, c *crmConn) (token sdk.Token, err error) {
	form := url.Values{"grant": {cmp.Or(c.Token.Refresh, c.Settings.Grant)}}
	err = c.DoJSON(ctx, sdk.Request{URL: "https://" + crmHost + "/token", Form: form}, &token)
	token.Expiry = c.Now().Add(tokenLifetime)
	return token, err
}

func add(ctx context.Context, c *crmConn, in lead) (out lead, err error) {
	c.Log.DebugContext(ctx, "adding a lead", "token", c.Token.Access)
	header := http.Header{"Authorization": {c.Token.Access}}
	err = c.DoJSON(ctx, sdk.Request{URL: "https://" + crmHost + "/leads", Header: header, JSON: in}, &out)
	return out, err
}

func connectionFile(grant string) string {
	return "connections: [{name: crm, connector: crm, settings: {grant: " + grant + "}}]\n"
}

// start returns a server whose connection to the CRM has a working token.
func start(t *testing.T, database db.Config) (*apptest.Server, *crm) {
	t.Helper()
	c := new(crm)
	s := apptest.Start(t, database, c.options())
	s.Apply(connectionFile(firstGrant) + `
flows:
  - name: lead
    trigger: {use: webhook.received}
    steps: [{name: add, use: crm.add, connection: crm, input: {name: "{{ trigger.name }}"}}]
`)
	conn, token := load(t, s), sdk.Token{Access: accessToken(0), Refresh: refreshToken(0), Expiry: s.Now().Add(tokenLifetime)}
	if err := s.DB.Write(t.Context(), func(tx *db.Tx) error { return s.Connections.SetToken(tx, conn, token) }); err != nil {
		t.Fatal(err)
	}
	return s, c
}

func load(t *testing.T, s *apptest.Server) *connection.Connection {
	t.Helper()
	conn, err := s.Connections.Named(s.Read(), s.Workspace(), "crm")
	if err != nil {
		t.Fatal(err)
	}
	return conn
}
