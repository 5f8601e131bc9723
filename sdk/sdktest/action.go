package sdktest

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"

	"patchbay/sdk"
)

// ActionCase is one good call of an action.
type ActionCase[F http.Handler] struct {
	// Input is mapped values that the fake accepts.
	Input sdk.Values
	// Want is values that the output must have, among others.
	Want sdk.Values
	// Effects counts the messages, rows or deals that the fake holds. It is
	// required. The request that raises the count is taken to be the write, and
	// failures are staged from that request on.
	Effects func(fake F) int
	// Converges says that an idempotent action sets a state, as an upsert does,
	// so that the same input has no further effect under any key.
	Converges bool
	// Invalid lists changes to Input, each of which the connector or the fake
	// must refuse. The suite itself tries leaving out each required field.
	Invalid []sdk.Values
	// Options is the choices wanted for each field that lists them.
	Options map[string][]sdk.Option
	Quirks  Quirks
}

type actionChecks[F http.Handler] struct {
	c ActionCase[F]
	*sdk.Action

	quirks Quirks
}

func (a actionChecks[F]) addTo(list checklist[F]) {
	list.add("success", a.success)
	list.add("invalid input", a.invalidInput)
	a.addWriteFailures(list)
	if a.Idempotent {
		list.add("idempotency", a.idempotency)
	}
	if a.Lookup != nil {
		a.addLookup(list.under("lookup"))
	}
	list.addOptions(a.quirks, a.Options, a.c.Input, a.c.Options)
}

// call runs an input, and returns by how much the effects rose.
func (a actionChecks[F]) call(ctx context.Context, r *rig[F], input sdk.Values) (output sdk.Values, effects int, err error) {
	before := a.c.Effects(r.fake)
	output, err = Call(ctx, r.env, a.Action, input)
	return output, a.c.Effects(r.fake) - before, r.show(output, err)
}

func (a actionChecks[F]) success(ctx context.Context, r *rig[F]) error {
	output, effects, err := a.call(ctx, r, a.c.Input)
	if err != nil {
		return err
	}
	if effects == 0 {
		return errNoEffect
	}
	return fits(a.OutputSchema, output, a.c.Want)
}

var errNoEffect = errors.New("the call succeeded, but had no effect at the fake")

func (a actionChecks[F]) invalidInput(ctx context.Context, r *rig[F]) error {
	changes := []sdk.Values{{"no_such_field": "value"}}
	for _, field := range a.InputSchema {
		if field.Required && field.Default == nil {
			changes = append(changes, sdk.Values{field.Key: nil})
		}
	}
	for _, change := range append(changes, a.c.Invalid...) {
		input := sdk.Values{}
		maps.Copy(input, a.c.Input)
		maps.Copy(input, change)
		_, effects, err := a.call(ctx, r, input)
		if problem := wantKind(err, sdk.KindValidation); problem != nil {
			return fmt.Errorf("with %v: %w", change, problem)
		}
		if effects != 0 {
			return fmt.Errorf("with %v: the input was refused, yet had an effect", change)
		}
	}
	return nil
}

func (a actionChecks[F]) idempotency(ctx context.Context, r *rig[F]) error {
	for _, step := range []struct {
		name, key string
		acts      bool
	}{
		{"the first call", "one", true},
		{"a repeat with the same key", "one", false},
		{"a call with another key", "two", !a.c.Converges},
	} {
		// A crash can lose a checkpoint, so the key alone must prevent a repeat.
		r.env.IdempotencyKey, r.env.Checkpoints = Key(step.key), new(Store)
		output, effects, err := a.call(ctx, r, a.c.Input)
		if err == nil {
			err = fits(a.OutputSchema, output, nil)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", step.name, err)
		}
		if acted := effects > 0; acted != step.acts {
			return fmt.Errorf("%s had %d effects", step.name, effects)
		}
	}
	return nil
}
