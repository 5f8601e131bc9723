package api

import (
	"context"
	"encoding/json"
	"time"

	"patchbay/internal/i18n"
	"patchbay/internal/repair"
	"patchbay/internal/run"
	"patchbay/internal/web/gate"
	"patchbay/sdk"
)

const runsTag = "Runs"

// Reason says why something stopped.
type Reason struct {
	Code    string `json:"code"`
	Message string `json:"message" doc:"In the caller's language."`
	Field   string `json:"field,omitempty"`
	Cause   string `json:"cause,omitempty" doc:"What the outside service said."`
}

func reasonOf(l i18n.Locale, e *sdk.Error) *Reason {
	if e == nil {
		return nil
	}
	return &Reason{Code: e.Code, Message: l.Problem(e), Field: e.Field, Cause: e.Details}
}

// Run is one flow's handling of one event.
type Run struct {
	ID         ID         `json:"id"`
	FlowID     ID         `json:"flowId"`
	Flow       string     `json:"flow"`
	Status     run.Status `json:"status" enum:"pending,running,held,succeeded,failed,unknown,filtered,skipped"`
	Lead       string     `json:"lead" doc:"Whom the event is about."`
	Problem    *Reason    `json:"problem,omitempty" doc:"Why the run has no steps."`
	Duplicates int        `json:"duplicates" doc:"Repeats of the event that were dropped."`
	TraceID    string     `json:"traceId"`
	CreatedAt  time.Time  `json:"createdAt"`
	Steps      []RunStep  `json:"steps"`
	Event      any        `json:"event,omitempty" doc:"Not in lists."`
}

// RunStep is one action in a run.
type RunStep struct {
	Name           string       `json:"name"`
	ConnectionID   ID           `json:"connectionId"`
	Status         run.Status   `json:"status" enum:"pending,running,held,succeeded,failed,unknown,skipped"`
	Problem        *Reason      `json:"problem,omitempty"`
	NextAttemptAt  time.Time    `json:"nextAttemptAt,omitzero"`
	Parts          int          `json:"parts,omitempty" doc:"Set for an input that takes several calls."`
	PartsDelivered int          `json:"partsDelivered,omitempty"`
	Input          any          `json:"input,omitempty" doc:"Not in lists."`
	Output         any          `json:"output,omitempty" doc:"Not in lists."`
	Attempts       []RunAttempt `json:"attempts,omitempty" doc:"Not in lists."`
}

// RunAttempt is one call made for a step.
type RunAttempt struct {
	Lookup     bool      `json:"lookup,omitempty" doc:"The call only asked whether an earlier one had acted."`
	StartedAt  time.Time `json:"startedAt"`
	DurationMs int64     `json:"durationMs"`
	Problem    *Reason   `json:"problem,omitempty"`
}

// stored gives JSON that is left out if there is none.
func stored(raw json.RawMessage) any {
	if len(raw) == 0 {
		return nil
	}
	return raw
}

func runOf(l i18n.Locale, r *run.Run) Run {
	out := Run{
		ID: idOf(r.ID), FlowID: idOf(r.FlowID), Flow: r.Flow, Status: r.Status, Lead: r.Lead, Problem: reasonOf(l, r.Problem.V),
		Duplicates: r.Duplicates, TraceID: r.TraceID, CreatedAt: r.CreatedAt.Time, Steps: []RunStep{}, Event: stored(r.Event),
	}
	for _, s := range r.Steps {
		step := RunStep{
			Name: s.Name, ConnectionID: idOf(s.ConnectionID), Status: s.Status, Problem: reasonOf(l, s.Problem),
			NextAttemptAt: s.NextAttemptAt.Time, Parts: s.Parts, PartsDelivered: s.PartsDelivered,
			Input: stored(s.Input), Output: stored(s.Output),
		}
		for _, a := range s.Attempts {
			step.Attempts = append(step.Attempts, RunAttempt{a.Lookup, a.StartedAt.Time, a.DurationMs, reasonOf(l, a.Problem.V)})
		}
		out.Steps = append(out.Steps, step)
	}
	return out
}

// RunFilter selects runs, in a query or in a body.
type RunFilter struct {
	FlowID       ID         `query:"flowId" json:"flowId,omitempty"`
	ConnectionID ID         `query:"connectionId" json:"connectionId,omitempty"`
	Status       run.Status `query:"status" json:"status,omitempty" enum:"pending,running,held,succeeded,failed,unknown,filtered,skipped"`
	Search       string     `query:"q" json:"q,omitempty" maxLength:"200" doc:"Values of the event: a phone in any format, an address, a name."`
}

func (f RunFilter) query(c *call) run.Query {
	return run.Query{WorkspaceID: c.Access.ID, FlowID: f.FlowID.Int(), ConnectionID: f.ConnectionID.Int(), Status: f.Status, Search: f.Search}
}

// RunCount is how many runs a filter selects.
type RunCount struct {
	Count  int  `json:"count" doc:"Counting stops at 10,000, or with a search at 200."`
	More   bool `json:"more" doc:"There are more than that."`
	Before ID   `json:"before,omitempty" doc:"Confines a bulk repair to the runs that existed at this count."`
}

// RunDay is one day's figures.
type RunDay struct {
	Date    string `json:"date" format:"date" doc:"In the caller's time zone."`
	Runs    int    `json:"runs"`
	Stopped int    `json:"stopped" doc:"Those that are now failed or of unknown outcome."`
}

// Runs adds the operations that read and repair runs.
func (a *API) Runs(history *run.History, repairs *repair.Service) {
	handle(a, operation{Route: "GET /api/runs", Need: gate.Viewer, Tag: runsTag, Summary: "List runs", Description: "Newest first."},
		func(ctx context.Context, c *call, in *struct {
			Paging
			RunFilter
		},
		) (_ *reply[List[Run]], err error) {
			q := in.query(c)
			if q.Before, err = in.after(); err != nil {
				return nil, err
			}
			q.Limit = in.Limit + 1
			runs, err := history.List(ctx, q)
			if err != nil {
				return nil, err
			}
			return page(runs, in.Limit, func(r *run.Run) int64 { return r.ID }, func(r *run.Run) Run { return runOf(c.Locale, r) })
		})

	handle(a, operation{Route: "GET /api/runs/count", Need: gate.Viewer, Tag: runsTag, Summary: "Count runs", Description: "Takes longer the more runs match."},
		func(ctx context.Context, c *call, in *RunFilter) (*reply[RunCount], error) {
			tally, err := history.Count(ctx, in.query(c))
			return &reply[RunCount]{RunCount{tally.Runs, tally.More, idOf(tally.Before)}}, err
		})

	handle(a, operation{Route: "GET /api/runs/daily", Need: gate.Viewer, Tag: runsTag, Summary: "Count runs by day", Description: "Oldest first, ending with today."},
		func(ctx context.Context, c *call, in *struct {
			Days int `query:"days" default:"14" minimum:"1" maximum:"90"`
		},
		) (*reply[List[RunDay]], error) {
			days, err := history.Days(ctx, c.Access.ID, c.Locale.Zone, in.Days)
			if err != nil {
				return nil, err
			}
			return wholeList(days, func(d run.Day) RunDay { return RunDay{d.Start.Format(time.DateOnly), d.Runs, d.Stopped} }), nil
		})

	get := func(ctx context.Context, c *call, in *ByID) (*reply[Run], error) {
		r, err := history.Get(ctx, c.Access.ID, in.ID.Int())
		if err != nil {
			return nil, err
		}
		return ok(runOf(c.Locale, r))
	}
	handle(a, operation{Route: "GET /api/runs/{id}", Need: gate.Viewer, Tag: runsTag, Summary: "Get a run"}, get)
	repairOne(a, repairs, get)
	repairMany(a, repairs)
}
