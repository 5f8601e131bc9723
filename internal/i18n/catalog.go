// Package i18n speaks English, Russian and Brazilian Portuguese.
//
// A text's key is its English. The files in locales, and each connector's own,
// map that to the other languages:
//
//	"Flows": {ru: "Связки", pt: "Fluxos"}
//	"%d runs":
//	  en: ["%d run", "%d runs"]
//	  ru: ["%d запуск", "%d запуска", "%d запусков"]
//	  pt: ["%d execução", "%d execuções"]
//
// A list gives the plural forms, which the first value chooses among. A key may
// end in "|" and a hint, to tell apart texts that only English writes alike.
package i18n

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"sync"

	"go.yaml.in/yaml/v4"
	"golang.org/x/text/language"

	"patchbay/sdk"
)

// Language is one of [Languages].
type Language string

// The languages.
const (
	English    Language = "en"
	Russian    Language = "ru"
	Portuguese Language = "pt"
)

// Languages lists the languages, the default first.
var Languages = []Language{English, Russian, Portuguese}

var (
	tags    = []language.Tag{language.English, language.Russian, language.BrazilianPortuguese}
	matcher = language.NewMatcher(tags)
)

// Match returns the language that best suits an Accept-Language header or a tag.
func Match(preferences string) Language {
	_, i := language.MatchStrings(matcher, preferences)
	return Languages[i]
}

// Tag returns the language's BCP 47 tag.
func (l Language) Tag() language.Tag { return tags[max(0, slices.Index(Languages, l))] }

// Name returns the language's name for itself.
func (l Language) Name() string {
	return map[Language]string{English: "English", Russian: "Русский", Portuguese: "Português"}[l]
}

//go:embed locales/*.yaml
var locales embed.FS

// forms holds one text, or its plural forms.
type forms []string

func (f *forms) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*f = forms{node.Value}
		return nil
	}
	return node.Decode((*[]string)(f))
}

type entries map[string]map[Language]forms

// Catalog holds every translation. It is read on first use, so that a command
// or a server that shows no page never pays for it.
type Catalog struct{ entries func() entries }

// New returns the built-in translations together with the given documents.
// Tests prove that all of them parse.
func New(documents ...string) *Catalog {
	return &Catalog{sync.OnceValue(func() entries {
		all := entries{}
		for _, document := range slices.Concat(documents, slices.Collect(maps.Values(builtIn()))) {
			parsed, _ := parse(document)
			maps.Copy(all, parsed)
		}
		return all
	})}
}

// For returns the built-in translations together with those of connectors.
func For(connectors []*sdk.Connector) *Catalog {
	documents := make([]string, len(connectors))
	for i, connector := range connectors {
		documents[i] = connector.Translations
	}
	return New(documents...)
}

// Translates reports whether a text is known in every other language.
func (c *Catalog) Translates(key string) bool {
	return !slices.ContainsFunc(Languages[1:], func(lang Language) bool { return len(c.entries()[key][lang]) == 0 })
}

func builtIn() map[string]string {
	documents := map[string]string{}
	names, _ := fs.Glob(locales, "locales/*.yaml")
	for _, name := range names {
		document, _ := locales.ReadFile(name)
		documents[name] = string(document)
	}
	return documents
}

func parse(document string) (parsed entries, err error) {
	if err := yaml.Unmarshal([]byte(document), &parsed); err != nil {
		return nil, fmt.Errorf("read translations: %w", err)
	}
	return parsed, nil
}
