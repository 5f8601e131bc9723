package flow

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"strings"

	"patchbay/internal/db"
	"patchbay/internal/fault"
	"patchbay/internal/workspace"
)

// ErrUnfinished refuses what only a flow with steps can do.
var ErrUnfinished = fault.New(http.StatusConflict, "FLOW_UNFINISHED", "Finish setting up this flow first.")

// Patch is a change to a flow. What is nil stays as it is.
type Patch struct {
	Name       *string
	Definition *Definition
	Enabled    *bool
	// BundleVersion is that of the bundle which Definition follows, if it has changed.
	BundleVersion string
}

// Create makes a flow under a name that is free. A fault in the name or the
// definition is a [*Mistake].
func (s *Store) Create(ctx context.Context, a workspace.Access, name string, def Definition, enabled bool) (f *Flow, err error) {
	err = s.DB.Write(ctx, func(tx *db.Tx) error {
		f, err = s.create(tx, a, strings.TrimSpace(name), def, enabled)
		return err
	})
	return f, err
}

// Save creates the workspace's flow of the given name, or updates it.
func (s *Store) Save(tx *db.Tx, a workspace.Access, name string, def Definition, enabled bool) (*Flow, workspace.Change, error) {
	if err := workspace.CheckName(name); err != nil {
		return nil, "", at(err)
	}
	f, err := s.Named(tx.Reader, a.ID, name)
	if errors.Is(err, db.ErrNotFound) {
		f, err = s.create(tx, a, name, def, enabled)
		return f, workspace.Created, err
	} else if err != nil {
		return nil, "", err
	}
	change := workspace.Updated
	if sameDefinition(f.Definition.V, def) && f.Enabled == enabled {
		change = workspace.Unchanged
	}
	return f, change, s.Apply(tx, a, f, Patch{Definition: &def, Enabled: &enabled})
}

// Update is [Store.Apply] in a transaction of its own.
func (s *Store) Update(ctx context.Context, a workspace.Access, id int64, p Patch) (*Flow, error) {
	return s.change(ctx, a, id, func(tx *db.Tx, f *Flow) error { return s.Apply(tx, a, f, p) })
}

// Amend is [Store.Update] for a patch that depends on the definition as it is, or on
// the draft's while the flow is unfinished. No other change comes between.
func (s *Store) Amend(ctx context.Context, a workspace.Access, id int64, patch func(current Definition) Patch) (*Flow, error) {
	return s.change(ctx, a, id, func(tx *db.Tx, f *Flow) error {
		if !f.Unfinished() {
			return s.Apply(tx, a, f, patch(f.Definition.V))
		}
		draft, err := s.Draft(tx.Reader, f)
		if err != nil {
			return err
		}
		return s.Apply(tx, a, f, patch(draft.Definition))
	})
}

// Apply changes a flow. A changed definition becomes a new revision; the address
// never changes. A fault in the name or the definition is a [*Mistake].
func (s *Store) Apply(tx *db.Tx, a workspace.Access, f *Flow, p Patch) error {
	if p.Name != nil {
		if err := s.rename(tx, a, f, strings.TrimSpace(*p.Name)); err != nil {
			return err
		}
	}
	if p.Definition != nil {
		if number, err := s.revise(tx, a, f, *p.Definition); err != nil {
			return err
		} else if number > 0 {
			if err := a.Record(tx, s.Now(), "Saved revision %d of the flow %q.", number, f.Name); err != nil {
				return err
			}
		}
	}
	if p.BundleVersion != "" {
		f.BundleVersion = p.BundleVersion
		if err := s.write(tx, f); err != nil {
			return err
		}
	}
	if p.Enabled != nil {
		return s.enable(tx, a, f, *p.Enabled)
	}
	return nil
}

// change runs fn on one of a workspace's flows, and returns what it made of it.
func (s *Store) change(ctx context.Context, a workspace.Access, id int64, fn func(*db.Tx, *Flow) error) (f *Flow, err error) {
	err = s.DB.Write(ctx, func(tx *db.Tx) error {
		if f, err = s.Get(tx.Reader, a.ID, id); err != nil {
			return err
		}
		return fn(tx, f)
	})
	return f, err
}

func (s *Store) create(tx *db.Tx, a workspace.Access, name string, def Definition, enabled bool) (*Flow, error) {
	f := &Flow{Name: name, Enabled: enabled}
	if err := s.insert(tx, a, f); err != nil {
		return nil, err
	}
	_, err := s.revise(tx, a, f, def)
	return f, err
}

// insert gives a new flow its id and address. It still needs a revision.
func (s *Store) insert(tx *db.Tx, a workspace.Access, f *Flow) (err error) {
	if err := checkFreeName(tx, a.ID, f.Name); err != nil {
		return err
	}
	if f.ID, err = tx.NextID(); err != nil {
		return err
	}
	f.WorkspaceID, f.HookToken, f.CreatedAt = a.ID, strings.ToLower(rand.Text()), db.At(s.Now())
	err = tx.Exec(`
		INSERT INTO flows (id, workspace_id, name, hook_token, enabled, revision_id, bundle, bundle_version, created_at)
		VALUES ($1, $2, $3, $4, $5, 0, $6, $7, $8)`,
		f.ID, a.ID, f.Name, f.HookToken, f.Enabled, f.Bundle, f.BundleVersion, f.CreatedAt)
	if err != nil {
		return err
	}
	return a.Record(tx, s.Now(), "Created the flow %q.", f.Name)
}

func nameTaken(tx *db.Tx, workspaceID int64, name string) (taken bool, err error) {
	err = tx.Get(&taken, `SELECT EXISTS (SELECT 1 FROM flows WHERE workspace_id = $1 AND name = $2)`, workspaceID, name)
	return taken, err
}

func checkFreeName(tx *db.Tx, workspaceID int64, name string) error {
	if err := workspace.CheckName(name); err != nil {
		return at(err)
	}
	if taken, err := nameTaken(tx, workspaceID, name); !taken {
		return err
	}
	cause := fault.New(http.StatusConflict, "NAME_TAKEN", "Another flow is named %q; choose a different name.", name)
	cause.Field = "name"
	return at(cause)
}

func (s *Store) rename(tx *db.Tx, a workspace.Access, f *Flow, name string) error {
	if name == f.Name {
		return nil
	}
	if err := checkFreeName(tx, a.ID, name); err != nil {
		return err
	}
	if err := a.Record(tx, s.Now(), "Renamed the flow %q to %q.", f.Name, name); err != nil {
		return err
	}
	f.Name = name
	return s.write(tx, f)
}

func (s *Store) enable(tx *db.Tx, a workspace.Access, f *Flow, enabled bool) error {
	if enabled == f.Enabled {
		return nil
	} else if f.Unfinished() {
		return ErrUnfinished
	}
	what := "Switched off the flow %q."
	if f.Enabled = enabled; enabled {
		what = "Switched on the flow %q."
	}
	if err := a.Record(tx, s.Now(), what, f.Name); err != nil {
		return err
	}
	return s.write(tx, f)
}

func (s *Store) write(tx *db.Tx, f *Flow) error {
	tx.AfterCommit(s.hooks.Clear)
	return tx.Exec(`UPDATE flows SET name = $2, enabled = $3, revision_id = $4, bundle_version = $5 WHERE id = $1`,
		f.ID, f.Name, f.Enabled, f.RevisionID, f.BundleVersion)
}
