package api

import (
	"context"

	"patchbay/internal/i18n"
	"patchbay/internal/lifecycle"
	"patchbay/internal/upgrade"
	"patchbay/internal/web/gate"
	"patchbay/internal/workspace"
)

// Upgrade is a flow's move to newer connectors and a newer bundle.
type Upgrade struct {
	Available     bool              `json:"available"`
	Connectors    map[string]string `json:"connectors" doc:"The version that each connector would move to."`
	BundleVersion string            `json:"bundleVersion,omitempty"`
	Changes       []string          `json:"changes"`
	Mistake       string            `json:"mistake,omitempty" doc:"If set, applying only makes a draft for someone to finish."`
}

// ConnectorVersion is where a version of a connector stands on this server.
type ConnectorVersion struct {
	Key       string `json:"key"`
	Version   string `json:"version"`
	Status    string `json:"status" enum:"beta,active,deprecated"`
	SwitchOff string `json:"switchOff,omitempty"`
	Proven    bool   `json:"proven" doc:"It has been in use for two weeks with no fault in its own code."`
	FlowIDs   []ID   `json:"flowIds"`
}

// Upgrades adds the operations on versions.
func (a *API) Upgrades(s *upgrade.Service, versions *lifecycle.Service) {
	type work func(context.Context, workspace.Access, int64, i18n.Language) (*upgrade.Upgrade, error)
	answer := func(do work) func(context.Context, *call, *ByID) (*reply[Upgrade], error) {
		return func(ctx context.Context, c *call, in *ByID) (*reply[Upgrade], error) {
			u, err := do(ctx, c.Access, in.ID.Int(), c.Locale.Language)
			if err != nil {
				return nil, err
			}
			return ok(describeUpgrade(c.Locale, u))
		}
	}
	handle(a, operation{Route: "GET /api/flows/{id}/upgrade", Need: gate.Viewer, Tag: "Flows", Summary: "Preview an upgrade"}, answer(s.Preview))
	handle(a, operation{Route: "POST /api/flows/{id}/upgrade", Need: gate.Editor, Tag: "Flows", Summary: "Upgrade a flow"}, answer(s.Apply))
	handle(a, operation{Route: "GET /api/server/connectors", Need: gate.Admin, Tag: "Server", Summary: "List connector versions"},
		func(ctx context.Context, _ *call, _ *none) (*reply[List[ConnectorVersion]], error) {
			all, err := versions.List(ctx)
			if err != nil {
				return nil, err
			}
			return wholeList(all, describeVersion), nil
		})
}

func describeUpgrade(l i18n.Locale, u *upgrade.Upgrade) Upgrade {
	out := Upgrade{Available: u.Available(), Connectors: map[string]string{}, Changes: []string{}}
	for _, move := range u.Moves {
		out.Connectors[move.To.Key] = move.To.Version
	}
	for _, change := range u.Changes {
		out.Changes = append(out.Changes, l.Phrase(change.What))
	}
	if u.Bundle != nil {
		out.BundleVersion = u.Bundle.Version
	}
	if u.Mistake != nil {
		out.Mistake = l.Problem(u.Mistake.Cause)
	}
	return out
}

func describeVersion(s lifecycle.Standing) ConnectorVersion {
	out := ConnectorVersion{Key: s.Key, Version: s.Version, Status: string(s.Status), Proven: s.Proven, FlowIDs: []ID{}}
	if s.Deprecation != nil {
		out.SwitchOff = s.Deprecation.SwitchOff
	}
	for _, f := range s.Flows {
		out.FlowIDs = append(out.FlowIDs, idOf(f.ID))
	}
	return out
}
