package sdk

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

// Values is data of unknown shape. Its members are nil, bool, string,
// [json.Number], []any or Values; never float64, so long ids and amounts keep
// their digits.
type Values = map[string]any

// None stands for settings, an input or an output that has no fields.
type None struct{}

// Encode returns the compact JSON of v, with object keys sorted and markup
// characters left as they are.
func Encode(v any) (json.RawMessage, error) {
	var buf bytes.Buffer
	enc := json.NewEncoder(&buf)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(v); err != nil {
		return nil, fmt.Errorf("encode %T: %w", v, err)
	}
	return bytes.TrimSuffix(buf.Bytes(), []byte("\n")), nil
}

// DecodeValues reads a JSON object. Empty input gives nil.
func DecodeValues(raw []byte) (Values, error) { return Decode[Values](raw) }

// Blank reports whether v is missing: nil, or text that is only white space.
// Zero and false are values.
func Blank(v any) bool {
	text, isText := v.(string)
	return v == nil || isText && strings.TrimSpace(text) == ""
}

// Member returns an object's field or a list's item, or nil if there is none.
// A negative index counts from the end.
func Member(container any, key string) any {
	switch v := container.(type) {
	case Values:
		return v[key]
	case []any:
		i, err := strconv.Atoi(key)
		if i < 0 {
			i += len(v)
		}
		if err == nil && 0 <= i && i < len(v) {
			return v[i]
		}
	}
	return nil
}

// Decode reads JSON, keeping the digits of untyped numbers. Empty input gives the zero value.
func Decode[T any](raw []byte) (value T, err error) {
	if len(raw) == 0 {
		return value, nil
	}
	if err := decodeInto(raw, &value); err != nil {
		return value, fmt.Errorf("decode %T: %w", value, err)
	}
	return value, nil
}

func decodeInto(raw []byte, into any) error {
	dec := json.NewDecoder(bytes.NewReader(raw))
	dec.UseNumber()
	return dec.Decode(into)
}

// convert reshapes a value through its JSON.
func convert[To any](from any) (to To, err error) {
	if same, ok := from.(To); ok {
		return same, nil
	}
	raw, err := Encode(from)
	if err != nil {
		return to, err
	}
	return Decode[To](raw)
}
