package words

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

func isSingle(w Word) bool {
	c, size := utf8.DecodeRuneInString(w.Text)
	return size == len(w.Text) && (unicode.IsLetter(c) || unicode.IsDigit(c) || isSymbol(c))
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

// segment cuts a row of letters into the longest words that it knows.
func (r reader) segment(letters []Word) []Word {
	const longest = 16
	type cut struct {
		worth, start int
		word         string
	}
	best := make([]cut, len(letters)+1) // best[i] ends the best reading of letters[:i].
	for end := 1; end <= len(letters); end++ {
		text := letters[end-1].Text
		best[end] = cut{best[end-1].worth, end - 1, text}
		for start := end - 2; start >= max(0, end-longest); start-- {
			text = letters[start].Text + text
			if !strings.ContainsFunc(text, unicode.IsLetter) {
				continue
			}
			word, ok := r.restoreIn(r.main, shorten(text))
			if !ok && r.other.count(text) == end-start {
				word, ok = r.restoreIn(r.other, text)
			}
			if n := utf8.RuneCountInString(word); ok && best[start].worth+n*n > best[end].worth {
				best[end] = cut{best[start].worth + n*n, start, word}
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
