package delivery

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"time"

	"patchbay/internal/run"
	"patchbay/sdk"
)

const (
	firstBackoff = time.Second
	maxBackoff   = 2 * time.Hour
	// retryFor is how long a step is retried before it is held.
	retryFor = 72 * time.Hour
	// defaultPause applies when a provider asks for a pause but names none.
	defaultPause = 2 * time.Second
	maxPause     = 24 * time.Hour
)

// recourse is what can be done about a call that may have acted.
type recourse int

const (
	askSomeone recourse = iota
	repeatSafely
	lookUp
	resend
)

// signal is what a call says about its connection.
type signal int

const (
	noSignal signal = iota
	working
	failing
	throttled
	revoked
)

// situation is what is known of a step when one of its calls ends.
type situation struct {
	// lookup says that the call only asked whether an earlier one had acted.
	lookup   bool
	recourse recourse
	settle   time.Duration
	// failures came before this call, the first of them failingFor ago.
	failures   int
	failingFor time.Duration
}

// verdict is what becomes of a step, and what its call showed.
type verdict struct {
	status run.Status
	// delay is how long the step waits for its next call; pause, how long its
	// connection or recipient does.
	delay, pause time.Duration
	// failed counts the call towards the step's backoff.
	failed bool
	// lookup makes the next call a look-up.
	lookup bool
	signal signal
}

// decide is the one place where an error's kind turns into a retry, a wait or a stop.
func decide(s situation, err *sdk.Error) verdict {
	switch {
	case err == nil:
		return verdict{status: run.Succeeded, signal: working}
	case s.lookup && errors.Is(err, sdk.ErrNotApplied):
		return verdict{status: run.Pending}
	case !s.lookup && err.MayHaveActed && err.Kind != sdk.KindInternal:
		return decideUnsure(s, err)
	case err.Final, err.Kind == sdk.KindValidation, err.Kind == sdk.KindInternal:
		if s.lookup {
			return verdict{status: run.Unknown}
		}
		return verdict{status: run.Failed}
	case err.Kind == sdk.KindRateLimit:
		pause := min(cmp.Or(err.RetryAfter, defaultPause), maxPause)
		return verdict{status: run.Pending, pause: pause, lookup: s.lookup, signal: throttled}
	case err.Kind == sdk.KindAuth:
		return verdict{status: run.Pending, lookup: s.lookup, signal: revoked}
	default:
		return retry(s, err)
	}
}

func decideUnsure(s situation, err *sdk.Error) verdict {
	v := retry(s, err)
	switch s.recourse {
	case askSomeone:
		v = verdict{status: run.Unknown, signal: failing}
	case lookUp:
		v.lookup, v.delay = true, max(v.delay, s.settle)
	case repeatSafely, resend:
		v.delay = max(v.delay, s.settle)
		if err.Kind == sdk.KindValidation { // Every repeat would get the same answer.
			v = verdict{status: run.Unknown}
		}
	}
	if errors.Is(err, errInterrupted) {
		v.signal = noSignal // Our crash says nothing about the provider.
	}
	return v
}

func retry(s situation, err *sdk.Error) verdict {
	v := verdict{status: run.Held, failed: true, lookup: s.lookup, signal: failing}
	if s.failingFor < retryFor {
		v.status, v.delay = run.Pending, max(backoff(s.failures), min(err.RetryAfter, maxPause))
	}
	return v
}

// backoff doubles with each failure. Its jitter keeps steps that failed
// together from returning together.
func backoff(failures int) time.Duration {
	delay := min(firstBackoff<<min(failures, 20), maxBackoff)
	return delay - rand.N(delay/4)
}
