// Package bundle reads ready-made flows, each a job that a business would name.
package bundle

import (
	"cmp"
	"slices"
	"strings"

	"patchbay/internal/flow"
	"patchbay/internal/i18n"
	"patchbay/sdk"
)

// Bundle is a flow without its connections and the inputs that depend on them.
type Bundle struct {
	Key         string  `json:"key"`
	Version     string  `json:"version"`
	Name        Text    `json:"name"`
	Description Text    `json:"description"`
	Trigger     Trigger `json:"trigger"`
	Filter      string  `json:"filter,omitempty"`
	Steps       []Step  `json:"steps"`
}

// Trigger is what starts a bundle's flow.
type Trigger struct {
	Use      string     `json:"use"`
	Settings sdk.Values `json:"settings,omitempty"`
}

// Step is one action. Any value in its input may be a [Text].
type Step struct {
	Name             string     `json:"name"`
	Use              string     `json:"use"`
	If               string     `json:"if,omitempty"`
	Input            sdk.Values `json:"input,omitempty"`
	ResendWhenUnsure bool       `json:"resend_when_unsure,omitempty"`
}

// Text is the same words in each language.
type Text map[i18n.Language]string

// In returns the words in a language.
func (t Text) In(lang i18n.Language) string { return cmp.Or(t[lang], t[i18n.English]) }

// Connectors returns the keys of the services that the bundle uses, in order.
func (b *Bundle) Connectors() []string {
	key, _, _ := strings.Cut(b.Trigger.Use, ".")
	keys := []string{key}
	for _, step := range b.Steps {
		if key, _, _ = strings.Cut(step.Use, "."); !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// Definition returns a copy of the bundle's flow with its texts in a language.
func (b *Bundle) Definition(lang i18n.Language) flow.Definition {
	def := flow.Definition{Trigger: flow.TriggerDef{Use: b.Trigger.Use, Settings: localizeAll(b.Trigger.Settings, lang)}, Filter: b.Filter}
	for _, s := range b.Steps {
		def.Steps = append(def.Steps, flow.StepDef{
			Name: s.Name, Use: s.Use, If: s.If, Input: localizeAll(s.Input, lang), ResendWhenUnsure: s.ResendWhenUnsure,
		})
	}
	return def
}

func localizeAll(values sdk.Values, lang i18n.Language) sdk.Values {
	out := make(sdk.Values, len(values))
	for key, value := range values {
		out[key] = localize(value, lang)
	}
	return out
}

func localize(value any, lang i18n.Language) any {
	switch v := value.(type) {
	case sdk.Values:
		if isText(v) {
			return v[string(lang)]
		}
		return localizeAll(v, lang)
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = localize(item, lang)
		}
		return items
	}
	return value
}

func isText(object sdk.Values) bool { return object[string(i18n.English)] != nil }
