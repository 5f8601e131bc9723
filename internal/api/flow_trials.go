package api

import (
	"context"

	"patchbay/internal/flow"
	"patchbay/internal/studio"
	"patchbay/internal/web/gate"
	"patchbay/sdk"
)

func (o flowOps) addTrials(a *API) {
	handle(a, operation{
		Route: "POST /api/flows/{id}/preview", Need: gate.Editor, Tag: flowsTag, Summary: "Preview a flow",
		Description: "Works out what each step would send, and sends nothing. A trigger, filter or steps in the body are tried, not saved.",
	}, o.preview)
	handle(a, operation{
		Route: "POST /api/flows/{id}/test", Need: gate.Editor, Tag: flowsTag, Summary: "Test a step of a flow",
		Description: "Runs one step for real, whatever the filter and its condition say. It makes no run and is never retried.",
	}, o.test)
}

// FlowTryout is what to try a flow on.
type FlowTryout struct {
	FlowEdit

	Event exactObject `json:"event,omitempty" doc:"By default the flow's latest event, or else its trigger's sample."`
}

// bench holds the definition that the API shows, and not a page's unsaved edits.
func (o flowOps) bench(ctx context.Context, c *call, id ID, try FlowTryout) (*studio.Bench, error) {
	current, err := o.Overview(ctx, c.Access.ID, id.Int())
	if err != nil {
		return nil, err
	}
	b, err := o.Open(ctx, c.Access.ID, current.ID, func(d *flow.Draft) error {
		d.Definition = current.Shown
		if edited := try.over(current.Shown); edited != nil {
			d.Definition = *edited
		}
		return nil
	})
	if err == nil && try.Event != nil {
		b.Use(try.Event)
	}
	return b, located(err)
}

// FlowPreview is what a flow would do with an event.
type FlowPreview struct {
	Event   exactObject       `json:"event"`
	Passes  bool              `json:"passes" doc:"Whether the event passes the filter."`
	Problem *Reason           `json:"problem,omitempty" doc:"What is wrong with the filter."`
	Steps   []FlowStepPreview `json:"steps"`
	// Mistakes keep the definition from being saved.
	Mistakes []*Reason `json:"mistakes"`
}

// FlowStepPreview is what one step would send.
type FlowStepPreview struct {
	Name    string       `json:"name"`
	Applies bool         `json:"applies" doc:"Whether the step's condition holds."`
	Calls   []sdk.Values `json:"calls" doc:"The input of each call; a long message takes several."`
	Problem *Reason      `json:"problem,omitempty"`
}

type previewInput struct {
	ByID

	Body *FlowTryout
}

func (o flowOps) preview(ctx context.Context, c *call, in *previewInput) (*reply[FlowPreview], error) {
	if in.Body == nil {
		in.Body = &FlowTryout{}
	}
	b, err := o.bench(ctx, c, in.ID, *in.Body)
	if err != nil {
		return nil, err
	}
	verdict := b.Passes()
	out := FlowPreview{b.Event.Data.V, verdict.Holds, reasonOf(c.Locale, verdict.Problem), []FlowStepPreview{}, []*Reason{}}
	for _, p := range b.Previews() {
		out.Steps = append(out.Steps, FlowStepPreview{p.Name, p.Applies, append([]sdk.Values{}, p.Calls...), reasonOf(c.Locale, p.Problem)})
	}
	for _, mistake := range b.Mistakes {
		out.Mistakes = append(out.Mistakes, reasonOf(c.Locale, sdk.AsError(located(mistake))))
	}
	return ok(out)
}

// FlowTest is the outcome of a test.
type FlowTest struct {
	Delivered bool        `json:"delivered"`
	Unsure    bool        `json:"unsure" doc:"It may have arrived despite the problem."`
	Output    exactObject `json:"output,omitempty"`
	Problem   *Reason     `json:"problem,omitempty"`
}

type testStepInput struct {
	ByID

	Body struct {
		FlowTryout

		Step string `json:"step" doc:"The step's name."`
	}
}

func (o flowOps) test(ctx context.Context, c *call, in *testStepInput) (*reply[FlowTest], error) {
	b, err := o.bench(ctx, c, in.ID, in.Body.FlowTryout)
	if err != nil {
		return nil, err
	}
	position, err := b.Position(in.Body.Step)
	if err != nil {
		return nil, err
	}
	trial, err := o.Test(ctx, c.Access, b, position)
	if err != nil {
		return nil, located(err)
	}
	return ok(FlowTest{trial.Problem == nil, trial.Unsure, trial.Output, reasonOf(c.Locale, trial.Problem)})
}
