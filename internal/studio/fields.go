package studio

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"patchbay/internal/flow"
	"patchbay/internal/i18n"
	"patchbay/internal/mapping"
	"patchbay/sdk"
)

// These keep an event of any size to a list that a page can show.
const (
	maxFields  = 200
	maxDepth   = 5
	maxExcerpt = 200
)

// Field is a value that a step can use.
type Field struct {
	Label, Expression string
	// Value is the start of what it holds in the event at hand.
	Value    string
	Semantic sdk.Semantic
	// Computed marks an expression that is more than a path.
	Computed bool
	// Flag marks a declared yes or no, whose Value is that word.
	Flag bool

	// spellings is a declared field's label in every language.
	spellings []string
	// moment marks a timestamp, as opposed to a date that someone typed.
	moment bool
}

// Slot returns what to put in a template.
func (f Field) Slot() string { return "{{ " + f.Expression + " }}" }

// TextSlot is [Field.Slot] for a text that people read, where a moment is told in
// the workspace's zone.
func (f Field) TextSlot() string {
	if f.moment {
		return "{{ formatDateTime(" + f.Expression + ") }}"
	}
	return f.Slot()
}

// CellSlot is [Field.TextSlot] for a table, where an amount has to be a number to
// be summed.
func (f Field) CellSlot() string {
	if f.Semantic == sdk.SemanticAmount {
		return "{{ number(" + f.Expression + ") }}"
	}
	return f.TextSlot()
}

// Source is the event, or an earlier step, with its fields.
type Source struct {
	Title  string
	Fields []Field
}

// EventFields returns the trigger's declared fields, then the event's others.
func (b *Bench) EventFields(l i18n.Locale) []Field { return eventFields(l, b.Trigger, b.Event.Data.V) }

// Sources returns all that the step at a position can use. The filter stands at 0.
func (b *Bench) Sources(l i18n.Locale, position int) []Source {
	sources := []Source{{l.T(b.Connector.Name) + ": " + l.T(b.Trigger.Name), b.EventFields(l)}}
	outputs := b.scope().Steps
	for i, step := range b.Steps[:position] {
		output, _ := outputs[step.Name].(sdk.Values)
		sources = append(sources, Source{
			fmt.Sprintf("%d. %s: %s", i+1, l.T(step.Connector.Name), l.T(step.Action.Name)),
			fieldsOf(l, step.Action.OutputSchema, output, "steps", step.Name),
		})
	}
	return sources
}

func eventFields(l i18n.Locale, trigger *sdk.Trigger, event sdk.Values) []Field {
	return fieldsOf(l, trigger.OutputSchema, event, "trigger")
}

func fieldsOf(l i18n.Locale, schema sdk.Schema, data sdk.Values, root ...string) []Field {
	var list fieldList
	for _, declared := range schema {
		next := len(list)
		list.add(l.T(declared.Label), declared.Semantic, data[declared.Key], append(slices.Clip(root), declared.Key))
		if len(list) > next && list[next].Label == l.T(declared.Label) {
			list[next].spellings = l.Spellings(declared.Label)
			if declared.Type == sdk.TypeBoolean {
				list[next].Flag, list[next].Value = true, FlagInWords(l, list[next].Value)
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(data)) {
		if schema.Field(key) == nil && !Restates(l, schema, data, key) {
			list.add(key, meanings[sdk.Fold(key)], data[key], append(slices.Clip(root), key))
		}
	}
	for i, field := range list {
		if at, err := time.Parse(time.RFC3339, field.Value); err == nil && !field.Computed {
			list[i].Value, list[i].moment = l.DateTime(at), true
		}
	}
	return list
}

// Restates reports an undeclared key that has a declared field's value, and only
// spells its key or its label another way, as "Phone" does, or tranid beside id.
func Restates(l i18n.Locale, schema sdk.Schema, data sdk.Values, key string) bool {
	return schema.Field(key) == nil && slices.ContainsFunc(schema, func(declared sdk.Field) bool {
		alike := strings.EqualFold(strings.ReplaceAll(declared.Key, "_", ""), strings.ReplaceAll(key, "_", "")) ||
			sdk.Fold(l.T(declared.Label)) == sdk.Fold(key) || declared.Key == "id" && strings.HasSuffix(key, "id")
		return alike && flow.Text(data[declared.Key]) == flow.Text(data[key])
	})
}

type fieldList []Field

// add lists an object member by member, and a list of objects column by column.
func (list *fieldList) add(label string, semantic sdk.Semantic, value any, path []string) {
	if len(*list) >= maxFields {
		return
	}
	if object, _ := value.(sdk.Values); len(object) > 0 && len(path) < maxDepth {
		for _, key := range slices.Sorted(maps.Keys(object)) {
			list.add(label+" › "+key, meanings[sdk.Fold(key)], object[key], append(slices.Clip(path), key))
		}
		return
	}
	*list = append(*list, Field{Label: label, Expression: mapping.Path(path...), Value: excerpt(value), Semantic: semantic})
	if items, _ := value.([]any); len(items) > 0 {
		first, _ := items[0].(sdk.Values)
		for _, key := range slices.Sorted(maps.Keys(first)) {
			if _, scalar := sdk.Scalar(first[key]); scalar && len(*list) < maxFields {
				column := fmt.Sprintf("map(%s, %s)", mapping.Path(path...), mapping.Path("#", key))
				*list = append(*list, Field{Label: label + " › " + key, Expression: column, Value: excerpt(first[key]), Computed: true})
			}
		}
	}
}

func excerpt(value any) string {
	if object, isObject := value.(sdk.Values); isObject && len(object) == 0 {
		return ""
	}
	return sdk.Shorten(flow.Text(value), maxExcerpt)
}
