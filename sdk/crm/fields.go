package crm

import (
	"maps"
	"slices"

	"patchbay/sdk"
)

// Field is one of an account's custom fields.
type Field struct {
	sdk.Option

	// Type is in the provider's words.
	Type     string
	Multiple bool
	// Choices is set for a field that takes only those.
	Choices []sdk.Option
}

// Filled is a field with at least one value. A choice is given by its id.
type Filled struct {
	Field

	Values []string
}

// Options lists fields for a form.
func Options(fields []Field) []sdk.Option {
	options := make([]sdk.Option, len(fields))
	for i, field := range fields {
		options[i] = field.Option
	}
	return options
}

// Fill matches the input "fields" with an account's, by id or by name, and
// leaves out blanks. It lists the account's fields only if it has to.
func Fill(input any, list func() ([]Field, error)) ([]Filled, error) {
	values, err := sdk.Object("fields", input)
	if err != nil || len(values) == 0 {
		return nil, err
	}
	fields, err := list()
	if err != nil {
		return nil, err
	}
	var filled []Filled
	for _, name := range slices.Sorted(maps.Keys(values)) {
		i := sdk.Pick(Options(fields), name)
		if i < 0 {
			return nil, sdk.Invalid("fields", "names %q, but the account has no such field", name)
		}
		texts, err := fields[i].read(values[name])
		if err != nil {
			return nil, err
		} else if len(texts) > 0 {
			filled = append(filled, Filled{fields[i], texts})
		}
	}
	return filled, nil
}

func (f Field) read(value any) (texts []string, err error) {
	items, isList := value.([]any)
	if !isList || !f.Multiple {
		items = []any{value}
	}
	for _, item := range items {
		if sdk.Blank(item) {
			continue
		}
		text, ok := sdk.Scalar(item)
		if !ok {
			return nil, sdk.Invalid(f.Label, "takes a single value, not a list or an object")
		}
		if len(f.Choices) > 0 {
			if text, err = Choose(f.Label, f.Choices, text); err != nil {
				return nil, err
			}
		}
		texts = append(texts, text)
	}
	return texts, nil
}

// Choose returns the value of the option that a field's text names.
func Choose(field string, options []sdk.Option, text string) (string, error) {
	if i := sdk.Pick(options, text); i >= 0 {
		return options[i].Value, nil
	}
	return "", sdk.Invalid(field, "must be one of %s", sdk.Labels(options))
}
