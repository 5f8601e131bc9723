package mapping

import (
	"strings"

	"patchbay/sdk"
)

// rendering is the state of one call to [Input.Render].
type rendering struct {
	run

	// values holds the fields that are done, and output the size of their slots.
	values sdk.Values
	output int

	// field is being rendered, and filled says that one of its slots had a value.
	field  *sdk.Field
	filled bool
}

// lone renders a value that is one slot and nothing else.
func (r *rendering) lone(slot *expression) (any, error) {
	value, err := slot.evaluate(&r.run)
	if err != nil {
		return nil, err
	}
	if isComposite(value) && (r.field.Type == sdk.TypeString || r.field.Type == sdk.TypeText) {
		value = toText(value)
	}
	r.filled = r.filled || !sdk.Blank(value)
	if r.field.Markup != "" || r.field.MarkupFrom != "" {
		value = r.escape(value)
	}
	return value, r.emit(sizeOf(value, maxSize))
}

// interpolate renders text with slots in it.
func (r *rendering) interpolate(pieces []piece) (any, error) {
	var out strings.Builder
	for _, p := range pieces {
		if p.slot == nil {
			out.WriteString(p.literal)
			continue
		}
		value, err := p.slot.evaluate(&r.run)
		if err != nil {
			return nil, err
		}
		text := toText(value)
		r.filled = r.filled || !sdk.Blank(text)
		text = r.field.Escape(text, r.values)
		if err := r.emit(len(text)); err != nil {
			return nil, err
		}
		out.WriteString(text)
	}
	return out.String(), nil
}

// escape returns a copy of value that is safe in the field's markup. A scalar
// that needs no escaping keeps its type.
func (r *rendering) escape(value any) any {
	switch v := value.(type) {
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = r.escape(item)
		}
		return items
	case sdk.Values:
		members := make(sdk.Values, len(v))
		for key, member := range v {
			members[r.field.Escape(key, r.values)] = r.escape(member)
		}
		return members
	}
	text := toText(value)
	if escaped := r.field.Escape(text, r.values); escaped != text {
		return escaped
	}
	return value
}

func (r *rendering) emit(size int) error {
	if r.output += size; r.output > maxSize {
		return errTooLarge
	}
	return nil
}
