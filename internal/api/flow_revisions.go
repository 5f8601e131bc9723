package api

import (
	"context"
	"time"

	"patchbay/internal/flow"
	"patchbay/internal/web/gate"
)

func (o flowOps) addRevisions(a *API) {
	handle(a, operation{Route: "GET /api/flows/{id}/revisions", Need: gate.Viewer, Tag: flowsTag, Summary: "List the revisions of a flow"}, o.revisions)
	handle(a, operation{
		Route: "POST /api/flows/{id}/rollback", Need: gate.Editor, Tag: flowsTag, Summary: "Roll a flow back",
		Description: "The earlier definition is saved as a new revision.",
	}, o.rollBack)
}

// FlowRevision is one saved state of a flow.
type FlowRevision struct {
	FlowDefinition

	ID        ID        `json:"id"`
	Number    int       `json:"number"`
	Author    string    `json:"author,omitempty" doc:"Absent for a command or a deleted user."`
	CreatedAt time.Time `json:"createdAt"`
	Changes   []string  `json:"changes" doc:"How it differs from the one before."`
}

type revisionsInput struct {
	ByID
	Paging
}

func (o flowOps) revisions(ctx context.Context, c *call, in *revisionsInput) (*reply[List[FlowRevision]], error) {
	before, err := in.after()
	if err != nil {
		return nil, err
	}
	rows, err := o.Flows.Revisions(ctx, c.Access.ID, in.ID.Int(), before, in.Limit+1)
	if err != nil {
		return nil, err
	}
	return page(rows, in.Limit, func(r flow.Revision) int64 { return r.ID }, func(r flow.Revision) FlowRevision {
		out := FlowRevision{flowDefinitionOf(r.Definition.V), idOf(r.ID), r.Number, r.Author, r.CreatedAt.Time, []string{}}
		for _, change := range r.Changes {
			out.Changes = append(out.Changes, c.Locale.Phrase(change.What))
		}
		return out
	})
}

type rollBackInput struct {
	ByID

	Body struct {
		RevisionID ID `json:"revisionId"`
	}
}

func (o flowOps) rollBack(ctx context.Context, c *call, in *rollBackInput) (*reply[Flow], error) {
	f, err := o.Flows.RollBack(ctx, c.Access, in.ID.Int(), in.Body.RevisionID.Int())
	return o.show(ctx, c, f, err)
}
