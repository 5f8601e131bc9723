// Package repair is what people do about runs that have stopped, singly or in
// bulk. The engine makes each change; this package records who asked for it.
package repair

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/delivery"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

// Service repairs runs.
type Service struct {
	DB     *db.DB
	Engine *delivery.Engine
	Now    func() time.Time
}

// Replay runs a run's unfinished steps again, which also releases held ones. An
// empty mapping is the current one.
func (s *Service) Replay(ctx context.Context, who workspace.Access, runID int64, mapping delivery.Mapping) error {
	mapping, err := checkMapping(mapping)
	if err != nil {
		return err
	}
	what := "Replayed run %s with the current mapping."
	if mapping == delivery.OriginalMapping {
		what = "Replayed run %s with its original mapping."
	}
	return s.one(ctx, who, runID, what, func(tx *db.Tx) error { return s.Engine.Replay(tx, who.ID, runID, 0, mapping) })
}

// Discard gives up a run's unfinished steps.
func (s *Service) Discard(ctx context.Context, who workspace.Access, runID int64) error {
	return s.one(ctx, who, runID, "Discarded the unfinished steps of run %s.", func(tx *db.Tx) error {
		return s.Engine.Discard(tx, who.ID, runID, 0)
	})
}

var settled = map[delivery.Answer]string{
	delivery.Delivered: "Marked a step of run %s as delivered.",
	delivery.Resend:    "Sent a step of run %s again.",
	delivery.Discard:   "Gave up a step of run %s.",
}

// Settle ends the doubt about a step of unknown outcome.
func (s *Service) Settle(ctx context.Context, who workspace.Access, runID int64, answer delivery.Settlement) error {
	return s.one(ctx, who, runID, settled[answer.Answer], func(tx *db.Tx) error { return s.Engine.Settle(tx, who.ID, runID, answer) })
}

// one makes a change, and records what, which takes the run's id.
func (s *Service) one(ctx context.Context, who workspace.Access, runID int64, what string, change func(*db.Tx) error) error {
	err := s.DB.Write(ctx, func(tx *db.Tx) error {
		if err := change(tx); err != nil {
			return err
		}
		return who.Record(tx, s.Now(), what, strconv.FormatInt(runID, 10))
	})
	if err != nil {
		return fmt.Errorf("run %d: %w", runID, err)
	}
	return nil
}

func checkMapping(mapping delivery.Mapping) (delivery.Mapping, error) {
	switch mapping {
	case "", delivery.CurrentMapping:
		return delivery.CurrentMapping, nil
	case delivery.OriginalMapping:
		return mapping, nil
	}
	return "", sdk.Invalid("mapping", "must be one of %s", "current, original")
}
