package moderation

import (
	"slices"

	"patchbay/internal/moderation/words"
)

// Muted reports whether a text has one of the muted words or phrases. It
// matches whole words, in any case or alphabet, through the disguises that
// Judge sees through.
func Muted(text string, muted []string) bool {
	if len(muted) == 0 {
		return false
	}
	phrases := make([][]words.Word, len(muted))
	for i, phrase := range muted {
		phrases[i] = words.Literal(phrase)
	}
	dictionary := words.Dictionary{Common: weights.Vocabulary().Has, Wanted: func(spelling string) (string, bool) {
		for _, phrase := range phrases {
			for _, w := range phrase {
				if rest, ok := words.Fits(spelling, w.Text); ok && rest == "" {
					return w.Text, true
				}
			}
		}
		return "", false
	}}
	written, meant := words.Literal(text), dictionary.Read(text)
	return slices.ContainsFunc(phrases, func(phrase []words.Word) bool {
		return contains(written, phrase) || contains(meant, phrase)
	})
}

func contains(message, phrase []words.Word) bool {
	for ; len(phrase) > 0 && len(message) >= len(phrase); message = message[1:] {
		if slices.EqualFunc(message[:len(phrase)], phrase, func(a, b words.Word) bool { return a.Text == b.Text }) {
			return true
		}
	}
	return false
}
