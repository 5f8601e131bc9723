package sdktest

import (
	"context"
	"errors"
	"fmt"

	"patchbay/sdk"
	"patchbay/sdk/sdkfake"
)

func (a actionChecks[F]) addLookup(list checklist[F]) {
	list.add("found", a.lookupFinds)
	list.add("not applied", a.lookupMisses)
	list.addFailures(a.quirks, func(ctx context.Context, r *rig[F]) error {
		_, err := a.lookup(ctx, r)
		if errors.Is(err, sdk.ErrNotApplied) {
			return errors.New("the look-up took a failure for proof that nothing was written")
		}
		return err
	})
}

func (a actionChecks[F]) lookup(ctx context.Context, r *rig[F]) (sdk.Values, error) {
	parts, err := partsOf(a.Action, a.c.Input)
	if err != nil {
		return nil, err
	}
	before := a.c.Effects(r.fake)
	output, err := a.Lookup(ctx, r.env, parts[0])
	if a.c.Effects(r.fake) != before {
		return nil, errors.New("the look-up had an effect")
	}
	if r.show(string(output), err) != nil {
		return nil, err
	}
	return sdk.DecodeValues(output)
}

// lookupFinds looks for a write whose reply was lost.
func (a actionChecks[F]) lookupFinds(ctx context.Context, r *rig[F]) error {
	if err := a.strikeWrite(ctx, r, sdkfake.ActThenDrop()); err != nil {
		return err
	}
	if _, effects, _ := a.call(ctx, r, a.c.Input); effects == 0 {
		return errNoEffect
	}
	r.faults.Heal()
	output, err := a.lookup(ctx, r)
	if err != nil {
		return err
	}
	return fits(a.OutputSchema, output, a.c.Want)
}

// lookupMisses looks for a write that never happened, though its twin did.
func (a actionChecks[F]) lookupMisses(ctx context.Context, r *rig[F]) error {
	if err := a.success(ctx, r); err != nil {
		return err
	}
	r.env.IdempotencyKey, r.env.Checkpoints = Key("never used"), new(Store)
	output, err := a.lookup(ctx, r)
	if err == nil {
		return fmt.Errorf("the look-up found %v, which another key wrote", output)
	}
	if errors.Is(err, sdk.ErrNotApplied) {
		return nil
	}
	return err
}
