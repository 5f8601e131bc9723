// Package upgrade moves a flow to newer majors of its connectors and to a newer
// version of its bundle. Nothing moves until someone has seen what would change.
package upgrade

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"patchbay/internal/bundle"
	"patchbay/internal/db"
	"patchbay/internal/flow"
	"patchbay/internal/i18n"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

// Service previews and applies upgrades.
type Service struct {
	DB      *db.DB
	Flows   *flow.Store
	Bundles *bundle.Library
}

// Upgrade is what a flow would become.
type Upgrade struct {
	Flow  *flow.Flow
	Moves []Move
	// Bundle is the newer version of the flow's bundle, if there is one.
	Bundle     *bundle.Bundle
	Definition flow.Definition
	Changes    []flow.Change
	// Mistake is what someone would still have to set right, if anything.
	Mistake *flow.Mistake
}

// Move is a step from one major of a connector to the newest.
type Move struct{ From, To *sdk.Connector }

// Breaks lists what the newer major no longer has, or newly requires.
func (m Move) Breaks() []string { return sdk.Breaks(m.From.Shape(), m.To.Shape()) }

// Available reports whether there is anything to move to.
func (u *Upgrade) Available() bool { return len(u.Moves) > 0 || u.Bundle != nil }

func (u *Upgrade) bundleVersion() string {
	if u.Bundle == nil {
		return ""
	}
	return u.Bundle.Version
}

// Preview works out a flow's upgrade. A bundle's texts come in the given language.
func (s *Service) Preview(ctx context.Context, in workspace.Access, id int64, lang i18n.Language) (*Upgrade, error) {
	return s.preview(s.DB.Read(ctx), in.ID, id, lang)
}

func (s *Service) preview(r db.Reader, workspaceID, id int64, lang i18n.Language) (*Upgrade, error) {
	f, err := s.Flows.Get(r, workspaceID, id)
	if err != nil {
		return nil, err
	}
	u := &Upgrade{Flow: f}
	if f.Unfinished() {
		return u, nil
	}
	if u.Definition, err = f.Definition.V.Clone(); err != nil {
		return nil, err
	}
	s.migrate(u)
	if b, err := s.Bundles.Get(f.Bundle); err == nil && newer(b.Version, f.BundleVersion) {
		u.Bundle, u.Definition = b, merge(u.Definition, b.Definition(lang))
	}
	if !u.Available() {
		return u, nil
	}
	u.Changes = flow.Diff(f.Definition.V, u.Definition)
	_, err = s.Flows.Check(r, workspaceID, u.Definition)
	if mistake, ok := errors.AsType[*flow.Mistake](err); ok {
		u.Mistake, err = mistake, nil
	}
	return u, err
}

func newer(a, b string) bool {
	va, errA := semver.StrictNewVersion(a)
	vb, errB := semver.StrictNewVersion(b)
	return errA == nil && errB == nil && va.GreaterThan(vb)
}

func (s *Service) migrate(u *Upgrade) {
	def, pinned := &u.Definition, s.Flows.Catalog.Pinned(u.Definition.Connectors)
	for _, key := range slices.Sorted(maps.Keys(def.Connectors)) {
		from, _ := pinned.Connector(key)
		if to, _ := s.Flows.Catalog.Connector(key); from != to {
			u.Moves, def.Connectors[key] = append(u.Moves, Move{from, to}), to.Version
			rename(to, &def.Trigger.Use, def.Trigger.Settings)
			for i := range def.Steps {
				rename(to, &def.Steps[i].Use, def.Steps[i].Input)
			}
		}
	}
}

// rename follows a manifest's list of what it now calls things.
func rename(to *sdk.Connector, use *string, values sdk.Values) {
	member, ours := strings.CutPrefix(*use, to.Key+".")
	if !ours {
		return
	}
	old := maps.Clone(values)
	clear(values)
	for key, value := range old {
		if renamed := to.Renamed[member+"."+key]; renamed != "" {
			key = renamed
		}
		values[key] = value
	}
	if renamed := to.Renamed[member]; renamed != "" {
		*use = to.Key + "." + renamed
	}
}

// merge lays a bundle over a flow. The flow keeps its connections, whatever the
// bundle leaves to its user, its conditions, and steps of its own.
func merge(have, fresh flow.Definition) flow.Definition {
	if sameService(have.Trigger.Use, fresh.Trigger.Use) {
		fresh.Trigger.ConnectionID = have.Trigger.ConnectionID
	}
	if have.Trigger.Use == fresh.Trigger.Use {
		maps.Copy(fresh.Trigger.Settings, have.Trigger.Settings)
	}
	fresh.Filter = cmp.Or(have.Filter, fresh.Filter)
	adoptNames(have, fresh)
	for _, step := range have.Steps {
		i := fresh.Position(step.Name)
		if i < 0 {
			fresh.Steps = append(fresh.Steps, step)
		} else if sameService(step.Use, fresh.Steps[i].Use) {
			next := &fresh.Steps[i]
			next.ConnectionID, next.If, next.ResendWhenUnsure = step.ConnectionID, cmp.Or(step.If, next.If), step.ResendWhenUnsure
			for key, value := range step.Input {
				if _, set := next.Input[key]; !set && step.Use == next.Use {
					next.Input[key] = value
				}
			}
		}
	}
	fresh.Connectors = have.Connectors
	return fresh
}

// adoptNames gives a bundle's steps the names that they have in the flow, where
// they may have been translated or renamed. Such a step is known by its action.
func adoptNames(have, fresh flow.Definition) {
	for i, step := range fresh.Steps {
		j := slices.IndexFunc(have.Steps, func(s flow.StepDef) bool { return s.Use == step.Use && fresh.Position(s.Name) < 0 })
		if j >= 0 && have.Position(step.Name) < 0 {
			fresh.RenameStep(i, have.Steps[j].Name)
		}
	}
}

func sameService(a, b string) bool {
	service, _, _ := strings.Cut(a, ".")
	return strings.HasPrefix(b, service+".")
}

// Apply makes the upgrade a new revision, which can be rolled back. One that has
// a mistake only becomes the flow's draft, and the flow runs on as it was.
func (s *Service) Apply(ctx context.Context, in workspace.Access, id int64, lang i18n.Language) (u *Upgrade, err error) {
	err = s.DB.Write(ctx, func(tx *db.Tx) (err error) {
		if u, err = s.preview(tx.Reader, in.ID, id, lang); err != nil || !u.Available() || u.Mistake != nil {
			return err
		}
		return s.Flows.Apply(tx, in, u.Flow, flow.Patch{Definition: &u.Definition, BundleVersion: u.bundleVersion()})
	})
	if err != nil || u.Mistake == nil {
		return u, err
	}
	return u, s.Flows.EditDraft(ctx, in, id, func(draft *flow.Draft) error {
		draft.Definition, draft.BundleVersion = u.Definition, u.bundleVersion()
		return nil
	})
}
