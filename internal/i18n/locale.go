package i18n

import (
	"cmp"
	"strings"
	"time"
	_ "time/tzdata" // A server may have no zone files.

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/message"

	"patchbay/sdk"
)

// Locale is how one reader wants to be spoken to.
type Locale struct {
	Language Language
	Zone     *time.Location

	catalog *Catalog
}

// Locale returns a locale. A nil zone means UTC.
func (c *Catalog) Locale(lang Language, zone *time.Location) Locale {
	return Locale{cmp.Or(lang, English), cmp.Or(zone, time.UTC), c}
}

// Mark returns its argument. It tells the tests of a text that is translated
// elsewhere, when the text does not read as a sentence.
func Mark(key string) string { return key }

// T translates a text and formats it. Numbers get the language's separators,
// so an id should be passed as a string.
func (l Locale) T(key string, args ...any) string {
	if len(args) == 0 {
		return l.lookup(key, 0)
	}
	count, _ := args[0].(int)
	return message.NewPrinter(l.Language.Tag()).Sprintf(l.lookup(key, count), args...)
}

// Spellings returns a text in every language.
func (l Locale) Spellings(key string) (all []string) {
	for _, l.Language = range Languages {
		all = append(all, l.T(key))
	}
	return all
}

// Number groups a number's digits.
func (l Locale) Number(n int) string { return message.NewPrinter(l.Language.Tag()).Sprint(n) }

// Phrase translates a stored sentence.
func (l Locale) Phrase(p sdk.Phrase) string { return p.In(l.lookup(p.Format, 0)) }

// Problem translates an error's message, without its details.
func (l Locale) Problem(e *sdk.Error) string {
	if e == nil {
		return ""
	} else if e.Phrase.Format != "" && e.Phrase.String() == e.Message {
		return l.Phrase(e.Phrase)
	}
	return l.lookup(e.Message, 0)
}

// FieldProblem is [Locale.Problem] with the field called by its label.
func (l Locale) FieldProblem(e *sdk.Error, label string) string {
	if e == nil || len(e.Phrase.Args) == 0 || e.Phrase.Args[0] != e.Field || e.Phrase.String() != e.Message {
		return l.Problem(e)
	}
	return l.Phrase(sdk.Phrase{Format: e.Phrase.Format, Args: append([]string{label}, e.Phrase.Args[1:]...)})
}

func (l Locale) lookup(key string, count int) string {
	text := l.catalog.entries()[key][l.Language]
	if len(text) == 0 {
		if english, _, hinted := strings.Cut(key, "|"); hinted && l.catalog.entries()[key] != nil {
			return english
		}
		return key
	}
	switch plural.Cardinal.MatchPlural(l.Language.Tag(), max(count, -count), 0, 0, 0, 0) {
	case plural.One:
		if count != 0 { // Brazilians write "0 execuções", whatever CLDR says.
			return text[0]
		}
	case plural.Few:
		return text[min(1, len(text)-1)]
	default:
	}
	return text[len(text)-1]
}

var dateLayouts = map[Language]string{English: "2 Jan 2006", Russian: "02.01.2006", Portuguese: "02/01/2006"}

// Date returns the reader's day of t.
func (l Locale) Date(t time.Time) string { return t.In(l.Zone).Format(dateLayouts[l.Language]) }

// Clock returns the reader's time of day at t.
func (l Locale) Clock(t time.Time) string { return t.In(l.Zone).Format("15:04") }

// DateTime returns both.
func (l Locale) DateTime(t time.Time) string { return l.Date(t) + ", " + l.Clock(t) }
