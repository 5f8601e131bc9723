package sdktest

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"patchbay/sdk"
	"patchbay/sdk/sdkfake"
)

// addWriteFailures checks what an action says when its write goes wrong.
func (a actionChecks[F]) addWriteFailures(list checklist[F]) {
	for _, s := range a.quirks.stagings() {
		list.add(s.name, func(ctx context.Context, r *rig[F]) error { return a.staged(ctx, r, s) })
	}
	list.add("cut off", func(ctx context.Context, r *rig[F]) error {
		return a.staged(ctx, r, staging{fault: sdkfake.ActThenDrop(), kind: sdk.KindNetwork, mayHaveActed: true})
	})
	list.add("timeout", a.timeout)
	list.add("connection refused", func(ctx context.Context, r *rig[F]) error {
		r.wire.refusing.Store(true)
		_, _, err := a.call(ctx, r, a.c.Input)
		return staging{kind: sdk.KindNetwork}.judgeWrite(err)
	})
	list.add("revoked", func(ctx context.Context, r *rig[F]) error {
		r.revoke()
		_, _, err := a.call(ctx, r, a.c.Input)
		return staging{kind: sdk.KindAuth}.judgeWrite(err)
	})
}

func (a actionChecks[F]) staged(ctx context.Context, r *rig[F], s staging) error {
	if err := a.strikeWrite(ctx, r, s.fault); err != nil {
		return err
	}
	_, _, err := a.call(ctx, r, a.c.Input)
	if problem := s.judgeWrite(err); problem != nil {
		return problem
	}
	struck := r.faults.Struck.All()
	if s.mayHaveActed && len(struck) > 1 && struck[1] == struck[0] {
		return errors.New("the connector repeated a write that may have happened")
	}
	return nil
}

// timeout lets the call's time run out as soon as the fake has acted.
func (a actionChecks[F]) timeout(ctx context.Context, r *rig[F]) error {
	ctx, expire := context.WithCancelCause(ctx)
	defer expire(nil)
	go func() {
		_, _ = r.faults.Struck.Wait(ctx, 1) // It fails only once the check is over.
		expire(context.DeadlineExceeded)
	}()
	return a.staged(ctx, r, staging{fault: sdkfake.ActThenHang(), kind: sdk.KindNetwork, mayHaveActed: true})
}

// strikeWrite sets a fault that spares the requests before the action's write.
// It counts them in a rehearsal against another fake.
func (a actionChecks[F]) strikeWrite(ctx context.Context, r *rig[F], fault sdkfake.Fault) error {
	var upToWrite atomic.Int64
	err := r.suite.run(ctx, check[F]{conn: r.conn, run: func(ctx context.Context, rehearsal *rig[F]) error {
		before := a.c.Effects(rehearsal.fake)
		rehearsal.onRequest = func() {
			if a.c.Effects(rehearsal.fake) == before {
				upToWrite.Add(1)
			}
		}
		return a.success(ctx, rehearsal)
	}})
	if err != nil {
		return fmt.Errorf("the call fails even without a fault: %w", err)
	}
	r.faults.Set(fault.After(int(upToWrite.Load()) - 1))
	return nil
}

// judgeWrite is judge for a write, whose error also says if it may have acted.
func (s staging) judgeWrite(err error) error {
	if problem := s.judge(err); problem != nil || err == nil {
		return problem
	}
	if got := sdk.AsError(err).MayHaveActed; got != s.mayHaveActed {
		return fmt.Errorf("MayHaveActed = %t, want %t: %w", got, s.mayHaveActed, err)
	}
	return nil
}
