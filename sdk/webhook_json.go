package sdk

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"
)

// ParseJSON reads exactly one JSON value from outside, such as a document
// inside a form's field, into the types that [Values] holds. It refuses nesting
// beyond [MaxDepth]. An error is an [*Error] of [KindValidation] that gives the
// line and column.
func ParseJSON(text []byte) (any, error) {
	if at := tooDeepAt(text); at >= 0 {
		return nil, badBody(CodeTooDeep, "The JSON nests more than %d levels deep at %s.", MaxDepth, position(text, at))
	}
	dec := json.NewDecoder(bytes.NewReader(text))
	dec.UseNumber()
	var value any
	if err := dec.Decode(&value); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return nil, badBody(CodeBadJSON, "The JSON is malformed at %s: %v.", position(text, int(syntax.Offset)-1), syntax)
		}
		return nil, badBody(CodeBadJSON, "The JSON ends too early, at %s.", position(text, len(text)))
	}
	if rest := bytes.TrimLeft(text[dec.InputOffset():], " \t\r\n"); len(rest) > 0 {
		at := len(text) - len(rest)
		return nil, badBody(CodeBadJSON, "The JSON is followed by more text at %s; send one value a request.", position(text, at))
	}
	return value, nil
}

func jsonFields(text []byte) (Values, error) {
	value, err := ParseJSON(text)
	if err != nil {
		return nil, err
	}
	switch value := value.(type) {
	case Values:
		return value, nil
	case []any:
		return Values{"items": value}, nil
	}
	return nil, badBody(CodeNoFields, "The JSON is a single value; send an object or an array.")
}

// tooDeepAt returns the offset of the first bracket beyond [MaxDepth], or -1.
func tooDeepAt(text []byte) int {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case quoted:
			if c == '\\' {
				i++
			}
		case c == '{', c == '[':
			if depth++; depth > MaxDepth {
				return i
			}
		case c == '}', c == ']':
			depth--
		}
	}
	return -1
}

// position names a byte offset as an editor would.
func position(text []byte, offset int) string {
	before := text[:min(max(offset, 0), len(text))]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	return fmt.Sprintf("line %d, column %d", bytes.Count(before, []byte("\n"))+1, utf8.RuneCount(line)+1)
}
