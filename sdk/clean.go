package sdk

import (
	"encoding/json"
	"maps"
	"net/mail"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// Clean validates values against the schema and returns them with defaults
// applied, blanks dropped, and each in its field's type. The error is an
// [*Error] that names the first field at fault and never quotes its value,
// which may be a secret.
func (s Schema) Clean(values Values) (Values, error) {
	clean, known := make(Values, len(s)), 0
	var firstErr error
	for i := range s {
		value, given := values[s[i].Key]
		if given {
			known++
		}
		value, err := s[i].Clean(value)
		if err != nil && firstErr == nil {
			firstErr = err
		} else if value != nil {
			clean[s[i].Key] = value
		}
	}
	// A misspelled key explains a missing one, so it is reported first.
	if known < len(values) {
		for _, key := range slices.Sorted(maps.Keys(values)) {
			if s.Field(key) == nil {
				return nil, s.Unknown(key)
			}
		}
	}
	if firstErr != nil {
		return nil, firstErr
	}
	return clean, nil
}

// Unknown returns the error for a key that the schema does not have.
func (s Schema) Unknown(key string) *Error {
	e := Invalid(key, "is not a field here; the fields are %s", strings.Join(s.Keys(), ", "))
	if len(s) == 0 {
		e = Invalid(key, "is not a field here; there are none")
	}
	e.Code = CodeUnknownField
	return e
}

// Clean is [Schema.Clean] for one value. A blank gives the default, or nil.
func (f *Field) Clean(value any) (any, error) {
	if Blank(value) {
		if f.Required && f.Default == nil {
			e := Invalid(f.Key, "is required, but has no value")
			e.Code = CodeMissingValue
			return nil, e
		}
		return f.Default, nil
	}
	if f.Type == TypeJSON {
		return value, nil
	}
	if f.Type == TypeMultiselect {
		return f.cleanList(value)
	}
	text, ok := Scalar(value)
	if !ok {
		return nil, Invalid(f.Key, "takes a single value, not a list or an object")
	}
	if f.Type != TypeText {
		text = strings.TrimSpace(text)
	}
	if f.MaxLength > 0 && utf8.RuneCountInString(text) > f.MaxLength {
		return nil, Invalid(f.Key, "is longer than %d characters", f.MaxLength)
	}
	if f.pattern != nil && !f.pattern.MatchString(text) {
		if f.Placeholder != "" {
			return nil, Invalid(f.Key, "must look like %s", f.Placeholder)
		}
		return nil, Invalid(f.Key, "must match %s", f.Pattern)
	}
	return f.parse(text)
}

// Scalar returns the text of a string, number or boolean.
func Scalar(value any) (text string, ok bool) {
	switch v := value.(type) {
	case string:
		return v, true
	case json.Number:
		return v.String(), true
	case bool:
		return strconv.FormatBool(v), true
	}
	return "", false
}

var (
	numberPattern = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d{1,3})?$`)
	// bareHost is how an address begins when it is typed without its scheme.
	bareHost = regexp.MustCompile(`^[\pL\pN_-]+(\.[\pL\pN_-]+)+(:\d+)?([/?#]|$)`)
	booleans = map[string]bool{
		"true": true, "yes": true, "on": true, "1": true,
		"false": false, "no": false, "off": false, "0": false,
	}
)

func (f *Field) parse(text string) (any, error) {
	switch f.Type {
	case TypeNumber:
		if _, err := strconv.ParseInt(text, 10, 64); f.integer && err != nil {
			return nil, Invalid(f.Key, "must be a whole number")
		}
		if !numberPattern.MatchString(text) {
			return nil, Invalid(f.Key, "must be a number such as 1490.50")
		}
		return json.Number(text), nil
	case TypeBoolean:
		value, ok := booleans[strings.ToLower(text)]
		if !ok {
			return nil, Invalid(f.Key, "must be true or false")
		}
		return value, nil
	case TypeDate:
		if _, err := time.Parse(time.DateOnly, text); err != nil {
			return nil, Invalid(f.Key, "must be a date such as 2027-01-31")
		}
	case TypeDateTime:
		at, err := time.Parse(time.RFC3339, text)
		if err != nil {
			return nil, Invalid(f.Key, "must be a time such as 2027-01-31T09:00:00Z")
		}
		return at.UTC().Format(time.RFC3339Nano), nil
	case TypeEmail:
		address, err := mail.ParseAddress(text)
		if err != nil {
			return nil, Invalid(f.Key, "must be an e-mail address")
		}
		return address.Address, nil
	case TypeURL:
		if bareHost.MatchString(text) {
			text = "https://" + text
		}
		u, err := url.Parse(text)
		if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" {
			return nil, Invalid(f.Key, "must be an address that starts with https:// or http://")
		}
		if u.User != nil {
			return nil, Invalid(f.Key, "must not hold a user name or password")
		}
	case TypeSelect, TypeMultiselect:
		return f.choose(text)
	case TypeString, TypeText, TypePhone, TypeJSON:
	}
	return text, nil
}

// choose accepts any value for a field whose choices come from the account.
func (f *Field) choose(text string) (any, error) {
	if len(f.Options) == 0 {
		return text, nil
	}
	values := make([]string, len(f.Options))
	for i, option := range f.Options {
		if strings.EqualFold(option.Value, text) {
			return option.Value, nil
		}
		values[i] = option.Value
	}
	return nil, Invalid(f.Key, "must be one of %s", strings.Join(values, ", "))
}

func (f *Field) cleanList(value any) (any, error) {
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	clean := make([]any, len(items))
	for i, item := range items {
		text, ok := Scalar(item)
		if !ok {
			return nil, Invalid(f.Key, "takes a list of single values")
		}
		var err error
		if clean[i], err = f.choose(strings.TrimSpace(text)); err != nil {
			return nil, err
		}
	}
	return clean, nil
}
