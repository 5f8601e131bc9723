package ui

import (
	"bytes"
	"encoding/json"
	"errors"
	"html/template"
	"maps"
	"slices"
	"time"

	"patchbay/internal/i18n"
	"patchbay/sdk"
)

// instant is a [time.Time], or a type that embeds one.
type instant interface{ UTC() time.Time }

func functions(l i18n.Locale) template.FuncMap {
	funcs := template.FuncMap{
		"t":         l.T,
		"problem":   l.Problem,
		"phrase":    l.Phrase,
		"date":      func(at instant) string { return l.Date(at.UTC()) },
		"clock":     func(at instant) string { return l.Clock(at.UTC()) },
		"when":      func(at instant) string { return l.DateTime(at.UTC()) },
		"number":    l.Number,
		"languages": func() []i18n.Language { return i18n.Languages },
		"asset":     assetPath,
		"icon":      icon,
		"dict":      dict,
		"json":      indentJSON,
		"add":       func(a, b int) int { return a + b },
		"workspace": WorkspacePath,
	}
	maps.Copy(funcs, formFunctions)
	return funcs
}

// icon draws one of the symbols in icons.svg.
func icon(name string) template.HTML {
	href := template.HTMLEscapeString(assetPath("icons.svg") + "#" + name)
	return template.HTML(`<svg class="icon" aria-hidden="true"><use href="` + href + `"/></svg>`)
}

// dict lets a template hand a partial several values, as pairs of name and value.
func dict(pairs ...any) (map[string]any, error) {
	values := map[string]any{}
	for pair := range slices.Chunk(pairs, 2) {
		name, ok := pair[0].(string)
		if !ok || len(pair) < 2 {
			return nil, errors.New("dict takes pairs of name and value")
		}
		values[name] = pair[1]
	}
	return values, nil
}

func indentJSON(value any) (string, error) {
	raw, err := sdk.Encode(value)
	if err != nil {
		return "", err
	}
	var indented bytes.Buffer
	err = json.Indent(&indented, raw, "", "  ")
	return indented.String(), err
}
