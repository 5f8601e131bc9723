package flowfile

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"patchbay/sdk"
)

// node is a YAML value that knows its line. It is an object, a list, or else a
// scalar as [sdk.Values] has them.
type node struct {
	line   int
	fields map[string]*node
	items  []*node
	scalar any
	// text is the scalar as it was written.
	text string
}

func (n *node) errorf(format string, args ...any) *Error {
	return errorAt(n.line, format, args...)
}

// find follows a path as far as it exists, so that a missing value is blamed
// on whatever should hold it.
func (n *node) find(path ...string) *node {
	for _, key := range path {
		next := n.fields[key]
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(n.items) {
			next = n.items[i]
		}
		if next == nil {
			break
		}
		n = next
	}
	return n
}

func (n *node) isNull() bool { return n.fields == nil && n.items == nil && n.scalar == nil }

// textOf returns the text of a field, or "" if there is none.
func (n *node) textOf(key string) string {
	if field := n.fields[key]; field != nil {
		return strings.TrimSpace(field.text)
	}
	return ""
}

func (n *node) value() any {
	switch {
	case n.fields != nil:
		values := make(sdk.Values, len(n.fields))
		for key, field := range n.fields {
			values[key] = field.value()
		}
		return values
	case n.items != nil:
		items := make([]any, len(n.items))
		for i, item := range n.items {
			items[i] = item.value()
		}
		return items
	}
	return n.scalar
}

// keys returns an object's keys in the order of their lines.
func (n *node) keys() []string {
	keys := slices.Sorted(maps.Keys(n.fields))
	slices.SortStableFunc(keys, func(a, b string) int { return n.fields[a].line - n.fields[b].line })
	return keys
}
