package api

import (
	"cmp"
	"context"
	"encoding/json"

	"patchbay/internal/delivery"
	"patchbay/internal/repair"
	"patchbay/internal/web/gate"
	"patchbay/sdk"
)

// RunReplay chooses how to replay.
type RunReplay struct {
	Mapping delivery.Mapping `json:"mapping,omitempty" enum:"current,original" doc:"The flow as it is now, which is the default, or as it was."`
}

// RunSettlement is what a person found out about a step of unknown outcome.
type RunSettlement struct {
	Answer delivery.Answer `json:"answer" enum:"delivered,resend,discard"`
	Step   string          `json:"step,omitempty" doc:"Needed only if several steps are unknown."`
	Output json.RawMessage `json:"output,omitempty" doc:"An object that stands in for a delivered step's result."`
}

// BulkRepair is an action on every run that a filter selects.
type BulkRepair struct {
	RunFilter
	RunReplay

	Action repair.Action `json:"action" enum:"replay,discard,resend,delivered"`
	Before ID            `json:"before,omitempty" doc:"Only runs with a smaller id."`
}

// BulkResult is what came of it.
type BulkResult struct {
	Queued   bool `json:"queued" doc:"There are more than 100 runs, and the work goes on in the background."`
	Repaired int  `json:"repaired" doc:"How many were repaired at once."`
}

// RepairProgress is how far a queued repair has come.
type RepairProgress struct {
	Done  int `json:"done"`
	Total int `json:"total"`
}

// repairOne's operations answer with the run as get gives it.
func repairOne(a *API, repairs *repair.Service, get func(context.Context, *call, *ByID) (*reply[Run], error)) {
	handle(a, operation{
		Route: "POST /api/runs/{id}/replay", Need: gate.Editor, Tag: runsTag, Summary: "Replay a run",
		Description: "Runs its unfinished steps again, and releases held ones.",
	}, func(ctx context.Context, c *call, in *struct {
		ByID
		Body *RunReplay
	},
	) (*reply[Run], error) {
		if err := repairs.Replay(ctx, c.Access, in.ID.Int(), cmp.Or(in.Body, &RunReplay{}).Mapping); err != nil {
			return nil, err
		}
		return get(ctx, c, &in.ByID)
	})

	handle(a, operation{Route: "POST /api/runs/{id}/settle", Need: gate.Editor, Tag: runsTag, Summary: "Settle an unknown outcome"},
		func(ctx context.Context, c *call, in *struct {
			ByID
			Body RunSettlement
		},
		) (*reply[Run], error) {
			output, err := sdk.DecodeValues(in.Body.Output)
			if err != nil {
				return nil, sdk.Invalid("output", "must be a JSON object")
			}
			answer := delivery.Settlement{Step: in.Body.Step, Answer: in.Body.Answer, Output: output}
			if err := repairs.Settle(ctx, c.Access, in.ID.Int(), answer); err != nil {
				return nil, err
			}
			return get(ctx, c, &in.ByID)
		})

	handle(a, operation{
		Route: "POST /api/runs/{id}/discard", Need: gate.Editor, Tag: runsTag, Summary: "Discard a run",
		Description: "Gives up its unfinished steps for good.",
	}, func(ctx context.Context, c *call, in *ByID) (*reply[Run], error) {
		if err := repairs.Discard(ctx, c.Access, in.ID.Int()); err != nil {
			return nil, err
		}
		return get(ctx, c, in)
	})
}

func repairMany(a *API, repairs *repair.Service) {
	handle(a, operation{
		Route: "POST /api/runs/bulk", Need: gate.Editor, Tag: runsTag, Summary: "Repair runs in bulk",
		Description: "Needs a status: failed, held, filtered or skipped to replay; failed, held or unknown to discard; unknown to resend or mark as delivered.",
	}, func(ctx context.Context, c *call, in *struct{ Body BulkRepair }) (*reply[BulkResult], error) {
		b := repair.Bulk{Action: in.Body.Action, Mapping: in.Body.Mapping, Query: in.Body.query(c)}
		b.Query.Before = in.Body.Before.Int()
		result, err := repairs.Bulk(ctx, c.Access, b)
		return &reply[BulkResult]{BulkResult(result)}, err
	})

	handle(a, operation{Route: "GET /api/runs/bulk", Need: gate.Viewer, Tag: runsTag, Summary: "List bulk repairs under way"},
		func(ctx context.Context, c *call, _ *none) (*reply[List[RepairProgress]], error) {
			all, err := repairs.UnderWay(ctx, c.Access.ID)
			if err != nil {
				return nil, err
			}
			return wholeList(all, func(p repair.Progress) RepairProgress { return RepairProgress(p) }), nil
		})
}
