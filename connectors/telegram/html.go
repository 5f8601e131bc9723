package telegram

import (
	"regexp"
	"strings"

	"golang.org/x/net/html"
)

// Limits on the elements that are open at once. They leave room for text in a
// message that has to reopen them all.
const (
	maxDepth    = 16
	maxTagBytes = maxBytes / 2
)

var (
	// tagPattern is far stricter than a browser, which would take all of
	// "<b and Ann's phone >" for one tag and so hide a part of the lead.
	tagPattern = regexp.MustCompile(
		`(?i)</?[a-z-]+(?:\s+(?:expandable|[\w-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+)))*\s*/?>`)
	// entityPattern requires the semicolon, which spares a URL's "&copy=1".
	entityPattern = regexp.MustCompile(`&#?\w+;`)
)

// attribute is one that Telegram reads. Without a good value for a required
// one, it refuses the whole message.
type attribute struct {
	name     string
	value    *regexp.Regexp
	required bool
}

// tags are those that Telegram knows.
var tags = map[string][]attribute{
	"b": nil, "strong": nil, "i": nil, "em": nil, "u": nil, "ins": nil,
	"s": nil, "strike": nil, "del": nil, "pre": nil, "tg-spoiler": nil,
	"a":          {{"href", regexp.MustCompile(`.`), false}},
	"code":       {{"class", regexp.MustCompile(`^language-`), false}},
	"blockquote": {{"expandable", regexp.MustCompile(``), false}},
	"span":       {{"class", regexp.MustCompile(`^tg-spoiler$`), true}},
	"tg-emoji":   {{"emoji-id", regexp.MustCompile(`^([1-8]\d{18}|[1-9]\d{0,17})$`), true}},
	"tg-time": {
		{"unix", regexp.MustCompile(`^[1-9]\d{0,9}$`), true},
		{"format", regexp.MustCompile(`^(r|w?[dD]?[tT]?)$`), false},
	},
}

// char is a visible character and the innermost element around it.
type char struct {
	r  rune
	in *element
}

// element is a pair of tags, in the form that Telegram accepts. The root of a
// text is an element with no tags and no parent.
type element struct {
	name, start, end string
	parent           *element
	// These include the ancestors.
	depth, startBytes, endBytes int
}

// parser reads markup that may be wrong in any way. What is not a tag that
// Telegram knows is text, an end tag closes all that was opened inside it, and
// one that closes nothing is dropped.
type parser struct {
	chars []char
	open  *element
}

func parseHTML(source string) []char {
	p := parser{open: new(element)}
	done := 0
	for _, at := range tagPattern.FindAllStringIndex(source, -1) {
		p.text(source[done:at[0]])
		done = at[0]
		if p.tag(source[at[0]:at[1]]) {
			done = at[1]
		}
	}
	p.text(source[done:])
	return p.chars
}

func (p *parser) text(source string) {
	for _, r := range entityPattern.ReplaceAllStringFunc(source, decodeEntity) {
		p.chars = append(p.chars, char{r, p.open})
	}
}

// decodeEntity leaves alone a name that only begins like a known one.
func decodeEntity(entity string) string {
	if text := html.UnescapeString(entity); text == ";" || !strings.HasSuffix(text, ";") {
		return text
	}
	return entity
}

// tag applies a tag, or reports that it must be shown as text.
func (p *parser) tag(source string) bool {
	tokenizer := html.NewTokenizer(strings.NewReader(source))
	tokenizer.Next()
	token := tokenizer.Token()
	switch _, known := tags[token.Data]; {
	case token.Data == "br":
		p.text("\n")
	case !known:
		return false
	case token.Type == html.EndTagToken:
		for e := p.open; e != nil; e = e.parent {
			if e.name == token.Data {
				p.open = e.parent
				break
			}
		}
	default:
		e := p.open.child(token)
		if e.depth > maxDepth || e.startBytes+e.endBytes > maxTagBytes {
			return false
		}
		p.open = e
	}
	return true
}

func (e *element) child(token html.Token) *element {
	child := &element{name: token.Data, parent: e, depth: e.depth + 1}
	child.start, child.end = rewrite(token)
	child.startBytes, child.endBytes = e.startBytes+len(child.start), e.endBytes+len(child.end)
	return child
}

// rewrite returns an element's tags with only the attributes that Telegram
// reads. An element that it would refuse gets none, and keeps its text.
func rewrite(token html.Token) (start, end string) {
	var attrs strings.Builder
	for _, want := range tags[token.Data] {
		if value, ok := want.find(token); ok {
			attrs.WriteString(" " + want.name + `="` + html.EscapeString(value) + `"`)
		} else if want.required {
			return "", ""
		}
	}
	return "<" + token.Data + attrs.String() + ">", "</" + token.Data + ">"
}

func (a attribute) find(token html.Token) (value string, ok bool) {
	for _, attr := range token.Attr {
		if attr.Key == a.name && a.value.MatchString(attr.Val) {
			return attr.Val, true
		}
	}
	return "", false
}
