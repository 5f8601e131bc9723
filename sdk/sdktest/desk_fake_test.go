package sdktest_test

import (
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
)

const (
	apiKey        = "desk-api-key-0001"
	hookSecret    = "desk-hook-secret-0001"
	accessToken   = "desk-access-0001"
	refreshToken  = "desk-refresh-0001"
	clientSecret  = "desk-client-secret-0001"
	consentedCode = "code-1"
)

// desk is the fake of an invented help desk.
type desk struct {
	mu      sync.Mutex
	revoked bool
	tickets []ticket
	hooks   []string
}

func newDesk() *desk { return new(desk) }

func (d *desk) revoke() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.revoked = true
}

func (d *desk) count() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return len(d.tickets)
}

func (d *desk) subscribers() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Clone(d.hooks)
}

// open makes sure that ticket n exists.
func (d *desk) open(n int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for len(d.tickets) < n {
		d.add(ticket{Title: "Help"})
	}
}

func (d *desk) add(t ticket) ticket {
	t.ID = strconv.Itoa(len(d.tickets) + 1)
	d.tickets = append(d.tickets, t)
	return t
}

func (d *desk) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	d.mu.Lock()
	defer d.mu.Unlock()
	status, reply := d.answer(r)
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(reply)
}

func (d *desk) answer(r *http.Request) (status int, reply any) {
	if r.URL.Path == "/token" {
		if grant := r.FormValue("grant"); d.revoked || r.FormValue("secret") != clientSecret || grant != refreshToken && grant != consentedCode {
			return http.StatusBadRequest, "invalid_grant"
		}
		return http.StatusOK, map[string]string{"access": accessToken + "-new", "refresh": refreshToken}
	}
	if bearer := r.Header.Get("Authorization"); d.revoked || bearer != apiKey && !strings.HasPrefix(bearer, accessToken) {
		return http.StatusUnauthorized, "no such credential: " + bearer
	}
	switch r.Method + " " + r.URL.Path {
	case "GET /me":
		return http.StatusOK, map[string]string{"id": "7", "name": "Acme"}
	case "GET /queues":
		return http.StatusOK, []string{"sales"}
	case "GET /tickets":
		return http.StatusOK, d.tickets
	case "POST /tickets":
		t := ticket{Title: r.FormValue("title"), Ref: r.FormValue("ref")}
		if i := slices.IndexFunc(d.tickets, func(old ticket) bool { return old.Ref == t.Ref }); i >= 0 && r.FormValue("once") != "" {
			return http.StatusOK, d.tickets[i]
		}
		return http.StatusOK, d.add(t)
	case "POST /hooks":
		d.hooks = append(d.hooks, r.FormValue("url"))
		return http.StatusOK, "hook-1"
	case "DELETE /hooks/hook-1":
		d.hooks = nil
		return http.StatusOK, "hook-1"
	}
	return http.StatusNotFound, "not found"
}
