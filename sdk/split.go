package sdk

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// SplitText cuts text into parts of at most limit UTF-16 units, at a line break
// or else a space where there is one in a part's second half. It cuts no escape
// of the markup in two, and returns no blank part.
func SplitText(text string, limit int, markup Markup) (parts []string) {
	for text != "" {
		end, line, word, units := 0, 0, 0, 0
		for end < len(text) {
			atom := firstAtom(text[end:], markup)
			if units += len(utf16.Encode([]rune(atom))); units > limit && end > 0 {
				end = cmp.Or(line, word, end)
				break
			}
			if end += len(atom); units > limit/2 && atom == "\n" {
				line = end
			} else if units > limit/2 && unicode.IsSpace([]rune(atom)[0]) {
				word = end
			}
		}
		if !Blank(text[:end]) {
			parts = append(parts, text[:end])
		}
		text = text[end:]
	}
	return parts
}

// firstAtom returns the first character of text, or the escape that starts it.
func firstAtom(text string, markup Markup) string {
	_, size := utf8.DecodeRuneInString(text)
	if markup == MarkupDiscord && text[0] == '\\' {
		_, escaped := utf8.DecodeRuneInString(text[1:])
		size += escaped
	} else if markup == MarkupSlack && text[0] == '&' {
		size += max(0, strings.IndexByte(text[:min(len(text), len("&amp;"))], ';'))
	}
	return text[:size]
}

// SplitInput returns a copy of an input for each part of one of its texts.
func SplitInput[In any](in In, field func(*In) *string, limit int, markup Markup) (inputs []In) {
	for _, part := range SplitText(*field(&in), limit, markup) {
		*field(&in) = part
		inputs = append(inputs, in)
	}
	return inputs
}

// Shorten cuts a text after the given number of characters, and marks the cut with an ellipsis.
func Shorten(text string, most int) string {
	for i := range text {
		if most--; most < 0 {
			return text[:i] + "…"
		}
	}
	return text
}
