package mapping

import (
	"slices"
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for template, want := range map[string][]part{
		``:                    nil,
		`a } }} {`:            {{text: `a } }} {`}},
		`a{{b}}{{ c }}}`:      {{text: "a"}, {"b", true}, {" c ", true}, {text: "}"}},
		`{{ "}}" + '\'}}' }}`: {{` "}}" + '\'}}' `, true}},
		"{{ `\\` }}":          {{" `\\` ", true}},
		`{{{a: {b: 1}}}}`:     {{`{a: {b: 1}}`, true}},
	} {
		if got, err := split(template); err != nil || !slices.Equal(got, want) {
			t.Errorf("split(%s) = %v, %v; want %v", template, got, err, want)
		}
	}
}

// The parts must add up to the template, with no slot left in literal text.
func FuzzSplit(f *testing.F) {
	for _, seed := range []string{`a {{ b }} c`, `{{ "}}\"" }}`, `{{{a:{}}}}`, `{{ '\`, "{{`}}`}}"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, template string) {
		parts, err := split(template)
		if err != nil {
			if !strings.Contains(template, "{{") {
				t.Errorf("split(%q) refused plain text: %v", template, err)
			}
			return
		}
		var joined strings.Builder
		for _, p := range parts {
			switch {
			case p.slot:
				joined.WriteString("{{" + p.text + "}}")
			case p.text == "" || strings.Contains(p.text, "{{"):
				t.Errorf("split(%q) gave the literal %q", template, p.text)
			default:
				joined.WriteString(p.text)
			}
		}
		if joined.String() != template {
			t.Errorf("split(%q) adds up to %q", template, &joined)
		}
	})
}
