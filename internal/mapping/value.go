package mapping

import (
	"slices"
	"strconv"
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

// member returns an object's field or a list's item, or nil if there is none.
// A negative index counts from the end.
func member(container any, key string) any {
	switch v := container.(type) {
	case sdk.Values:
		return v[key]
	case []any:
		i, err := strconv.Atoi(key)
		if i < 0 {
			i += len(v)
		}
		if err == nil && 0 <= i && i < len(v) {
			return v[i]
		}
	}
	return nil
}

// excerpt shortens text for a message.
func excerpt(text string) string { return sdk.Shorten(text, 60) }
