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
	endings map[string]bool
	sets    map[string][]string
	slots   map[string]slot
	section string
}

func (l *Lexicon) parse(source string) error {
	p := parser{Lexicon: l, endings: map[string]bool{"": true}, sets: map[string][]string{}, slots: map[string]slot{}}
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
			p.endings[plain(ending)] = true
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
		if steps[i].slot, err = p.slot(field); err != nil {
			return err
		}
	}
	// The pattern is filed under each word that it can begin with.
	for _, s := range steps {
		if s.kind == word || s.kind == optionalWord {
			p.patterns[s.slot] = append(p.patterns[s.slot], pattern{cue, steps})
		}
		if s.kind == word {
			return nil
		}
	}
	return fmt.Errorf("entry %q requires no word", fields)
}

func (p *parser) slot(field string) (slot, error) {
	if s, ok := p.slots[field]; ok {
		return s, nil
	}
	s := slot(len(p.patterns))
	p.slots[field], p.patterns = s, append(p.patterns, nil)
	return s, p.fill(s, strings.Split(field, "|"))
}

func (p *parser) fill(s slot, choices []string) error {
	for _, choice := range choices {
		var err error
		switch set, ok := p.sets[choice]; {
		case ok:
			err = p.fill(s, set)
		case strings.Contains(choice, "("):
			before, rest, _ := strings.Cut(choice, "(")
			inside, after, _ := strings.Cut(rest, ")")
			expanded := strings.Split(inside, "/")
			for i, part := range expanded {
				expanded[i] = before + part + after
			}
			err = p.fill(s, expanded)
		default:
			err = p.term(s, choice)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) term(s slot, choice string) error {
	stem := plain(strings.Trim(choice, "*+"))
	if stem == "" || choice[0] == '@' {
		return fmt.Errorf("%q is neither a word nor a set", choice)
	}
	t := term{slot: s, open: strings.HasSuffix(choice, "*")}
	if t.open || strings.HasSuffix(choice, "+") {
		t.endings = p.endings
	}
	if choice[0] == '*' {
		p.roots = append(p.roots, root{stem, s})
	}
	if p.terms[stem] == nil {
		p.stems = append(p.stems, stem)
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
