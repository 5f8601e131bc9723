package mapping

import (
	"encoding/json"
	"errors"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"patchbay/sdk"
)

var schema = sdk.Schema{
	{Key: "text", Type: sdk.TypeText, Markup: sdk.MarkupHTML, MarkupFrom: "mode"},
	{Key: "mode", Type: sdk.TypeString},
	{Key: "count", Type: sdk.TypeNumber},
	{Key: "body", Type: sdk.TypeJSON},
	{Key: "blocks", Type: sdk.TypeJSON, Markup: sdk.MarkupHTML},
	{Key: "labels", Type: sdk.TypeMultiselect, Options: []sdk.Option{{Value: "new"}}},
}

func render(t *testing.T, schema sdk.Schema, input sdk.Values, trigger sdk.Values) (sdk.Values, error) {
	t.Helper()
	in, err := CompileInput(schema, input)
	if err != nil {
		t.Fatal(err)
	}
	return in.Render(Scope{Trigger: trigger})
}

func TestRender(t *testing.T) {
	trigger := values(t, `{"name": "<Ann>", "n": 1.50, "tags": ["<a>", 1], "o": {"k": "<"}, "mode": "plain", "trick": "{{ trigger.n }}"}`)
	for _, tc := range []struct{ name, input, want string }{
		{"constants", `{"text": "<b>", "count": 3}`, `{"text": "<b>", "count": 3}`},
		{"only slots are escaped", `{"text": "<b>{{ trigger.name }}</b>"}`, `{"text": "<b>&lt;Ann&gt;</b>"}`},
		{"lone slot is escaped", `{"text": "{{ trigger.name }}"}`, `{"text": "&lt;Ann&gt;"}`},
		{"lone list as text", `{"text": "{{ trigger.tags }}", "mode": "{{ trigger.o }}"}`, `{"text": "<a>, 1", "mode": "{\"k\":\"<\"}"}`},
		{"lone list is escaped", `{"text": "{{ trigger.tags }}", "blocks": "{{ [trigger.tags, trigger.o] }}"}`, `{"text": "&lt;a&gt;, 1", "blocks": [["&lt;a&gt;", 1], {"k": "&lt;"}]}`},
		{"mapped markup comes first", `{"text": "{{ trigger.name }}", "mode": "{{ trigger.mode }}"}`, `{"text": "<Ann>", "mode": "plain"}`},
		{"no second expansion", `{"text": "{{ trigger.trick }}!"}`, `{"text": "{{ trigger.n }}!"}`},
		{"missing choice is dropped", `{"labels": ["new", "{{ trigger.x }}"]}`, `{"labels": ["new"]}`},
		{
			"any depth",
			`{"body": {"a": [true, "{{ trigger.n }}", {"b": "{{ trigger.n }}{{ trigger.x }}"}], "c": "{{ trigger.o }}", "d": "{{ trigger.x }}"}}`,
			`{"body": {"a": [true, 1.50, {"b": "1.50"}], "c": {"k": "<"}, "d": null}}`,
		},
	} {
		t.Run(tc.name, func(t *testing.T) {
			got, err := render(t, schema, values(t, tc.input), trigger)
			if diff := cmp.Diff(values(t, tc.want), got); err != nil || diff != "" {
				t.Errorf("error %v; -want +got:\n%s", err, diff)
			}
		})
	}
}

func TestRequiredFieldNeedsOneValue(t *testing.T) {
	required := sdk.Schema{{Key: "body", Type: sdk.TypeJSON, Required: true}}
	trigger := values(t, `{"blank": " ", "zero": 0, "no": false, "none": []}`)
	for _, tc := range []struct{ body, missing string }{
		{`"{{ trigger.Phone }}"`, "from trigger.Phone."},
		{`"Lead: {{ trigger.blank }} {{ trigger['a b'] }} {{ trigger.blank }}"`, `from trigger.blank, trigger["a b"].`},
		{`"Tags: {{ trigger.none }}"`, "trigger.none"},
		{`{"source": "site", "id": ["{{ lower(steps.a.id) }}"]}`, "steps.a.id"},
		{`"{{ trigger.Phone }} {{ trigger.zero }}"`, ""},
		{`"{{ trigger.no }}"`, ""},
		{`"{{ trigger.Phone ?? 'none' }}"`, ""},
	} {
		_, err := render(t, required, values(t, `{"body": `+tc.body+`}`), trigger)
		if tc.missing == "" {
			if err != nil {
				t.Errorf("%s failed: %v", tc.body, err)
			}
		} else if e := sdk.AsError(err); e == nil || e.Code != sdk.CodeMissingValue || e.Field != "body" || !strings.Contains(e.Message, tc.missing) {
			t.Errorf("%s failed with %v, want it to miss %s", tc.body, err, tc.missing)
		}
	}
	if _, err := CompileInput(required, nil); err == nil || !strings.Contains(err.Error(), `"body" is required`) {
		t.Errorf("an absent required field gave %v", err)
	}
}

func TestOutputIsBounded(t *testing.T) {
	const slot = "{{ trigger.big }}"
	trigger := sdk.Values{"big": strings.Repeat("<", 1<<20)}
	for field, value := range map[string]any{
		"text":   slot,
		"mode":   strings.Repeat(slot, 5),
		"body":   []any{slot, slot, slot, slot, slot},
		"blocks": slot + slot,
	} {
		_, err := render(t, schema, sdk.Values{field: value, "count": "{{ 1 }}"}, trigger)
		if e := sdk.AsError(err); e == nil || e.Field != field || !strings.Contains(e.Message, "larger than 4 MiB") {
			t.Errorf("%s failed with %v, want it too large", field, err)
		}
	}
}

func TestInputMistakes(t *testing.T) {
	for _, tc := range []struct{ input, path, want string }{
		{`{"txet": "a"}`, "txet", "the fields are text, mode"},
		{`{"count": "many"}`, "count", "must be a number"},
		{`{"text": ["{{ trigger.a }}"]}`, "text", "takes a single value"},
		{`{"labels": ["old", "{{ trigger.a }}"]}`, "labels", "must be one of new"},
		{`{"text": "Hi {{ trigger.a }"}`, "text", "end it with }}"},
		{`{"text": "{{ 'a }}"}`, "text", "add the closing '"},
		{`{"text": "{{ }}"}`, "text", "is empty"},
		{`{"body": {"a": [1, "{{ name }}"]}}`, "body/a/1", "trigger.name"},
		{`{"body": {"{{ trigger.a }}": 1}}`, "body/{{ trigger.a }}", "A key cannot hold"},
	} {
		_, err := CompileInput(schema, values(t, tc.input))
		if e, ok := errors.AsType[*Error](err); !ok || strings.Join(e.Path, "/") != tc.path || !strings.Contains(e.Cause.Message, tc.want) {
			t.Errorf("CompileInput(%s) = %v, want %q at %s", tc.input, err, tc.want, tc.path)
		}
	}
}

func TestRefs(t *testing.T) {
	in, err := CompileInput(schema, values(t, `{
		"text": "{{ steps.a.id.more }} {{ trigger.steps }}",
		"body": {"x": ["{{ steps['b-c'] }}", "{{ steps?.d[steps.e.key] }}"]}
	}`))
	if err != nil {
		t.Fatal(err)
	}
	want := []Ref{
		{"a", "id", []string{"text"}},
		{"b-c", "", []string{"body", "x", "0"}},
		{"d", "", []string{"body", "x", "1"}},
		{"e", "key", []string{"body", "x", "1"}},
	}
	if diff := cmp.Diff(want, in.Refs()); diff != "" {
		t.Errorf("input's refs, -want +got:\n%s", diff)
	}
	condition, err := CompileCondition(`any(steps.a.rows, .id == steps.b.id)`)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]Ref{{Step: "a", Field: "rows"}, {Step: "b", Field: "id"}}, condition.Refs()); diff != "" {
		t.Errorf("condition's refs, -want +got:\n%s", diff)
	}
}

func TestRenderConcurrently(t *testing.T) {
	in, err := CompileInput(schema, sdk.Values{"count": "{{ sum(trigger.list) }}"})
	if err != nil {
		t.Fatal(err)
	}
	var wg sync.WaitGroup
	for i := range 8 {
		wg.Go(func() {
			got, err := in.Render(Scope{Trigger: sdk.Values{"list": []any{fromInt(i), json.Number("1")}}})
			if err != nil || got["count"] != fromInt(i+1) {
				t.Errorf("got %v, %v; want %d", got, err, i+1)
			}
		})
	}
	wg.Wait()
}

func BenchmarkRenderLead(b *testing.B) {
	in, err := CompileInput(sdk.Schema{{Key: "body", Type: sdk.TypeJSON, Required: true}}, sdk.Values{"body": sdk.Values{
		"id":   "{{ trigger.id }}",
		"text": "New lead: {{ trigger.name }} {{ trigger.phone }}\n{{ trigger.message }}",
	}})
	if err != nil {
		b.Fatal(err)
	}
	scope := Scope{Trigger: values(b, `{"id": "lead-1042", "name": "Ann Lee", "phone": "+1 202 555 0143", "message": "Please call me about the offer."}`)}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := in.Render(scope); err != nil {
			b.Fatal(err)
		}
	}
}
