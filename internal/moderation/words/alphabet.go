package words

import (
	"strings"
	"unicode"
)

// A table maps each rune of from to the rune at the same place in to.
type table struct{ from, to []rune }

func (t table) lookup(r rune) (rune, bool) {
	for i, from := range t.from {
		if from == r {
			return t.to[i], true
		}
	}
	return r, false
}

// ornaments are letters of other alphabets, and small capitals, that Unicode does not decompose.
var ornaments = table{
	[]rune("αβεηικμνορτυχωςγᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢıłøđɑɡƒѕјԁһԛԝӏπλδφє"),
	[]rune("abenikuvoptuxwcyabcdefghijklmnoprstuvwyzilodagfsjdhqwlплдфе"),
}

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
		{[]rune("авекмнорстухипгіь013456789@$!€|"), []rune("abekmhopctyxunriboieasgtbgasiel")},
		{[]rune("авекмнорстухипгіь013456789@$!€|v"), []rune("abekmhopctuxunriboleasbtbgaslelu")},
	}}
	cyrillic = &alphabet{'а', 'я', []table{
		{[]rune("abcehkmnoprtuxyidgzslіw0134689@$!€"), []rune("авсенкмпоргтихуиддзслишоизчбвяасие")},
		{[]rune("abcehkmnoprtuxyidgzslіvf0134689@$!€"), []rune("абсехкмнорртухуидгзсливфоиеабвдасие")},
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

// Cyrillic reports whether the words have more Cyrillic letters than Latin ones.
func Cyrillic(words []Word) bool {
	lead := 0
	for _, w := range words {
		lead += cyrillic.count(w.Text) - latin.count(w.Text)
	}
	return lead > 0
}

// Plain reports whether a word is made of one alphabet's letters and nothing else.
func Plain(word string) bool {
	return latin.count(word) == len(word) || 2*cyrillic.count(word) == len(word)
}
