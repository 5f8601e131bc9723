package lexicon

import (
	"slices"

	"patchbay/internal/moderation/words"
)

type pattern struct {
	cue   Cue
	steps []step
	// unlessIn is the language in which the words of a weak cue mean something else.
	unlessIn Cues
}

type step struct {
	kind  stepKind
	slots []slot // A word fits the step when it fills any of these.
}

type stepKind uint8

const (
	word stepKind = iota
	optionalWord
	notWord
	gap
	clauseStart
	clauseEnd
)

// longestGap is how many words a gap can skip.
const longestGap = 3

// negations are never skipped by a gap, since they turn a phrase's meaning round.
var negations = []string{"not", "never", "dont", "wont", "wouldnt", "arent", "isnt", "shouldnt", "doesnt", "не", "nao", "nunca"}

// Find returns the cues in a message.
func (l *Lexicon) Find(message []words.Word) Findings {
	m := matcher{message, make([][]slot, len(message))}
	all := make([]slot, 0, 16*len(message))
	for i, w := range message {
		from := len(all)
		all = l.appendSlots(all, w.Text)
		m.slots[i] = all[from:]
	}
	matches := m.matches(l.patterns)
	f := Findings{Words: make([]Cues, len(message))}
	for _, match := range matches {
		if !match.cue.excusable() {
			f.add(match)
		}
	}
	for _, match := range matches {
		if match.cue.excusable() && !f.excuses(match) {
			f.add(match)
		}
	}
	return f
}

type match struct {
	*pattern
	start, end int
}

// excuses reports whether a match begins or ends in a harmless phrase, or is a false friend.
func (f *Findings) excuses(m match) bool {
	lead := f.Count[English] - f.Count[Portuguese]
	return (f.Words[m.start] | f.Words[m.end-1]).Has(Harmless) ||
		lead > 0 && m.unlessIn.Has(English) || lead < 0 && m.unlessIn.Has(Portuguese)
}

func (f *Findings) add(m match) {
	if !f.Words[m.start].Has(m.cue) {
		f.Count[m.cue]++
	}
	f.Cues |= 1 << m.cue
	for i := m.start; i < m.end; i++ {
		f.Words[i] |= 1 << m.cue
	}
}

type matcher struct {
	words []words.Word
	slots [][]slot // What each word can fill.
}

func (m matcher) matches(patterns [][]*pattern) (found []match) {
	for start, slots := range m.slots {
		for _, s := range slots {
			for _, p := range patterns[s] {
				if end, ok := m.match(p.steps, start, start); ok {
					found = append(found, match{p, start, end})
				}
			}
		}
	}
	return found
}

// match follows the steps from the word at, for a match that began at start, and returns where it ends.
func (m matcher) match(steps []step, start, at int) (end int, ok bool) {
	if len(steps) == 0 {
		return at, true
	}
	s, rest := steps[0], steps[1:]
	switch s.kind {
	case word, optionalWord:
		if m.continues(start, at) && m.fits(at, s) {
			end, ok = m.match(rest, start, at+1)
		}
		if ok || s.kind == word {
			return end, ok
		}
	case gap:
		return m.skip(rest, start, at)
	default:
		if !m.holds(s, start, at) {
			return 0, false
		}
	}
	return m.match(rest, start, at)
}

func (m matcher) fits(at int, s step) bool {
	for _, want := range s.slots {
		if slices.Contains(m.slots[at], want) {
			return true
		}
	}
	return false
}

// continues reports whether the word at is in the sentence of the match.
func (m matcher) continues(start, at int) bool {
	return at < len(m.words) && (at == start || m.words[at-1].Pause < words.Stop)
}

func (m matcher) skip(rest []step, start, at int) (int, bool) {
	for limit := at + longestGap; ; at++ {
		if end, ok := m.match(rest, start, at); ok {
			return end, true
		}
		if at == limit || !m.continues(start, at) || slices.Contains(negations, m.words[at].Text) {
			return 0, false
		}
	}
}

// holds checks a step that takes no word.
func (m matcher) holds(s step, start, at int) bool {
	if at == 0 || at == len(m.words) || m.words[at-1].Pause != words.NoPause {
		return true
	}
	if s.kind != notWord {
		// An emoji ends a clause as punctuation does.
		return !words.Plain(m.words[at].Text) || !words.Plain(m.words[at-1].Text)
	}
	if at == start {
		at--
	}
	return !m.fits(at, s)
}
