package backup

import (
	"context"

	"patchbay/internal/pause"
	"patchbay/internal/workspace"
)

// Checklist is what to look at after a restore.
type Checklist struct {
	pause.Restoration

	// URL is this server's public address.
	URL string
	// Hooks are empty if the address is known to be the old one.
	Hooks []Hook
	// Unknown are the workspaces that have runs of unknown outcome.
	Unknown []workspace.Workspace
}

// SameURL reports whether every address that the old server gave out still holds.
func (c Checklist) SameURL() bool { return c.URL == c.OldURL }

// Hook is a webhook address that somebody has pasted into another service.
// Flow names the connection instead, if its flows share the address.
type Hook struct {
	Workspace workspace.Workspace
	Flow, URL string
}

// Checklist covers every workspace, so it is for admins.
func (s *Service) Checklist(ctx context.Context) (c Checklist, err error) {
	r := s.DB.Read(ctx)
	if c.Restoration, err = pause.Read(r); err != nil {
		return c, err
	}
	if c.URL, err = s.Settings.BaseURL(ctx); err != nil {
		return c, err
	}
	var workspaces []struct {
		workspace.Workspace

		Unknown bool `db:"has_unknown"`
	}
	// As a column, unlike a condition, it is one look in an index for each workspace.
	err = r.Select(&workspaces, `
		SELECT id, name, (
			SELECT MAX(id) FROM runs WHERE workspace_id = w.id AND status <> 'succeeded' AND status = 'unknown') IS NOT NULL AS has_unknown
		FROM workspaces w ORDER BY name`)
	byID := map[int64]workspace.Workspace{}
	for _, w := range workspaces {
		if byID[w.ID] = w.Workspace; w.Unknown {
			c.Unknown = append(c.Unknown, w.Workspace)
		}
	}
	if err != nil || c.SameURL() || c.RestoredAt.IsZero() {
		return c, err
	}
	flows, err := s.Engine.Flows.All(r)
	if err != nil {
		return c, err
	}
	listed := map[string]bool{"": true}
	for _, f := range flows {
		def := f.Definition.V
		address, err := s.Engine.Flows.AddressOf(r, f, def)
		if err != nil {
			return c, err
		}
		if _, trigger, _ := s.Engine.Flows.Catalog.Pinned(def.Connectors).Trigger(def.Trigger.Use); listed[address.Path] || trigger.Subscribe != nil {
			continue
		}
		hook := Hook{byID[f.WorkspaceID], f.Name, c.URL + address.Path}
		if address.Shared {
			account, err := s.Engine.Flows.Connections.Get(r, f.WorkspaceID, def.Trigger.ConnectionID)
			if err != nil {
				return c, err
			}
			hook.Flow = account.Name
		}
		c.Hooks, listed[address.Path] = append(c.Hooks, hook), true
	}
	return c, nil
}
