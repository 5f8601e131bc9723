package mapping

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"patchbay/sdk"
)

// renderer produces one value of an input, at any depth.
type renderer func(*rendering) (any, error)

// valueCompiler compiles the value of one field, noting what its slots use.
type valueCompiler struct {
	refs  []Ref
	reads []string
}

func (c *valueCompiler) compile(value any, path []string) (renderer, error) {
	if hasSlots(value) {
		switch v := value.(type) {
		case string:
			return c.template(v, path)
		case []any:
			return c.list(v, path)
		case sdk.Values:
			return c.object(v, path)
		}
	}
	return func(*rendering) (any, error) { return value, nil }, nil
}

// piece is literal text, unless it has a slot.
type piece struct {
	literal string
	slot    *expression
}

func (c *valueCompiler) template(template string, path []string) (renderer, error) {
	parts, err := split(template)
	if err != nil {
		return nil, mistake(path, err)
	}
	pieces := make([]piece, len(parts))
	for i, p := range parts {
		if !p.slot {
			pieces[i].literal = p.text
			continue
		}
		e, err := compileExpression(p.text)
		if err != nil {
			return nil, mistake(path, err)
		}
		pieces[i].slot = e
		c.refs = append(c.refs, e.refsAt(path)...)
		for _, read := range e.reads {
			if name := read.String(); !slices.Contains(c.reads, name) {
				c.reads = append(c.reads, name)
			}
		}
	}
	if len(pieces) == 1 {
		return func(r *rendering) (any, error) { return r.lone(pieces[0].slot) }, nil
	}
	return func(r *rendering) (any, error) { return r.interpolate(pieces) }, nil
}

func (c *valueCompiler) list(list []any, path []string) (renderer, error) {
	items := make([]renderer, len(list))
	for i, item := range list {
		var err error
		if items[i], err = c.compile(item, child(path, strconv.Itoa(i))); err != nil {
			return nil, err
		}
	}
	return func(r *rendering) (any, error) {
		values := make([]any, 0, len(items))
		for _, item := range items {
			value, err := item(r)
			if err != nil {
				return nil, err
			}
			// A missing choice is no choice, and must not spoil the others.
			if r.field.Type != sdk.TypeMultiselect || !sdk.Blank(value) {
				values = append(values, value)
			}
		}
		return values, nil
	}, nil
}

func (c *valueCompiler) object(object sdk.Values, path []string) (renderer, error) {
	keys := slices.Sorted(maps.Keys(object))
	members := make([]renderer, len(keys))
	for i, key := range keys {
		if hasSlots(key) {
			return nil, mistake(child(path, key), wrong("A key cannot hold {{ }}; put the slot in the value."))
		}
		var err error
		if members[i], err = c.compile(object[key], child(path, key)); err != nil {
			return nil, err
		}
	}
	return func(r *rendering) (any, error) {
		values := make(sdk.Values, len(keys))
		for i, member := range members {
			value, err := member(r)
			if err != nil {
				return nil, err
			}
			values[keys[i]] = value
		}
		return values, nil
	}, nil
}

func child(path []string, key string) []string { return append(slices.Clip(path), key) }

func hasSlots(value any) bool {
	switch v := value.(type) {
	case string:
		return strings.Contains(v, "{{")
	case []any:
		return slices.ContainsFunc(v, hasSlots)
	case sdk.Values:
		for key, member := range v {
			if hasSlots(key) || hasSlots(member) {
				return true
			}
		}
	}
	return false
}
