package sdk

import (
	"encoding/json"
	"fmt"
	"html"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Schema is the fields of a form or of a piece of data, in display order.
type Schema []Field

// Field describes one value.
type Field struct {
	Key         string    `json:"key"`
	Label       string    `json:"label"`
	Type        FieldType `json:"type"`
	Required    bool      `json:"required,omitempty"`
	Default     any       `json:"default,omitempty"`
	Placeholder string    `json:"placeholder,omitempty"`
	Help        string    `json:"help,omitempty"`
	Options     []Option  `json:"options,omitempty"`
	// MaxLength counts characters.
	MaxLength int      `json:"maxLength,omitempty"`
	Pattern   string   `json:"pattern,omitempty"`
	Semantic  Semantic `json:"semantic,omitempty"`

	// Secret marks a setting that is encrypted at rest and never shown again.
	Secret bool `json:"secret,omitempty"`
	// Server marks the setting whose URL is its connection's whole allowlist.
	// With the type string it is a host name instead, for [Env.Dial].
	Server bool `json:"server,omitempty"`
	// FileOnly keeps a setting off the pages: it is for flow files and the API.
	FileOnly bool `json:"fileOnly,omitempty"`
	// AccountOptions says that the connected account can list choices.
	AccountOptions bool `json:"accountOptions,omitempty"`
	// Markup is the language that the field's text is in. MarkupFrom instead
	// names a field whose value says so. See [Field.Escape].
	Markup     Markup `json:"markup,omitempty"`
	MarkupFrom string `json:"markupFrom,omitempty"`

	pattern *regexp.Regexp
	integer bool
	// err is a mistake in the field's tags, kept for Validate.
	err error
}

// Option is one choice for a field.
type Option struct {
	Value string `json:"value"`
	Label string `json:"label"`
}

// FieldType says how a value is entered and checked.
type FieldType string

// The field types.
const (
	TypeString      FieldType = "string"
	TypeText        FieldType = "text"
	TypeNumber      FieldType = "number"
	TypeBoolean     FieldType = "boolean"
	TypeDate        FieldType = "date"
	TypeDateTime    FieldType = "datetime"
	TypeEmail       FieldType = "email"
	TypePhone       FieldType = "phone"
	TypeURL         FieldType = "url"
	TypeSelect      FieldType = "select"
	TypeMultiselect FieldType = "multiselect"
	TypeJSON        FieldType = "json"
)

// Semantic is what a value means, which lets fields be mapped automatically.
type Semantic string

// The meanings.
const (
	SemanticName    Semantic = "name"
	SemanticEmail   Semantic = "email"
	SemanticPhone   Semantic = "phone"
	SemanticMessage Semantic = "message"
	SemanticDate    Semantic = "date"
	SemanticAmount  Semantic = "amount"
	SemanticID      Semantic = "id"
)

// Markup is a language in which some characters are not text.
type Markup string

// The markups.
const (
	MarkupPlain   Markup = "plain"
	MarkupHTML    Markup = "html"
	MarkupSlack   Markup = "slack"
	MarkupDiscord Markup = "discord"
)

var (
	discordMarks = regexp.MustCompile("[\\\\`*_~|<>#\\[\\]-]")
	// Discord reads no marks inside a link, and would keep a backslash there.
	discordText    = regexp.MustCompile(`https?://[\w.~:/?#@!$&+,;=%-]+|` + discordMarks.String())
	discordEscapes = regexp.MustCompile(`\\(` + discordMarks.String() + `)`)
)

var escapers = map[Markup]func(string) string{
	MarkupPlain: func(text string) string { return text },
	MarkupHTML:  html.EscapeString,
	// Slack knows only these entities, and has no escape for its emphasis marks.
	MarkupSlack: strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace,
	MarkupDiscord: func(text string) string {
		return discordText.ReplaceAllStringFunc(text, func(found string) string {
			if strings.HasPrefix(found, "http") {
				return found
			}
			return `\` + found
		})
	},
}

// Escape makes a value safe to place in the field's text, given the other
// values of the same input. The platform applies it to every mapped value, so
// a connector receives the flow's markup intact and a visitor's as text.
func (f *Field) Escape(value string, input Values) string {
	if escape, ok := escapers[f.MarkupIn(input)]; ok {
		return escape(value)
	}
	return value
}

// MarkupIn returns the language of the field's text, given the other values of
// the same input.
func (f *Field) MarkupIn(input Values) Markup {
	if chosen, _ := input[f.MarkupFrom].(string); !Blank(chosen) {
		return Markup(strings.ToLower(strings.TrimSpace(chosen)))
	}
	return f.Markup
}

// Unescape returns escaped text as its reader sees it.
func (m Markup) Unescape(text string) string {
	switch m {
	case MarkupHTML, MarkupSlack:
		return html.UnescapeString(text)
	case MarkupDiscord:
		return discordEscapes.ReplaceAllString(text, "$1")
	default:
		return text
	}
}

// Field returns the field with the given key, or nil.
func (s Schema) Field(key string) *Field {
	for i := range s {
		if s[i].Key == key {
			return &s[i]
		}
	}
	return nil
}

// Keys returns the fields' keys.
func (s Schema) Keys() []string {
	keys := make([]string, len(s))
	for i, f := range s {
		keys[i] = f.Key
	}
	return keys
}

// SchemaOf describes the struct T; any other type has no fields. A field's key
// is its json name, and its other tags are all optional:
//
//	label, help, placeholder  words for the form
//	default                   the value when none is given
//	options                   choices, as in "a,b" or "a=First,b=Second"
//	pattern                   a regular expression that the whole value matches
//	field                     a list of: required, secret, server, fileOnly,
//	                          type=T, max=N, semantic=S, markup=M, markupFrom=KEY
func SchemaOf[T any]() Schema {
	schema := Schema{}
	t := reflect.TypeFor[T]()
	if t.Kind() != reflect.Struct {
		return schema
	}
	for _, sf := range reflect.VisibleFields(t) {
		if key, _, _ := strings.Cut(sf.Tag.Get("json"), ","); sf.IsExported() && !sf.Anonymous && key != "-" {
			f := Field{Key: key}
			f.err = f.read(sf)
			schema = append(schema, f)
		}
	}
	for i, f := range schema {
		if source := schema.Field(f.MarkupFrom); source != nil && f.MarkupFrom != "" {
			chosen, _ := source.Default.(string)
			schema[i].Markup = Markup(strings.ToLower(chosen))
		}
	}
	return schema
}

func (f *Field) read(sf reflect.StructField) (err error) {
	f.Label, f.Help, f.Placeholder = sf.Tag.Get("label"), sf.Tag.Get("help"), sf.Tag.Get("placeholder")
	if f.Label == "" && f.Key != "" {
		f.Label = strings.ToUpper(f.Key[:1]) + strings.ReplaceAll(f.Key[1:], "_", " ")
	}
	for option := range strings.FieldsFuncSeq(sf.Tag.Get("options"), isComma) {
		value, label, labeled := strings.Cut(option, "=")
		if !labeled {
			label = value
		}
		f.Options = append(f.Options, Option{Value: value, Label: label})
	}
	f.inferType(sf.Type)
	for setting := range strings.FieldsFuncSeq(sf.Tag.Get("field"), isComma) {
		if err := f.set(setting); err != nil {
			return err
		}
	}
	if f.Pattern = sf.Tag.Get("pattern"); f.Pattern != "" {
		if f.pattern, err = regexp.Compile(`^(?:` + f.Pattern + `)$`); err != nil {
			return fmt.Errorf("pattern: %w", err)
		}
	}
	if value, ok := sf.Tag.Lookup("default"); ok {
		if f.Default, err = f.Clean(value); err != nil {
			return fmt.Errorf("default: %w", err)
		}
	}
	return nil
}

func isComma(r rune) bool { return r == ',' }

func (f *Field) inferType(t reflect.Type) {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch zero := reflect.Zero(t); {
	case t == reflect.TypeFor[time.Time]():
		f.Type = TypeDateTime
	case t == reflect.TypeFor[json.Number](), zero.CanInt(), zero.CanFloat():
		f.Type, f.integer = TypeNumber, zero.CanInt()
	case t.Kind() == reflect.Bool:
		f.Type = TypeBoolean
	case t.Kind() == reflect.String && f.Options != nil:
		f.Type = TypeSelect
	case t.Kind() == reflect.String:
		f.Type = TypeString
	case f.Options != nil:
		f.Type = TypeMultiselect
	default:
		f.Type = TypeJSON
	}
}

func (f *Field) set(setting string) (err error) {
	switch name, value, _ := strings.Cut(setting, "="); name {
	case "required":
		f.Required = true
	case "secret":
		f.Secret = true
	case "fileOnly":
		f.FileOnly = true
	case "server":
		f.Server, f.Type = true, TypeURL
	case "type":
		f.Type = FieldType(value)
	case "semantic":
		f.Semantic = Semantic(value)
	case "markup":
		f.Markup = Markup(value)
	case "markupFrom":
		f.MarkupFrom = value
	case "max":
		f.MaxLength, err = strconv.Atoi(value)
	default:
		err = fmt.Errorf("unknown setting %q in the field tag", name)
	}
	return err
}
