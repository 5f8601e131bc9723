package words

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

func isSingle(w Word) bool {
	c, size := utf8.DecodeRuneInString(w.Text)
	return size == len(w.Text) && (unicode.In(c, unicode.Latin, unicode.Cyrillic) || unicode.IsDigit(c) || isSymbol(c))
}

// joinSpaced makes words of three or more single letters in a row.
func (r reader) joinSpaced(words []Word) []Word {
	joined := words[:0]
	for len(words) > 0 {
		n := 0
		for n < len(words) && isSingle(words[n]) {
			n++
		}
		if n < 3 {
			joined, words = append(joined, words[0]), words[1:]
			continue
		}
		joined, words = append(joined, r.segment(words[:n])...), words[n:]
	}
	return joined
}

// A cut ends the best reading of the letters so far with a word.
type cut struct {
	worth, start int
	word         string
}

// segment cuts a row of letters into the longest words that it knows.
func (r reader) segment(letters []Word) []Word {
	const longest = 13
	spellings := r.spellings(letters)
	best := make([]cut, len(letters)+1) // best[i] is for letters[:i].
	for end := 1; end <= len(letters); end++ {
		best[end] = cut{best[end-1].worth, end - 1, letters[end-1].Text}
		for start := max(0, end-longest); start < end-1; start++ {
			worth := best[start].worth + (end-start)*(end-start)
			for _, s := range spellings {
				if worth <= best[end].worth {
					break
				}
				if word, ok := r.unstretch(s.text[s.at[start]:s.at[end]], 0, 0); ok {
					best[end] = cut{worth, start, word}
				}
			}
		}
	}
	var words []Word
	for end := len(letters); end > 0; end = best[end].start {
		words = append(words, Word{Text: best[end].word})
	}
	words[0].Pause = letters[len(letters)-1].Pause
	slices.Reverse(words)
	return words
}

// A spelling is a row of letters in one alphabet, with the offset of each letter and of the end.
type spelling struct {
	text string
	at   []int
}

// spellings returns the ways to read a row of letters, in the alphabet that most of them are in. A number has none.
func (r reader) spellings(letters []Word) (all []spelling) {
	var row strings.Builder
	for _, letter := range letters {
		row.WriteString(letter.Text)
	}
	a := r.alphabetOf(row.String())
	for _, reading := range a.readings {
		text, _ := a.spell(row.String(), reading)
		if !strings.ContainsFunc(row.String(), unicode.IsLetter) || len(all) > 0 && all[0].text == text {
			break
		}
		s := spelling{text: text}
		for offset := range text + " " {
			s.at = append(s.at, offset)
		}
		all = append(all, s)
	}
	return all
}

// joinBroken mends a wanted word that was cut in two or three, unless every piece is a word itself.
func (r reader) joinBroken(words []Word) []Word {
	joined := words[:0]
	for len(words) > 0 {
		word, n := r.mend(words[:min(3, len(words))])
		joined, words = append(joined, Word{word, words[n-1].Pause}), words[n:]
	}
	return joined
}

// mend returns the word that begins the pieces, and how many of them it takes.
func (r reader) mend(pieces []Word) (word string, n int) {
	word, n = pieces[0].Text, 1
	text, odd := "", false
	for i, piece := range pieces {
		if text += piece.Text; len(text) > longestWord/2 {
			break
		}
		odd = odd || !r.Common(piece.Text)
		if i == 0 || !odd || !Plain(text) {
			continue
		}
		if whole, ok := r.Wanted(text); ok && !r.wants(pieces[0].Text) && !r.wants(piece.Text) {
			word, n = whole, i+1
		} else if i == 1 && pieces[0].Pause == Stop && !r.wants(pieces[0].Text) && !r.wants(piece.Text) {
			// A full stop can hide a letter as a star does.
			if whole, ok := r.Wanted(pieces[0].Text + "*" + piece.Text); ok {
				word, n = whole, 2
			}
		}
	}
	return word, n
}

// wants reports whether a piece is long enough to be a wanted word in its own right, and is one.
func (r reader) wants(piece string) bool {
	if utf8.RuneCountInString(piece) < 4 {
		return false
	}
	_, ok := r.Wanted(piece)
	return ok
}

// Fits reports whether a spelling begins with a stem, where each star hides
// one letter, and returns what is left of the spelling.
func Fits(spelling, stem string) (rest string, ok bool) {
	for _, want := range stem {
		c, size := utf8.DecodeRuneInString(spelling)
		if c != want && c != '*' {
			return "", false
		}
		spelling = spelling[size:]
	}
	return spelling, true
}
