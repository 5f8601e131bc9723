package mapping

import (
	"fmt"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser/utils"

	"patchbay/sdk"
)

// The names that an expression starts from.
const (
	rootTrigger = "trigger"
	rootSteps   = "steps"
)

// dataPath is a root and the literal keys that follow it.
type dataPath []string

// String spells the path as an expression.
func (p dataPath) String() string {
	var out strings.Builder
	out.WriteString(p[0])
	for _, key := range p[1:] {
		if utils.IsValidIdentifier(key) {
			out.WriteString("." + key)
		} else {
			fmt.Fprintf(&out, "[%q]", key)
		}
	}
	return out.String()
}

// pathOf returns the path that node spells, or nil if it is anything else.
func pathOf(node ast.Node) dataPath {
	switch n := node.(type) {
	case *ast.IdentifierNode:
		if n.Value == rootTrigger || n.Value == rootSteps {
			return dataPath{n.Value}
		}
	case *ast.ChainNode:
		return pathOf(n.Node)
	case *ast.MemberNode:
		if key, ok := n.Property.(*ast.StringNode); ok {
			if parent := pathOf(n.Node); parent != nil {
				return append(parent, key.Value)
			}
		}
	}
	return nil
}

// refsAt returns the expression's uses of steps, as found at path in an input.
func (e *expression) refsAt(path []string) []Ref {
	var refs []Ref
	for _, read := range e.reads {
		if read[0] != rootSteps {
			continue
		}
		ref := Ref{Step: read[1], Path: slices.Clone(path)}
		if len(read) > 2 {
			ref.Field = read[2]
		}
		refs = append(refs, ref)
	}
	return refs
}

func (c *compiler) identifier(n *ast.IdentifierNode) (eval, error) {
	switch n.Value {
	case rootTrigger:
		return c.read(dataPath{rootTrigger}), nil
	case rootSteps:
		// The order of steps is planned from the names, before there is any data.
		return nil, wrong("A step's name must be written out after steps, as in steps.create_lead.id.")
	}
	return nil, c.unknownName(n)
}

func (c *compiler) unknownName(n *ast.IdentifierNode) error {
	const misspelled = "Unknown name %s; write %s."
	name, at := n.Value, n.Location().From
	switch {
	case at > 1 && c.source[at-1] == '-' && utils.IsAlphaNumeric(c.source[at-2]):
		return wrong(`Unknown name %s; write a name with a hyphen in brackets, as in trigger["first-name"] or steps["new-lead"].`, name)
	case name == "null":
		return wrong(misspelled, name, "nil")
	case resembles(name, rootTrigger):
		return wrong(misspelled, name, rootTrigger)
	case resembles(name, rootSteps):
		return wrong(misspelled, name, rootSteps)
	}
	return wrong("Unknown name %s; write trigger.%s for a field, steps.%s for a step, or %q for text.", name, name, name, name)
}

// resembles reports whether name is word with one slip: a letter added, lost or
// changed, or two letters swapped. Case does not count.
func resembles(name, word string) bool {
	name = strings.ToLower(name)
	for name != "" && word != "" && name[0] == word[0] {
		name, word = name[1:], word[1:]
	}
	for name != "" && word != "" && name[len(name)-1] == word[len(word)-1] {
		name, word = name[:len(name)-1], word[:len(word)-1]
	}
	swapped := len(name) == 2 && len(word) == 2 && name[0] == word[1] && name[1] == word[0]
	return swapped || len(name) <= 1 && len(word) <= 1
}

func (c *compiler) member(n *ast.MemberNode) (eval, error) {
	if path := pathOf(n); path != nil {
		return c.read(path), nil
	}
	evals, err := c.compileAll(n.Node, n.Property)
	return func(r *run) (any, error) {
		container, err := evals[0](r)
		if err != nil {
			return nil, err
		}
		key, err := r.operand(evals[1])
		return sdk.Member(container, toText(key)), err
	}, err
}

func (c *compiler) read(path dataPath) eval {
	if !slices.ContainsFunc(c.reads, func(seen dataPath) bool { return slices.Equal(seen, path) }) {
		c.reads = append(c.reads, path)
	}
	fromSteps := path[0] == rootSteps
	return func(r *run) (any, error) {
		var value any = r.scope.Trigger
		if fromSteps {
			value = r.scope.Steps
		}
		for _, key := range path[1:] {
			value = sdk.Member(value, key)
		}
		return value, nil
	}
}
