package sdktest

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"

	"github.com/google/go-cmp/cmp"

	"patchbay/sdk"
	"patchbay/sdk/sdkfake"
)

// rig is the world of one check: a fresh fake, and a connection to it.
type rig[F http.Handler] struct {
	suite  Suite[F]
	conn   Connection
	fake   F
	faults sdkfake.Switch
	wire   *wire
	env    *sdk.Env
	// onRequest, if set before a call, runs as each of its requests arrives.
	onRequest func()
	// shown is all that people could come to see: logs, errors and outputs.
	shown bytes.Buffer
}

func newRig[F http.Handler](s Suite[F], conn Connection) (*rig[F], error) {
	env, allowed, err := newEnv(s.Connector, conn)
	if err != nil {
		return nil, err
	}
	r := &rig[F]{suite: s, conn: conn, env: env}
	fake := http.NotFoundHandler()
	if s.Fake != nil {
		r.fake = s.Fake()
		fake = r.fake
	}
	r.wire = newWire(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if r.onRequest != nil {
			r.onRequest()
		}
		r.faults.Serve(w, req, fake)
	}), allowed)
	env.HTTP = r.wire
	// The logger does not redact, so that a connector does not come to rely on it.
	env.Log = slog.New(slog.NewTextHandler(&r.shown, &slog.HandlerOptions{Level: slog.LevelDebug}))
	return r, nil
}

// close stops the fake, and reports stray calls and leaked secrets.
func (r *rig[F]) close() error {
	err := r.wire.close()
	for line := range bytes.Lines(r.shown.Bytes()) {
		if clean := r.env.Secrets.Redact(string(line)); clean != string(line) {
			return errors.Join(err, fmt.Errorf("a secret shows in: %s", clean))
		}
	}
	return err
}

// show notes the result of a call for close to search, and returns its error.
func (r *rig[F]) show(output any, err error) error {
	fmt.Fprintf(&r.shown, "%+v\n", output)
	if err != nil {
		fmt.Fprintf(&r.shown, "%+v\n", *sdk.AsError(err))
	}
	return err
}

func (r *rig[F]) revoke() {
	if r.suite.Revoke != nil {
		r.suite.Revoke(r.fake)
	} else {
		r.faults.Set(sdkfake.Revoked())
	}
}

// fits reports data that breaks its schema, or lacks a wanted value.
func fits(schema sdk.Schema, data, want sdk.Values) error {
	for i := range schema {
		if _, err := schema[i].Clean(data[schema[i].Key]); err != nil {
			return fmt.Errorf("the output does not fit its schema: %w", err)
		}
	}
	// A trip through JSON lets a case write its numbers and lists as Go does.
	raw, err := sdk.Encode(want)
	if err != nil {
		return err
	}
	if want, err = sdk.DecodeValues(raw); err != nil {
		return err
	}
	for key, value := range want {
		if diff := cmp.Diff(value, data[key]); diff != "" {
			return fmt.Errorf("the output's %q differs (-want +got):\n%s", key, diff)
		}
	}
	return nil
}

// wantKind reports an outcome that is not a well-formed error of a given kind.
func wantKind(err error, kinds ...sdk.Kind) error {
	switch failure := sdk.AsError(err); {
	case failure == nil:
		return fmt.Errorf("got success, want an error of kind %s", kinds)
	case !slices.Contains(kinds, failure.Kind):
		return fmt.Errorf("got an error of kind %s, want %s: %w", failure.Kind, kinds, err)
	case failure.Code == "" || failure.Message == "":
		return fmt.Errorf("the error needs a code and a message: %+v", *failure)
	}
	return nil
}
