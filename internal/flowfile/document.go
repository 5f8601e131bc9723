// Package flowfile applies and exports flow files: connections and flows as YAML.
package flowfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"patchbay/sdk"
)

// Limits on a file. Values are counted after aliases are expanded.
const (
	MaxSize   = 10 << 20
	maxValues = 1_000_000
	maxDepth  = 64
)

// Error is a mistake in a flow file.
type Error struct {
	// Line counts from 1, and is 0 for a fault of the whole file.
	Line    int
	Message string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Message
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Message)
}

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
	return &Error{n.line, fmt.Sprintf(format, args...)}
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

func parseDocument(r io.Reader) (*node, error) {
	source, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if err != nil {
		return nil, err
	} else if len(source) > MaxSize {
		return nil, &Error{Message: fmt.Sprintf("The file is larger than %d MiB; split it.", MaxSize>>20)}
	}
	var root *node
	for decoder := yaml.NewDecoder(bytes.NewReader(source)); ; {
		var doc yaml.Node
		if err := decoder.Decode(&doc); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, syntaxError(err)
		}
		next, err := (&builder{}).build(doc.Content[0], 0)
		switch {
		case err != nil:
			return nil, err
		case next.value() == nil:
		case root != nil:
			return nil, next.errorf("A second document starts here; remove the --- above it, and list everything under one connections and one flows.")
		default:
			root = next
		}
	}
	if root == nil {
		return nil, &Error{Message: "The file is empty; it should list connections or flows."}
	}
	return root, nil
}

func syntaxError(err error) *Error {
	e := &Error{Line: 1, Message: strings.TrimPrefix(err.Error(), "yaml: ")}
	if _, err := fmt.Sscanf(e.Message, "line %d: ", &e.Line); err == nil {
		_, e.Message, _ = strings.Cut(e.Message, ": ")
	}
	e.Message = "This is not valid YAML (" + e.Message + "). Here and just below, indent with spaces, " +
		"and put quotes around text that has a colon in it or starts with {{."
	return e
}

type builder struct{ values int }

func (b *builder) build(y *yaml.Node, depth int) (*node, error) {
	n := &node{line: y.Line}
	if b.values++; b.values > maxValues || depth > maxDepth {
		return nil, n.errorf("The file holds more than %d values, or nests them more than %d deep.", maxValues, maxDepth)
	}
	switch y.Kind {
	case yaml.AliasNode:
		return b.build(y.Alias, depth+1)
	case yaml.MappingNode:
		return n, b.buildFields(n, y, depth)
	case yaml.SequenceNode:
		n.items = make([]*node, len(y.Content))
		for i, item := range y.Content {
			var err error
			if n.items[i], err = b.build(item, depth+1); err != nil {
				return nil, err
			}
		}
	default:
		if y.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(y.Tag, "!!") {
			return nil, n.errorf("YAML reads a leading ! as a tag; put quotes around this value.")
		}
		n.scalar, n.text = scalar(y), y.Value
	}
	return n, nil
}

func (b *builder) buildFields(n *node, y *yaml.Node, depth int) error {
	n.fields = map[string]*node{}
	merged := map[string]*node{}
	for pair := range slices.Chunk(y.Content, 2) {
		key := pair[0]
		if key.Kind != yaml.ScalarNode {
			return n.errorf(`YAML reads a leading {{ as an object; put quotes around it, as in "{{ trigger.name }}".`)
		}
		field, err := b.build(pair[1], depth+1)
		if err != nil {
			return err
		}
		if field.line = key.Line; key.Tag == "!!merge" {
			for _, source := range slices.Backward(append([]*node{field}, field.items...)) {
				maps.Copy(merged, source.fields)
			}
		} else if earlier := n.fields[key.Value]; earlier != nil {
			return field.errorf("%q is also given on line %d; keep one.", key.Value, earlier.line)
		} else {
			n.fields[key.Value] = field
		}
	}
	maps.Copy(merged, n.fields)
	n.fields = merged
	return nil
}

// scalar keeps as text whatever JSON would not call a number, such as the phone
// +79000000000 or the code 0050, and keeps the digits of what it would.
func scalar(y *yaml.Node) any {
	switch y.ShortTag() {
	case "!!null":
		return nil
	case "!!bool":
		return strings.EqualFold(y.Value, "true")
	case "!!int", "!!float":
		if json.Valid([]byte(y.Value)) {
			return json.Number(y.Value)
		}
	}
	return y.Value
}
