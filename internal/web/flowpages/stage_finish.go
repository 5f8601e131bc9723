package flowpages

import (
	"net/url"

	"patchbay/internal/flow"
	"patchbay/internal/web/ui"
	"patchbay/sdk"
)

var finishPage = newPage("finish")

type finishView struct {
	wizard

	Previews []previewView
	// Pending is what keeps the draft from being saved.
	Pending []pending
	Changes []flow.Change
}

type pending struct {
	Stage   stage
	Problem string
}

func (p pages) showFinish(r *ui.Request) error { return p.answerFinish(r, nil) }

func (p pages) finish(r *ui.Request) error {
	patch, notice := flow.Patch{Name: new(r.FormValue("name"))}, r.T("The flow is saved.")
	if r.FormValue("do") == "on" {
		patch.Enabled, notice = new(true), r.T("The flow is on.")
	}
	if _, err := p.Flows.Publish(r.Context(), r.Access, r.ID("id"), patch); err != nil {
		return p.answerFinish(r, err)
	}
	return r.Redirect(flowPath(r, r.ID("id")), notice)
}

func (p pages) answerFinish(r *ui.Request, refusal error) error {
	b, err := p.open(r)
	if err != nil {
		return err
	}
	v := finishView{wizard: p.wizard(r, b, firstStepStage+len(b.Steps))}
	note := func(at int, schema sdk.Schema, mistake *flow.Mistake) {
		if mistake != nil {
			v.Pending = append(v.Pending, pending{v.Stages[at], describe(r, schema, mistake.Cause)})
		}
	}
	note(triggerStage, b.Trigger.SettingsSchema, b.Mistake("trigger"))
	note(filterStage, nil, b.Mistake("filter"))
	for i, preview := range b.Previews() {
		note(firstStepStage+i, preview.Action.InputSchema, b.StepMistake(i))
		v.Previews = append(v.Previews, newPreview(r, preview, p.Names(r.Context(), r.Access.ID, b.Flow.ID, preview.Step)))
	}
	if !b.Flow.Unfinished() {
		v.Changes = flow.Diff(b.Flow.Definition.V, b.Definition)
		p.LabelChanges(r.Locale, v.Changes)
	}
	r.Prefill(url.Values{"name": {b.Flow.Name}})
	return r.Respond(finishPage, v, refusal)
}
