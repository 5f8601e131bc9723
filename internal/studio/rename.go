package studio

import (
	"context"
	"fmt"
	"strings"
	"unicode"

	"patchbay/internal/flow"
	"patchbay/internal/i18n"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

// RenameStep renames a step of a draft, in the steps that use its result too, and
// returns the name as it was kept. A replay finds a step's current mapping by its
// name, so a saved step keeps that while the flow has runs to finish.
func (s *Service) RenameStep(ctx context.Context, a workspace.Access, b *Bench, from, typed string) (string, error) {
	to := strings.Join(strings.Fields(typed), "_")
	if to == from {
		return from, nil
	}
	if b.Flow.Definition.V.Position(from) >= 0 {
		if open, err := s.OpenRuns(ctx, b.Flow); err != nil {
			return "", err
		} else if open > 0 {
			return "", sdk.Errorf(sdk.KindValidation, "STEP_IN_USE", "Unfinished runs know this step by its name. Replay or discard them, then rename it.")
		}
	}
	return to, s.Flows.EditDraft(ctx, a, b.Flow.ID, func(d *flow.Draft) error {
		i, err := position(d, from)
		if err != nil {
			return err
		} else if problem := flow.CheckStepName(to, d.Definition.Position(to) >= 0); problem != nil {
			return problem
		}
		d.Definition.RenameStep(i, to)
		if output, tested := d.Outputs[from]; tested {
			d.Outputs[to] = output
			delete(d.Outputs, from)
		}
		return nil
	})
}

// StepName is what a step is called until someone renames it: its action's key,
// or in another language its action's name.
func StepName(l i18n.Locale, action *sdk.Action) string {
	words := strings.FieldsFunc(strings.ToLower(l.T(action.Name)), func(r rune) bool { return !unicode.IsLetter(r) })
	if name := strings.Join(words, "_"); l.T(action.Name) != action.Name && flow.CheckStepName(name, false) == nil {
		return name
	}
	return action.Key
}

// freeStepName numbers a name that the definition has already.
func freeStepName(def flow.Definition, base string) string {
	name := base
	for n := 2; def.Position(name) >= 0; n++ {
		name = fmt.Sprint(base, "_", n)
	}
	return name
}
