package mapping

import (
	"errors"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/parser/lexer"
)

const (
	maxSourceBytes = 8 << 10
	maxNodes       = 1000
)

var errTooLong = wrong("The expression is too long; break it into several slots or steps.")

// parse returns the syntax tree of source. Its numbers are not exact, so they
// have to be read again from the source, at their location.
func parse(source string) (ast.Node, error) {
	if source == "" {
		return nil, wrong("The expression is empty; write one such as trigger.name.")
	}
	if len(source) > maxSourceBytes {
		return nil, errTooLong
	}
	tokens, err := lexer.Lex(file.NewSource(source))
	if err != nil {
		return nil, syntaxError(source, nil, err)
	}
	tree, err := parser.Parse(maskLongIntegers(source, tokens))
	if err != nil {
		return nil, syntaxError(source, tokens, err)
	}
	return tree.Node, nil
}

// maskLongIntegers overwrites with zeros the integers that the parser might
// refuse for not fitting an int.
func maskLongIntegers(source string, tokens []lexer.Token) string {
	const safeDigits = 9
	masked := []rune(source)
	for _, token := range tokens {
		if token.Kind == lexer.Number && len(token.Value) > safeDigits && strings.Trim(token.Value, "0123456789_") == "" {
			copy(masked[token.From:], []rune(strings.Repeat("0", len(token.Value))))
		}
	}
	return string(masked)
}

// habits are operators from other languages, with what to write instead.
var habits = map[string]string{"=": "==", "&": "and", "AND": "and", "OR": "or", "NOT": "not"}

func syntaxError(source string, tokens []lexer.Token, err error) error {
	problem := err.Error()
	if fileErr, ok := errors.AsType[*file.Error](err); ok {
		problem = fileErr.Message
	}
	source = excerpt(source)
	habit := slices.IndexFunc(tokens, func(t lexer.Token) bool { return t.Kind != lexer.String && habits[t.Value] != "" })
	switch {
	case habit >= 0:
		return wrong("Cannot read %s; write %s in place of %s.", source, habits[tokens[habit].Value], tokens[habit].Value)
	case strings.Contains(problem, "EOF"):
		return wrong("Cannot read %s: it stops short; add the missing value or bracket.", source)
	case strings.Contains(problem, "??"):
		return wrong("Cannot read %s: ?? is mixed with another operator; add brackets, as in (trigger.amount ?? 0) > 100.", source)
	}
	return wrong(`Cannot read %s; put text in quotes, and write a name with spaces or signs as trigger["Your name"].`, source)
}
