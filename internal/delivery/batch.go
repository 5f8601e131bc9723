package delivery

import (
	"crypto/sha256"
	"errors"
	"strconv"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/flow"
	"patchbay/internal/mapping"
	"patchbay/internal/run"
	"patchbay/sdk"
)

// Batch is events that are planned and ready to store. The zero Batch is empty.
type Batch struct {
	// traceID is shared by the events of one request. Without it, each has its own.
	traceID  string
	arrivals []*arrival
}

// arrival is one event for one flow.
type arrival struct {
	flow    *flow.Flow
	data    []byte
	key     []byte
	expires time.Time
	traceID string
	plan    plan
	// unconfirmed keeps a notice from claiming its key, so that a forged one
	// cannot suppress the real one.
	unconfirmed bool
	// via is its trail, and spentMark the key that says which mark gave it that.
	via       string
	spentMark []byte

	// These are set by storing it.
	runID     int64
	duplicate bool
}

// Plan adds events that are known to be real to a batch. It reads nothing.
func (e *Engine) Plan(b *Batch, hook *flow.Hook, events []sdk.Event[sdk.Values]) error {
	return e.plan(b, hook, events, false)
}

func (e *Engine) plan(b *Batch, hook *flow.Hook, events []sdk.Event[sdk.Values], unconfirmed bool) (err error) {
	for _, event := range events {
		a := &arrival{flow: hook.Flow, traceID: b.traceID, expires: e.Now().Add(event.Window), unconfirmed: unconfirmed}
		if a.data, err = sdk.Encode(event.Data); err != nil {
			return err
		}
		if a.traceID == "" {
			a.traceID = sdk.NewID()
		}
		if event.Key != "" {
			// A key may be a phone or an address, and outlives its run.
			a.key = digest(strconv.FormatInt(hook.ID, 10), event.Key)
		}
		switch {
		case event.Ignored != "":
			a.plan = plan{status: run.Filtered, problem: reason(CodeIgnored, event.Ignored, "")}
		case unconfirmed:
			a.plan, err = planNotice(hook, event)
		case hook.Enabled:
			a.plan = makePlan(hook.Program, mapping.Scope{Trigger: event.Data, Region: hook.Region})
		default:
			a.plan = planOff
		}
		if err != nil {
			return err
		}
		b.arrivals = append(b.arrivals, a)
	}
	return nil
}

// Store makes a run of each event in a batch that is not a duplicate.
func (e *Engine) Store(tx *db.Tx, b *Batch) error { return e.storeAll(tx, b.arrivals) }

// storeAll claims all the keys first, so that the rest waits for no answer.
func (e *Engine) storeAll(tx *db.Tx, arrivals []*arrival) (err error) {
	now := db.At(e.Now())
	var claims [][]any
	for _, a := range arrivals {
		if a.runID, err = tx.NextID(); err != nil {
			return err
		} else if a.claims() {
			claims = append(claims, []any{a.key, a.runID, db.At(a.expires), now})
		}
		if e.OnEvent != nil {
			tx.AfterCommit(func() { e.OnEvent(a.duplicate) })
		}
	}
	claimed, err := tx.ChangedEach(`
		INSERT INTO dedup_keys (hash, run_id, expires_at) VALUES ($1, $2, $3)
		ON CONFLICT (hash) DO UPDATE SET run_id = $2, expires_at = $3 WHERE dedup_keys.expires_at <= $4`, claims)
	for _, a := range arrivals {
		fresh := a.key == nil
		if a.claims() {
			fresh, claimed = claimed[0], claimed[1:]
		}
		if err == nil {
			err = e.store(tx, a, fresh, now)
		}
	}
	return err
}

func (a *arrival) claims() bool { return a.key != nil && !a.unconfirmed }

// RunIDs returns the runs of a stored batch's events, in their order.
func (b *Batch) RunIDs() []int64 {
	ids := make([]int64, len(b.arrivals))
	for i, a := range b.arrivals {
		ids[i] = a.runID
	}
	return ids
}

// store writes an event's run. One that is not known to be fresh counts as a
// duplicate of the run that has its key, if any has.
func (e *Engine) store(tx *db.Tx, a *arrival, fresh bool, now db.Time) (err error) {
	f := a.flow
	if a.duplicate = false; !fresh {
		err := tx.Get(&a.runID, `SELECT run_id FROM dedup_keys WHERE hash = $1 AND expires_at > $2`, a.key, now)
		if a.duplicate = err == nil; a.duplicate {
			return tx.Exec(`UPDATE runs SET duplicates = duplicates + 1 WHERE id = $1`, a.runID)
		} else if !errors.Is(err, db.ErrNotFound) {
			return err
		}
	}
	err = tx.Exec(`
		INSERT INTO runs (id, workspace_id, flow_id, revision_id, trace_id, status, problem, created_at, via)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
		a.runID, f.WorkspaceID, f.ID, f.RevisionID, a.traceID, a.plan.status, db.Doc(a.plan.problem), now, a.via)
	if err == nil && a.spentMark != nil {
		err = e.keep(tx, a.spentMark, a.runID)
	}
	if err != nil {
		return err
	}
	if err := tx.Exec(`INSERT INTO events (run_id, data) VALUES ($1, $2)`, a.runID, a.data); err != nil {
		return err
	}
	return e.storePlan(tx, runRef{ID: a.runID, FlowID: f.ID, WorkspaceID: f.WorkspaceID}, f.RevisionID, a.plan)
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
