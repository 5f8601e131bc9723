package words

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

var fruit = Dictionary{
	Common: func(word string) bool { return slices.Contains([]string{"an", "eat", "pea", "ешь"}, word) },
	Wanted: func(spelling string) (string, bool) {
		for _, word := range []string{"apple", "melon", "арбуз"} {
			if rest, ok := Fits(spelling, word); ok && rest == "" {
				return word, true
			}
		}
		return "", false
	},
}

func TestRead(t *testing.T) {
	for text, want := range map[string]string{
		"Eat an APPLE!":           "eat an apple",
		"4pp1e m3l0n":             "apple melon",
		"e a t a n a p p l e":     "eat an apple",
		"meeeelllon ap ple m*l*n": "melon apple melon",
		"ешь ap6y3":               "ешь арбуз",
		"*eat* x**z":              "eat " + Masked,
		"eat!pea 2024":            "eat pea 2024",
		"eat https://example.com": "eat " + Link,
	} {
		var got []string
		for _, w := range fruit.Read(text) {
			got = append(got, w.Text)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("Read(%q) = %q, want %q", text, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range []string{"", "a p p l e", "m*l*n", "\xff", "@_a!", "ap6y3 ﷺ", "a.b"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, w := range fruit.Read(text) {
			if w.Text == "" || !utf8.ValidString(w.Text) || strings.ContainsFunc(w.Text, unicode.IsSpace) {
				t.Errorf("%q has the word %q", text, w.Text)
			}
		}
	})
}
