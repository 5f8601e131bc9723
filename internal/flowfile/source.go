package flowfile

import (
	"errors"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// source is the text of a file, which explains what its YAML alone cannot.
type source struct {
	text  string
	lines [][]rune
}

var (
	lineBreak = regexp.MustCompile(`\r\n|[\n\r\x{85}\x{2028}\x{2029}]`)
	control   = regexp.MustCompile(`[^\t\P{Cc}]`)
)

// readSource takes UTF-8, or UTF-16 with a byte order mark.
func readSource(r io.Reader) (*source, error) {
	raw, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), MaxSize+1))
	if err != nil {
		return nil, err
	} else if len(raw) > MaxSize {
		return nil, errorAt(0, "The file is larger than %d MiB; split it.", MaxSize>>20)
	}
	s := &source{text: string(raw)}
	lines := lineBreak.Split(s.text, maxValues+1)
	if len(lines) > maxValues {
		return nil, errorAt(0, "The file has more than %d lines; split it.", maxValues)
	}
	for i, line := range lines {
		if !utf8.ValidString(line) {
			return nil, errorAt(i+1, "This is not UTF-8 text; save the file as UTF-8.")
		} else if found := control.FindString(line); found != "" {
			return nil, errorAt(i+1, "This line has the invisible character %q; remove it, or save the file as UTF-8.", found)
		}
		s.lines = append(s.lines, []rune(line))
	}
	return s, nil
}

// line counts from 1, and is empty outside the file.
func (s *source) line(number int) []rune {
	if number < 1 || number > len(s.lines) {
		return nil
	}
	return s.lines[number-1]
}

// firstRune returns the character that a value was written with, or 0.
func (s *source) firstRune(y *yaml.Node) rune {
	if line := s.line(y.Line); y.Column >= 1 && y.Column <= len(line) {
		return line[y.Column-1]
	}
	return 0
}

// syntaxError says where the parser stopped, and the likeliest remedy.
func (s *source) syntaxError(err error) *Error {
	fault, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return errorAt(0, "This is not valid YAML.").quoting(err.Error())
	}
	number := fault.Mark.Line
	// A missing colon, space or closing quote is noticed only further on.
	if strings.HasPrefix(fault.Message, "could not find") || strings.Contains(fault.Message, "end of stream") {
		number = fault.ContextMark.Line
	} else if above := string(s.line(number - 1)); strings.Count(above, `"`) == 1 || strings.Contains(above, ":\u00a0") {
		number--
	}
	return remedy(number, string(s.line(number)), fault.Message).quoting(fault.Message)
}

func remedy(number int, line, fault string) *Error {
	switch {
	case strings.HasPrefix(line, "```"):
		return errorAt(number, "This is not valid YAML; remove the lines of ``` around the file.")
	case strings.HasPrefix(strings.TrimLeft(line, " "), "\t"):
		return errorAt(number, "This is not valid YAML; indent with spaces, not tabs.")
	case strings.Count(line, `"`) == 1:
		return errorAt(number, "This is not valid YAML; close the quotes.")
	case strings.Contains(fault, "escape"), strings.Contains(fault, "number"):
		return errorAt(number, `This is not valid YAML; between double quotes, write a backslash as \\.`)
	case strings.Contains(line, "\u00a0"):
		return errorAt(number, "This is not valid YAML; replace the no-break space, which comes with text from a web page, with an ordinary one.")
	}
	return errorAt(number, `This is not valid YAML; write "key: value" in line with its neighbors, and put quotes around a whole value that has a colon in it or starts with a sign such as {{, @, * or ".`)
}
