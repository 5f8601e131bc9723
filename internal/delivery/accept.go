package delivery

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/flow"
	"patchbay/sdk"
)

// Refusal is a trigger's verdict that a request is not an event, and would not
// be one if sent again.
type Refusal struct{ Cause *sdk.Error }

func (r Refusal) Error() string { return r.Cause.Error() }

// arrival is an event that is planned and ready to store.
type arrival struct {
	data    []byte
	key     []byte
	expires time.Time
	traceID string
	plan    plan

	// These are set by storing it.
	runID     int64
	duplicate bool
}

// Accept takes a webhook. Once it returns the provider's reply, every event in
// the request is on disk with its steps, or was there already. On an error
// nothing was stored; a [Refusal] is the sender's fault, and any other is ours.
func (e *Engine) Accept(ctx context.Context, hook *flow.Hook, req *sdk.Webhook) (sdk.Reply, error) {
	program, traceID := hook.Program, newTraceID()
	env := e.Connections.Env(program.Connector, hook.Connection, traceID)
	env.HTTP = nil // No outside call comes before the reply.
	receipt, err := program.Trigger.Receive(ctx, env, program.Settings, req)
	if cause := sdk.AsError(err); cause != nil {
		if cause.Kind != sdk.KindValidation && cause.Kind != sdk.KindAuth {
			return sdk.Reply{}, fmt.Errorf("read the webhook of flow %d: %w", hook.ID, err)
		}
		e.Log.InfoContext(ctx, "webhook refused", "trace_id", traceID, "flow_id", hook.ID, "code", cause.Code)
		return sdk.Reply{}, Refusal{cause}
	}

	arrivals := make([]*arrival, len(receipt.Events))
	for i, event := range receipt.Events {
		if arrivals[i], err = e.newArrival(hook, event, traceID); err != nil {
			return sdk.Reply{}, err
		}
	}
	err = e.DB.Write(ctx, func(tx *db.Tx) error {
		for _, a := range arrivals {
			if err := e.store(tx, hook.Flow, a); err != nil {
				return err
			}
		}
		if receipt.Ping {
			return e.Flows.Pinged(tx, hook.ID)
		}
		return nil
	})
	if err != nil {
		return sdk.Reply{}, fmt.Errorf("store an event of flow %d: %w", hook.ID, err)
	}
	for _, a := range arrivals {
		e.Log.InfoContext(ctx, "event accepted", "trace_id", traceID, "flow_id", hook.ID, "run_id", a.runID, "duplicate", a.duplicate)
	}
	return receipt.Reply, nil
}

func (e *Engine) newArrival(hook *flow.Hook, event sdk.Event[sdk.Values], traceID string) (*arrival, error) {
	data, err := sdk.Encode(event.Data)
	if err != nil {
		return nil, err
	}
	a := &arrival{data: data, traceID: traceID, expires: e.Now().Add(event.Window), plan: planOff}
	if event.Key != "" {
		// A key may be a phone or an address, and outlives its run.
		a.key = digest(strconv.FormatInt(hook.ID, 10), event.Key)
	}
	if hook.Enabled {
		a.plan = makePlan(hook.Program, event.Data)
	}
	return a, nil
}

func (e *Engine) store(tx *db.Tx, f *flow.Flow, a *arrival) (err error) {
	now := db.At(e.Now())
	if a.runID, err = tx.NextID(); err != nil {
		return err
	}
	if a.key != nil {
		claimed, err := tx.Changed(`
			INSERT INTO dedup_keys (hash, run_id, expires_at) VALUES ($1, $2, $3)
			ON CONFLICT (hash) DO UPDATE SET run_id = $2, expires_at = $3 WHERE dedup_keys.expires_at <= $4`,
			a.key, a.runID, db.At(a.expires), now)
		if err != nil {
			return err
		}
		if a.duplicate = !claimed; a.duplicate {
			if err := tx.Get(&a.runID, `SELECT run_id FROM dedup_keys WHERE hash = $1`, a.key); err != nil {
				return err
			}
			return tx.Exec(`UPDATE runs SET duplicates = duplicates + 1 WHERE id = $1`, a.runID)
		}
	}
	err = tx.Exec(`
		INSERT INTO runs (id, workspace_id, flow_id, revision_id, trace_id, status, problem, created_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
		a.runID, f.WorkspaceID, f.ID, f.RevisionID, a.traceID, a.plan.status, db.Doc(a.plan.problem), now)
	if err != nil {
		return err
	}
	if err := tx.Exec(`INSERT INTO events (run_id, data) VALUES ($1, $2)`, a.runID, a.data); err != nil {
		return err
	}
	return e.storePlan(tx, runRef{ID: a.runID, FlowID: f.ID, WorkspaceID: f.WorkspaceID}, f.RevisionID, a.plan)
}

// newTraceID has the form of a W3C trace id.
func newTraceID() string {
	var id [16]byte
	_, _ = rand.Read(id[:]) // It cannot fail.
	return hex.EncodeToString(id[:])
}

// digest hashes parts, of which only the last may hold a NUL, to 16 bytes.
func digest(parts ...string) []byte {
	var joined []byte
	for _, part := range parts {
		joined = append(append(joined, part...), 0)
	}
	sum := sha256.Sum256(joined)
	return sum[:16]
}
