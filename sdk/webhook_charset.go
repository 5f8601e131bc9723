package sdk

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// charset is the encoding that a sender declared. The zero value is UTF-8.
type charset struct {
	name     string
	encoding encoding.Encoding
}

func charsetNamed(name string) (charset, error) {
	if name == "" {
		return charset{}, nil
	}
	enc, err := htmlindex.Get(name)
	if err != nil {
		return charset{}, unsupportedBody("The charset %q is not supported; send UTF-8.", name)
	}
	if enc == unicode.UTF8 {
		return charset{}, nil
	}
	return charset{name, enc}, nil
}

func (cs charset) isUTF8() bool { return cs.encoding == nil }

// decode returns raw as UTF-8. A byte order mark outranks the charset.
func (cs charset) decode(raw []byte) ([]byte, error) {
	var decoder transform.Transformer = transform.Nop
	if !cs.isUTF8() {
		decoder = cs.encoding.NewDecoder()
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(decoder), raw)
	switch {
	case err != nil, !utf8.Valid(text):
		return nil, badBody(CodeBadText, "The body is not valid UTF-8; send UTF-8, or name the charset in the content type.")
	case !cs.isUTF8() && bytes.ContainsRune(text, utf8.RuneError):
		// A decoder marks the bytes that it cannot read, and reports no error.
		return nil, badBody(CodeBadText, "The body is not valid in its declared charset, %s.", cs.name)
	}
	return text, nil
}

// decodeString is decode for one key or value of a form.
func (cs charset) decodeString(raw string) (string, error) {
	if cs.isUTF8() && utf8.ValidString(raw) {
		return raw, nil
	}
	text, err := cs.decode([]byte(raw))
	return string(text), err
}
