package lexicon

import (
	"fmt"
	"slices"
	"strings"

	"patchbay/internal/moderation/words"
)

// A parser adds one language's file to a lexicon. README.md gives the syntax.
type parser struct {
	*Lexicon
	own     map[string]bool // The language's endings.
	sets    map[string][]string
	slots   map[string]slot
	section string
	rival   Cues // The language that shares the file's alphabet.
}

func (l *Lexicon) parse(source string, rival Cues) error {
	p := parser{Lexicon: l, rival: rival, own: map[string]bool{"": true}, sets: map[string][]string{}, slots: map[string]slot{}}
	for line := range strings.Lines(source) {
		if err := p.line(strings.TrimSpace(line)); err != nil {
			return fmt.Errorf("%q: %w", line, err)
		}
	}
	return nil
}

func (p *parser) line(line string) error {
	switch {
	case line == "" || line[0] == '#':
	case line[0] == '[':
		p.section = strings.Trim(line, "[]")
	case p.section == "endings":
		for ending := range strings.FieldsSeq(line) {
			p.own[plain(ending)], p.endings[plain(ending)] = true, true
		}
	case strings.HasPrefix(p.section, "@"):
		p.sets[p.section] = append(p.sets[p.section], strings.Fields(line)...)
	default:
		cue := slices.Index(cueNames[:], p.section)
		if cue < 0 {
			return fmt.Errorf("unknown section %q", p.section)
		}
		for entry := range strings.SplitSeq(line, ",") {
			if err := p.entry(Cue(cue), strings.Fields(entry)); err != nil {
				return err
			}
		}
	}
	return nil
}

var marks = map[string]stepKind{"..": gap, "^": clauseStart, "$": clauseEnd}

func (p *parser) entry(cue Cue, fields []string) (err error) {
	steps := make([]step, len(fields))
	for i, field := range fields {
		if kind, ok := marks[field]; ok {
			steps[i].kind = kind
			continue
		}
		if rest, ok := strings.CutPrefix(field, "!"); ok {
			steps[i].kind, field = notWord, rest
		} else if rest, ok := strings.CutSuffix(field, "?"); ok {
			steps[i].kind, field = optionalWord, rest
		}
		if steps[i].slots, err = p.place(field); err != nil {
			return err
		}
	}
	entry := &pattern{cue: cue, steps: steps}
	if cue == Rude || cue == Scorn || cue == Obscene && p.rival.Has(English) {
		entry.unlessIn = p.rival
	}
	// The pattern is filed under each word that it can begin with.
	for _, s := range steps {
		if s.kind == word || s.kind == optionalWord {
			for _, first := range s.slots {
				p.patterns[first] = append(p.patterns[first], entry)
			}
		}
		if s.kind == word {
			return nil
		}
	}
	return fmt.Errorf("entry %q requires no word", fields)
}

// place returns the slots of one place in a pattern: one for each set, and one for the other words.
func (p *parser) place(field string) ([]slot, error) {
	var slots []slot
	var loose []string
	for choice := range strings.SplitSeq(field, "|") {
		set, ok := p.sets[choice]
		if !ok {
			loose = append(loose, choice)
			continue
		}
		s, err := p.slot(choice, set)
		if err != nil {
			return nil, err
		}
		slots = append(slots, s)
	}
	if loose == nil {
		return slots, nil
	}
	s, err := p.slot(strings.Join(loose, "|"), loose)
	return append(slots, s), err
}

// slot returns the slot of that name, and fills it when it is new.
func (p *parser) slot(name string, choices []string) (slot, error) {
	if s, ok := p.slots[name]; ok {
		return s, nil
	}
	s := slot(len(p.patterns))
	p.slots[name], p.patterns = s, append(p.patterns, nil)
	for _, choice := range choices {
		for _, spelling := range expand(choice) {
			if err := p.term(s, spelling); err != nil {
				return 0, err
			}
		}
	}
	return s, nil
}

// expand turns "a(b/c)" into "ab" and "ac".
func expand(choice string) (spellings []string) {
	before, rest, ok := strings.Cut(choice, "(")
	if !ok {
		return []string{choice}
	}
	inside, after, _ := strings.Cut(rest, ")")
	for part := range strings.SplitSeq(inside, "/") {
		spellings = append(spellings, expand(before+part+after)...)
	}
	return spellings
}

func (p *parser) term(s slot, choice string) error {
	stem := plain(strings.Trim(choice, "*+"))
	if stem == "" || choice[0] == '@' {
		return fmt.Errorf("%q is neither a word nor a set", choice)
	}
	t := term{slot: s, open: strings.HasSuffix(choice, "*")}
	if t.open || strings.HasSuffix(choice, "+") {
		t.endings = p.own
	}
	if choice[0] == '*' {
		p.roots = append(p.roots, root{stem, s})
	}
	if p.terms[stem] == nil {
		p.stems[initial(stem)] = append(p.stems[initial(stem)], stem)
	}
	p.terms[stem] = append(p.terms[stem], t)
	return nil
}

// plain spells an entry's word as a message's would be, or returns "" when it is not one word.
func plain(text string) string {
	if words.Plain(text) && !strings.Contains(text, "й") {
		return text
	}
	if scanned := words.Scan(text); len(scanned) == 1 {
		return scanned[0].Text
	}
	return ""
}
