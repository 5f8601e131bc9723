package moderation

import "testing"

func TestMuted(t *testing.T) {
	for _, c := range []struct {
		text, word string
		want       bool
	}{
		{"How is your DIET going?", "diet", true},
		{"how is your d1et", "Diet", true},
		{"how is your d i e t", "diet", true},
		{"how is your diiiet", "diet", true},
		{"how is your d*et", "diet", true},
		{"how is your dіеt", "diet", true},
		{"#diet again", "diet", true},
		{"your diet's over", "diet", true},
		{"ask your ex-wife", "ex wife", true},
		{"ask your ex about his wife", "ex wife", false},
		{"I am a dietitian", "diet", false},
		{"that was good", "god", false},
		{"in class", "ass", false},
		{"Как твой РАЗВОД?", "развод", true},
		{"как твой pa3вoд", "развод", true},
		{"про разводной мост", "развод", false},
		{"ещё раз про ёлку", "елку", true},
		{"E o divorcio?", "divórcio", true},
		{"Τι λέει η ΔΊΑΙΤΑ;", "δίαιτα", true},
		{"你的前任好吗", "前任", true},
		{"nice 🍕!", "🍕", true},
		{"see example.com", "example.com", true},
		{"see example.org", "example.com", false},
		{"anything at all", " ", false},
	} {
		if got := Muted(c.text, []string{"unrelated", c.word}); got != c.want {
			t.Errorf("Muted(%q, %q) = %v", c.text, c.word, got)
		}
	}
}
