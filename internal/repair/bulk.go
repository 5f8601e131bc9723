package repair

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"patchbay/internal/db"
	"patchbay/internal/delivery"
	"patchbay/internal/fault"
	"patchbay/internal/run"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

// batchSize is the most runs that one transaction repairs.
const batchSize = 100

// Action is what is done to many runs.
type Action string

// The actions.
const (
	Replay  Action = "replay"
	Discard Action = "discard"
	// These two settle every step of unknown outcome.
	Resend    Action = "resend"
	Delivered Action = "delivered"
)

// Fits reports whether the action can be taken on all the runs of a status.
func (a Action) Fits(status run.Status) bool {
	return slices.Contains(map[Action][]run.Status{
		Replay:    {run.Failed, run.Held, run.Filtered, run.Skipped},
		Discard:   {run.Failed, run.Held, run.Unknown},
		Resend:    {run.Unknown},
		Delivered: {run.Unknown},
	}[a], status)
}

// ErrUnfit refuses a bulk action on a status that it does not fit.
var ErrUnfit = fault.New(http.StatusUnprocessableEntity, "BULK_UNFIT",
	"Choose a status first. Failed, held, filtered and skipped runs can be replayed together; failed, held and unknown ones can be discarded; unknown ones can also be sent again or marked as delivered.")

// Bulk asks for an action on every run that a query selects. Discarding or settling
// with a connection in the query spares the steps on other connections.
type Bulk struct {
	Action  Action           `json:"action"`
	Mapping delivery.Mapping `json:"mapping"`
	Query   run.Query        `json:"query"`
}

// Result is what came of a [Bulk].
type Result struct {
	// Queued says that there are many runs, and a job has taken them on.
	// Otherwise Repaired counts those that the action could be taken on.
	Queued   bool
	Repaired int
}

// Bulk repairs a few runs at once, or leaves many to a durable job.
func (s *Service) Bulk(ctx context.Context, who workspace.Access, b Bulk) (result Result, err error) {
	if !b.Action.Fits(b.Query.Status) {
		return result, ErrUnfit
	}
	if b.Mapping, err = checkMapping(b.Mapping); err != nil {
		return result, err
	}
	b.Query.WorkspaceID, b.Query.Limit = who.ID, batchSize+1
	ids, err := run.IDs(s.DB.Read(ctx), b.Query)
	if err != nil || len(ids) == 0 {
		return result, err
	}
	count, sentence := len(ids), b.sentence()
	if result.Queued = count > batchSize; result.Queued {
		b.Query.Before = ids[0] + 1
		tally, err := (&run.History{DB: s.DB}).Count(ctx, b.Query)
		if count = tally.Runs; err != nil {
			return result, err
		} else if tally.More {
			sentence = "Began to repair more than %d runs in bulk."
		}
	}
	err = s.DB.Write(ctx, func(tx *db.Tx) (err error) {
		if result.Queued {
			err = queue(tx, b)
		} else {
			count, err = s.apply(tx, b, ids)
			result.Repaired = count
		}
		if err != nil || count == 0 {
			return err
		}
		return who.Record(tx, s.Now(), sentence, count)
	})
	if err != nil {
		return Result{}, fmt.Errorf("repair runs: %w", err)
	}
	return result, nil
}

func (b Bulk) sentence() string {
	switch {
	case b.Action == Discard:
		return "Discarded runs in bulk: %d."
	case b.Action == Resend:
		return "Sent runs of unknown outcome again in bulk: %d."
	case b.Action == Delivered:
		return "Marked runs as delivered in bulk: %d."
	case b.Mapping == delivery.OriginalMapping:
		return "Replayed runs in bulk with their original mapping: %d."
	}
	return "Replayed runs in bulk with the current mapping: %d."
}

// apply passes over a run that has gone, or that the action no longer fits.
func (s *Service) apply(tx *db.Tx, b Bulk, ids []int64) (repaired int, err error) {
	for _, id := range ids {
		switch b.Action {
		case Discard:
			err = s.Engine.Discard(tx, b.Query.WorkspaceID, id, b.Query.ConnectionID)
		case Resend, Delivered:
			err = s.Engine.SettleAll(tx, b.Query.WorkspaceID, id, b.Query.ConnectionID, delivery.Answer(b.Action))
		case Replay:
			err = s.Engine.Replay(tx, b.Query.WorkspaceID, id, b.Query.ConnectionID, b.Mapping)
		}
		if err == nil {
			repaired++
		} else if _, unfit := errors.AsType[*sdk.Error](err); !unfit && !errors.Is(err, db.ErrNotFound) {
			return 0, err
		}
	}
	return repaired, nil
}
