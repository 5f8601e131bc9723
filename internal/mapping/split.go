package mapping

import (
	"strings"
)

// part is a stretch of a template: literal text, or the source inside a slot.
type part struct {
	text string
	slot bool
}

// split cuts a template into its slots and the non-empty text around them.
func split(template string) ([]part, error) {
	var parts []part
	for {
		literal, rest, opened := strings.Cut(template, "{{")
		if literal != "" {
			parts = append(parts, part{text: literal})
		}
		if !opened {
			return parts, nil
		}
		end, err := slotEnd(rest)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part{text: rest[:end], slot: true})
		template = rest[end+len("}}"):]
	}
}

// slotEnd finds the first "}}" outside the source's quotes and object literals.
func slotEnd(source string) (int, error) {
	var quote byte
	depth := 0
	for i := 0; i < len(source); i++ {
		switch c := source[i]; {
		case quote != 0:
			if c == quote {
				quote = 0
			} else if c == '\\' && quote != '`' {
				i++
			}
		case c == '"' || c == '\'' || c == '`':
			quote = c
		case c == '{':
			depth++
		case c == '}' && depth > 0:
			depth--
		case strings.HasPrefix(source[i:], "}}"):
			return i, nil
		}
	}
	if quote != 0 {
		return 0, wrong("A quote is not closed in {{%s; add the closing %s.", excerpt(source), string(quote))
	}
	return 0, wrong(`The slot {{%s is not closed; end it with }}, or write {{ "{{" }} for the braces themselves.`, excerpt(source))
}
