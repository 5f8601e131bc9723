package mapping

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/ast"

	"patchbay/internal/i18n"
	"patchbay/internal/region"
)

// Path spells the way to a value as an expression. The first key is its root.
func Path(keys ...string) string { return dataPath(keys).String() }

// Test is what a [Rule] asks of a field.
type Test string

// The tests. Those on text ignore letter case.
const (
	Is       Test = "is"
	IsNot    Test = "is_not"
	Contains Test = "contains"
	Lacks    Test = "lacks"
	Starts   Test = "starts"
	Above    Test = "above"
	AtLeast  Test = "at_least"
	Below    Test = "below"
	AtMost   Test = "at_most"
	Filled   Test = "filled"
	Empty    Test = "empty"
)

// spellings gives each test's expression of a field and a value: for a value
// that is text, and for a number if that differs.
var spellings = map[Test]struct{ text, number string }{
	Is:       {"lower(%s) == lower(%s)", "%s == %s"},
	IsNot:    {"lower(%s) != lower(%s)", "%s != %s"},
	Contains: {text: "lower(%s) contains lower(%s)"},
	Lacks:    {text: "not (lower(%s) contains lower(%s))"},
	Starts:   {text: "lower(%s) startsWith lower(%s)"},
	Above:    {"%s > %s", "%s > %s"},
	AtLeast:  {"%s >= %s", "%s >= %s"},
	Below:    {"%s < %s", "%s < %s"},
	AtMost:   {"%s <= %s", "%s <= %s"},
	Filled:   {text: "%[1]s"},
	Empty:    {text: "not %[1]s"},
}

// Rule tests one field, which is a [Path].
type Rule struct {
	Field string
	Test  Test
	Value string
}

// Rules is a condition that a form can build and show.
type Rules struct {
	// Any lets one rule suffice.
	Any   bool
	Rules []Rule
}

// String returns the condition, which is empty if no rule is complete.
func (rs Rules) String() string {
	var terms []string
	for _, rule := range rs.Rules {
		if _, known := spellings[rule.Test]; known && rule.Field != "" {
			terms = append(terms, rule.expression())
		}
	}
	if rs.Any {
		return strings.Join(terms, " or ")
	}
	return strings.Join(terms, " and ")
}

// TypedIn returns the rule with a threshold such as "1 490,50" or "5,000" read as
// the number that it is in a language.
func (r Rule) TypedIn(language i18n.Language) Rule {
	if spelling := spellings[r.Test]; spelling.text == spelling.number {
		if number, err := region.Number(language, r.Value); err == nil {
			r.Value = number
		}
	}
	return r
}

func (r Rule) expression() string {
	value, spelling := strings.TrimSpace(r.Value), spellings[r.Test]
	if _, numeric := parseNumber(value); numeric && spelling.number != "" && json.Valid([]byte(value)) {
		return fmt.Sprintf(spelling.number, r.Field, value)
	}
	return fmt.Sprintf(spelling.text, r.Field, strconv.Quote(value))
}

// ParseRules is the reverse of [Rules.String]. It reports false for a condition
// that rules cannot express.
func ParseRules(source string) (Rules, bool) {
	if source = strings.TrimSpace(source); source == "" {
		return Rules{}, true
	}
	node, err := parse(source)
	if err != nil {
		return Rules{}, false
	}
	top, _ := node.(*ast.BinaryNode)
	rs, joint := Rules{}, "and"
	if top != nil && top.Operator == "or" {
		rs.Any, joint = true, "or"
	}
	for node != nil {
		term := node
		if node = nil; top != nil && top.Operator == joint {
			node, term = top.Left, top.Right
			top, _ = node.(*ast.BinaryNode)
		}
		rule, ok := parseRule(term, source)
		if !ok {
			return Rules{}, false
		}
		rs.Rules = slices.Insert(rs.Rules, 0, rule)
	}
	return rs, true
}

// parseRule finds the test that, with the term's field and value, spells the term.
func parseRule(term ast.Node, source string) (Rule, bool) {
	found := &ruleFinder{compiler: compiler{source: []rune(source)}}
	ast.Walk(&term, found)
	for found.Test = range spellings {
		if again, err := parse(found.expression()); err == nil && again.String() == term.String() {
			return found.Rule, found.Field != ""
		}
	}
	return Rule{}, false
}

// ruleFinder keeps the last path that it visits, and the literal after that.
type ruleFinder struct {
	Rule
	compiler
}

func (f *ruleFinder) Visit(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.MemberNode:
		if path := pathOf(n); path != nil {
			f.Field, f.Value = path.String(), ""
		}
	case *ast.StringNode:
		f.Value = n.Value
	case *ast.IntegerNode, *ast.FloatNode:
		f.Value = f.spelling(n)
	case *ast.UnaryNode:
		if n.Operator == "-" {
			f.Value = "-" + f.Value
		}
	}
}
