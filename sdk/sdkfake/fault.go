package sdkfake

import (
	"net/http"
	"strconv"
	"time"
)

// Fault is one way to misbehave. It strikes every request unless [Fault.On],
// [Fault.After] or [Fault.Times] narrows it. The zero Fault is good health.
type Fault struct {
	refusal Refusal
	answer  http.Handler
	act     bool
	hang    bool
	drop    bool

	pathSuffix string
	spared     int
	limit      int
}

// Down refuses requests with a status.
func Down(status int) Fault { return Refuse(Refusal{Status: status}) }

// Throttle refuses requests as too many, and asks for a wait.
func Throttle(wait time.Duration) Fault {
	return Refuse(Refusal{Status: http.StatusTooManyRequests, RetryAfter: wait})
}

// Revoked refuses requests as if their credentials had been withdrawn.
func Revoked() Fault { return Down(http.StatusUnauthorized) }

// Refuse refuses requests, in the provider's words if it is a [Refuser].
func Refuse(refusal Refusal) Fault { return Fault{refusal: refusal} }

// Answer has another handler answer in the provider's place.
func Answer(handler http.Handler) Fault { return Fault{answer: handler} }

// Hang holds requests until the switch is next set, and then handles them. One
// whose caller gives up first has no effect.
func Hang() Fault { return Fault{hang: true} }

// ActThenHang handles requests, and holds their replies until the switch is
// next set.
func ActThenHang() Fault { return Fault{act: true, hang: true} }

// ActThenDrop handles requests, and cuts the connection instead of replying.
// It does so with [http.ErrAbortHandler], so it needs a real [http.Server].
func ActThenDrop() Fault { return Fault{act: true, drop: true} }

// On confines the fault to requests whose path ends in suffix.
func (f Fault) On(suffix string) Fault {
	f.pathSuffix = suffix
	return f
}

// After spares the first n requests that the fault would strike.
func (f Fault) After(n int) Fault {
	f.spared = n
	return f
}

// Times ends the fault once it has struck n requests.
func (f Fault) Times(n int) Fault {
	f.limit = n
	return f
}

func (f Fault) healthy() bool {
	return f.refusal.Status == 0 && f.answer == nil && !f.hang && !f.drop
}

// Refusal is a failure as HTTP would put it.
type Refusal struct {
	Status     int
	RetryAfter time.Duration
}

// Refuser is a fake that words refusals as its provider does, which may be
// with another status, or inside a 200.
type Refuser interface {
	Refuse(w http.ResponseWriter, refusal Refusal)
}

// ServeHTTP answers with the status, a Retry-After header and plain text.
func (r Refusal) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	if r.RetryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(r.Seconds()))
	}
	http.Error(w, http.StatusText(r.Status), r.Status)
}

// Seconds returns the wait, rounded up.
func (r Refusal) Seconds() int { return int((r.RetryAfter + time.Second - 1) / time.Second) }
