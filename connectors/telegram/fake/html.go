package fake

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Entity is a formatted stretch of a message, measured in UTF-16 units.
type Entity struct {
	Type   string `json:"type"`
	Offset int    `json:"offset"`
	Length int    `json:"length"`
	URL    string `json:"url,omitempty"`
}

var (
	entityTypes = map[string]string{
		"b": "bold", "strong": "bold", "i": "italic", "em": "italic", "u": "underline", "ins": "underline",
		"s": "strikethrough", "strike": "strikethrough", "del": "strikethrough",
		"a": "text_link", "code": "code", "pre": "pre", "blockquote": "blockquote",
		"span": "spoiler", "tg-spoiler": "spoiler", "tg-emoji": "custom_emoji", "tg-time": "date_time",
	}
	namedCharacters = map[string]rune{"lt": '<', "gt": '>', "amp": '&', "quot": '"'}

	reference = regexp.MustCompile(`^&(?:#(\d{1,7})|#x([[:xdigit:]]{1,6})|([a-zA-Z]+));?`)
	tagName   = regexp.MustCompile(`^[^\s>]*`)
	attribute = regexp.MustCompile(`^\s+([^\s=>/"']+)(?:\s*=\s*("[^"]*"|'[^']*'|[a-zA-Z0-9.-]+))?`)
	tagEnd    = regexp.MustCompile(`^\s*>`)
)

type openTag struct {
	name   string
	entity Entity
}

// scanner reads markup as Telegram does: the first mistake fails it all.
type scanner struct {
	rest     string
	text     []uint16
	open     []openTag
	entities []Entity
}

func parseHTML(source string) (string, []Entity, error) {
	s := scanner{rest: source}
	for s.rest != "" {
		offset := len(source) - len(s.rest)
		if err := s.step(); err != nil {
			return "", nil, fmt.Errorf("can't parse entities: %w at byte offset %d", err, offset)
		}
	}
	if len(s.open) > 0 {
		return "", nil, fmt.Errorf("can't parse entities: can't find end tag corresponding to start tag %q", s.open[len(s.open)-1].name)
	}
	slices.SortStableFunc(s.entities, func(a, b Entity) int { return cmp.Or(a.Offset-b.Offset, b.Length-a.Length) })
	return string(utf16.Decode(s.text)), s.entities, nil
}

func (s *scanner) step() error {
	var found bool
	if s.rest, found = strings.CutPrefix(s.rest, "</"); found {
		return s.endTag()
	}
	if s.rest, found = strings.CutPrefix(s.rest, "<"); found {
		return s.startTag()
	}
	r, size := character(s.rest)
	s.text, s.rest = utf16.AppendRune(s.text, r), s.rest[size:]
	return nil
}

// take consumes a match of an anchored pattern, and returns its groups or nil.
func (s *scanner) take(pattern *regexp.Regexp) []string {
	match := pattern.FindStringSubmatch(s.rest)
	if match != nil {
		s.rest = s.rest[len(match[0]):]
	}
	return match
}

func (s *scanner) startTag() error {
	name := strings.ToLower(s.take(tagName)[0])
	if entityTypes[name] == "" {
		return fmt.Errorf("unsupported start tag %q", name)
	}
	attrs := map[string]string{}
	for match := s.take(attribute); match != nil; match = s.take(attribute) {
		attrs[strings.ToLower(match[1])] = attributeValue(match[2])
	}
	if s.take(tagEnd) == nil {
		return errors.New("unclosed start tag")
	}
	entity := Entity{Type: entityTypes[name], Offset: len(s.text)}
	switch _, expandable := attrs["expandable"]; {
	case name == "span" && attrs["class"] != "tg-spoiler":
		return errors.New(`tag "span" must have class "tg-spoiler"`)
	case name == "tg-emoji" && !isID(attrs["emoji-id"]):
		return errors.New("invalid custom emoji identifier specified")
	case name == "a":
		entity.URL = attrs["href"]
	case name == "blockquote" && expandable:
		entity.Type = "expandable_blockquote"
	}
	s.open = append(s.open, openTag{name, entity})
	return nil
}

func (s *scanner) endTag() error {
	if len(s.open) == 0 {
		return errors.New("unexpected end tag")
	}
	last := s.open[len(s.open)-1]
	s.open = s.open[:len(s.open)-1]
	name := strings.ToLower(s.take(tagName)[0])
	if s.take(tagEnd) == nil {
		return errors.New("unclosed end tag")
	}
	if name != "" && name != last.name {
		return fmt.Errorf("unmatched end tag, expected \"</%s>\", found \"</%s>\"", last.name, name)
	}
	if last.entity.Length = len(s.text) - last.entity.Offset; last.entity.Length > 0 {
		s.entities = append(s.entities, last.entity)
	}
	return nil
}

func isID(text string) bool {
	id, err := strconv.ParseInt(text, 10, 64)
	return err == nil && id != 0
}

func attributeValue(source string) string {
	if strings.HasPrefix(source, `"`) || strings.HasPrefix(source, "'") {
		source = source[1 : len(source)-1]
	}
	var value strings.Builder
	for source != "" {
		r, size := character(source)
		value.WriteRune(r)
		source = source[size:]
	}
	return value.String()
}

// character decodes the first character. An unknown reference, &nbsp; among
// them, stays as it is written.
func character(source string) (r rune, size int) {
	if source[0] != '&' {
		return utf8.DecodeRuneInString(source)
	}
	if match := reference.FindStringSubmatch(source); match != nil {
		// Two of the three groups are empty, and come to zero.
		decimal, _ := strconv.ParseInt(match[1], 10, 32)
		hex, _ := strconv.ParseInt(match[2], 16, 32)
		if r := cmp.Or(rune(decimal), rune(hex), namedCharacters[match[3]]); r != 0 && utf8.ValidRune(r) {
			return r, len(match[0])
		}
	}
	return '&', 1
}
