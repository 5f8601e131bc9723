package api

import (
	"context"

	"patchbay/internal/region"
	"patchbay/internal/web/gate"
	"patchbay/internal/workspace"
)

// Regions adds the operations on a workspace's conventions.
func (a *API) Regions(s workspace.Regions) {
	get := func(ctx context.Context, c *call, _ *none) (*reply[region.Region], error) {
		found, err := s.Get(ctx, c.Access)
		return &reply[region.Region]{found}, err
	}
	handle(a, operation{Route: "GET /api/workspace/region", Need: gate.Viewer, Tag: "Workspaces", Summary: "Get the region"}, get)
	handle(a, operation{
		Route: "PUT /api/workspace/region", Need: gate.Editor, Tag: "Workspaces", Summary: "Set the region",
		Description: "Flows read and write phones, amounts and dates by it.",
	}, func(ctx context.Context, c *call, in *reply[region.Region]) (*reply[region.Region], error) {
		if err := s.Set(ctx, c.Access, in.Body); err != nil {
			return nil, err
		}
		return get(ctx, c, nil)
	})
}
