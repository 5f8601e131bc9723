package flowpages

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"patchbay/internal/flow"
	"patchbay/internal/studio"
	"patchbay/internal/web/ui"
	"patchbay/sdk"
)

// The wizard has a page for each stage: the trigger, the filter, each step and
// the finish. Every POST first saves what was typed in the draft, right or
// wrong. One from htmx then gets the stage's preview, and "do=next" moves on
// unless the stage has a mistake.

// The positions of the stages. The steps follow the filter.
const (
	triggerStage = iota
	filterStage
	firstStepStage
)

// stage is one entry in the wizard's navigation.
type stage struct {
	Label, Link string
	// Service is set for a trigger or a step, and Icon for the others.
	Service, Icon   string
	Current, Faulty bool
}

// wizard is what every stage's page has.
type wizard struct {
	*studio.Bench

	// Path is the flow's page.
	Path    string
	Stages  []stage
	Actions []sdk.Option

	at int
}

// Here is the address of the stage that is showing.
func (w wizard) Here() string { return w.Stages[w.at].Link }

// Previous is the address of the stage before, or "".
func (w wizard) Previous() string {
	if w.at == 0 {
		return ""
	}
	return w.Stages[w.at-1].Link
}

func (p pages) wizard(r *ui.Request, b *studio.Bench, at int) wizard {
	w := wizard{Bench: b, Path: flowPath(r, b.Flow.ID), Actions: p.choices(r).Actions, at: at}
	w.Stages = []stage{
		{Label: r.T(b.Trigger.Name), Link: w.Path + "/edit", Service: b.Connector.Key, Faulty: b.Mistake("trigger") != nil},
		{Label: r.T("Filter|a flow's"), Link: w.Path + "/edit/filter", Icon: "filter", Faulty: b.Mistake("filter") != nil},
	}
	for i, step := range b.Steps {
		w.Stages = append(w.Stages, stage{
			Label: r.T(step.Action.Name), Link: stepPath(r, step.Name), Service: step.Connector.Key, Faulty: b.StepMistake(i) != nil,
		})
	}
	w.Stages = append(w.Stages, stage{Label: r.T("Review"), Link: w.Path + "/edit/finish", Icon: "zap"})
	w.Stages[at].Current = true
	return w
}

func stepPath(r *ui.Request, name string) string {
	return flowPath(r, r.ID("id")) + "/edit/step?step=" + url.QueryEscape(name)
}

func (p pages) open(r *ui.Request, edits ...func(*flow.Draft) error) (*studio.Bench, error) {
	return p.Open(r.Context(), r.Access.ID, r.ID("id"), edits...)
}

// save stores an edit, and returns the bench that results.
func (p pages) save(r *ui.Request, edit func(*flow.Draft) error) (*studio.Bench, error) {
	if err := p.Flows.EditDraft(r.Context(), r.Access, r.ID("id"), edit); err != nil {
		return nil, err
	}
	return p.open(r)
}

// blocking returns the mistake if the user is trying to move on past it.
func blocking(r *ui.Request, mistake *flow.Mistake) *flow.Mistake {
	if r.Partial() || r.FormValue("do") != "next" {
		return nil
	}
	return mistake
}

// answer ends any request to a stage.
func (w wizard) answer(r *ui.Request, page *ui.Page, data any, mistake *flow.Mistake) error {
	switch {
	case mistake != nil:
		cause := *mistake.Cause
		cause.Field = cmp.Or(cause.Field, mistake.Path[len(mistake.Path)-1])
		return r.Reject(page, data, &cause)
	case r.Method != http.MethodPost:
		return r.Render(page, data)
	case r.Partial():
		return r.RenderBlock(page, "live", data)
	case r.FormValue("do") == "next":
		return r.Redirect(w.Stages[w.at+1].Link, "")
	}
	return r.Redirect(w.Here(), "")
}

// problemAt words the mistake if it is about the given part of its stage.
func problemAt(r *ui.Request, mistake *flow.Mistake, label string, path ...string) string {
	if mistake == nil {
		return ""
	}
	rest := mistake.Path
	if rest[0] == "steps" {
		rest = rest[2:]
	}
	if len(rest) < len(path) || !slices.Equal(rest[:len(path)], path) {
		return ""
	}
	return r.Locale.FieldProblem(mistake.Cause, label)
}

// connectionPicker chooses a connection, or leads to making one.
type connectionPicker struct {
	ui.Input

	Service *sdk.Connector
	// Link makes a connection, and comes back with it.
	Link string
}

func (p pages) picker(r *ui.Request, w wizard, connector *sdk.Connector, needs []string, chosen int64, none string) (connectionPicker, error) {
	usable, err := p.Usable(r.Context(), r.Access.ID, connector, needs)
	picker := connectionPicker{
		Input: ui.Input{
			Name: "connection", Label: r.T("Connection"), Type: "select", Value: strconv.FormatInt(chosen, 10),
			Options: []sdk.Option{{Value: "0", Label: none}},
		},
		Service: connector,
		Link:    r.Base() + "/connections/new?" + url.Values{"connector": {connector.Key}, "next": {w.Here()}}.Encode(),
	}
	for _, c := range usable {
		picker.Options = append(picker.Options, sdk.Option{Value: strconv.FormatInt(c.ID, 10), Label: c.Name})
	}
	return picker, err
}

// chosenConnection reads the picker, or the connection that the user has come back with.
func chosenConnection(r *ui.Request, id *int64) {
	if r.Form.Has("connection") {
		*id = r.Int("connection")
	}
}
