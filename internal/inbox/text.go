package inbox

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"patchbay/sdk"
)

// Lengths, in characters after trimming.
const (
	MinContent     = 10
	MaxContent     = 300
	MaxReply       = 1000
	MaxDisplayName = 40
	MaxPrompt      = 120
)

// tidy trims a text and drops its control characters. That takes the CR out of
// the CRLF that forms send, so a line break counts as one character.
func tidy(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text))
}

func checkLength(field, text string, least, most int) error {
	switch n := utf8.RuneCountInString(text); {
	case n > most:
		return sdk.Invalid(field, "is too long: the limit is %d characters, and it has %d", most, n)
	case n < least:
		return sdk.Invalid(field, "is too short: it takes %d to %d characters", least, most)
	}
	return nil
}

// fold gives the form in which search compares texts.
func fold(text string) string { return norm.NFC.String(cases.Fold().String(text)) }
