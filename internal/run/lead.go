package run

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"patchbay/sdk"
)

// Value is one plain value inside an event, an input or a result.
type Value struct {
	// Path leads to it, as in items.0.price.
	Path, Text string
}

// Flatten lists the values in some data that are not blank, by their paths.
func Flatten(data sdk.Values) []Value { return flatten(nil, "", data) }

func flatten(values []Value, path string, data any) []Value {
	switch v := data.(type) {
	case sdk.Values:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			values = flatten(values, path+"."+key, v[key])
		}
	case []any:
		for i, item := range v {
			values = flatten(values, path+"."+strconv.Itoa(i), item)
		}
	default:
		if text, _ := sdk.Scalar(v); !sdk.Blank(text) {
			values = append(values, Value{path[1:], text})
		}
	}
	return values
}

// leadKeys are the usual names of a person's name, phone and address. Connectors
// use the first of each; the others come in plain webhooks.
var leadKeys = [][]string{
	{"name", "full_name", "fullname", "first_name", "firstname", "имя", "фио", "nome"},
	{"phone", "tel", "telephone", "mobile", "телефон", "telefone", "celular"},
	{"email", "e-mail", "mail", "почта"},
}

// leadOf names the person in an event, or failing that quotes its first values.
func leadOf(event sdk.Values) string {
	const maxParts, maxRunes = 2, 48
	values := Flatten(event)
	slices.SortStableFunc(values, func(a, b Value) int { return strings.Count(a.Path, ".") - strings.Count(b.Path, ".") })
	var chosen []Value
	for _, keys := range leadKeys {
		if i := slices.IndexFunc(values, func(v Value) bool {
			return slices.Contains(keys, strings.ToLower(v.Path[strings.LastIndex(v.Path, ".")+1:]))
		}); i >= 0 {
			chosen = append(chosen, values[i])
		}
	}
	if len(chosen) == 0 {
		chosen = values
	}
	var parts []string
	for _, value := range chosen[:min(len(chosen), maxParts)] {
		parts = append(parts, sdk.Shorten(strings.Join(strings.Fields(value.Text), " "), maxRunes))
	}
	return strings.Join(parts, " · ")
}
