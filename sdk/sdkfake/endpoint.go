package sdkfake

import (
	"encoding/json"
	"net/http"
	"strings"
)

// Doc is a JSON object in a provider's wire format.
type Doc = map[string]any

// Endpoint is a handler that returns its status, and a body to send as JSON
// unless it is nil.
type Endpoint func(r *http.Request) (status int, body any)

func (e Endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	status, body := e(r)
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	if body != nil {
		_ = json.NewEncoder(w).Encode(body) // The caller may have left.
	}
}

// Bind reads a request's JSON, and reports whether it is labelled as such and fits.
func Bind(r *http.Request, into any) bool {
	dec := json.NewDecoder(r.Body)
	dec.UseNumber()
	return r.Header.Get("Content-Type") == "application/json" && dec.Decode(into) == nil
}

// BearerOf returns a request's bearer token, or "".
func BearerOf(r *http.Request) string {
	if token, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); ok {
		return token
	}
	return ""
}
