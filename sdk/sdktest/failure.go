package sdktest

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"time"

	"patchbay/sdk"
	"patchbay/sdk/sdkfake"
)

// Failure names an answer that the suite stages in the fake's place.
type Failure string

// The failures, with the kind of error that each must give by default.
const (
	Unauthorized   Failure = "401"     // auth
	Forbidden      Failure = "403"     // auth
	NotFound       Failure = "404"     // validation
	Conflict       Failure = "409"     // validation
	RateLimited    Failure = "429"     // rate_limit, with the [Wait]
	ServerError    Failure = "500"     // provider; a write may have happened
	BadGateway     Failure = "502"     // provider; a write may have happened
	Unavailable    Failure = "503"     // provider
	GatewayTimeout Failure = "504"     // provider; a write may have happened
	Garbage        Failure = "garbage" // provider; a 200 that makes no sense, so a write may have happened
)

// Wait is the pause that a staged [RateLimited] or [Unavailable] asks for.
const Wait = 17 * time.Second

// Quirks says where a provider departs from what HTTP would suggest.
type Quirks map[Failure]Quirk

// Quirk changes how one failure is staged or judged.
type Quirk struct {
	// Reply words the failure as the provider does.
	Reply http.HandlerFunc
	// Kind replaces the kind of error that is wanted.
	Kind sdk.Kind
	// Harmless says that the call succeeds, as one does that ignores the body
	// of a 200.
	Harmless bool
	// NoWait says that the provider's rate limit names no wait.
	NoWait bool
}

// JSON returns a [Quirk.Reply] with a fixed status and body.
func JSON(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

func (q Quirks) with(overrides Quirks) Quirks {
	merged := Quirks{}
	maps.Copy(merged, q)
	maps.Copy(merged, overrides)
	return merged
}

// staging is a failure, how to bring it about and what it must come to.
type staging struct {
	name         string
	failure      Failure
	fault        sdkfake.Fault
	kind         sdk.Kind
	mayHaveActed bool
	// onReads says that calls other than an action's Run meet it too.
	onReads bool
	quirk   Quirk
}

func (q Quirks) stagings() []staging {
	down := sdkfake.Down
	unavailable := sdkfake.Refuse(sdkfake.Refusal{Status: http.StatusServiceUnavailable, RetryAfter: Wait})
	// The page repeats the request, as some do, to tempt a leak.
	page := sdkfake.Answer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, "<html>Nothing is served at %s.</html>", r.URL.RequestURI())
	}))
	stagings := []staging{
		{failure: Unauthorized, fault: sdkfake.Revoked(), kind: sdk.KindAuth},
		{failure: Forbidden, fault: down(http.StatusForbidden), kind: sdk.KindAuth},
		{failure: NotFound, fault: down(http.StatusNotFound), kind: sdk.KindValidation},
		{failure: Conflict, fault: down(http.StatusConflict), kind: sdk.KindValidation},
		{failure: RateLimited, fault: sdkfake.Throttle(Wait), kind: sdk.KindRateLimit, onReads: true},
		{failure: ServerError, fault: down(http.StatusInternalServerError), kind: sdk.KindProvider, mayHaveActed: true},
		{failure: BadGateway, fault: down(http.StatusBadGateway), kind: sdk.KindProvider, mayHaveActed: true},
		{failure: Unavailable, fault: unavailable, kind: sdk.KindProvider, onReads: true},
		{failure: GatewayTimeout, fault: down(http.StatusGatewayTimeout), kind: sdk.KindProvider, mayHaveActed: true},
		{failure: Garbage, fault: page, kind: sdk.KindProvider, mayHaveActed: true, onReads: true},
		{
			name: "empty object", failure: Garbage, fault: sdkfake.Answer(JSON(http.StatusOK, "{}")),
			kind: sdk.KindProvider, mayHaveActed: true,
		},
	}
	for i := range stagings {
		s := &stagings[i]
		s.quirk = q[s.failure]
		s.name, s.kind = cmp.Or(s.name, string(s.failure)), cmp.Or(s.quirk.Kind, s.kind)
		if s.quirk.Reply != nil {
			s.fault = sdkfake.Answer(s.quirk.Reply)
		}
	}
	return stagings
}

// judge reports an outcome that is not what the failure must come to.
func (s staging) judge(err error) error {
	if s.quirk.Harmless {
		return err
	}
	if problem := wantKind(err, s.kind); problem != nil {
		return problem
	}
	if got := sdk.AsError(err).RetryAfter; s.failure == RateLimited && !s.quirk.NoWait && got != Wait {
		return fmt.Errorf("RetryAfter = %v, want %v", got, Wait)
	}
	return nil
}

// addFailures holds a call other than an action's Run to the failures that the
// platform must tell apart for it.
func (l checklist[F]) addFailures(quirks Quirks, call checkFunc[F]) {
	l.add("revoked", func(ctx context.Context, r *rig[F]) error {
		r.revoke()
		return wantKind(call(ctx, r), sdk.KindAuth)
	})
	for _, s := range quirks.stagings() {
		if s.onReads {
			l.add(s.name, func(ctx context.Context, r *rig[F]) error {
				r.faults.Set(s.fault)
				return s.judge(call(ctx, r))
			})
		}
	}
}
