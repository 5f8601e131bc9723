package flowpages

import (
	"net/url"

	"patchbay/internal/bundle"
	"patchbay/internal/flow"
	"patchbay/internal/studio"
	"patchbay/internal/upgrade"
	"patchbay/internal/web/ui"
)

const revisionsPerPage = 10

var flowPage = newPage("flow")

type flowDetail struct {
	flowView

	Path   string
	Intake studio.Intake
	// From is the bundle that the flow was made from, if that still exists.
	From      *bundle.Bundle
	Revisions []flow.Revision
	// Older is the cursor of the next page of revisions, or 0.
	Older    int64
	OpenRuns int
	Upgrade  *upgrade.Upgrade
}

// AtLimit reports whether there may be more open runs than were counted.
func (d flowDetail) AtLimit() bool { return d.OpenRuns == flow.MaxOpenRuns }

func (p pages) show(r *ui.Request) error { return p.showFlow(r, nil) }

// showFlow shows the page, with the refusal of what was asked, if any.
func (p pages) showFlow(r *ui.Request, refusal error) error {
	o, err := p.Overview(r.Context(), r.Access.ID, r.ID("id"))
	if err != nil {
		return err
	}
	d := flowDetail{flowView: p.view(r, o), Path: flowPath(r, o.ID)}
	if d.Intake, err = p.intake(r, o.Flow, o.Definition.V); err != nil {
		return err
	}
	if d.Revisions, err = p.Flows.Revisions(r.Context(), r.Access.ID, o.ID, r.Int("before"), revisionsPerPage); err != nil {
		return err
	} else if n := len(d.Revisions); n > 0 && d.Revisions[n-1].Number > 1 {
		d.Older = d.Revisions[n-1].ID
	}
	for _, revision := range d.Revisions {
		p.LabelChanges(r.Locale, revision.Changes)
	}
	if d.OpenRuns, err = p.OpenRuns(r.Context(), o.Flow); err != nil {
		return err
	}
	if d.Upgrade, err = p.upgrades.Preview(r.Context(), r.Access, o.ID, r.Locale.Language); err != nil {
		return err
	}
	if o.Bundle != "" {
		d.From, _ = p.Bundles.Get(o.Bundle)
	}
	r.Prefill(url.Values{"name": {o.Name}})
	return r.Respond(flowPage, d, refusal)
}

func (p pages) intake(r *ui.Request, f *flow.Flow, def flow.Definition) (studio.Intake, error) {
	base, err := r.BaseURL()
	if err != nil {
		return studio.Intake{}, err
	}
	return p.IntakeOf(r.Context(), f, def, base)
}

// done returns to the flow's page with a notice, or with the error.
func (p pages) done(r *ui.Request, err error, notice string) error {
	if err != nil {
		return p.showFlow(r, err)
	}
	return r.Redirect(flowPath(r, r.ID("id")), notice)
}

func (p pages) rename(r *ui.Request) error {
	_, err := p.Flows.Update(r.Context(), r.Access, r.ID("id"), flow.Patch{Name: new(r.FormValue("name"))})
	return p.done(r, err, r.T("The flow is renamed."))
}

func (p pages) toggle(r *ui.Request) error {
	enabled, notice := r.FormValue("enabled") == "true", r.T("The flow is off.")
	if enabled {
		notice = r.T("The flow is on.")
	}
	_, err := p.Flows.Update(r.Context(), r.Access, r.ID("id"), flow.Patch{Enabled: &enabled})
	return p.done(r, err, notice)
}

func (p pages) rollBack(r *ui.Request) error {
	_, err := p.Flows.RollBack(r.Context(), r.Access, r.ID("id"), r.Int("revision"))
	return p.done(r, err, r.T("The earlier revision is back in use."))
}

func (p pages) discard(r *ui.Request) error {
	return p.done(r, p.Flows.DiscardDraft(r.Context(), r.Access, r.ID("id")), r.T("The unsaved changes are discarded."))
}

func (p pages) remove(r *ui.Request) error {
	if err := p.Flows.Delete(r.Context(), r.Access, r.ID("id"), r.FormValue("lose") != ""); err != nil {
		return p.showFlow(r, err)
	}
	return r.Redirect(r.Base()+"/flows", r.T("The flow is deleted."))
}

func (p pages) export(r *ui.Request) error {
	name, file, err := p.files.ExportFlow(r.Context(), r.Access.ID, r.ID("id"))
	if err != nil {
		return err
	}
	r.Download(name+".yaml", "application/yaml")
	_, _ = r.W.Write(file)
	return nil
}
