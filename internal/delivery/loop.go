package delivery

import (
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/flow"
	"patchbay/internal/run"
	"patchbay/sdk"
)

// A flow is not started by an event that its own steps led to. Each run keeps its
// trail: the runs that led to it. An outgoing webhook carries the trail in a
// header, and a record that a step adds is marked with it for the polls.

const (
	trailHeader = "Patchbay-Via"
	// maxTrail is how many of the latest runs a trail keeps.
	maxTrail = 32
	// markLife is how long a poll may take to find a record that a step has added.
	markLife = 7 * 24 * time.Hour
)

// hopPattern is a run's id and its trace id, which tells it from another server's run.
var hopPattern = regexp.MustCompile(`\b(\d{1,18})/([0-9a-f]{32})\b`)

var errLoop = reason(CodeLoop, "This flow caused the event itself, so running it could go on for ever.", "")

func hop(runID int64, traceID string) string { return fmt.Sprint(runID, "/", traceID) }

// trace gives a webhook's events the trail that came with it, if one did.
func (b *Batch) trace(r db.Reader, trail string) error {
	for _, a := range b.arrivals {
		if err := a.trace(r, trail); err != nil {
			return fmt.Errorf("trace an event of flow %d: %w", a.flow.ID, err)
		}
	}
	return nil
}

// trace gives an arrival its trail, and keeps it from running if its flow is in that.
func (a *arrival) trace(r db.Reader, trail string) error {
	hops := hopPattern.FindAllString(trail, -1)
	hops = hops[max(0, len(hops)-maxTrail):]
	a.via = strings.Join(hops, " ")
	for _, hop := range hops {
		id, traceID, _ := strings.Cut(hop, "/")
		runID, _ := strconv.ParseInt(id, 10, 64) // The pattern admits only what fits.
		var own bool
		err := r.Get(&own, `SELECT EXISTS (SELECT 1 FROM runs WHERE id = $1 AND trace_id = $2 AND flow_id = $3)`, runID, traceID, a.flow.ID)
		if err != nil {
			return err
		} else if own && a.plan.status == run.Pending {
			a.plan = plan{status: run.Filtered, problem: errLoop}
		}
	}
	return nil
}

// trailed adds a trail to every request.
type trailed struct {
	sdk.Doer

	trail string
}

func (t trailed) Do(req *http.Request) (*http.Response, error) {
	req.Header.Set(trailHeader, t.trail)
	return t.Doer.Do(req)
}

// trail is that of whatever the task's call leads to.
func (t *task) trail() string { return strings.TrimSpace(t.Via + " " + hop(t.ID, t.TraceID)) }

// markKey names a record by the link that actions and polls both give for it. It
// is nil for data without one.
func markKey(workspaceID int64, data sdk.Values) []byte {
	if link, _ := data["url"].(string); link != "" {
		return digest("added", strconv.FormatInt(workspaceID, 10), link)
	}
	return nil
}

func onlyPolls(t *sdk.Trigger) bool { return t.Type == sdk.TriggerPolling }

// mark notes the record that a successful call has added, if a poll could find it.
// An idempotent action adds one only when its result says so.
func (e *Engine) mark(tx *db.Tx, o *outcome) error {
	if !slices.ContainsFunc(o.step.Connector.Triggers, onlyPolls) {
		return nil
	}
	output, _ := sdk.DecodeValues(o.output) // One that is not an object has no link.
	key := markKey(o.WorkspaceID, output)
	if key == nil || o.step.Action.Idempotent && output["added"] != true {
		return nil
	}
	return e.keep(tx, key, o.ID)
}

// keep stores a mark among the dedup keys, with which it is swept.
func (e *Engine) keep(tx *db.Tx, key []byte, runID int64) error {
	return tx.Exec(`
		INSERT INTO dedup_keys (hash, run_id, expires_at) VALUES ($1, $2, $3)
		ON CONFLICT (hash) DO UPDATE SET run_id = $2, expires_at = $3`, key, runID, db.At(e.Now().Add(markLife)))
}

// PlanPolled is [Engine.Plan] for the events of a poll, which steps may have caused.
func (e *Engine) PlanPolled(r db.Reader, b *Batch, hook *flow.Hook, events []sdk.Event[sdk.Values]) error {
	first := len(b.arrivals)
	if err := e.Plan(b, hook, events); err != nil || !onlyPolls(hook.Program.Trigger) {
		return err
	}
	for i, a := range b.arrivals[first:] {
		if key := markKey(hook.WorkspaceID, events[i].Data); key != nil {
			if err := e.traceMark(r, a, key, events[i].Data); err != nil {
				return err
			}
		}
	}
	return nil
}

// traceMark lets a mark explain one event of each flow, and only one that has what
// was written, since a link such as a row's may come to name another record.
func (e *Engine) traceMark(r db.Reader, a *arrival, key []byte, event sdk.Values) error {
	var maker task
	err := r.Get(&maker, `
		SELECT r.id AS run_id, r.trace_id, r.via FROM dedup_keys k JOIN runs r ON r.id = k.run_id
		WHERE k.hash = $1 AND k.expires_at > $2`, key, db.At(e.Now()))
	if errors.Is(err, db.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	var inputs []db.JSON[sdk.Values]
	if err := r.Select(&inputs, `SELECT input FROM steps WHERE run_id = $1`, maker.ID); err != nil {
		return err
	} else if !slices.ContainsFunc(inputs, func(input db.JSON[sdk.Values]) bool { return echoes(event, input.V) }) {
		return nil
	}
	a.spentMark = digest("explained", fmt.Sprint(a.flow.ID, "/", maker.ID), string(key))
	var spent bool
	if err := r.Get(&spent, `SELECT EXISTS (SELECT 1 FROM dedup_keys WHERE hash = $1)`, a.spentMark); err != nil || spent {
		return err
	}
	return a.trace(r, maker.trail())
}

// echoes reports whether an event has at least half of the values in a step's input. A provider
// gives back some, such as dates, in another form.
func echoes(event, input sdk.Values) bool {
	written, read := valueTexts(input), valueTexts(event)
	all := len(written)
	missing := slices.DeleteFunc(written, func(text string) bool { return slices.Contains(read, text) })
	return len(missing) < all && 2*len(missing) <= all
}

// valueTexts returns what is not blank among a record's "values".
func valueTexts(record sdk.Values) (texts []string) {
	values, _ := sdk.Object("values", record["values"]) // Without any, it echoes nothing.
	for _, value := range values {
		if text, _ := sdk.Scalar(value); !sdk.Blank(text) {
			texts = append(texts, strings.TrimSpace(text))
		}
	}
	return texts
}
