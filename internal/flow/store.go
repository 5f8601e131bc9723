package flow

import (
	"bytes"
	"context"
	"fmt"
	"strconv"
	"sync"
	"time"

	"patchbay/internal/catalog"
	"patchbay/internal/connection"
	"patchbay/internal/db"
	"patchbay/sdk"
)

// Flow is a named definition with an address of its own.
type Flow struct {
	Origin

	ID          int64  `db:"id"`
	WorkspaceID int64  `db:"workspace_id"`
	Name        string `db:"name"`
	// HookToken is the secret part of the flow's webhook address.
	HookToken string `db:"hook_token"`
	Enabled   bool   `db:"enabled"`
	// RevisionID identifies Definition, which no later edit changes.
	RevisionID int64               `db:"revision_id"`
	Definition db.JSON[Definition] `db:"definition"`
	// PingedAt is when the provider last checked the address.
	PingedAt  db.Time `db:"pinged_at"`
	CreatedAt db.Time `db:"created_at"`
}

// Origin is the bundle that a flow was made from, if any.
type Origin struct {
	Bundle        string `db:"bundle"`
	BundleVersion string `db:"bundle_version"`
}

// Unfinished reports whether the flow's steps exist only in its [Draft]. Such a
// flow is off, and its definition is just the trigger that captures events.
func (f *Flow) Unfinished() bool { return len(f.Definition.V.Steps) == 0 }

// WebhookPath is where this flow alone receives events. People are shown [Store.AddressOf].
func (f *Flow) WebhookPath() string { return "/hooks/" + f.HookToken }

// Store keeps flows.
type Store struct {
	DB          *db.DB
	Catalog     *catalog.Catalog
	Connections *connection.Store
	Now         func() time.Time

	programs sync.Map // revision id → *Program
	hooks    sync.Map // token → address
}

const selectFlows = `
	SELECT f.id, f.workspace_id, f.name, f.hook_token, f.enabled, f.revision_id, f.pinged_at, f.created_at,
		f.bundle, f.bundle_version, v.definition
	FROM flows f JOIN flow_revisions v ON v.id = f.revision_id WHERE NOT f.deleted `

// Get returns one of a workspace's flows.
func (s *Store) Get(r db.Reader, workspaceID, id int64) (*Flow, error) {
	return get(r, strconv.FormatInt(id, 10), `AND f.workspace_id = $1 AND f.id = $2`, workspaceID, id)
}

// Named returns the workspace's flow with the given name.
func (s *Store) Named(r db.Reader, workspaceID int64, name string) (*Flow, error) {
	return get(r, strconv.Quote(name), `AND f.workspace_id = $1 AND f.name = $2`, workspaceID, name)
}

// get loads one flow, which its error calls by the label.
func get(r db.Reader, label, where string, args ...any) (*Flow, error) {
	var f Flow
	if err := r.Get(&f, selectFlows+where, args...); err != nil {
		return nil, fmt.Errorf("flow %s: %w", label, err)
	}
	return &f, nil
}

// List returns a workspace's flows, oldest first.
func (s *Store) List(r db.Reader, workspaceID int64) ([]*Flow, error) {
	var flows []*Flow
	if err := r.Select(&flows, selectFlows+`AND f.workspace_id = $1 ORDER BY f.id`, workspaceID); err != nil {
		return nil, fmt.Errorf("list flows: %w", err)
	}
	return flows, nil
}

// sameDefinition ignores connector versions within a major, so that a release is no edit.
func sameDefinition(a, b Definition) bool {
	for key, version := range a.Connectors {
		if other, pinned := b.Connectors[key]; pinned && sdk.Major(other) != sdk.Major(version) {
			return false
		}
	}
	a.Connectors, b.Connectors = nil, nil
	rawA, errA := sdk.Encode(a)
	rawB, errB := sdk.Encode(b)
	return errA == nil && errB == nil && bytes.Equal(rawA, rawB)
}

func (p *Program) versions() map[string]string {
	versions := map[string]string{p.Connector.Key: p.Connector.Version}
	for _, step := range p.Steps {
		versions[step.Connector.Key] = step.Connector.Version
	}
	return versions
}

var errNoMapping = wrong("FLOW_UNFINISHED", "The flow had no steps when this event came; finish it, and use the current mapping.")

// Program returns a committed revision, compiled. The error is a [*Mistake] if
// this binary's connectors can no longer run it.
func (s *Store) Program(ctx context.Context, revisionID int64) (*Program, error) {
	if cached, ok := s.programs.Load(revisionID); ok {
		return cached.(*Program), nil
	}
	def, err := s.revision(ctx, revisionID)
	if err != nil {
		return nil, err
	}
	if len(def.Steps) == 0 {
		return nil, at(errNoMapping, "steps")
	}
	program, err := Compile(def, s.Catalog)
	if err != nil {
		return nil, err
	}
	s.programs.Store(revisionID, program)
	return program, nil
}

func (s *Store) revision(ctx context.Context, id int64) (Definition, error) {
	return DefinitionOf(s.DB.Read(ctx), id)
}

// DefinitionOf returns a revision's definition.
func DefinitionOf(r db.Reader, id int64) (Definition, error) {
	var def db.JSON[Definition]
	if err := r.Get(&def, `SELECT definition FROM flow_revisions WHERE id = $1`, id); err != nil {
		return def.V, fmt.Errorf("load revision %d: %w", id, err)
	}
	return def.V, nil
}

// All returns the flows of every workspace, oldest first.
func (s *Store) All(r db.Reader) (flows []*Flow, err error) {
	if err := r.Select(&flows, selectFlows+`ORDER BY f.id`); err != nil {
		return nil, fmt.Errorf("list all flows: %w", err)
	}
	return flows, nil
}
