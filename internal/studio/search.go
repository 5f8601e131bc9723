package studio

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"patchbay/internal/bundle"
	"patchbay/internal/i18n"
	"patchbay/sdk"
)

// Categories names the catalogue's shelves.
var Categories = map[sdk.Category]string{
	sdk.CategoryCRM: i18n.Mark("CRM"), sdk.CategoryMessengers: i18n.Mark("Messengers"), sdk.CategoryTables: i18n.Mark("Spreadsheets"),
	sdk.CategoryForms: i18n.Mark("Forms"), sdk.CategorySMS: i18n.Mark("SMS"), sdk.CategoryPayments: i18n.Mark("Payments"),
	sdk.CategoryOther: i18n.Mark("Other services"),
}

// FindServices returns the services that have every word of a query, in English
// or in the reader's language.
func (s *Service) FindServices(l i18n.Locale, query string) []*sdk.Connector {
	return slices.DeleteFunc(slices.Clone(s.Catalog.All()), func(c *sdk.Connector) bool {
		texts := []string{c.Key, c.Name, c.Description, Categories[c.Category]}
		for _, t := range c.Triggers {
			texts = append(texts, t.Name)
		}
		for _, a := range c.Actions {
			texts = append(texts, a.Name)
		}
		return !matches(l, query, texts)
	})
}

// FindBundles is [Service.FindServices] for bundles, which also answer to their
// services. Those with fewer steps come first.
func (s *Service) FindBundles(l i18n.Locale, query string) ([]*bundle.Bundle, error) {
	all, err := s.Bundles.All()
	found := slices.DeleteFunc(slices.Clone(all), func(b *bundle.Bundle) bool {
		texts := []string{b.Key, b.Name.In(l.Language), b.Description.In(l.Language), b.Name.In(i18n.English), b.Description.In(i18n.English)}
		for _, key := range b.Connectors() {
			if c, err := s.Catalog.Connector(key); err == nil {
				texts = append(texts, c.Name, Categories[c.Category])
			}
		}
		return !matches(l, query, texts)
	})
	slices.SortStableFunc(found, func(a, b *bundle.Bundle) int { return len(a.Steps) - len(b.Steps) })
	return found, err
}

// matches forgives a word its ending, and passes over the likes of "to" and "в".
func matches(l i18n.Locale, query string, texts []string) bool {
	const shortestStem, longestEnding = 4, 2
	words := fold(query)
	if slices.ContainsFunc(words, func(word string) bool { return len(word) > longestEnding }) {
		words = slices.DeleteFunc(words, func(word string) bool { return len(word) <= longestEnding })
	}
	var known []string
	for _, text := range texts {
		known = append(known, fold(text+" "+l.T(text))...)
	}
	for _, word := range words {
		stem := word[:max(min(len(word), shortestStem), len(word)-longestEnding)]
		if !slices.ContainsFunc(known, func(k string) bool { return strings.HasPrefix(k, stem) }) {
			return false
		}
	}
	return true
}

// latin lets "телеграм" find Telegram. Letters with marks have lost them by then.
var latin = strings.NewReplacer(
	"а", "a", "б", "b", "в", "v", "г", "g", "д", "d", "е", "e", "ж", "zh", "з", "z", "и", "i", "к", "k", "л", "l",
	"м", "m", "н", "n", "о", "o", "п", "p", "р", "r", "с", "s", "т", "t", "у", "u", "ф", "f", "х", "h", "ц", "c",
	"ч", "ch", "ш", "sh", "щ", "sh", "ъ", "", "ы", "i", "ь", "", "э", "e", "ю", "yu", "я", "ya")

// fold returns a text's words in lower-case Latin letters without accents.
func fold(text string) []string {
	plain := strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Mn, r):
			return -1
		case unicode.IsLetter(r), unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return ' '
	}, norm.NFD.String(text))
	return strings.Fields(latin.Replace(plain))
}
