package flow

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"patchbay/internal/db"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

// Draft is work on a flow that no event is run by yet. It may hold mistakes.
// Its JSON is a stored format.
type Draft struct {
	Definition Definition `json:"definition"`
	// BaseID is the revision that the work started from.
	BaseID int64 `json:"baseId,string"`
	// Outputs holds the result of each step's latest test.
	Outputs sdk.Values `json:"outputs,omitempty"`
	// WasSigned says that it was imported from a flow whose trigger had a connection.
	WasSigned bool `json:"wasSigned,omitempty"`
	// BundleVersion is that of the bundle's update from which the work started, if it did.
	BundleVersion string `json:"bundleVersion,omitempty"`
}

// Differs reports whether the draft holds anything that the flow does not.
func (d *Draft) Differs(f *Flow) bool { return !sameDefinition(d.Definition, f.Definition.V) }

// Stale reports whether the flow was changed in another way since the work started.
func (d *Draft) Stale(f *Flow) bool { return d.BaseID != f.RevisionID }

// Draft returns a flow's draft, which until its first edit is the flow as it is.
func (s *Store) Draft(r db.Reader, f *Flow) (*Draft, error) {
	var stored db.JSON[*Draft]
	err := r.Get(&stored, `SELECT draft FROM flow_drafts WHERE flow_id = $1`, f.ID)
	if errors.Is(err, db.ErrNotFound) {
		def, err := f.Definition.V.Clone()
		return &Draft{Definition: def, BaseID: f.RevisionID}, err
	}
	return stored.V, err
}

// Begin makes an unfinished flow, whose address captures events at once. A name
// that is taken gets a number.
func (s *Store) Begin(tx *db.Tx, a workspace.Access, name string, origin Origin, draft Draft) (*Flow, error) {
	const stem = 90 // This leaves room for the number within a name's limit.
	f := &Flow{Name: name, Origin: origin}
	for n := 2; ; n++ {
		if taken, err := nameTaken(tx, a.ID, f.Name); err != nil {
			return nil, err
		} else if !taken {
			break
		}
		f.Name = fmt.Sprint(strings.TrimSpace(fmt.Sprintf("%.*s", stem, name)), " ", n)
	}
	if err := s.insert(tx, a, f); err != nil {
		return nil, err
	}
	return f, s.saveDraft(tx, a, f, &draft)
}

// EditDraft changes a flow's draft. Like any write, edit may run twice.
func (s *Store) EditDraft(ctx context.Context, a workspace.Access, id int64, edit func(*Draft) error) error {
	_, err := s.change(ctx, a, id, func(tx *db.Tx, f *Flow) error {
		draft, err := s.Draft(tx.Reader, f)
		if err != nil {
			return err
		}
		if err := edit(draft); err != nil {
			return err
		}
		return s.saveDraft(tx, a, f, draft)
	})
	return err
}

// saveDraft also has an unfinished flow capture with the draft's trigger. Sources act
// on that, so its connection has to be the workspace's even while the rest is wrong.
func (s *Store) saveDraft(tx *db.Tx, a workspace.Access, f *Flow, draft *Draft) error {
	if capture := (Definition{Trigger: draft.Definition.Trigger}); f.Unfinished() && !sameDefinition(f.Definition.V, capture) {
		if id := capture.Trigger.ConnectionID; id != 0 {
			if _, err := s.Connections.Get(tx.Reader, a.ID, id); err != nil {
				return err
			}
		}
		if err := s.addRevision(tx, a, f, capture, 0); err != nil {
			return err
		}
		draft.BaseID = f.RevisionID
	}
	return tx.Exec(`INSERT INTO flow_drafts (flow_id, draft) VALUES ($1, $2) ON CONFLICT (flow_id) DO UPDATE SET draft = $2`,
		f.ID, db.Doc(draft))
}

// Publish makes a flow's draft its definition, along with the rest of the patch.
func (s *Store) Publish(ctx context.Context, a workspace.Access, id int64, p Patch) (*Flow, error) {
	return s.change(ctx, a, id, func(tx *db.Tx, f *Flow) error {
		draft, err := s.Draft(tx.Reader, f)
		if err != nil {
			return err
		}
		p.Definition, p.BundleVersion = &draft.Definition, draft.BundleVersion
		return s.Apply(tx, a, f, p)
	})
}

// DiscardDraft forgets the unsaved edits of a finished flow.
func (s *Store) DiscardDraft(ctx context.Context, a workspace.Access, id int64) error {
	_, err := s.change(ctx, a, id, func(tx *db.Tx, f *Flow) error {
		if f.Unfinished() {
			return ErrUnfinished
		}
		return dropDraft(tx, id)
	})
	return err
}

func dropDraft(tx *db.Tx, id int64) error {
	return tx.Exec(`DELETE FROM flow_drafts WHERE flow_id = $1`, id)
}
