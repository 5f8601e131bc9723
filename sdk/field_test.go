package sdk_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"patchbay/sdk"
)

func TestSchemaOf(t *testing.T) {
	type Common struct {
		FirstName string `json:"first_name,omitempty" field:"required,max=9,semantic=name" help:"Help." placeholder:"Ann" pattern:"\\w+"`
	}
	type form struct {
		Common
		Skipped string      `json:"-"`
		Body    string      `json:"body" label:"Text" field:"type=text,markupFrom=mode"`
		Mode    string      `json:"mode" options:"HTML,plain=Plain text" default:"html"`
		Tags    []string    `json:"tags" options:"a"`
		Count   *int        `json:"count" default:"3"`
		Sum     json.Number `json:"sum"`
		Quiet   bool        `json:"quiet" default:"no"`
		At      time.Time   `json:"at"`
		Data    sdk.Values  `json:"data"`
		URL     string      `json:"url" field:"server,secret"`
	}
	want := sdk.Schema{
		{
			Key: "first_name", Label: "First name", Type: sdk.TypeString, Required: true, MaxLength: 9,
			Semantic: sdk.SemanticName, Help: "Help.", Placeholder: "Ann", Pattern: `\w+`,
		},
		{Key: "body", Label: "Text", Type: sdk.TypeText, Markup: sdk.MarkupHTML, MarkupFrom: "mode"},
		{
			Key: "mode", Label: "Mode", Type: sdk.TypeSelect, Default: "HTML",
			Options: []sdk.Option{{Value: "HTML", Label: "HTML"}, {Value: "plain", Label: "Plain text"}},
		},
		{Key: "tags", Label: "Tags", Type: sdk.TypeMultiselect, Options: []sdk.Option{{Value: "a", Label: "a"}}},
		{Key: "count", Label: "Count", Type: sdk.TypeNumber, Default: json.Number("3")},
		{Key: "sum", Label: "Sum", Type: sdk.TypeNumber},
		{Key: "quiet", Label: "Quiet", Type: sdk.TypeBoolean, Default: false},
		{Key: "at", Label: "At", Type: sdk.TypeDateTime},
		{Key: "data", Label: "Data", Type: sdk.TypeJSON},
		{Key: "url", Label: "Url", Type: sdk.TypeURL, Server: true, Secret: true},
	}
	if diff := cmp.Diff(want, sdk.SchemaOf[form](), cmpopts.IgnoreUnexported(sdk.Field{})); diff != "" {
		t.Errorf("schema (-want +got):\n%s", diff)
	}
	if got := sdk.SchemaOf[sdk.Values](); len(got) != 0 {
		t.Errorf("a map has the fields %v", got)
	}
}

func TestEscape(t *testing.T) {
	schema := sdk.SchemaOf[struct {
		Body  string `json:"body" field:"markupFrom=mode"`
		Mode  string `json:"mode" options:"HTML,plain" default:"HTML"`
		Page  string `json:"page" field:"markup=html"`
		Title string `json:"title"`
	}]()
	const raw, escaped = `<a&">`, "&lt;a&amp;&#34;&gt;"
	for _, tc := range []struct{ field, mode, want string }{
		{"body", "", escaped},
		{"body", " html ", escaped},
		{"body", "Plain", raw},
		{"page", "plain", escaped},
		{"title", "HTML", raw},
	} {
		if got := schema.Field(tc.field).Escape(raw, sdk.Values{"mode": tc.mode}); got != tc.want {
			t.Errorf("%s with mode %q: got %q, want %q", tc.field, tc.mode, got, tc.want)
		}
	}
}

func TestUnescapeUndoesEscape(t *testing.T) {
	const text = `a_b *c <3 & [x \* &amp; "d"`
	for _, markup := range []sdk.Markup{sdk.MarkupPlain, sdk.MarkupHTML, sdk.MarkupSlack, sdk.MarkupDiscord} {
		field := sdk.Field{Markup: markup}
		if got := markup.Unescape(field.Escape(text, nil)); got != text {
			t.Errorf("%s gave %q", markup, got)
		}
	}
}
