package flowpages

import (
	"bytes"
	"encoding/json"
	"html/template"
	"maps"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"patchbay/internal/flow"
	"patchbay/internal/studio"
	"patchbay/internal/web/ui"
	"patchbay/sdk"
)

// previewView is a step's preview in the reader's words.
type previewView struct {
	studio.StepPreview

	Message string
	Shown   [][]shownValue
}

// shownValue is one field of an input or an output.
type shownValue struct {
	// Name is that of the field's control.
	Name, Label, Text string
	// Bubble is set for a text that a person will read, and Code for JSON.
	Bubble template.HTML
	Code   bool
}

func newPreview(r *ui.Request, p studio.StepPreview) previewView {
	v := previewView{StepPreview: p, Message: describe(r, p.Action.InputSchema, p.Problem)}
	for _, call := range p.Calls {
		v.Shown = append(v.Shown, showValues(r, p.Action.InputSchema, call))
	}
	return v
}

// describe translates a problem, calling its field by its label.
func describe(r *ui.Request, schema sdk.Schema, problem *sdk.Error) string {
	if problem != nil && schema.Field(problem.Field) != nil {
		return r.Locale.FieldProblem(problem, r.T(schema.Field(problem.Field).Label))
	}
	return r.Locale.Problem(problem)
}

func showValues(r *ui.Request, schema sdk.Schema, values sdk.Values) (shown []shownValue) {
	for _, field := range schema {
		value := values[field.Key]
		if sdk.Blank(value) {
			continue
		}
		v := shownValue{Name: fieldPrefix + field.Key, Label: r.T(field.Label), Text: spell(field, value), Code: field.Type == sdk.TypeJSON}
		if markup := field.MarkupIn(values); markup == sdk.MarkupHTML {
			v.Bubble = formatted(v.Text)
		} else if field.Type == sdk.TypeText {
			v.Bubble = template.HTML(html.EscapeString(markup.Unescape(v.Text)))
		} else if value == true {
			v.Text = "✓"
		}
		if object, _ := value.(sdk.Values); field.AccountOptions && len(object) > 0 {
			shown = append(shown, showMembers(v.Name, object)...)
		} else {
			shown = append(shown, v)
		}
	}
	return shown
}

// showMembers lists a sheet's cells or a CRM's custom fields one by one.
func showMembers(name string, object sdk.Values) (shown []shownValue) {
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if !sdk.Blank(object[key]) {
			shown = append(shown, shownValue{Name: name + ".key", Label: key, Text: flow.Text(object[key])})
		}
	}
	return shown
}

// display is [flow.Text] with JSON laid out for reading.
func display(value any) string {
	text := flow.Text(value)
	var indented bytes.Buffer
	if _, scalar := sdk.Scalar(value); scalar || json.Indent(&indented, []byte(text), "", "  ") != nil {
		return text
	}
	return indented.String()
}

// styles maps a messenger's tags to harmless ones that look the same. A link
// leads nowhere, since a visitor may have chosen its address.
var styles = map[string]string{
	"b": "b", "strong": "b", "i": "i", "em": "i", "u": "u", "ins": "u", "a": "u", "s": "s", "strike": "s", "del": "s",
	"code": "code", "pre": "code", "blockquote": "blockquote", "tg-spoiler": "mark", "span": "mark",
}

// formatted shows a message's markup. It writes only the tags in styles, with no
// attributes and in balance; all else is text.
func formatted(message string) template.HTML {
	var out strings.Builder
	var open []string
	closeFrom := func(depth int) {
		for _, tag := range slices.Backward(open[depth:]) {
			out.WriteString("</" + tag + ">")
		}
		open = open[:depth]
	}
	for tokens := html.NewTokenizer(strings.NewReader(message)); ; {
		kind := tokens.Next()
		raw := string(tokens.Raw())
		token := tokens.Token()
		switch tag := styles[token.Data]; {
		case kind == html.TextToken:
			out.WriteString(html.EscapeString(token.Data))
		case kind == html.StartTagToken && tag != "":
			out.WriteString("<" + tag + ">")
			open = append(open, tag)
		case kind == html.EndTagToken && len(open) > 0 && open[len(open)-1] == tag:
			closeFrom(len(open) - 1)
		default:
			out.WriteString(html.EscapeString(raw))
		}
		if kind == html.ErrorToken {
			closeFrom(0)
			return template.HTML(out.String())
		}
	}
}
