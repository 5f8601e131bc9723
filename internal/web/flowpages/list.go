package flowpages

import (
	"errors"
	"io"

	"patchbay/internal/flow"
	"patchbay/internal/flowfile"
	"patchbay/internal/studio"
	"patchbay/internal/web/ui"
	"patchbay/sdk"
)

var (
	listPage   = newPage("list")
	pairPage   = newPage("new")
	importPage = newPage("import")
)

// use is a trigger or an action in the reader's words.
type use struct{ Service, Title, Condition string }

// flowView is a flow with what it does: its trigger, then its steps.
type flowView struct {
	studio.Overview

	Uses []use
	// Timed is as in [sdk.Trigger].
	Timed bool
}

// view calls a use by its key if this binary no longer has it.
func (p pages) view(r *ui.Request, o studio.Overview) flowView {
	var event sdk.Schema
	v := flowView{Overview: o}
	start, connectors := use{Title: o.Shown.Trigger.Use}, p.Catalog.Pinned(o.Shown.Connectors)
	if connector, trigger, err := connectors.Trigger(start.Title); err == nil {
		start.Service, start.Title, event = connector.Key, title(r, connector, trigger.Name), trigger.OutputSchema
		v.Timed = trigger.Timed
	}
	start.Condition = studio.InWords(r.Locale, o.Shown.Filter, event)
	v.Uses = []use{start}
	for _, step := range o.Shown.Steps {
		next := use{Title: step.Use, Condition: studio.InWords(r.Locale, step.If, event)}
		if connector, action, err := connectors.Action(step.Use); err == nil {
			next.Service, next.Title = connector.Key, title(r, connector, action.Name)
		}
		v.Uses = append(v.Uses, next)
	}
	return v
}

func title(r *ui.Request, connector *sdk.Connector, member string) string {
	return r.T(connector.Name) + ": " + r.T(member)
}

func (p pages) list(r *ui.Request) error {
	all, err := p.Overviews(r.Context(), r.Access.ID)
	if err != nil {
		return err
	}
	views := make([]flowView, len(all))
	for i, o := range all {
		views[i] = p.view(r, o)
	}
	return r.Render(listPage, views)
}

// choices are all the triggers and actions that there are.
type choices struct{ Triggers, Actions []sdk.Option }

func (p pages) choices(r *ui.Request) choices {
	prompt := sdk.Option{Label: r.T("Choose…")}
	c := choices{[]sdk.Option{prompt}, []sdk.Option{prompt}}
	for _, connector := range p.Catalog.All() {
		for _, t := range connector.Triggers {
			c.Triggers = append(c.Triggers, sdk.Option{Value: connector.Key + "." + t.Key, Label: title(r, connector, t.Name)})
		}
		for _, a := range connector.Actions {
			c.Actions = append(c.Actions, sdk.Option{Value: connector.Key + "." + a.Key, Label: title(r, connector, a.Name)})
		}
	}
	return c
}

func (p pages) showNew(r *ui.Request) error { return r.Render(pairPage, p.choices(r)) }

func (p pages) create(r *ui.Request) (err error) {
	var f *flow.Flow
	if key := r.FormValue("bundle"); key != "" {
		f, err = p.Activate(r.Context(), r.Access, r.Locale, key, studio.Activation{})
	} else {
		f, err = p.Pair(r.Context(), r.Access, r.Locale, r.FormValue("trigger"), r.FormValue("action"))
	}
	if err != nil {
		return r.Reject(pairPage, p.choices(r), err)
	}
	return r.Redirect(flowPath(r, f.ID)+"/edit", "")
}

func (pages) showImport(r *ui.Request) error { return r.Render(importPage, nil) }

// importFile shows a faulty upload as text, where it can be corrected.
func (p pages) importFile(r *ui.Request) error {
	if file, _, err := r.FormFile("file"); err == nil {
		defer file.Close()
		uploaded, err := io.ReadAll(file)
		if err != nil {
			return err
		}
		r.Form.Set("text", string(uploaded))
	}
	flows, err := p.Import(r.Context(), r.Access, r.FormValue("text"), nil)
	if mistake, ok := errors.AsType[*flowfile.Error](err); ok {
		err = mistake.In(r.Locale, "text")
	}
	if err != nil {
		return r.Reject(importPage, nil, err)
	}
	next := r.Base() + "/flows"
	if len(flows) == 1 {
		next = flowPath(r, flows[0].ID) + "/edit"
	}
	return r.Redirect(next, r.T("Imported. Choose this workspace's connections to finish."))
}
