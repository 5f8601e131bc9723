package words

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Dictionary tells a disguise from an ordinary word.
type Dictionary struct {
	// Common reports whether a word is in everyday use, and so no disguise.
	Common func(word string) bool
	// Wanted returns the word that is being looked for under this spelling, where a star hides one letter.
	Wanted func(spelling string) (word string, ok bool)
}

// longestWord bounds, in bytes, the words on which work is spent.
const longestWord = 48

// Read splits a text into words and takes off their disguises: look-alike
// letters, digits, masks, stretched letters and spacing.
func (d Dictionary) Read(text string) []Word {
	scanned := Scan(text)
	r := reader{d, latin, cyrillic}
	if Cyrillic(scanned) {
		r.main, r.other = cyrillic, latin
	}
	words := make([]Word, 0, len(scanned))
	for _, w := range scanned {
		words = r.appendWord(words, w)
	}
	return r.joinBroken(r.joinSpaced(words))
}

type reader struct {
	Dictionary
	main, other *alphabet // The message's alphabet, and the other one.
}

func isSymbol(r rune) bool { return strings.ContainsRune(symbols, r) }

func (r reader) appendWord(words []Word, w Word) []Word {
	if utf8.RuneCountInString(w.Text) == 1 || !strings.ContainsFunc(w.Text, unicode.IsLetter) {
		return append(words, w)
	}
	if word, ok := r.restore(w.Text); ok {
		return append(words, Word{word, w.Pause})
	}
	if !strings.ContainsFunc(w.Text, isSymbol) {
		return append(words, Word{r.bestGuess(w.Text), w.Pause})
	}
	if word, ok := r.unmask(w.Text); ok {
		return append(words, Word{word, w.Pause})
	}
	if strings.Contains(strings.TrimRight(w.Text, "*"), "*") || strings.HasSuffix(w.Text, "**") {
		return append(words, Word{Masked, w.Pause})
	}
	for part := range strings.FieldsFuncSeq(w.Text, isSymbol) {
		words = r.appendWord(words, Word{Text: part})
	}
	words[len(words)-1].Pause = w.Pause
	return words
}

// restore finds the known word behind a spelling.
func (r reader) restore(text string) (string, bool) {
	if text = shorten(text); len(text) > longestWord {
		return "", false
	}
	for _, a := range [...]*alphabet{r.main, r.other} {
		foreign := a.count(text) == 0
		if foreign && a == r.other && utf8.RuneCountInString(text) < 4 {
			continue
		}
		if foreign && len(text) > 3 && Plain(text) && r.Common(text) {
			return text, true
		}
		if word, ok := r.restoreIn(a, text); ok {
			return word, true
		}
	}
	return "", false
}

func (r reader) restoreIn(a *alphabet, text string) (string, bool) {
	tried := ""
	for _, reading := range a.readings {
		spelt, ok := a.spell(text, reading)
		if !ok || spelt == tried {
			continue
		}
		tried = spelt
		if word, ok := r.unstretch(spelt, 0, 4); ok {
			return word, true
		}
	}
	return "", false
}

// unstretch looks a word up as it is, and then with up to depth of its doubled letters single.
func (r reader) unstretch(text string, from, depth int) (string, bool) {
	if !strings.Contains(text, "*") && r.Common(text) {
		return text, true
	}
	if word, ok := r.Wanted(text); ok {
		return word, true
	}
	var last rune
	for i, c := range text[from:] {
		if c == last && c != '*' && depth > 0 {
			at := from + i
			if word, ok := r.unstretch(text[:at]+text[at+utf8.RuneLen(c):], at, depth-1); ok {
				return word, true
			}
		}
		last = c
	}
	return "", false
}

// unmask reads a word's symbols as padding, or else as hidden letters.
func (r reader) unmask(text string) (string, bool) {
	for _, instead := range [...]rune{-1, '*'} {
		spelling := strings.Map(func(c rune) rune {
			if isSymbol(c) {
				return instead
			}
			return c
		}, text)
		if word, ok := r.restore(spelling); ok {
			return word, true
		}
	}
	return "", false
}

// bestGuess writes an unknown word in the alphabet that most of it is in.
func (r reader) bestGuess(text string) string {
	text = shorten(text)
	if Plain(text) {
		return text
	}
	a := r.alphabetOf(text)
	if spelt, ok := a.spell(text, a.readings[0]); ok && 2*a.count(text) >= utf8.RuneCountInString(text) {
		return spelt
	}
	return text
}

// alphabetOf returns the message's alphabet, unless the text is clearly in the other.
func (r reader) alphabetOf(text string) *alphabet {
	if r.other.count(text) > 2*r.main.count(text) {
		return r.other
	}
	return r.main
}

// shorten cuts each run of one letter down to two.
func shorten(text string) string {
	var last, beforeLast rune
	return strings.Map(func(c rune) rune {
		if c == last && last == beforeLast && c != '*' {
			return -1
		}
		last, beforeLast = c, last
		return c
	}, text)
}
