package sdk_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"patchbay/sdk"
)

var everyType = sdk.SchemaOf[struct {
	String string      `json:"string" field:"max=3"`
	Text   string      `json:"text" field:"type=text"`
	Code   string      `json:"code" pattern:"a|b"`
	Int    int64       `json:"int"`
	Number json.Number `json:"number"`
	Bool   bool        `json:"bool"`
	Date   string      `json:"date" field:"type=date"`
	Time   string      `json:"time" field:"type=datetime"`
	Email  string      `json:"email" field:"type=email"`
	Phone  string      `json:"phone" field:"type=phone"`
	URL    string      `json:"url" field:"type=url"`
	One    string      `json:"one" options:"Red,Green" default:"Red"`
	Many   []string    `json:"many" options:"Red,Green"`
	JSON   any         `json:"json"`
}]()

func TestFieldClean(t *testing.T) {
	for _, tc := range []struct {
		field       string
		value, want any
	}{
		{"string", " яяя ", "яяя"},
		{"string", json.Number("0"), "0"},
		{"string", " \n", nil},
		{"text", " a\n", " a\n"},
		{"int", "9007199254740993", json.Number("9007199254740993")},
		{"number", "1490.50", json.Number("1490.50")},
		{"bool", "Yes", true},
		{"bool", false, false},
		{"date", "2027-01-31", "2027-01-31"},
		{"time", "2027-01-31T12:00:00+03:00", "2027-01-31T09:00:00Z"},
		{"email", "Ann <ann@example.com>", "ann@example.com"},
		{"phone", "+7 (000) 000-00-01", "+7 (000) 000-00-01"},
		{"url", "https://example.com/a", "https://example.com/a"},
		{"url", " dav.example.com:8443/a?next=http://b ", "https://dav.example.com:8443/a?next=http://b"},
		{"one", "green", "Green"},
		{"one", nil, "Red"},
		{"many", "red", []any{"Red"}},
		{"many", []any{"green", " Red"}, []any{"Green", "Red"}},
		{"json", sdk.Values{"a": nil}, sdk.Values{"a": nil}},
	} {
		if got, err := everyType.Field(tc.field).Clean(tc.value); err != nil || !cmp.Equal(got, tc.want) {
			t.Errorf("%s: Clean(%#v) = %#v, %v; want %#v", tc.field, tc.value, got, err, tc.want)
		}
	}
}

func TestFieldCleanRefuses(t *testing.T) {
	for _, tc := range []struct {
		field string
		value any
		want  string
	}{
		{"string", "abcd", "longer than 3"},
		{"string", []any{"a"}, "single value"},
		{"code", "ab", "must match"},
		{"int", "1.5", "whole number"},
		{"int", "9223372036854775808", "whole number"},
		{"number", "1,5", "must be a number"},
		{"number", "NaN", "must be a number"},
		{"bool", "maybe", "true or false"},
		{"date", "2027-02-30", "must be a date"},
		{"time", "2027-01-31 09:00", "must be a time"},
		{"email", "ann", "e-mail address"},
		{"url", "ftp://example.com", "starts with https://"},
		{"url", "ann@example.com", "starts with https://"},
		{"url", "https://ann:pw@example.com", "user name or password"},
		{"one", "Blue", "one of Red, Green"},
		{"many", []any{"Red", "Blue"}, "one of Red, Green"},
		{"many", []any{sdk.Values{}}, "list of single values"},
	} {
		_, err := everyType.Field(tc.field).Clean(tc.value)
		got := sdk.AsError(err)
		if got == nil || got.Kind != sdk.KindValidation || got.Field != tc.field || !strings.Contains(got.Message, tc.want) {
			t.Errorf("%s: Clean(%#v) gives %#v, want a refusal with %q", tc.field, tc.value, got, tc.want)
		}
	}
}

func TestSchemaClean(t *testing.T) {
	schema := sdk.SchemaOf[struct {
		Name  string `json:"name" field:"required"`
		Count int    `json:"count" field:"required" default:"1"`
		Note  string `json:"note"`
	}]()
	for _, tc := range []struct {
		name         string
		values, want sdk.Values
		code, field  string
	}{
		{name: "defaults in, blanks out", values: sdk.Values{"name": "Ann", "note": " "}, want: sdk.Values{"name": "Ann", "count": json.Number("1")}},
		{name: "zero is a value", values: sdk.Values{"name": false, "count": "0"}, want: sdk.Values{"name": "false", "count": json.Number("0")}},
		{name: "first fault wins", values: sdk.Values{"count": "x"}, code: sdk.CodeMissingValue, field: "name"},
		{name: "misspelling explains a gap", values: sdk.Values{"nmae": "Ann"}, code: sdk.CodeUnknownField, field: "nmae"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			got, err := schema.Clean(tc.values)
			var code, field string
			if failure := sdk.AsError(err); failure != nil {
				code, field = failure.Code, failure.Field
			}
			if !cmp.Equal(got, tc.want) || code != tc.code || field != tc.field {
				t.Errorf("got %v and %q at %q, want %v and %q at %q", got, code, field, tc.want, tc.code, tc.field)
			}
		})
	}
}
