package sdkfake

import (
	"bytes"
	"io"
	"maps"
	"net/http"
	"strings"
	"sync"
)

// Switch stands before a fake and applies its current [Fault]. It is safe for
// concurrent use, and the zero Switch is healthy.
type Switch struct {
	// Struck records the path of each request that met a fault. For a fault
	// that acts first, it does so once the fake has acted.
	Struck Log[string]

	mu      sync.Mutex
	fault   Fault
	matched int
	reset   chan struct{}
}

// Set replaces the fault, and releases the requests that the last one held.
func (s *Switch) Set(fault Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.reset != nil {
		close(s.reset)
	}
	s.fault, s.matched, s.reset = fault, 0, make(chan struct{})
}

// Heal ends the fault.
func (s *Switch) Heal() { s.Set(Fault{}) }

// Serve passes a request to the fake, unless the fault says otherwise.
func (s *Switch) Serve(w http.ResponseWriter, r *http.Request, fake http.Handler) {
	fault, reset := s.draw(r)
	if fault.healthy() {
		fake.ServeHTTP(w, r)
		return
	}
	// A server notices that its caller has left only once the body is read.
	body, err := io.ReadAll(r.Body)
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	r.Body = io.NopCloser(bytes.NewReader(body))

	answer := fault.handler(fake)
	if fault.act {
		held := &heldReply{header: http.Header{}, status: http.StatusOK}
		fake.ServeHTTP(held, r)
		answer = held
	}
	s.Struck.Add(r.URL.Path)
	if fault.drop {
		panic(http.ErrAbortHandler)
	}
	if fault.hang {
		select {
		case <-reset:
		case <-r.Context().Done():
			return
		}
	}
	answer.ServeHTTP(w, r)
}

// draw returns the fault that a request meets, and the signal of its end.
func (s *Switch) draw(r *http.Request) (Fault, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !strings.HasSuffix(r.URL.Path, s.fault.pathSuffix) {
		return Fault{}, nil
	}
	s.matched++
	if nth := s.matched - s.fault.spared; nth < 1 || s.fault.limit > 0 && nth > s.fault.limit {
		return Fault{}, nil
	}
	return s.fault, s.reset
}

func (f Fault) handler(fake http.Handler) http.Handler {
	switch refuser, ownWords := fake.(Refuser); {
	case f.answer != nil:
		return f.answer
	case f.refusal.Status == 0:
		return fake
	case ownWords:
		return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { refuser.Refuse(w, f.refusal) })
	default:
		return f.refusal
	}
}

// heldReply keeps what a handler wrote, to serve it later.
type heldReply struct {
	bytes.Buffer

	header http.Header
	status int
}

func (h *heldReply) Header() http.Header    { return h.header }
func (h *heldReply) WriteHeader(status int) { h.status = status }

func (h *heldReply) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	maps.Copy(w.Header(), h.header)
	w.WriteHeader(h.status)
	_, _ = h.WriteTo(w) // The caller may have left.
}
