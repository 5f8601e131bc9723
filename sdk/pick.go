package sdk

import "strings"

// Fold returns the form in which two names that people would call the same are
// equal: it ignores letter case and white space.
func Fold(name string) string { return strings.ToLower(strings.Join(strings.Fields(name), "")) }

// Pick returns the position of the option that a text stands for, or -1. An
// exact value wins over a value or a label that is only alike.
func Pick(options []Option, text string) int {
	alike, folded := -1, Fold(text)
	for i, option := range options {
		if option.Value == text {
			return i
		} else if alike < 0 && (Fold(option.Value) == folded || Fold(option.Label) == folded) {
			alike = i
		}
	}
	return alike
}

// Labels lists the options for a message.
func Labels(options []Option) string {
	labels := make([]string, len(options))
	for i, option := range options {
		labels[i] = option.Label
	}
	return strings.Join(labels, ", ")
}

// Object returns the value of a json field that must hold names with values.
func Object(field string, value any) (Values, error) {
	object, ok := value.(Values)
	if !ok && value != nil {
		return nil, Invalid(field, "takes names with their values, not a text or a list")
	}
	return object, nil
}
