package studio

import (
	"encoding/json"
	"strconv"

	"patchbay/internal/flow"
	"patchbay/internal/mapping"
	"patchbay/sdk"
)

// Verdict is what a condition makes of the event.
type Verdict struct {
	Holds bool
	// Problem is set if the condition is wrong or cannot be worked out.
	Problem *sdk.Error
}

// StepPreview is what a step would do with the event. Making one sends nothing.
type StepPreview struct {
	*flow.Step

	Applies bool
	// Calls holds the exact input of each call. With a Problem it holds as much
	// of the input as could be worked out, if any.
	Calls   []sdk.Values
	Problem *sdk.Error
	// Note is what the action has to say about the input, if anything.
	Note sdk.Phrase

	parts []json.RawMessage
}

// Passes applies the filter to the event.
func (b *Bench) Passes() Verdict {
	if mistake := b.Mistake("filter"); mistake != nil {
		return Verdict{Problem: mistake.Cause}
	} else if b.Filter == nil {
		return Verdict{Holds: true}
	}
	holds, err := b.Filter.Holds(b.scope())
	return Verdict{holds, sdk.AsError(err)}
}

// scope has the result of each step's latest test, or else its action's sample.
func (b *Bench) scope() mapping.Scope {
	scope := mapping.Scope{Trigger: b.Event.Data.V, Steps: sdk.Values{}, Region: b.region}
	for _, step := range b.Steps {
		if scope.Steps[step.Name] = b.Draft.Outputs[step.Name]; scope.Steps[step.Name] == nil {
			scope.Steps[step.Name], _ = sdk.DecodeValues(step.Action.SampleResult) // The catalogue has checked it.
		}
	}
	return scope
}

// Preview maps the step at a position as a run would.
func (b *Bench) Preview(position int) StepPreview {
	p, scope := StepPreview{Step: b.Steps[position], Applies: true}, b.scope()
	var err error
	// A missing connection is noted last, and does not stand in the way.
	if mistake := b.StepMistake(position); mistake != nil && mistake != b.Mistake("steps", strconv.Itoa(position), "connection") {
		err = mistake.Cause
	} else {
		err = p.work(scope)
	}
	if p.Problem = sdk.AsError(err); p.Problem != nil {
		if input, err := mapping.CompileInput(mapping.Optional(p.Action.InputSchema), p.Input); err == nil {
			if values, err := input.Render(scope); err == nil {
				p.Calls = []sdk.Values{values}
			}
		}
	}
	return p
}

// Previews is [Bench.Preview] for every step.
func (b *Bench) Previews() []StepPreview {
	previews := make([]StepPreview, len(b.Steps))
	for i := range previews {
		previews[i] = b.Preview(i)
	}
	return previews
}

func (p *StepPreview) work(scope mapping.Scope) error {
	applies, err := p.Step.Applies(scope)
	if err != nil {
		return err
	}
	p.Applies = applies
	input, err := p.Map(scope)
	if err != nil {
		return err
	}
	plan, err := p.Action.Plan(input)
	if err != nil {
		return err
	}
	p.parts, p.Note = plan.Parts, plan.Note
	for _, part := range plan.Parts {
		values, err := sdk.DecodeValues(part)
		if err != nil {
			return err
		}
		p.Calls = append(p.Calls, values)
	}
	return nil
}
