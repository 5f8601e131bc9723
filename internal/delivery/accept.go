package delivery

import (
	"context"
	"fmt"

	"patchbay/internal/db"
	"patchbay/internal/flow"
	"patchbay/sdk"
)

// Refusal is a trigger's verdict that a request is not an event, and would not
// be one if sent again.
type Refusal struct{ Cause *sdk.Error }

func (r Refusal) Error() string { return r.Cause.Error() }

type arrivalsKey struct{}

// Accept takes a webhook for the flows that its address feeds. Once it returns
// the provider's reply, every event in the request is on disk with its steps, or
// was there already. On an error nothing was stored; a [Refusal] is the sender's
// fault, and any other is ours.
func (e *Engine) Accept(ctx context.Context, hooks []*flow.Hook, req *sdk.Webhook) (reply sdk.Reply, err error) {
	batch := &Batch{traceID: sdk.NewID()}
	var (
		pinged  []int64
		bounces []sdk.Bounce
	)
	for _, hook := range hooks {
		receipt, err := e.receive(ctx, hook, req, batch.traceID)
		if err == nil && !hook.Idle() {
			err = e.plan(batch, hook, receipt.Events, hook.Program.Trigger.Confirm != nil)
		}
		if err != nil {
			return sdk.Reply{}, err
		}
		// The flows behind one address share a connection, so all read the same bounces.
		if reply, bounces = receipt.Reply, receipt.Bounces; receipt.Ping {
			pinged = append(pinged, hook.ID)
		}
	}
	if err := batch.trace(e.DB.Read(ctx), req.Header.Get(trailHeader)); err != nil {
		return sdk.Reply{}, err
	}
	err = e.DB.Write(ctx, func(tx *db.Tx) error {
		for _, flowID := range pinged {
			if err := e.Flows.Pinged(tx, flowID); err != nil {
				return err
			}
		}
		for _, bounce := range bounces {
			if err := e.bounce(tx, hooks[0].WorkspaceID, bounce); err != nil {
				return err
			}
		}
		db.Gather(tx, arrivalsKey{}, batch.arrivals, e.storeAll)
		return nil
	})
	if err != nil {
		return sdk.Reply{}, fmt.Errorf("store an event of flow %d: %w", hooks[0].ID, err)
	}
	for _, a := range batch.arrivals {
		e.Log.InfoContext(ctx, "event accepted", "trace_id", a.traceID, "flow_id", a.flow.ID, "run_id", a.runID, "duplicate", a.duplicate)
	}
	return reply, nil
}

func (e *Engine) receive(ctx context.Context, hook *flow.Hook, req *sdk.Webhook, traceID string) (sdk.Receipt[sdk.Values], error) {
	program := hook.Program
	env := e.Connections.Env(program.Connector, hook.Connection, traceID)
	env.HTTP = nil // No outside call comes before the reply.
	receipt, err := program.Trigger.Receive(ctx, env, program.Settings, req)
	cause := sdk.AsError(err)
	if cause == nil {
		return receipt, nil
	} else if cause.Kind != sdk.KindValidation && cause.Kind != sdk.KindAuth {
		return receipt, fmt.Errorf("read the webhook of flow %d: %w", hook.ID, err)
	}
	e.Log.InfoContext(ctx, "webhook refused", "trace_id", traceID, "flow_id", hook.ID, "code", cause.Code)
	return receipt, Refusal{cause}
}
