package sdktest

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"testing"

	"patchbay/sdk"
)

// Suite is the contract for one connector, whose provider's fake is an F.
type Suite[F http.Handler] struct {
	Connector *sdk.Connector
	// Fake returns a new fake. A connector that calls nothing leaves it nil,
	// with [http.Handler] for F.
	Fake func() F
	// Connection serves every check. OtherConnections has one for each other
	// way to connect; those are verified, refreshed and used for each action.
	Connection       Connection
	OtherConnections []Connection

	// Account is what Verify must return.
	Account sdk.Account
	// Consent is one that the fake accepts, for a connector with Exchange.
	Consent sdk.Consent
	// Revoke withdraws every credential at the fake. By default all requests
	// are refused with a 401.
	Revoke func(fake F)
	// Quirks apply to all calls; those of a case take precedence.
	Quirks Quirks

	// Actions and Triggers have a case for each key in the manifest.
	Actions  map[string]ActionCase[F]
	Triggers map[string]TriggerCase[F]
}

// Run runs every check as a parallel subtest.
func (s Suite[F]) Run(t *testing.T) {
	t.Helper()
	for _, c := range s.checks() {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			if err := s.run(t.Context(), c); err != nil {
				t.Error(err)
			}
		})
	}
}

// check is one clause of the contract.
type check[F http.Handler] struct {
	name string
	conn Connection
	run  checkFunc[F]
}

type checkFunc[F http.Handler] func(ctx context.Context, r *rig[F]) error

// checklist gathers checks under a common name and connection.
type checklist[F http.Handler] struct {
	prefix string
	conn   Connection
	checks *[]check[F]
}

func (l checklist[F]) add(name string, run checkFunc[F]) {
	*l.checks = append(*l.checks, check[F]{l.prefix + name, l.conn, run})
}

func (l checklist[F]) under(name string) checklist[F] {
	l.prefix += name + "/"
	return l
}

func (s Suite[F]) checks() []check[F] {
	list := checklist[F]{conn: s.Connection, checks: new([]check[F])}
	list.add("manifest", func(context.Context, *rig[F]) error { return s.Connector.Validate() })
	list.add("coverage", func(context.Context, *rig[F]) error { return s.coverage() })
	s.addAccountChecks(list)
	for _, trigger := range s.Connector.Triggers {
		if c, ok := s.Triggers[trigger.Key]; ok {
			triggerChecks[F]{c, trigger, s.Quirks.with(c.Quirks)}.addTo(list.under(trigger.Key))
		}
	}
	for _, action := range s.actions() {
		action.addTo(list.under(action.Key))
	}
	for _, conn := range s.OtherConnections {
		other := list.under(string(conn.Auth))
		other.conn = conn
		s.addAccountChecks(other)
		for _, action := range s.actions() {
			other.under(action.Key).add("success", action.success)
		}
	}
	return *list.checks
}

// actions leaves out those that coverage and the manifest's check report.
func (s Suite[F]) actions() []actionChecks[F] {
	var actions []actionChecks[F]
	for _, action := range s.Connector.Actions {
		if c := s.Actions[action.Key]; c.Effects != nil && action.Run != nil {
			actions = append(actions, actionChecks[F]{c, action, s.Quirks.with(c.Quirks)})
		}
	}
	return actions
}

func (s Suite[F]) run(ctx context.Context, c check[F]) error {
	r, err := newRig(s, c.conn)
	if err != nil {
		return err
	}
	err = c.run(ctx, r)
	return errors.Join(err, r.close())
}

// coverage reports what the declaration leaves untested, or names in vain.
func (s Suite[F]) coverage() error {
	var errs []error
	need := func(ok bool, format string, args ...any) {
		if !ok {
			errs = append(errs, fmt.Errorf(format, args...))
		}
	}
	for _, action := range s.Connector.Actions {
		need(s.Actions[action.Key].Effects != nil, "action %s has no case, or one without Effects", action.Key)
	}
	for _, trigger := range s.Connector.Triggers {
		_, ok := s.Triggers[trigger.Key]
		need(ok, "trigger %s has no case", trigger.Key)
	}
	for _, key := range slices.Sorted(maps.Keys(s.Actions)) {
		need(s.Connector.Action(key) != nil, "there is no action %s", key)
	}
	for _, key := range slices.Sorted(maps.Keys(s.Triggers)) {
		need(s.Connector.Trigger(key) != nil, "there is no trigger %s", key)
	}
	covered := map[sdk.AuthType]bool{s.Connector.Auth.Type: s.Connection.Auth == ""}
	for _, conn := range append([]Connection{s.Connection}, s.OtherConnections...) {
		covered[conn.Auth] = true
	}
	for _, auth := range s.Connector.Auths() {
		need(covered[auth.Type], "auth %s has no connection", auth.Type)
	}
	return errors.Join(errs...)
}
