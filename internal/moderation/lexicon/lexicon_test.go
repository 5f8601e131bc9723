package lexicon

import (
	"testing"

	"patchbay/internal/moderation/words"
)

func TestSyntax(t *testing.T) {
	for _, c := range []struct{ pattern, matches, misses string }{
		{"red|@fruit", "a pear", "a plum"},
		{"pear+", "pears", "pearl"},
		{"pear*", "pearl", "spear"},
		{"*pear*", "spears", "peer"},
		{"p(ea/ee)r", "peer", "pier"},
		{"eat a? pear", "eat pear", "eat the pear"},
		{"eat .. pear", "eat one big ripe pear", "eat one very big ripe pear"},
		{"i .. eat", "i will eat", "i will not eat"},
		{"eat pear", "eat, pear", "eat. pear"},
		{"pear !tree", "pear, tree", "pear tree"},
		{"!no pear", "one pear", "no pear"},
		{"^ pear $", "look: pear!", "a pear"},
		{"pear\n[harmless]\npear tree", "pear pie", "pear tree"},
	} {
		l := newLexicon()
		if err := l.parse("[endings]\ns\n[@fruit]\napple pear\n[rude]\n"+c.pattern, 0); err != nil {
			t.Fatal(err)
		}
		if !l.Find(words.Scan(c.matches)).Has(Rude) || l.Find(words.Scan(c.misses)).Has(Rude) {
			t.Errorf("%q should match %q and miss %q", c.pattern, c.matches, c.misses)
		}
	}
}

func TestMistakesAreRefused(t *testing.T) {
	for _, source := range []string{"[nothing]\npear", "[rude]\n@unknown", "[rude]\npear?", "[rude]\npear-tree"} {
		if newLexicon().parse(source, 0) == nil {
			t.Errorf("%q was accepted", source)
		}
	}
}
