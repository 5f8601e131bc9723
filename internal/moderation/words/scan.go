// Package words turns a message into plain lower-case words, undoing the
// disguises that people use to get past filters.
package words

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A Word is a word, a number or an emoji, without case or accents.
type Word struct {
	Text  string
	Pause Pause // What follows the word.
}

// A Pause is the punctuation between two words.
type Pause uint8

// Pauses, from the weakest.
const (
	NoPause Pause = iota
	Comma
	Stop
	Question
)

// Link is the word that stands for a web address, an e-mail address or a phone number.
const Link = "🔗"

// Masked is the word that stands for one that stars hide too well to read.
const Masked = "🤬"

// symbols may stand for letters inside a word.
const symbols = "*#%_@$!€|"

const apostrophes = "'’‘`´ʼ"

var link = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^\W*(?:https?://|www\.|<(?:url|email|phone)>|\+?\d[\d()-]{9,}|` +
		`[\w.@+-]+\.(?:com|net|org|ru|br|pt|io|me|ly|gg|xyz|info|biz|ee|link|shop|site|online)(?:/|\W*$))`)
})

// Scan splits a text into words and leaves their disguises on.
func Scan(text string) []Word { return scan(text, isLink) }

// Literal is like Scan, but it also splits links, and words at their apostrophes.
func Literal(text string) []Word {
	spaced := strings.Map(func(r rune) rune {
		if r == '@' || r == '#' || strings.ContainsRune(apostrophes, r) {
			return ' '
		}
		return r
	}, text)
	return scan(spaced, func(string) bool { return false })
}

func isLink(field string) bool {
	return len(field) > 4 && strings.ContainsAny(field[:len(field)-1], ".:<0123456789") && link().MatchString(field)
}

func scan(text string, isLink func(field string) bool) []Word {
	s := scanner{words: make([]Word, 0, len(text)/5+1)}
	for field := range strings.FieldsSeq(text) {
		if isLink(field) {
			s.words = append(s.words, Word{Text: Link})
			continue
		}
		for _, r := range norm.NFKD.String(strings.ReplaceAll(field, "´", "'")) {
			s.add(r)
		}
		s.flush()
	}
	s.pause(Stop)
	return s.words
}

type scanner struct {
	words []Word
	word  []byte
}

func (s *scanner) add(r rune) {
	r = fold(r)
	switch {
	case 'a' <= r && r <= 'z', 'а' <= r && r <= 'я':
		s.word = utf8.AppendRune(s.word, r)
	case strings.ContainsRune(apostrophes, r), unicode.In(r, unicode.M, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point):
	case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai):
		// These are written without spaces, so each sign counts as a word.
		s.flush()
		s.words = append(s.words, Word{Text: string(r)})
	case unicode.IsLetter(r), unicode.IsDigit(r), strings.ContainsRune(symbols, r):
		s.word = utf8.AppendRune(s.word, r)
	default:
		s.flush()
		switch {
		case r == '?':
			s.pause(Question)
		case r == '.':
			s.pause(Stop)
		case strings.ContainsRune(",;:()—", r):
			s.pause(Comma)
		case unicode.Is(unicode.So, r) && r != utf8.RuneError:
			s.words = append(s.words, Word{Text: string(r)})
		}
	}
}

func (s *scanner) flush() {
	word := strings.TrimRight(string(s.word), "!")
	exclaimed := len(word) < len(s.word)
	s.word = s.word[:0]
	if strings.HasPrefix(word, "*") {
		// Stars in front are emphasis, so those behind are no mask.
		word = strings.Trim(word, "*")
	}
	if word = strings.Trim(word, "_"); strings.Trim(word, "*#%!|") != "" {
		s.words = append(s.words, Word{Text: word})
	}
	if exclaimed {
		s.pause(Stop)
	}
}

func (s *scanner) pause(p Pause) {
	if n := len(s.words); n > 0 {
		s.words[n-1].Pause = max(s.words[n-1].Pause, p)
	}
}
