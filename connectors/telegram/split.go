package telegram

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
)

// Telegram refuses a message that exceeds either limit.
const (
	maxUnits = 4096  // UTF-16 units of visible text.
	maxBytes = 32768 // Bytes of the text as sent, markup included.
)

// splitHTML returns well-formed messages that together show the whole text.
func splitHTML(source string) []string {
	return cut(parseHTML(source), escapeHTML)
}

// splitPlain is splitHTML for a text that has no markup.
func splitPlain(text string) []string {
	root := new(element)
	chars := make([]char, 0, len(text))
	for _, r := range text {
		chars = append(chars, char{r, root})
	}
	return cut(chars, func(r rune) string { return string(r) })
}

func escapeHTML(r rune) string {
	switch r {
	case '<':
		return "&lt;"
	case '>':
		return "&gt;"
	case '&':
		return "&amp;"
	}
	return string(r)
}

// cut leaves out a part that would show nothing, which Telegram refuses.
func cut(chars []char, escape func(rune) string) []string {
	var parts []string
	for len(chars) > 0 {
		part, n := render(chars, escape)
		if n < len(chars) {
			part, n = render(chars[:lastBreak(chars[:n])], escape)
		}
		if slices.ContainsFunc(chars[:n], visible) {
			parts = append(parts, part)
		}
		chars = chars[n:]
	}
	return parts
}

// render writes as many characters as one message holds, and says how many.
func render(chars []char, escape func(rune) string) (text string, n int) {
	var out strings.Builder
	root := chars[0].in
	for root.parent != nil {
		root = root.parent
	}
	open, units := root, 0
	for _, c := range chars {
		piece := tagsBetween(open, c.in) + escape(c.r)
		units += utf16.RuneLen(c.r)
		if units > maxUnits || out.Len()+len(piece)+c.in.endBytes > maxBytes {
			break
		}
		out.WriteString(piece)
		open = c.in
		n++
	}
	out.WriteString(tagsBetween(open, root))
	return out.String(), n
}

// tagsBetween returns the tags that lead out of one element and into another.
func tagsBetween(from, to *element) string {
	switch {
	case from == to:
		return ""
	case from.depth >= to.depth:
		return from.end + tagsBetween(from.parent, to)
	default:
		return tagsBetween(from, to.parent) + to.start
	}
}

// lastBreak returns how many characters to keep so as to end with a line, or
// else with a word. It keeps at least half, so that parts stay few.
func lastBreak(chars []char) int {
	for _, separator := range "\n " {
		for i := len(chars) - 1; i >= len(chars)/2; i-- {
			if chars[i].r == separator {
				return i + 1
			}
		}
	}
	return len(chars)
}

func visible(c char) bool {
	const blankBraille, objectReplacement = '\u2800', '\ufffc'
	return !unicode.In(c.r, unicode.Z, unicode.Cc, unicode.Cf) && c.r != blankBraille && c.r != objectReplacement
}
