package mapping

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"patchbay/sdk"
)

// expression is a compiled condition or slot.
type expression struct {
	source string
	root   eval
	// reads lists, once each, the data that the expression names.
	reads []dataPath
}

func compileExpression(source string) (*expression, error) {
	source = strings.TrimSpace(source)
	tree, err := parse(source)
	if err != nil {
		return nil, err
	}
	c := compiler{source: []rune(source)}
	root, err := c.compile(tree)
	if err != nil {
		return nil, err
	}
	return &expression{source: source, root: root, reads: c.reads}, nil
}

func (e *expression) evaluate(r *run) (any, error) {
	value, err := r.operand(e.root)
	if err != nil {
		failed := *sdk.AsError(err)
		failed.Details = excerpt(e.source)
		return nil, &failed
	}
	return value, nil
}

// compiler turns a syntax tree into closures.
type compiler struct {
	source []rune
	reads  []dataPath
	nodes  int
	// perItem is set inside the second argument of a list function.
	perItem bool
}

func (c *compiler) compile(node ast.Node) (eval, error) {
	if c.nodes++; c.nodes > maxNodes {
		return nil, errTooLong
	}
	switch n := node.(type) {
	case *ast.NilNode:
		return constant(nil), nil
	case *ast.BoolNode:
		return constant(n.Value), nil
	case *ast.StringNode:
		return constant(c.text(n)), nil
	case *ast.IntegerNode, *ast.FloatNode:
		number, err := asNumber(strings.ReplaceAll(c.spelling(n), "_", ""))
		if err != nil {
			return nil, wrong("%s is not a number; write it as in 1490.50, or put it in quotes.", excerpt(c.spelling(n)))
		}
		return constant(number), nil
	case *ast.ArrayNode:
		items, err := c.compileAll(n.Nodes...)
		return func(r *run) (any, error) { return r.operands(items) }, err
	case *ast.MapNode:
		return c.object(n)
	case *ast.IdentifierNode:
		return c.identifier(n)
	case *ast.MemberNode:
		return c.member(n)
	case *ast.ChainNode:
		return c.compile(n.Node)
	case *ast.PointerNode:
		if n.Name != "" {
			return nil, wrong("There is no #%s; write # for the item or .%s for its field.", n.Name, n.Name)
		}
		return func(r *run) (any, error) { return r.item, nil }, nil
	case *ast.UnaryNode:
		return c.unary(n)
	case *ast.BinaryNode:
		return c.binary(n)
	case *ast.ConditionalNode:
		return c.conditional(n)
	case *ast.BuiltinNode:
		return c.call(n.Name, n.Arguments)
	case *ast.CallNode:
		if name, ok := n.Callee.(*ast.IdentifierNode); ok {
			return c.call(name.Value, n.Arguments)
		}
		return nil, wrong("Values have no methods; call a function, as in lower(trigger.email).")
	case *ast.PredicateNode:
		return c.compile(n.Node)
	case *ast.SliceNode:
		return nil, wrong("There are no slices; pick an item, as in trigger.items[0].")
	}
	return nil, wrong("There are no variables, statements or bytes; write a single expression.")
}

func (c *compiler) compileAll(nodes ...ast.Node) ([]eval, error) {
	evals := make([]eval, len(nodes))
	for i, node := range nodes {
		var err error
		if evals[i], err = c.compile(node); err != nil {
			return nil, err
		}
	}
	return evals, nil
}

func constant(value any) eval { return func(*run) (any, error) { return value, nil } }

// spelling returns a literal as its author wrote it.
func (c *compiler) spelling(node ast.Node) string {
	return string(c.source[node.Location().From:node.Location().To])
}

// text returns a string's value. The parser also makes a string of a number
// that is an object's key, and that number may have been masked.
func (c *compiler) text(n *ast.StringNode) string {
	if first := c.source[n.Location().From]; '0' <= first && first <= '9' {
		return c.spelling(n)
	}
	return n.Value
}

func (c *compiler) object(n *ast.MapNode) (eval, error) {
	var nodes []ast.Node
	for _, node := range n.Pairs {
		if pair, ok := node.(*ast.PairNode); ok {
			nodes = append(nodes, pair.Key, pair.Value)
		}
	}
	evals, err := c.compileAll(nodes...)
	return func(r *run) (any, error) {
		values, err := r.operands(evals)
		if err != nil {
			return nil, err
		}
		object := make(sdk.Values, len(n.Pairs))
		for pair := range slices.Chunk(values, 2) {
			object[toText(pair[0])] = pair[1]
		}
		return object, nil
	}, err
}
