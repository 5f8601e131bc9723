package mapping

import (
	"slices"
	"strings"

	"patchbay/sdk"
)

// truthy is false for a missing value, blank text, false and an empty list.
func truthy(value any) bool {
	switch v := value.(type) {
	case bool:
		return v
	case []any:
		return len(v) > 0
	}
	return !sdk.Blank(value)
}

func isComposite(value any) bool {
	switch value.(type) {
	case []any, sdk.Values:
		return true
	}
	return false
}

// toText returns a value as it appears in a template.
func toText(value any) string {
	if text, ok := sdk.Scalar(value); ok || value == nil {
		return text
	}
	if items, ok := value.([]any); ok && !slices.ContainsFunc(items, isComposite) {
		return strings.Join(texts(items), ", ")
	}
	return toJSON(value)
}

// texts returns the text of each item that is not blank.
func texts(items []any) []string {
	list := make([]string, 0, len(items))
	for _, item := range items {
		if !sdk.Blank(item) {
			list = append(list, toText(item))
		}
	}
	return list
}

func toJSON(value any) string {
	raw, _ := sdk.Encode(value) // Every member of sdk.Values encodes.
	return string(raw)
}

// toList takes a single value for a list of one, because a form sends one
// ticked box as text and several as a list.
func toList(value any) []any {
	if items, ok := value.([]any); ok || sdk.Blank(value) {
		return items
	}
	return []any{value}
}

// excerpt shortens text for a message.
func excerpt(text string) string { return sdk.Shorten(text, 60) }
