// Package fake is a strict stand-in for an amoCRM account.
package fake

import (
	"net/http"
	"net/url"
	"slices"
	"sync"

	"patchbay/sdk/sdkfake"
)

// The account that a [Server] is.
const (
	Host  = "demo.amocrm.ru"
	Token = "demo.long-lived.amocrm-token"
)

type doc = sdkfake.Doc

// Server is the account. Its Switch makes it misbehave, and its refresh tokens work once.
type Server struct {
	sdkfake.Switch
	*sdkfake.OAuth

	// Received holds the deals and notes that came through the API.
	Received sdkfake.Log[Entry]

	routes   http.ServeMux
	mu       sync.Mutex
	contacts []contact
	deals    []deal
	notes    []note
	hooks    []string
}

// New returns an account with no records.
func New() *Server {
	s := &Server{OAuth: sdkfake.NewOAuth(true)}
	s.routes.Handle("POST /oauth2/access_token", sdkfake.Endpoint(s.token))
	for route, endpoint := range map[string]sdkfake.Endpoint{
		"GET /api/v4/account":             fixed(doc{"id": 30000001, "name": "Demo shop", "subdomain": "demo"}),
		"GET /api/v4/users":               fixed(embed("users", doc{"id": 504, "name": "Sales manager"})),
		"GET /api/v4/leads/pipelines":     fixed(embed("pipelines", pipelines...)),
		"GET /api/v4/leads/custom_fields": fixed(embed("custom_fields", customFields...)),
		"GET /api/v4/contacts":            s.searchContacts,
		"GET /api/v4/contacts/{id}":       func(r *http.Request) (int, any) { return one(s.contacts, r) },
		"POST /api/v4/contacts":           batch("contacts", s.addContact),
		"PATCH /api/v4/contacts":          batch("contacts", s.changeContact),
		"GET /api/v4/leads":               s.listDeals,
		"GET /api/v4/leads/{id}":          func(r *http.Request) (int, any) { return one(s.dealsFor(r), r) },
		"POST /api/v4/leads":              batch("leads", s.addDeal),
		"GET /api/v4/leads/{id}/notes":    s.listNotes,
		"POST /api/v4/leads/notes":        batch("notes", s.addNote),
		"/api/v4/webhooks":                s.manageHook,
	} {
		s.routes.Handle(route, sdkfake.Endpoint(func(r *http.Request) (int, any) {
			if token := sdkfake.BearerOf(r); s.Holder(token) == "" && (token != Token || s.Revoked()) {
				return problem(http.StatusUnauthorized, "Invalid token")
			}
			s.mu.Lock()
			defer s.mu.Unlock()
			return endpoint(r)
		}))
	}
	return s
}

// Settings returns a working connection.
func (*Server) Settings() map[string]any { return map[string]any{"account": Host, "token": Token} }

// Hosts returns the server under each name that it stands in for.
func (s *Server) Hosts() map[string]http.Handler { return map[string]http.Handler{Host: s} }

// Subscribers returns the addresses that webhooks would go to.
func (s *Server) Subscribers() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.hooks)
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.Serve(w, r, &s.routes) }

func (s *Server) token(r *http.Request) (int, any) {
	var body map[string]string
	if !sdkfake.Bind(r, &body) || body["redirect_uri"] == "" {
		return problem(http.StatusBadRequest, "Check the `redirect_uri` parameter")
	}
	params := url.Values{}
	for name, value := range body {
		params.Set(name, value)
	}
	if grant, refusal := s.Redeem(params); refusal == "" {
		return http.StatusOK, grant
	}
	return problem(http.StatusUnauthorized, "Token has been revoked")
}

func (s *Server) manageHook(r *http.Request) (int, any) {
	var hook struct {
		Destination string
		Settings    []string
	}
	if !sdkfake.Bind(r, &hook) || r.Method == http.MethodPost && len(hook.Settings) == 0 {
		return problem(http.StatusBadRequest, "Request validation failed")
	}
	if s.hooks = slices.DeleteFunc(s.hooks, func(h string) bool { return h == hook.Destination }); r.Method == http.MethodDelete {
		return http.StatusNoContent, nil
	}
	s.hooks = append(s.hooks, hook.Destination)
	return http.StatusCreated, doc{"id": len(s.hooks), "destination": hook.Destination, "disabled": false}
}

func problem(status int, detail string) (int, any) {
	return status, doc{"title": http.StatusText(status), "status": status, "detail": detail}
}

func fixed(body doc) sdkfake.Endpoint {
	return func(*http.Request) (int, any) { return http.StatusOK, body }
}

func embed[T any](name string, items ...T) doc { return doc{"_embedded": doc{name: items}} }

var pipelines = []doc{
	{"id": 10, "name": "Sales", "is_main": true, "_embedded": doc{"statuses": []doc{
		{"id": 100, "name": "Incoming leads", "type": 1}, {"id": 101, "name": "First contact", "type": 0}, {"id": Won, "name": "Won", "type": 0},
	}}},
}

var customFields = []doc{
	{"id": 901, "name": "Size", "type": "select", "code": nil, "enums": []doc{{"id": 44, "value": "Small"}, {"id": 45, "value": "Large"}}},
	{"id": 902, "name": "utm_source", "type": "tracking_data", "code": "UTM_SOURCE", "enums": nil},
	{"id": 903, "name": "Visit", "type": "date", "code": nil, "enums": nil},
}
