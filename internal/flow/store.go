package flow

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"

	"patchbay/internal/catalog"
	"patchbay/internal/connection"
	"patchbay/internal/db"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

// Flow is a named definition with an address of its own.
type Flow struct {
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
	PingedAt db.Time `db:"pinged_at"`
}

// WebhookPath is where the flow receives events.
func (f *Flow) WebhookPath() string { return "/hooks/" + f.HookToken }

// Store keeps flows.
type Store struct {
	DB          *db.DB
	Catalog     *catalog.Catalog
	Connections *connection.Store
	Now         func() time.Time

	programs sync.Map // revision id → *Program
	hooks    sync.Map // token → *Hook
}

const selectFlows = `
	SELECT f.id, f.workspace_id, f.name, f.hook_token, f.enabled, f.revision_id, f.pinged_at, v.definition
	FROM flows f JOIN flow_revisions v ON v.id = f.revision_id `

// Get returns one of a workspace's flows.
func (s *Store) Get(r db.Reader, workspaceID, id int64) (*Flow, error) {
	return get(r, strconv.FormatInt(id, 10), `WHERE f.workspace_id = $1 AND f.id = $2`, workspaceID, id)
}

// Named returns the workspace's flow with the given name.
func (s *Store) Named(r db.Reader, workspaceID int64, name string) (*Flow, error) {
	return get(r, strconv.Quote(name), `WHERE f.workspace_id = $1 AND f.name = $2`, workspaceID, name)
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
	if err := r.Select(&flows, selectFlows+`WHERE f.workspace_id = $1 ORDER BY f.id`, workspaceID); err != nil {
		return nil, fmt.Errorf("list flows: %w", err)
	}
	return flows, nil
}

// Save creates the workspace's flow of the given name, or updates it. A changed
// definition becomes a new revision; the address never changes. A fault in the
// name or the definition is a [*Mistake].
func (s *Store) Save(tx *db.Tx, workspaceID int64, name string, def Definition, enabled bool) (*Flow, workspace.Change, error) {
	if err := workspace.CheckName(name); err != nil {
		return nil, "", at(err)
	}
	program, err := s.Check(tx.Reader, workspaceID, def)
	if err != nil {
		return nil, "", err
	}
	f, err := s.Named(tx.Reader, workspaceID, name)
	change := workspace.Updated
	if errors.Is(err, db.ErrNotFound) {
		change = workspace.Created
		f = &Flow{WorkspaceID: workspaceID, Name: name, HookToken: strings.ToLower(rand.Text())}
		f.ID, err = tx.NextID()
	}
	if err != nil {
		return nil, "", err
	}
	revised := !sameDefinition(f.Definition.V, def)
	if !revised && f.Enabled == enabled {
		return f, workspace.Unchanged, nil
	}
	f.Enabled = enabled
	if revised {
		def.Connectors = program.versions()
		f.Definition = db.Doc(def)
		if f.RevisionID, err = tx.NextID(); err != nil {
			return nil, "", err
		}
	}
	return f, change, s.write(tx, f, revised)
}

func (s *Store) write(tx *db.Tx, f *Flow, revised bool) error {
	now := db.At(s.Now())
	tx.AfterCommit(func() { s.hooks.Delete(f.HookToken) })
	err := tx.Exec(`
		INSERT INTO flows (id, workspace_id, name, hook_token, enabled, revision_id, created_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (id) DO UPDATE SET name = $3, enabled = $5, revision_id = $6`,
		f.ID, f.WorkspaceID, f.Name, f.HookToken, f.Enabled, f.RevisionID, now)
	if err != nil || !revised {
		return err
	}
	return tx.Exec(`INSERT INTO flow_revisions (id, flow_id, definition, created_at) VALUES ($1, $2, $3, $4)`,
		f.RevisionID, f.ID, f.Definition, now)
}

// sameDefinition ignores connector versions, so that an upgrade is no edit.
func sameDefinition(a, b Definition) bool {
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

// Program returns a committed revision, compiled. The error is a [*Mistake] if
// this binary's connectors can no longer run it.
func (s *Store) Program(ctx context.Context, revisionID int64) (*Program, error) {
	if cached, ok := s.programs.Load(revisionID); ok {
		return cached.(*Program), nil
	}
	var def db.JSON[Definition]
	if err := s.DB.Read(ctx).Get(&def, `SELECT definition FROM flow_revisions WHERE id = $1`, revisionID); err != nil {
		return nil, fmt.Errorf("load revision %d: %w", revisionID, err)
	}
	program, err := Compile(def.V, s.Catalog)
	if err != nil {
		return nil, err
	}
	s.programs.Store(revisionID, program)
	return program, nil
}
