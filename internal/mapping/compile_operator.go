package mapping

import (
	"regexp"
	"regexp/syntax"

	"github.com/expr-lang/expr/ast"

	"patchbay/sdk"
)

func (c *compiler) unary(n *ast.UnaryNode) (eval, error) {
	operand, err := c.compile(n.Node)
	if n.Operator == "not" || n.Operator == "!" {
		return negate(operand), err
	}
	return apply(operators[n.Operator], constant(fromInt(0)), operand), err
}

func (c *compiler) binary(n *ast.BinaryNode) (eval, error) {
	sides, err := c.compileAll(n.Left, n.Right)
	if err != nil {
		return nil, err
	}
	left, right := sides[0], sides[1]
	switch n.Operator {
	case "and", "&&":
		return choose(left, boolean(right), constant(false)), nil
	case "or", "||":
		return choose(left, constant(true), boolean(right)), nil
	case "??":
		return coalesce(left, right), nil
	case "matches":
		return matcher(left, n.Right)
	}
	if spellsText(n) {
		return apply(concat, left, right), nil
	}
	if op, ok := operators[n.Operator]; ok {
		return apply(op, left, right), nil
	}
	if n.Operator == ".." {
		return nil, wrong("There are no ranges; compare with >= and <=.")
	}
	return nil, wrong("There is no %s operator; arithmetic has + - * / and %%.", n.Operator)
}

func (c *compiler) conditional(n *ast.ConditionalNode) (eval, error) {
	evals, err := c.compileAll(n.Cond, n.Exp1, n.Exp2)
	if err != nil {
		return nil, err
	}
	return choose(evals[0], evals[1], evals[2]), nil
}

// spellsText reports whether node is quoted words, or a chain of + with some
// in it. Such a chain joins whatever it meets, as in "Order " + trigger.id.
func spellsText(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.StringNode:
		_, numeric := parseNumber(n.Value)
		return !numeric
	case *ast.BinaryNode:
		return n.Operator == "+" && (spellsText(n.Left) || spellsText(n.Right))
	}
	return false
}

func apply(op operator, left, right eval) eval {
	return func(r *run) (any, error) {
		a, err := r.operand(left)
		if err != nil {
			return nil, err
		}
		b, err := r.operand(right)
		if err != nil {
			return nil, err
		}
		return op(r, a, b)
	}
}

func choose(condition, then, otherwise eval) eval {
	return func(r *run) (any, error) {
		value, err := r.operand(condition)
		switch {
		case err != nil:
			return nil, err
		case truthy(value):
			return then(r)
		}
		return otherwise(r)
	}
}

func boolean(e eval) eval { return choose(e, constant(true), constant(false)) }

func negate(e eval) eval { return choose(e, constant(false), constant(true)) }

func coalesce(preferred, fallback eval) eval {
	return func(r *run) (any, error) {
		if value, err := r.operand(preferred); err != nil || !sdk.Blank(value) {
			return value, err
		}
		return fallback(r)
	}
}

func matcher(subject eval, patternNode ast.Node) (eval, error) {
	literal, ok := patternNode.(*ast.StringNode)
	if !ok {
		return nil, wrong(`The pattern must be in quotes, as in trigger.zip matches "^[0-9]+$".`)
	}
	pattern, err := regexp.Compile(literal.Value)
	if err != nil {
		return nil, wrong("Cannot read %s; correct the pattern, or use contains for plain text.", excerpt(literal.Value))
	}
	price := programSize(pattern)
	return func(r *run) (any, error) {
		value, err := r.operand(subject)
		if err != nil {
			return nil, err
		}
		text := toText(value)
		if err := r.spend(len(text)+1, price); err != nil {
			return nil, err
		}
		return pattern.MatchString(text), nil
	}, nil
}

// programSize returns the most steps that pattern can take for a byte of text.
func programSize(pattern *regexp.Regexp) int {
	// These are the steps by which pattern was compiled, so they cannot fail.
	tree, _ := syntax.Parse(pattern.String(), syntax.Perl)
	program, _ := syntax.Compile(tree.Simplify())
	return len(program.Inst)
}
