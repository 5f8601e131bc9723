package mapping

import (
	"errors"
	"fmt"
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

var errTooLong = errors.New("the expression is too long; break it into several slots or steps")

// parse returns the syntax tree of source. Its numbers are not exact, so they
// have to be read again from the source, at their location.
func parse(source string) (ast.Node, error) {
	if source == "" {
		return nil, errors.New("the expression is empty; write one such as trigger.name")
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
var habits = map[string]string{
	"=":   "write == to compare",
	"&":   "write and in place of &",
	"AND": "write and in lower case",
	"OR":  "write or in lower case",
	"NOT": "write not in lower case",
}

func syntaxError(source string, tokens []lexer.Token, err error) error {
	problem := err.Error()
	if fileErr, ok := errors.AsType[*file.Error](err); ok {
		problem = strings.TrimSuffix(fileErr.Message, ".")
	}
	advice := `put text in quotes, and write a name with spaces or signs as trigger["Your name"]`
	habit := slices.IndexFunc(tokens, func(t lexer.Token) bool { return t.Kind != lexer.String && habits[t.Value] != "" })
	switch {
	case habit >= 0:
		problem, advice = "unexpected "+tokens[habit].Value, habits[tokens[habit].Value]
	case strings.Contains(problem, "EOF"):
		problem, advice = "it stops short", "add the missing value or bracket"
	case strings.Contains(problem, "??"):
		problem, advice = "?? is mixed with another operator", "add brackets, as in (trigger.amount ?? 0) > 100"
	}
	return fmt.Errorf("cannot read %s: %s; %s", excerpt(source), problem, advice)
}
