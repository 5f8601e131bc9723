package run

import (
	"hash/fnv"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"patchbay/sdk"
)

const (
	// A word is found by its start and a number by its end, given this much of it.
	minPart = 4
	// The index tells words apart by their first maxPrefix bytes, and numbers by
	// their last maxSuffix digits.
	maxPrefix, maxSuffix = 8, 7
	// nationalDigits is what is left of a phone without +7, 8 or +55.
	nationalDigits = 10
	// maxTokens bounds what is searchable in one event.
	maxTokens = 5000
)

// token is a folded word, or the digits of a number.
type token string

func (t token) isNumber() bool { return t[0] >= '0' && t[0] <= '9' }

// finds reports whether searching for t finds a token of an event.
func (t token) finds(in token) bool {
	switch {
	case len(t) < minPart:
		return t == in
	case t.isNumber():
		return strings.HasSuffix(string(in), string(t))
	}
	return strings.HasPrefix(string(in), string(t))
}

// key is a term under which the index lists every token that t finds.
func (t token) key() term {
	switch {
	case !t.isNumber():
		return t[:min(len(t), maxPrefix)].hash()
	case len(t) >= maxSuffix:
		return t[len(t)-maxSuffix:].hash()
	}
	return t[max(0, len(t)-minPart):].hash()
}

// appendTerms adds the keys of all the searches that find t.
func (t token) appendTerms(terms []term) []term {
	if t.isNumber() {
		return append(terms, t.key(), t[max(0, len(t)-minPart):].hash())
	}
	for n := min(len(t), minPart); n <= min(len(t), maxPrefix); n++ {
		terms = append(terms, t[:n].hash())
	}
	return terms
}

func (t token) hash() term {
	h := fnv.New64a()
	_, _ = h.Write([]byte(t))
	sum := h.Sum64()
	return term(sum ^ sum>>29)
}

// numbers matches digits together with the marks that people put inside a phone.
var numbers = regexp.MustCompile(`\d(?:[\pZ\p{Pd}().]{0,3}\d)*`)

func digitGroups(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

// parseSearch returns what must all be found. A phone loses the prefixes that
// differ between the ways of writing it.
func parseSearch(text string) []token {
	tokens := appendWords(nil, text)
	for _, number := range numbers.FindAllString(text, -1) {
		digits := strings.Join(digitGroups(number), "")
		if len(digits) >= nationalDigits {
			digits = strings.TrimPrefix(digits[len(digits)-nationalDigits:], "0")
		}
		tokens = append(tokens, token(digits))
	}
	return tokens
}

func eventTokens(event sdk.Values) []token { return appendTokens(nil, event) }

func appendTokens(tokens []token, value any) []token {
	if len(tokens) >= maxTokens {
		return tokens[:maxTokens]
	}
	switch v := value.(type) {
	case sdk.Values:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			tokens = appendTokens(tokens, v[key])
		}
	case []any:
		for _, item := range v {
			tokens = appendTokens(tokens, item)
		}
	default:
		text, _ := sdk.Scalar(v)
		tokens = appendNumbers(appendWords(tokens, text), text)
	}
	return tokens[:min(len(tokens), maxTokens)]
}

// appendNumbers adds each number whole, and each group of its digits.
func appendNumbers(tokens []token, text string) []token {
	first := strings.IndexAny(text, "0123456789")
	if first < 0 {
		return tokens
	}
	for _, number := range numbers.FindAllString(text[first:], -1) {
		groups := digitGroups(number)
		for _, group := range groups {
			tokens = append(tokens, token(group))
		}
		if len(groups) > 1 {
			tokens = append(tokens, token(strings.Join(groups, "")))
		}
	}
	return tokens
}

func appendWords(tokens []token, text string) []token {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) }) {
		if folded := fold(word); folded != "" {
			tokens = append(tokens, folded)
		}
	}
	return tokens
}

var (
	// cyrillic spells а to я. Й and ё arrive as и and е with a mark.
	cyrillic = strings.Split("a,b,v,g,d,e,zh,z,i,i,k,l,m,n,o,p,r,s,t,u,f,h,ts,ch,sh,shch,,i,,e,iu,ia", ",")
	// spellings merges the ways in which one sound is put into Latin letters.
	spellings = strings.NewReplacer(
		"shch", "sh", "sch", "sh", "ch", "ch", "kh", "h", "ph", "f", "c", "k", "q", "k", "x", "ks", "w", "v",
		"ye", "e", "je", "e", "ie", "e", "y", "i", "j", "i", "і", "i", "є", "e", "ß", "s", "ł", "l", "ø", "o",
	)
)

// fold gives one form to a word in any case, with or without accents, and in
// Cyrillic or any usual Latin spelling: Юлия, Yuliya and JULIA are all iulia.
func fold(word string) token {
	var latin strings.Builder
	for _, r := range norm.NFD.String(strings.ToLower(word)) {
		if r >= 'а' && r <= 'я' {
			latin.WriteString(cyrillic[r-'а'])
		} else if !unicode.IsMark(r) {
			latin.WriteRune(r)
		}
	}
	return token(slices.Compact([]rune(spellings.Replace(latin.String()))))
}
