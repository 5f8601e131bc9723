package ui

import (
	"net/url"
	"slices"
	"strings"

	"patchbay/internal/i18n"
	"patchbay/sdk"
)

// Form is what was typed into a page, and what was wrong with it.
type Form struct {
	Values  url.Values
	Problem *sdk.Error

	locale i18n.Locale
}

// Input is one control, for the template "input". Its methods return changed
// copies, so that a template can chain them.
type Input struct {
	Name, Label, Value string
	// Type is an input's type, or textarea or select.
	Type                            string
	Help, Placeholder, Autocomplete string
	Options                         []sdk.Option
	Required                        bool
	// Error is set on the control that the form's problem names.
	Error string
}

// Input returns a text control with its typed value. The label is already translated.
func (f *Form) Input(name, label string) Input {
	in := Input{Name: name, Label: label, Value: f.Values.Get(name), Type: "text"}
	if f.Problem != nil && f.Problem.Field == name {
		in.Error = f.locale.FieldProblem(f.Problem, label)
	}
	return in
}

// Field returns the control for a manifest's field, whose name is its key after
// the prefix. A secret is never sent back to the browser once it is stored, but
// one that was just typed is kept, like any other value.
func (f *Form) Field(prefix string, field sdk.Field) Input {
	in := f.Input(prefix+field.Key, f.locale.T(field.Label))
	if p := f.Problem; p != nil && p.Field == field.Key {
		in.Error = f.locale.FieldProblem(p, in.Label)
	}
	in.Help, in.Placeholder, in.Required = f.locale.T(field.Help), field.Placeholder, field.Required
	if !f.Values.Has(in.Name) {
		in.Value, _ = sdk.Scalar(field.Default)
	}
	for _, option := range field.Options {
		in.Options = append(in.Options, sdk.Option{Value: option.Value, Label: f.locale.T(option.Label)})
	}
	switch {
	case field.Type == sdk.TypeText, field.Type == sdk.TypeJSON:
		in.Type, in.Autocomplete = "textarea", "off"
	case field.Secret:
		in.Type, in.Autocomplete = "password", "new-password"
	case field.Type == sdk.TypeBoolean:
		in.Type = "checkbox"
	case len(in.Options) > 0:
		in.Type = "select"
	}
	return in
}

// ID is the control's id in the page.
func (in Input) ID() string { return "field-" + strings.ReplaceAll(in.Name, ".", "-") }

// Checked reports whether a checkbox is ticked.
func (in Input) Checked() bool { return slices.Contains([]string{"true", "on", "1"}, in.Value) }

// formFunctions adjust an [Input] in a pipeline.
var formFunctions = map[string]any{
	"kind":         func(kind string, in Input) Input { in.Type = kind; return in },
	"help":         func(help string, in Input) Input { in.Help = help; return in },
	"placeholder":  func(text string, in Input) Input { in.Placeholder = text; return in },
	"autocomplete": func(token string, in Input) Input { in.Autocomplete = token; return in },
	"required":     func(in Input) Input { in.Required = true; return in },
	"optional":     func(in Input) Input { in.Required = false; return in },
	"options":      func(options []sdk.Option, in Input) Input { in.Type, in.Options = "select", options; return in },
}
