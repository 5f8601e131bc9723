package studio

import (
	"context"
	"slices"

	"patchbay/internal/flow"
	"patchbay/internal/i18n"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

var errLastStep = sdk.Errorf(sdk.KindValidation, "LAST_STEP", "A flow needs at least one step; add another before removing this one.")

// AddStep adds an action to the end of a draft, mapped by meaning, and returns
// the new step's name.
func (s *Service) AddStep(ctx context.Context, a workspace.Access, l i18n.Locale, id int64, use string) (string, error) {
	b, err := s.Open(ctx, a.ID, id)
	if err != nil {
		return "", err
	}
	connector, action, err := s.Catalog.Pinned(b.Definition.Connectors).Action(use)
	if err != nil {
		return "", sdk.Invalid("action", "needs one of the choices in the list")
	}
	step := flow.StepDef{Use: use, Input: b.AutoMap(l, action, nil)}
	if step.ConnectionID, err = s.onlyConnection(ctx, a, l, connector, action.Needs); err != nil {
		return "", err
	}
	err = s.Flows.EditDraft(ctx, a, id, func(d *flow.Draft) error {
		if len(d.Definition.Steps) >= flow.MaxSteps {
			return flow.StepCountError(len(d.Definition.Steps) + 1)
		}
		step.Name = freeStepName(d.Definition, StepName(l, action))
		d.Definition.Steps = append(d.Definition.Steps, step)
		return nil
	})
	return step.Name, err
}

// EditStep returns an edit of one of a draft's steps.
func EditStep(name string, edit func(*flow.StepDef)) func(*flow.Draft) error {
	return func(d *flow.Draft) error {
		i, err := position(d, name)
		if err == nil {
			edit(&d.Definition.Steps[i])
		}
		return err
	}
}

// MoveStep returns an edit that swaps a step with the one at a distance from it, if any.
func MoveStep(name string, by int) func(*flow.Draft) error {
	return func(d *flow.Draft) error {
		i, err := position(d, name)
		if steps := d.Definition.Steps; err == nil && i+by >= 0 && i+by < len(steps) {
			steps[i], steps[i+by] = steps[i+by], steps[i]
		}
		return err
	}
}

// RemoveStep returns an edit that removes a step, unless it is the only one.
func RemoveStep(name string) func(*flow.Draft) error {
	return func(d *flow.Draft) error {
		i, err := position(d, name)
		if err != nil {
			return err
		} else if len(d.Definition.Steps) == 1 {
			return errLastStep
		}
		d.Definition.Steps = slices.Delete(d.Definition.Steps, i, i+1)
		delete(d.Outputs, name)
		return nil
	}
}
