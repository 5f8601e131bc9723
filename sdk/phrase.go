package sdk

import (
	"fmt"
	"strconv"
	"strings"
)

// Phrase is a sentence kept apart from its values, so that it can be stored
// now and translated when it is shown. Its English format is its key.
type Phrase struct {
	Format string   `json:"format,omitempty"`
	Args   []string `json:"args,omitempty"`
}

// Say returns a phrase. The format takes only the verbs %s, %q, %d and %v.
func Say(format string, args ...any) Phrase {
	if format == "%s" && len(args) == 1 { // The value is itself the sentence.
		return Phrase{Format: strings.ReplaceAll(fmt.Sprint(args[0]), "%", "%%")}
	}
	p := Phrase{Format: format}
	for _, arg := range args {
		p.Args = append(p.Args, fmt.Sprint(arg))
	}
	return p
}

// String returns the phrase in English.
func (p Phrase) String() string { return p.In(p.Format) }

// In puts the phrase's values into another format, such as a translation.
func (p Phrase) In(format string) string {
	args := make([]any, len(p.Args))
	for i, arg := range p.Args {
		args[i] = phraseArg(arg)
	}
	return fmt.Sprintf(format, args...)
}

// phraseArg is text that fits any verb.
type phraseArg string

func (a phraseArg) Format(w fmt.State, verb rune) {
	if verb == 'q' {
		a = phraseArg(strconv.Quote(string(a)))
	}
	_, _ = w.Write([]byte(a))
}
