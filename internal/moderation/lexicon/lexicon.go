// Package lexicon finds cues in a message: the words and phrases listed in
// en.txt, ru.txt and pt.txt. Those lists are model-written.
package lexicon

import (
	_ "embed"
	"errors"
	"strings"
	"sync"
	"unicode/utf8"

	"patchbay/internal/moderation/words"
)

var (
	//go:embed en.txt
	english string
	//go:embed ru.txt
	russian string
	//go:embed pt.txt
	portuguese string
)

// Builtin returns the lexicon of all three languages, which is indexed on first use.
var Builtin = sync.OnceValue(func() *Lexicon {
	l := newLexicon()
	if err := errors.Join(l.parse(english, 1<<Portuguese), l.parse(russian, 0), l.parse(portuguese, 1<<English)); err != nil {
		panic("lexicon: " + err.Error())
	}
	return l
})

// A Lexicon is an index of patterns. It is safe for concurrent use.
type Lexicon struct {
	terms    map[string][]term // By stem.
	stems    map[rune][]string // By first letter, in the order of the files.
	endings  map[string]bool   // Of every language.
	roots    []root
	patterns [][]*pattern // By the slot that they begin with.
}

func newLexicon() *Lexicon {
	return &Lexicon{terms: map[string][]term{}, stems: map[rune][]string{}, endings: map[string]bool{"": true}}
}

// A slot numbers a set of words, any of which can fill one place in a pattern.
type slot uint16

// A term puts the words with one stem in a slot.
type term struct {
	endings map[string]bool // What may follow the stem, or nil for nothing.
	slot    slot
	open    bool // Anything may follow the stem.
}

func (t term) inflects(ending string) bool { return ending == "" || t.endings[ending] }

// A root puts every word that contains it in a slot.
type root struct {
	text string
	slot slot
}

// These bound, in bytes, the look-ups for a word.
const (
	longestStem   = 36
	longestEnding = 10
)

// appendSlots appends the slots that a word can fill.
func (l *Lexicon) appendSlots(slots []slot, word string) []slot {
	for n := min(len(word), longestStem); n > 0; n-- {
		if n < len(word) && !utf8.RuneStart(word[n]) {
			continue
		}
		for _, t := range l.terms[word[:n]] {
			if t.open || t.inflects(word[n:]) {
				slots = append(slots, t.slot)
			}
		}
	}
	for _, r := range l.roots {
		if len(word) > len(r.text) && strings.Contains(word[1:], r.text) {
			slots = append(slots, r.slot)
		}
	}
	return slots
}

// Wanted returns the listed word with this spelling, where a star hides one
// letter. Of several that fit, it takes the one listed first.
func (l *Lexicon) Wanted(spelling string) (string, bool) {
	if !strings.Contains(spelling, "*") {
		for n := len(spelling); n > 0 && len(spelling)-n <= longestEnding; n-- {
			if l.endings[spelling[n:]] && l.inflects(spelling[:n], spelling[n:]) {
				return spelling, true
			}
		}
		return "", false
	}
	for _, stem := range l.stems[initial(spelling)] {
		if ending, ok := words.Fits(spelling, stem); ok && l.inflects(stem, ending) {
			return stem + ending, true
		}
	}
	return "", false
}

func initial(word string) rune {
	r, _ := utf8.DecodeRuneInString(word)
	return r
}

func (l *Lexicon) inflects(stem, ending string) bool {
	for _, t := range l.terms[stem] {
		if t.inflects(ending) {
			return true
		}
	}
	return false
}
