package delivery

import (
	"testing"
	"time"

	"patchbay/internal/run"
	"patchbay/sdk"
)

func TestDecide(t *testing.T) {
	var (
		unavailable = &sdk.Error{Kind: sdk.KindProvider}
		unreachable = &sdk.Error{Kind: sdk.KindNetwork}
		lost        = &sdk.Error{Kind: sdk.KindNetwork, MayHaveActed: true}
		refused     = &sdk.Error{Kind: sdk.KindValidation}
		auth        = &sdk.Error{Kind: sdk.KindAuth}
		internal    = &sdk.Error{Kind: sdk.KindInternal}
		throttle    = func(d time.Duration) *sdk.Error { return &sdk.Error{Kind: sdk.KindRateLimit, RetryAfter: d} }

		looking = situation{lookup: true, recourse: lookUp}
		failed  = verdict{status: run.Failed}
		again   = func(d time.Duration) verdict {
			return verdict{status: run.Pending, delay: d, failed: true, signal: failing}
		}
		paused = func(d time.Duration) verdict { return verdict{status: run.Pending, pause: d, signal: throttled} }
		asking = func(v verdict) verdict {
			v.lookup = true
			return v
		}
	)
	for _, tc := range []struct {
		name string
		s    situation
		err  *sdk.Error
		want verdict
	}{
		{"success", situation{}, nil, verdict{status: run.Succeeded, signal: working}},

		{"a refusal that may have acted", situation{recourse: repeatSafely}, &sdk.Error{Kind: sdk.KindValidation, MayHaveActed: true}, verdict{status: run.Unknown}},
		{"a repeat that lets the first call settle", situation{recourse: repeatSafely, settle: time.Minute}, lost, again(time.Minute)},

		{"rate limit", situation{}, throttle(time.Minute), paused(time.Minute)},
		{"rate limit that names no wait", situation{}, throttle(0), paused(defaultPause)},
		{"rate limit beyond reason", situation{}, throttle(1000 * time.Hour), paused(maxPause)},
		{"rate limit after three days", situation{failingFor: retryFor}, throttle(time.Minute), paused(time.Minute)},
		{"auth", situation{}, auth, verdict{status: run.Pending, signal: revoked}},
		{"validation", situation{}, refused, failed},
		{"final", situation{}, &sdk.Error{Kind: sdk.KindProvider, Final: true}, failed},
		{"internal", situation{}, internal, failed},

		{"network", situation{}, unreachable, again(time.Second)},
		{"provider, a fourth time", situation{failures: 3}, unavailable, again(8 * time.Second)},
		{"provider, a thousandth time", situation{failures: 999}, unavailable, again(maxBackoff)},
		{"provider names a wait", situation{}, &sdk.Error{Kind: sdk.KindProvider, RetryAfter: time.Hour}, again(time.Hour)},
		{"provider, just within three days", situation{failingFor: retryFor - 1}, unavailable, again(time.Second)},
		{"provider, for three days", situation{failingFor: retryFor}, unavailable, verdict{status: run.Held, failed: true, signal: failing}},

		{"unsure", situation{recourse: askSomeone}, lost, verdict{status: run.Unknown, signal: failing}},
		{"unsure, whatever the kind", situation{}, &sdk.Error{Kind: sdk.KindAuth, MayHaveActed: true}, verdict{status: run.Unknown, signal: failing}},
		{"unsure and idempotent", situation{recourse: repeatSafely}, lost, again(time.Second)},
		{"unsure and set to resend", situation{recourse: resend}, lost, again(time.Second)},
		{"unsure with a look-up", situation{recourse: lookUp, settle: time.Minute}, lost, asking(again(time.Minute))},
		{"our crash does not count against the provider", situation{}, errInterrupted, verdict{status: run.Unknown}},

		{"look-up finds it", looking, nil, verdict{status: run.Succeeded, signal: working}},
		{"look-up finds nothing", looking, sdk.ErrNotApplied, verdict{status: run.Pending}},
		{"look-up gets no answer", looking, lost, asking(again(time.Second))},
		{"look-up is throttled", looking, throttle(time.Minute), asking(paused(time.Minute))},
		{"look-up is unauthorized", looking, auth, verdict{status: run.Pending, lookup: true, signal: revoked}},
		{"look-up is refused", looking, refused, verdict{status: run.Unknown}},
		{"look-up panics", looking, internal, verdict{status: run.Unknown}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			got := decide(tc.s, tc.err)
			// Jitter takes up to a quarter off a backoff.
			if got.delay <= tc.want.delay && got.delay >= tc.want.delay*3/4 {
				got.delay = tc.want.delay
			}
			if got != tc.want {
				t.Errorf("decide = %+v, want %+v", got, tc.want)
			}
		})
	}
}

func TestBackoffIsJittered(t *testing.T) {
	seen := map[time.Duration]bool{}
	for range 20 {
		seen[backoff(5)] = true
	}
	if len(seen) == 1 {
		t.Errorf("twenty backoffs were all %v", seen)
	}
}
