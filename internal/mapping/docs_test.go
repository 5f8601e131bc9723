package mapping

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"patchbay/sdk"
)

var (
	docEvent   = regexp.MustCompile("(?s)```json\n(.*?)```")
	docExample = regexp.MustCompile("(?m)^\\| `([^`]+)` \\| `([^`]+)` \\|")
)

func TestDocumentedExamples(t *testing.T) {
	raw, err := os.ReadFile("../../docs/expressions.md")
	if err != nil {
		t.Fatal(err)
	}
	page := string(raw)
	scope := Scope{Trigger: values(t, docEvent.FindStringSubmatch(page)[1]), Steps: values(t, `{"lead": {"id": 42}}`)}
	shown := map[string]bool{}
	for _, row := range docExample.FindAllStringSubmatch(page, -1) {
		template, want := row[1], row[2]
		name, _, _ := strings.Cut(template, "(")
		shown[name] = true
		if !hasSlots(template) {
			template = "{{ " + template + " }}"
		}
		in, err := CompileInput(schema, sdk.Values{"body": template})
		if err != nil {
			t.Fatal(err)
		}
		if got, err := in.Render(scope); err != nil || toJSON(got["body"]) != want {
			t.Errorf("%s = %s, %v; the page says %s", template, toJSON(got["body"]), err, want)
		}
	}
	for name := range functions {
		if !shown[name] {
			t.Errorf("the page has no example of %s", name)
		}
	}
}
