package bundle

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/Masterminds/semver/v3"

	"patchbay/internal/catalog"
	"patchbay/internal/flow"
	"patchbay/internal/i18n"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

var keyPattern = regexp.MustCompile(`^[a-z0-9-]+$`)

// Validate checks a bundle against the catalogue, in every language.
func (b *Bundle) Validate(connectors *catalog.Catalog) error {
	if !keyPattern.MatchString(b.Key) {
		return fmt.Errorf("the key must match %s", keyPattern)
	}
	if _, err := semver.StrictNewVersion(b.Version); err != nil {
		return fmt.Errorf("version: %w", err)
	}
	for _, lang := range i18n.Languages {
		if err := b.validateIn(lang, connectors); err != nil {
			return fmt.Errorf("in %s: %w", lang, err)
		}
	}
	return nil
}

func (b *Bundle) validateIn(lang i18n.Language, connectors *catalog.Catalog) error {
	if workspace.CheckName(b.Name[lang]) != nil || b.Description[lang] == "" {
		return errors.New("it needs a name of one line and a description")
	}
	def := b.Definition(lang)
	for _, step := range def.Steps {
		connector, action, err := connectors.Action(step.Use)
		switch {
		case err != nil:
			return err
		case step.ResendWhenUnsure && connector.Category != sdk.CategoryMessengers:
			return fmt.Errorf("step %s: only a chat notification may resend when unsure", step.Name)
		case hasGap(step.Input):
			return fmt.Errorf("step %s: a text is missing", step.Name)
		}
		// A slot stands in for what the user is left to fill in.
		for _, field := range action.InputSchema {
			if field.Required && step.Input[field.Key] == nil {
				step.Input[field.Key] = "{{ trigger }}"
			}
		}
	}
	for _, m := range flow.Mistakes(def, connectors) {
		if leftToUser := m.Path[0] == "trigger" && m.Cause.Code == sdk.CodeMissingValue; !leftToUser {
			return m
		}
	}
	return nil
}

func hasGap(value any) bool {
	switch v := value.(type) {
	case sdk.Values:
		for _, member := range v {
			if hasGap(member) {
				return true
			}
		}
	case []any:
		return slices.ContainsFunc(v, hasGap)
	}
	return value == nil
}
