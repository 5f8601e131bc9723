package connection

import (
	"context"
	"errors"
	"time"

	"patchbay/sdk"
)

// Cost describes a call that is not one prompt request.
type Cost struct {
	// Requests is how much of the rate limit the call takes, if more than 1.
	Requests int
	// Waits marks a long poll, whose length says nothing of the provider's speed.
	Waits bool
}

type costKey struct{}

// WithCost returns a context whose calls are observed as having a cost.
func WithCost(ctx context.Context, cost Cost) context.Context {
	return context.WithValue(ctx, costKey{}, cost)
}

type draftKey struct{}

// WithDraft returns a context whose calls carry input that someone is still
// filling in, so that a refusal of it is no fault of the connector.
func WithDraft(ctx context.Context) context.Context { return context.WithValue(ctx, draftKey{}, true) }

// Observation is a finished [Store.Call].
type Observation struct {
	Cost

	Connector    *sdk.Connector
	ConnectionID int64
	Took         time.Duration
	// Problem is nil if the provider gave an answer that its caller expects.
	Problem *sdk.Error
}

// observe leaves out calls that say nothing about a connector: trials of
// credentials that are not saved, refusals of a draft, and calls that we cut off ourselves.
func (s *Store) observe(ctx context.Context, c *Connection, took time.Duration, err error) {
	if s.Observe == nil || c.ID == 0 || err != nil && errors.Is(ctx.Err(), context.Canceled) {
		return
	}
	if err != nil && ctx.Value(draftKey{}) != nil && sdk.AsError(err).Kind == sdk.KindValidation {
		return
	}
	if errors.Is(err, sdk.ErrStale) || errors.Is(err, sdk.ErrRefTaken) || errors.Is(err, sdk.ErrNotApplied) {
		err = nil
	}
	cost, _ := ctx.Value(costKey{}).(Cost)
	s.Observe(Observation{Cost: cost, Connector: c.Connector, ConnectionID: c.ID, Took: took, Problem: sdk.AsError(err)})
}
