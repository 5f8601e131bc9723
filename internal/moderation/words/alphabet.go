package words

import (
	"slices"
	"strings"
	"unicode"
)

// A table maps some runes to others. It holds zero for the rest.
type table []rune

// newTable maps each rune of from to the rune at the same place in to.
func newTable(from, to string) table {
	keys, values := []rune(from), []rune(to)
	t := make(table, slices.Max(keys)+1)
	for i, key := range keys {
		t[key] = values[i]
	}
	return t
}

func (t table) lookup(r rune) (rune, bool) {
	if int(r) < len(t) && t[r] != 0 {
		return t[r], true
	}
	return r, false
}

// ornaments are letters of other alphabets, and small capitals, that Unicode does not decompose.
var ornaments = newTable(
	"αβεηικμνορτυχωςγᴀʙᴄᴅᴇɢʜɪᴊᴋʟᴍɴᴏᴘʀᴛᴜᴠᴡʏᴢıłøđɑɡƒѕјԁһԛԝӏπλδφє",
	"abenikuvoptuxwcyabcdeghijklmnoprtuvwyzilodagfsjdhqwlплдфе",
)

// fold lowers a rune's case and makes an ornamental letter plain.
func fold(r rune) rune {
	r = unicode.ToLower(r)
	if r < 0x80 || 'а' <= r && r <= 'я' {
		return r
	}
	// Regional indicators and the three boxed and circled alphabets of emoji.
	for _, a := range [...]rune{0x1F1E6, 0x1F150, 0x1F170} {
		if a <= r && r < a+26 {
			return 'a' + r - a
		}
	}
	switch r {
	case 'ꜰ':
		return 'f'
	case 'ꜱ':
		return 's'
	}
	r, _ = ornaments.lookup(r)
	return r
}

// An alphabet is a range of letters, with the ways to read other signs as those letters.
type alphabet struct {
	first, last rune
	readings    []table // The likelier comes first.
}

var (
	latin = &alphabet{'a', 'z', []table{
		newTable("авекмнорстухипгіь013456789@$!€|", "abekmhopctyxunriboieasgtbgasiel"),
		newTable("авекмнорстухипгіь013456789@$!€|v", "abekmhopctuxunriboleasbtbgaslelu"),
	}}
	cyrillic = &alphabet{'а', 'я', []table{
		newTable("abcehkmnoprtuxyidgzslіw0134689@$!€", "авсенкмпоргтихуиддзслишоизчбвяасие"),
		newTable("abcehkmnoprtuxyidgzslіvf0134689@$!€", "абсехкмнорртухуидгзсливфоиеабвдасие"),
	}}
)

func (a *alphabet) has(r rune) bool { return a.first <= r && r <= a.last }

func (a *alphabet) count(text string) (n int) {
	for _, r := range text {
		if a.has(r) {
			n++
		}
	}
	return n
}

// spell writes a word in the alphabet. It keeps stars, and fails on any other sign that it cannot read.
func (a *alphabet) spell(word string, reading table) (spelt string, ok bool) {
	ok = true
	spelt = strings.Map(func(r rune) rune {
		letter, found := reading.lookup(r)
		ok = ok && (found || r == '*' || a.has(r))
		return letter
	}, word)
	return spelt, ok
}

// Cyrillic reports whether the words are more Cyrillic than Latin. Letters
// that look the same in both alphabets count for little.
func Cyrillic(words []Word) bool {
	lead := 0
	for _, w := range words {
		for _, r := range w.Text {
			weight := 4
			switch r {
			case 'a', 'c', 'e', 'k', 'o', 'p', 'x', 'y', 'а', 'с', 'е', 'к', 'о', 'р', 'х', 'у':
				weight = 1
			}
			if cyrillic.has(r) {
				lead += weight
			} else if latin.has(r) {
				lead -= weight
			}
		}
	}
	return lead > 0
}

// Plain reports whether a word is made of one alphabet's letters and nothing else.
func Plain(word string) bool {
	return latin.count(word) == len(word) || 2*cyrillic.count(word) == len(word)
}
