package delivery

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"patchbay/internal/connection"
	"patchbay/internal/db"
	"patchbay/internal/flow"
	"patchbay/internal/run"
	"patchbay/sdk"
)

// A webhook that anyone could have sent, or that holds only an id, is a notice.
// It is stored as a run whose one step asks the provider, so that asking has a
// step's rate limit, retries and holding. The events that the provider confirms
// then take that run's place.

var errNotConfirmed = reason(CodeIgnored, "The service does not confirm this event, so nothing was done.", "")

// storedEvent is an event as a step's input or output. Its JSON is a stored format.
type storedEvent struct {
	Key     string        `json:"key,omitempty"`
	Window  time.Duration `json:"window,omitempty"`
	Data    sdk.Values    `json:"data"`
	Extra   sdk.Values    `json:"-"`
	Ignored string        `json:"ignored,omitempty"`
}

func planNotice(hook *flow.Hook, event sdk.Event[sdk.Values]) (plan, error) {
	input, err := sdk.Encode(storedEvent(event))
	step := stepState{Name: run.ConfirmStep, ConnectionID: hook.Connection.ID, Status: run.Pending}
	return plan{status: run.Pending, steps: []stepState{step}, input: input}, err
}

// confirmation returns a program whose one step confirms a revision's notices.
func (e *Engine) confirmation(ctx context.Context, revisionID int64) (*flow.Program, error) {
	p, err := e.Flows.TriggerOf(ctx, revisionID)
	if err != nil {
		return nil, err
	}
	action := &sdk.Action{Idempotent: true, Requests: 1}
	action.Run = func(ctx context.Context, env *sdk.Env, input json.RawMessage) (json.RawMessage, error) {
		notice, err := sdk.Decode[storedEvent](input)
		if err != nil {
			return nil, err
		}
		events, err := p.Trigger.Confirm(ctx, env, p.Settings, sdk.Event[sdk.Values](notice))
		if err != nil {
			return nil, err
		}
		stored := make([]storedEvent, len(events))
		for i, event := range events {
			stored[i] = storedEvent(event)
		}
		return sdk.Encode(stored)
	}
	p.Steps = []*flow.Step{{StepDef: flow.StepDef{Name: run.ConfirmStep}, Connector: p.Connector, Action: action}}
	return p, nil
}

// planConfirmed plans a notice's events with the flow as it is now.
func (e *Engine) planConfirmed(ctx context.Context, t *task, output []byte) (*Batch, error) {
	stored, err := sdk.Decode[[]storedEvent](output)
	if err != nil {
		return nil, err
	}
	batch := &Batch{traceID: t.TraceID}
	hook, err := e.Flows.HookOf(ctx, t.WorkspaceID, t.FlowID)
	if errors.Is(err, flow.ErrNoHook) {
		return batch, nil
	} else if err != nil {
		return nil, connection.StorageError(err)
	}
	for _, event := range stored {
		if err := e.Plan(batch, hook, []sdk.Event[sdk.Values]{sdk.Event[sdk.Values](event)}); err != nil {
			return nil, err
		}
	}
	return batch, nil
}

// replaceNotice leaves a notice that came to nothing in the history, with no
// step that could ever be replayed.
func (e *Engine) replaceNotice(tx *db.Tx, o *outcome) error {
	if len(o.confirmed.arrivals) > 0 {
		if err := run.Delete(tx, o.WorkspaceID, []int64{o.ID}); err != nil {
			return err
		}
		return e.Store(tx, o.confirmed)
	}
	for _, table := range []string{"steps", "attempts"} {
		if err := tx.Exec(`DELETE FROM `+table+` WHERE run_id = $1`, o.ID); err != nil {
			return err
		}
	}
	return tx.Exec(`UPDATE runs SET status = 'filtered', problem = $2 WHERE id = $1`, o.ID, db.Doc(errNotConfirmed))
}
