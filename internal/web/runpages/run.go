package runpages

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"patchbay/internal/delivery"
	"patchbay/internal/flow"
	"patchbay/internal/run"
	"patchbay/internal/studio"
	"patchbay/internal/web/ui"
	"patchbay/sdk"
)

var runPage = newPage("run")

type runData struct {
	*run.Run

	Event data
	Steps []stepData
}

type stepData struct {
	*run.Step

	// Action is the action's name, and Field the label of the input at fault.
	Action, Field string
	Input, Output data
}

// Has reports whether any step has one of the statuses.
func (d runData) Has(statuses ...run.Status) bool {
	return slices.ContainsFunc(d.Steps, func(s stepData) bool { return slices.Contains(statuses, s.Status) })
}

// data is an event, an input or a result.
type data struct {
	Raw   json.RawMessage
	Facts []fact
	// Links makes addresses clickable, which is for what a provider has said.
	Links bool
}

type fact struct{ Label, Text string }

// IsLink reports whether the value is a web address.
func (f fact) IsLink() bool {
	return (strings.HasPrefix(f.Text, "https://") || strings.HasPrefix(f.Text, "http://")) && !strings.ContainsAny(f.Text, " \n")
}

// describe lists the values that a schema knows by their labels and in its order,
// and then the others. What is past the limit is left to the JSON.
func describe(r *ui.Request, raw json.RawMessage, schema sdk.Schema) data {
	const maxFacts = 100
	decoded, _ := sdk.DecodeValues(raw)
	values, keys := run.Flatten(decoded), schema.Keys()
	rank := func(v run.Value) uint { return uint(slices.Index(keys, v.Path)) } // An unknown one ranks last.
	slices.SortStableFunc(values, func(a, b run.Value) int { return cmp.Compare(rank(a), rank(b)) })
	d := data{Raw: raw}
	for _, v := range values[:min(len(values), maxFacts)] {
		if field := schema.Field(v.Path); field != nil {
			v.Text = readable(r, field, v.Text, decoded)
		}
		d.Facts = append(d.Facts, fact{label(r, schema, v.Path), v.Text})
	}
	return d
}

// readable shows a time in the reader's zone, and escaped text as its recipient sees it.
func readable(r *ui.Request, field *sdk.Field, text string, all sdk.Values) string {
	if at, err := time.Parse(time.RFC3339, text); err == nil && field.Type == sdk.TypeDateTime {
		return r.Locale.DateTime(at)
	}
	return field.MarkupIn(all).Unescape(text)
}

func label(r *ui.Request, schema sdk.Schema, path string) string {
	key, rest, nested := strings.Cut(path, ".")
	i := slices.Index(schema.Keys(), key)
	if i < 0 {
		return path
	} else if nested {
		return r.T(schema[i].Label) + " › " + rest
	}
	return r.T(schema[i].Label)
}

// spellOut puts the filter or the condition that a problem quotes in words.
func spellOut(r *ui.Request, problem *sdk.Error, program *flow.Program) *sdk.Error {
	if problem == nil || problem.Code != delivery.CodeFiltered && problem.Code != delivery.CodeCondition {
		return problem
	}
	spelled := *problem
	spelled.Details = r.T("Only if: %s", studio.InWords(r.Locale, problem.Details, program.Trigger.OutputSchema))
	return &spelled
}

// program is empty for a revision that this binary cannot run, whose runs then
// show their values by key.
func (p *Pages) program(r *ui.Request, revisionID int64) (*flow.Program, error) {
	program, err := p.Flows.Program(r.Context(), revisionID)
	if _, outdated := errors.AsType[*flow.Mistake](err); outdated {
		return &flow.Program{Trigger: &sdk.Trigger{}}, nil
	}
	return program, err
}

func (p *Pages) run(r *ui.Request) error {
	found, err := p.History.Get(r.Context(), r.Access.ID, r.ID("id"))
	if err != nil {
		return err
	}
	program, err := p.program(r, found.RevisionID)
	if err != nil {
		return err
	}
	page := runData{Run: found, Event: describe(r, found.Event, program.Trigger.OutputSchema)}
	found.Problem.V = spellOut(r, found.Problem.V, program)
	for _, step := range found.Steps {
		if program, err = p.program(r, step.RevisionID); err != nil {
			return err
		}
		step.Problem = spellOut(r, step.Problem, program)
		action := &sdk.Action{Name: step.Name}
		if def := program.Step(step.Name); def != nil {
			action = def.Action
		} else if step.Name == run.ConfirmStep {
			action.Name = r.T("Ask the service to confirm the event")
		}
		shown := stepData{
			Step: step, Action: r.T(action.Name),
			Input: describe(r, step.Input, action.InputSchema), Output: describe(r, step.Output, action.OutputSchema),
		}
		if shown.Output.Links = true; step.Problem != nil {
			shown.Field = label(r, action.InputSchema, step.Problem.Field)
		}
		page.Steps = append(page.Steps, shown)
	}
	return renderLive(r, runPage, page)
}

// backToRun ends a repair of the run in the path.
func backToRun(r *ui.Request, notice string, err error) error {
	if err != nil {
		return err
	}
	return r.Redirect(fmt.Sprintf("%s/runs/%d", r.Base(), r.ID("id")), notice)
}

func (p *Pages) replay(r *ui.Request) error {
	return backToRun(r, r.T("The run is queued again."), p.Repairs.Replay(r.Context(), r.Access, r.ID("id"), delivery.Mapping(r.FormValue("mapping"))))
}

func (p *Pages) discard(r *ui.Request) error {
	return backToRun(r, r.T("The run will go no further."), p.Repairs.Discard(r.Context(), r.Access, r.ID("id")))
}

func (p *Pages) settle(r *ui.Request) error {
	answer := delivery.Settlement{Step: r.FormValue("step"), Answer: delivery.Answer(r.FormValue("answer"))}
	return backToRun(r, r.T("The step is settled."), p.Repairs.Settle(r.Context(), r.Access, r.ID("id"), answer))
}
