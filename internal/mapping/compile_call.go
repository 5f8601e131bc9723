package mapping

import (
	"maps"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
)

func (c *compiler) call(name string, args []ast.Node) (eval, error) {
	f, known := functions[name]
	switch {
	case !known:
		names := strings.Join(slices.Sorted(maps.Keys(functions)), ", ")
		return nil, wrong("Unknown function %s; the functions are %s.", name, names)
	case len(args) < f.minArgs || len(args) > f.maxArgs:
		return nil, wrong("Wrong number of arguments for %s; write it as in %s.", name, f.usage)
	case f.perItem && c.perItem:
		return nil, wrong("Cannot run %s for each item of another list; chain them, as in map(filter(list, .paid), .name).", name)
	case f.perItem:
		return c.callPerItem(f, args)
	}
	evals, err := c.compileAll(args...)
	return func(r *run) (any, error) {
		values, err := r.operands(evals)
		if err != nil {
			return nil, err
		}
		return f.call(r, values)
	}, err
}

func (c *compiler) callPerItem(f function, args []ast.Node) (eval, error) {
	list, err := c.compile(args[0])
	if err != nil {
		return nil, err
	}
	var bodyNode ast.Node = &ast.PointerNode{}
	if len(args) > 1 {
		bodyNode = args[1]
	}
	nodesBefore := c.nodes
	c.perItem = true
	body, err := c.compile(bodyNode)
	c.perItem = false
	price := (c.nodes - nodesBefore) * itemWork

	return func(r *run) (any, error) {
		value, err := r.operand(list)
		if err != nil {
			return nil, err
		}
		items := toList(value)
		if err := r.spend(len(items), price); err != nil {
			return nil, err
		}
		results := make([]any, len(items))
		for i, item := range items {
			r.item = item
			if results[i], err = r.operand(body); err != nil {
				return nil, err
			}
		}
		return f.call(r, []any{items, results})
	}, err
}
