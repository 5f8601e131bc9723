package api

import (
	"context"
	"net/http"

	"patchbay/internal/flow"
	"patchbay/internal/flowfile"
	"patchbay/internal/instance"
	"patchbay/internal/studio"
	"patchbay/internal/web/gate"
)

const flowsTag = "Flows"

type flowOps struct {
	*studio.Service

	files    *flowfile.Service
	settings *instance.Settings
}

// Flows adds the operations on flows.
func (a *API) Flows(s *studio.Service, files *flowfile.Service, settings *instance.Settings) {
	o := flowOps{s, files, settings}
	handle(a, operation{Route: "GET /api/flows", Need: gate.Viewer, Tag: flowsTag, Summary: "List flows"}, o.list)
	handle(a, operation{Route: "POST /api/flows", Need: gate.Editor, Tag: flowsTag, Summary: "Create a flow", Status: http.StatusCreated}, o.create)
	handle(a, operation{Route: "GET /api/flows/{id}", Need: gate.Viewer, Tag: flowsTag, Summary: "Get a flow"}, o.get)
	handle(a, operation{
		Route: "PATCH /api/flows/{id}", Need: gate.Editor, Tag: flowsTag, Summary: "Change a flow",
		Description: "What is left out stays as it is. A changed trigger, filter or steps make a new revision, and finish a draft.",
	}, o.update)
	handle(a, operation{Route: "POST /api/flows/{id}/enable", Need: gate.Editor, Tag: flowsTag, Summary: "Switch a flow on"}, o.switchTo(true))
	handle(a, operation{Route: "POST /api/flows/{id}/disable", Need: gate.Editor, Tag: flowsTag, Summary: "Switch a flow off"}, o.switchTo(false))
	handle(a, operation{
		Route: "DELETE /api/flows/{id}", Need: gate.Editor, Tag: flowsTag, Summary: "Delete a flow", Status: http.StatusNoContent,
		Description: "Its runs go with it. While any is unfinished the answer is 409, unless force is set.",
	}, o.remove)
	o.addRevisions(a)
	o.addTrials(a)
	o.addFiles(a)
}

// show answers with the flow that an operation returned.
func (o flowOps) show(ctx context.Context, c *call, f *flow.Flow, err error) (*reply[Flow], error) {
	if err != nil {
		return nil, located(err)
	}
	return o.get(ctx, c, &ByID{idOf(f.ID)})
}

func (o flowOps) get(ctx context.Context, c *call, in *ByID) (*reply[Flow], error) {
	overview, err := o.Overview(ctx, c.Access.ID, in.ID.Int())
	if err != nil {
		return nil, err
	}
	base, err := o.settings.BaseURL(ctx)
	if err != nil {
		return nil, err
	}
	address, err := o.Flows.AddressOf(o.DB.Read(ctx), overview.Flow, overview.Shown)
	if err != nil {
		return nil, err
	}
	return ok(flowOf(c.Caller, base, addressed{overview, address}))
}

func (o flowOps) list(ctx context.Context, c *call, in *Paging) (*reply[List[Flow]], error) {
	after, err := in.after()
	if err != nil {
		return nil, err
	}
	all, err := o.Overviews(ctx, c.Access.ID)
	if err != nil {
		return nil, err
	}
	base, err := o.settings.BaseURL(ctx)
	if err != nil {
		return nil, err
	}
	var shown []addressed
	for _, f := range all {
		if f.ID > after && len(shown) <= in.Limit {
			address, err := o.Flows.AddressOf(o.DB.Read(ctx), f.Flow, f.Shown)
			if err != nil {
				return nil, err
			}
			shown = append(shown, addressed{f, address})
		}
	}
	return page(shown, in.Limit, func(f addressed) int64 { return f.ID }, func(f addressed) Flow { return flowOf(c.Caller, base, f) })
}

// NewFlow is a flow to create.
type NewFlow struct {
	FlowDefinition

	Name    string `json:"name"`
	Enabled *bool  `json:"enabled,omitempty" doc:"True unless given."`
}

func (o flowOps) create(ctx context.Context, c *call, in *struct{ Body NewFlow }) (*reply[Flow], error) {
	f, err := o.Flows.Create(ctx, c.Access, in.Body.Name, *in.Body.stored(), in.Body.Enabled == nil || *in.Body.Enabled)
	return o.show(ctx, c, f, err)
}

// FlowEdit replaces the parts of a definition that it has.
type FlowEdit struct {
	Trigger *FlowTrigger `json:"trigger,omitempty"`
	Filter  *string      `json:"filter,omitempty"`
	Steps   []FlowStep   `json:"steps,omitempty"`
}

// over returns the edited definition, or nil if there is no edit.
func (e FlowEdit) over(current flow.Definition) *flow.Definition {
	if e.Trigger == nil && e.Filter == nil && e.Steps == nil {
		return nil
	}
	def := flowDefinitionOf(current)
	if e.Trigger != nil {
		def.Trigger = *e.Trigger
	}
	if e.Filter != nil {
		def.Filter = *e.Filter
	}
	if e.Steps != nil {
		def.Steps = e.Steps
	}
	edited := def.stored()
	edited.Connectors = current.Connectors
	return edited
}

// FlowPatch is a change to a flow.
type FlowPatch struct {
	FlowEdit

	Name    *string `json:"name,omitempty"`
	Enabled *bool   `json:"enabled,omitempty"`
}

func (o flowOps) update(ctx context.Context, c *call, in *struct {
	ByID

	Body FlowPatch
},
) (*reply[Flow], error) {
	f, err := o.Flows.Amend(ctx, c.Access, in.ID.Int(), func(current flow.Definition) flow.Patch {
		return flow.Patch{Name: in.Body.Name, Enabled: in.Body.Enabled, Definition: in.Body.over(current)}
	})
	return o.show(ctx, c, f, err)
}

func (o flowOps) switchTo(enabled bool) func(context.Context, *call, *ByID) (*reply[Flow], error) {
	return func(ctx context.Context, c *call, in *ByID) (*reply[Flow], error) {
		f, err := o.Flows.Update(ctx, c.Access, in.ID.Int(), flow.Patch{Enabled: &enabled})
		return o.show(ctx, c, f, err)
	}
}

func (o flowOps) remove(ctx context.Context, c *call, in *struct {
	ByID

	Force bool `query:"force" doc:"Lose the flow's unfinished runs."`
},
) (*none, error) {
	return nil, o.Flows.Delete(ctx, c.Access, in.ID.Int(), in.Force)
}
