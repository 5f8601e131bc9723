// Package fake is a strict stand-in for a Bitrix24 portal and its OAuth server.
package fake

import (
	"net/http"
	"path"
	"slices"
	"sync"

	"patchbay/sdk/sdkfake"
)

// The portal that a [Server] is.
const (
	Host             = "demo.bitrix24.ru"
	OAuthHost        = "oauth.bitrix24.tech"
	ApplicationToken = "demoapplicationtoken000000000001"
	webhookPath      = "/rest/1/demowebhookcode1/"
)

type doc = sdkfake.Doc

// Server is the portal. Its Switch makes it misbehave, and its refresh tokens work once.
type Server struct {
	sdkfake.Switch
	*sdkfake.OAuth

	// Received holds the leads, deals and comments that came through the API.
	Received sdkfake.Log[Entry]

	mu      sync.Mutex
	items   map[Entity][]doc
	history map[Entity][]doc

	users, pipelines, stages []doc
}

// New returns a portal with no records.
func New() *Server {
	return &Server{
		OAuth: sdkfake.NewOAuth(true), items: map[Entity][]doc{}, history: map[Entity][]doc{},
		users:     []doc{{"ID": "1", "NAME": "Sales", "LAST_NAME": "Manager"}, {"ID": "7", "NAME": "Support", "LAST_NAME": nil}},
		pipelines: []doc{{"id": 0, "name": "General"}, {"id": 3, "name": "Wholesale"}},
		stages:    slices.Clone(firstStages),
	}
}

// Settings returns a working connection.
func (*Server) Settings() map[string]any {
	return map[string]any{"webhook_url": "https://" + Host + webhookPath, "application_token": ApplicationToken}
}

// Hosts returns the server under each name that it stands in for.
func (s *Server) Hosts() map[string]http.Handler {
	return map[string]http.Handler{Host: s, OAuthHost: s}
}

// OverLimit is the portal's answer to too many requests, which is a 503.
func OverLimit() sdkfake.Fault {
	return sdkfake.Answer(sdkfake.Endpoint(func(*http.Request) (int, any) {
		return refuse(http.StatusServiceUnavailable, "QUERY_LIMIT_EXCEEDED", "Too many requests")
	}))
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.Serve(w, r, sdkfake.Endpoint(s.answer))
}

// request holds the parameters of every method.
type request struct {
	Auth   string
	Entity Entity `json:"entityTypeId"`
	ID     string
	Fields doc
	Filter doc
	Order  map[string]string
	Select []string
	Start  int
	Type   string
	Values []string
}

func (s *Server) answer(r *http.Request) (int, any) {
	if r.URL.Path == "/oauth/token/" {
		grant, refusal := s.Redeem(r.URL.Query())
		if refusal != "" {
			return refuse(http.StatusBadRequest, refusal, "")
		}
		return http.StatusOK, grant
	}
	var req request
	base, method := path.Split(r.URL.Path)
	switch {
	case !sdkfake.Bind(r, &req):
		return refuse(http.StatusBadRequest, "100", "Invalid parameters")
	case base == "/rest/" && s.Holder(req.Auth) == "":
		return refuse(http.StatusUnauthorized, "expired_token", "The access token provided has expired.")
	case base != "/rest/" && (base != webhookPath || s.Revoked()):
		return refuse(http.StatusUnauthorized, "INVALID_CREDENTIALS", "Invalid request credentials")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.call(method, req)
}

func (s *Server) call(method string, req request) (int, any) {
	switch method {
	case "scope":
		return result([]string{"crm", "user_brief"})
	case "user.get":
		return page(req, "", s.users)
	case "crm.category.list":
		return page(req, "categories", s.pipelines)
	case "crm.status.list":
		return page(req, "", matching(s.stages, req))
	case "crm.item.fields":
		return result(doc{"fields": fields})
	case "crm.item.list":
		return s.list(req)
	case "crm.stagehistory.list":
		return page(req, "items", matching(s.history[req.Entity], req))
	case "crm.duplicate.findbycomm":
		return s.findByChannel(req)
	case "crm.item.add":
		return s.add(req)
	case "crm.item.update":
		return s.update(req)
	case "crm.timeline.comment.add":
		return s.comment(req)
	}
	return refuse(http.StatusNotFound, "ERROR_METHOD_NOT_FOUND", "Method not found!")
}

func result(value any) (int, any) {
	return http.StatusOK, doc{"result": value, "time": doc{"operating": 0}}
}

const pageSize = 50

// page answers with the rows from a request's start on, under a key if one is given.
// A start of -1 asks for the first page without a count, and so with no next.
func page(req request, key string, rows []doc) (int, any) {
	from := min(max(req.Start, 0), len(rows))
	to := min(from+pageSize, len(rows))
	reply := doc{"result": rows[from:to], "total": 0}
	if key != "" {
		reply["result"] = doc{key: rows[from:to]}
	}
	if req.Start >= 0 {
		if reply["total"] = len(rows); to < len(rows) {
			reply["next"] = to
		}
	}
	return http.StatusOK, reply
}

func refuse(status int, code, description string) (int, any) {
	return status, doc{"error": code, "error_description": description}
}

var firstStages = []doc{
	{"ENTITY_ID": "STATUS", "STATUS_ID": "NEW", "NAME": "Unassigned"},
	{"ENTITY_ID": "STATUS", "STATUS_ID": "IN_PROCESS", "NAME": "In progress"},
	{"ENTITY_ID": "DEAL_STAGE", "STATUS_ID": "NEW", "NAME": "New"},
	{"ENTITY_ID": "DEAL_STAGE", "STATUS_ID": "WON", "NAME": "Won"},
	{"ENTITY_ID": "DEAL_STAGE_3", "STATUS_ID": "C3:NEW", "NAME": "Enquiry"},
}

var fields = doc{
	"title":     doc{"type": "string", "title": "Name"},
	"ufCrm_101": doc{"type": "string", "title": "City"},
	"ufCrm_102": doc{"type": "enumeration", "title": "Size", "items": []doc{{"ID": "44", "VALUE": "Small"}, {"ID": "45", "VALUE": "Large"}}},
}
