package runpages

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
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
	// Editable is false for a step that the flow does not define, such as a confirmation.
	Editable bool
	// Named is false if the step's name only repeats its action's.
	Named bool
	// Wanted asks for the result of a step of unknown outcome, if a later step uses it.
	Wanted []ui.Input
}

// OverLimit reports a step that is held by its connection's daily limit.
func (s stepData) OverLimit() bool {
	return s.Status == run.Held && s.Problem != nil && s.Problem.Code == delivery.CodeDailyLimit
}

// Has reports whether any step has one of the statuses.
func (d runData) Has(statuses ...run.Status) bool {
	return slices.ContainsFunc(d.Steps, func(s stepData) bool { return slices.Contains(statuses, s.Status) })
}

// Closed reports an event that no replay can start: its service says that it should
// start nothing, or someone has discarded it.
func (d runData) Closed() bool {
	return d.Problem.V != nil && (d.Problem.V.Code == delivery.CodeIgnored || d.Problem.V.Code == delivery.CodeDiscarded)
}

// Looped reports an event that the flow's own steps caused.
func (d runData) Looped() bool { return d.Problem.V != nil && d.Problem.V.Code == delivery.CodeLoop }

// data is an event, an input or a result.
type data struct {
	Raw   json.RawMessage
	Facts []fact
	// Links makes addresses clickable, which is for what a provider has said.
	Links bool
}

type fact struct {
	Label, Text string
	// Message, if set, is the text with its formatting.
	Message template.HTML
}

// IsLink reports whether the value is a web address.
func (f fact) IsLink() bool {
	return (strings.HasPrefix(f.Text, "https://") || strings.HasPrefix(f.Text, "http://")) && !strings.ContainsAny(f.Text, " \n")
}

// describe lists the values that a schema knows by their labels and in its order,
// and then the others. What is past the limit is left to the JSON.
func describe(r *ui.Request, raw json.RawMessage, schema sdk.Schema, names studio.Names) data {
	const maxFacts = 100
	decoded, _ := sdk.DecodeValues(raw)
	values, keys := run.Flatten(decoded), schema.Keys()
	values = slices.DeleteFunc(values, func(v run.Value) bool {
		return decoded[v.Path] != nil && studio.Restates(r.Locale, schema, decoded, v.Path)
	})
	rank := func(v run.Value) uint { return uint(slices.Index(keys, v.Path)) } // An unknown one ranks last.
	slices.SortStableFunc(values, func(a, b run.Value) int { return cmp.Compare(rank(a), rank(b)) })
	d := data{Raw: raw}
	for _, v := range values[:min(len(values), maxFacts)] {
		f := fact{Label: label(r, schema, v.Path, names), Text: names.Of(v.Path, v.Text)}
		if field := schema.Field(v.Path); field != nil {
			if f.Text = readable(r, field, f.Text); field.MarkupIn(decoded) != "" {
				f.Message = ui.Message(field.MarkupIn(decoded), v.Text)
			}
		}
		d.Facts = append(d.Facts, f)
	}
	return d
}

// readable shows a time in the reader's zone, and a flag or a fixed choice in words.
func readable(r *ui.Request, field *sdk.Field, text string) string {
	if at, err := time.Parse(time.RFC3339, text); err == nil && field.Type == sdk.TypeDateTime {
		return r.Locale.DateTime(at)
	}
	if i := slices.IndexFunc(field.Options, func(o sdk.Option) bool { return o.Value == text }); i >= 0 {
		return r.T(field.Options[i].Label)
	}
	if field.Type == sdk.TypeBoolean {
		return studio.FlagInWords(r.Locale, text)
	}
	return text
}

func label(r *ui.Request, schema sdk.Schema, path string, names studio.Names) string {
	key, rest, nested := strings.Cut(path, ".")
	i := slices.Index(schema.Keys(), key)
	switch {
	case i < 0:
		return path
	case nested && schema[i].AccountOptions:
		return names.Of(key, rest)
	case nested:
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
	page := runData{Run: found, Event: describe(r, found.Event, program.Trigger.OutputSchema, nil)}
	found.Problem.V = spellOut(r, found.Problem.V, program)
	for _, step := range found.Steps {
		if program, err = p.program(r, step.RevisionID); err != nil {
			return err
		}
		step.Problem = spellOut(r, step.Problem, program)
		action := &sdk.Action{Name: step.Name}
		var names studio.Names
		if def := program.Step(step.Name); def != nil {
			action, names = def.Action, p.Studio.Names(r.Context(), r.Access.ID, found.FlowID, def)
		} else if step.Name == run.ConfirmStep {
			action.Name = r.T("Ask the service to confirm the event")
		}
		shown := stepData{
			Step: step, Action: r.T(action.Name), Editable: program.Step(step.Name) != nil,
			Named: step.Name != run.ConfirmStep && step.Name != studio.StepName(r.Locale, action),
			Input: describe(r, step.Input, action.InputSchema, names), Output: describe(r, step.Output, action.OutputSchema, nil),
		}
		if step.Status == run.Unknown && slices.ContainsFunc(program.Steps, func(s *flow.Step) bool { return slices.Contains(s.Needs, step.Name) }) {
			for _, field := range action.OutputSchema {
				shown.Wanted = append(shown.Wanted, ui.Input{Name: outputPrefix(step.Name) + field.Key, Label: r.T(field.Label), Type: "text"})
			}
		}
		if shown.Output.Links = true; step.Problem != nil {
			shown.Field = label(r, action.InputSchema, step.Problem.Field, names)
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
	typed := sdk.Values{}
	for name := range r.PostForm {
		if key, ours := strings.CutPrefix(name, outputPrefix(answer.Step)); ours && !sdk.Blank(r.PostForm.Get(name)) {
			typed[key] = strings.TrimSpace(r.PostForm.Get(name))
		}
	}
	if answer.Answer == delivery.Delivered && len(typed) > 0 {
		answer.Output = typed
	}
	return backToRun(r, r.T("The step is settled."), p.Repairs.Settle(r.Context(), r.Access, r.ID("id"), answer))
}

func outputPrefix(step string) string { return "output." + step + "." }
