package sdk

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"log/slog"
	"net/url"
	"slices"
	"strings"
)

const (
	redacted = "[secret]"
	// Shorter secrets, and shorter pieces of one, would match ordinary text.
	minSecret      = 6
	minSecretPiece = 12
	// maxQuote bounds what an error keeps of a provider's words, in characters.
	maxQuote = 500
)

// Secrets is the text that must never leave a call, longest first.
type Secrets []string

// NewSecrets covers the given values, their URL-encoded forms and their long
// pieces, since a provider may echo a token without its prefix, or the path of
// a secret address without its host.
func NewSecrets(values ...string) Secrets {
	var s Secrets
	for _, value := range values {
		if len(value) < minSecret {
			continue
		}
		s = append(s, value, url.QueryEscape(value), url.PathEscape(value))
		if u, err := url.Parse(value); err == nil && u.Host != "" {
			if value = u.RequestURI(); len(value) >= minSecretPiece {
				s = append(s, value)
			}
		}
		for piece := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune("/?&=: \n", r) }) {
			if len(piece) >= minSecretPiece {
				s = append(s, piece)
			}
		}
	}
	slices.SortFunc(s, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	return slices.Compact(s)
}

// Redact returns text without the secrets.
func (s Secrets) Redact(text string) string {
	for _, secret := range s {
		text = strings.ReplaceAll(text, secret, redacted)
	}
	return text
}

// redactError shortens only after redacting, so that no secret is cut in two
// and missed.
func (s Secrets) redactError(e *Error) *Error {
	clean := *e
	clean.Message = Shorten(s.Redact(e.Message), maxQuote)
	clean.Phrase.Args = nil
	for _, arg := range e.Phrase.Args {
		clean.Phrase.Args = append(clean.Phrase.Args, Shorten(s.Redact(arg), maxQuote))
	}
	if clean.Phrase.String() != clean.Message {
		clean.Phrase = Phrase{}
	}
	clean.Details = Shorten(s.Redact(e.Details), maxQuote)
	return &clean
}

func (s Secrets) redactJSON(raw json.RawMessage) (json.RawMessage, error) {
	escaped := bytes.ContainsRune(raw, '\\')
	if !escaped && !slices.ContainsFunc(s, func(secret string) bool { return bytes.Contains(raw, []byte(secret)) }) {
		return raw, nil
	}
	value, err := Decode[any](raw)
	if err != nil {
		return nil, err
	}
	return Encode(s.redactValue(value))
}

func (s Secrets) redactValue(value any) any {
	switch v := value.(type) {
	case string:
		return s.Redact(v)
	case []any:
		for i, item := range v {
			v[i] = s.redactValue(item)
		}
	case Values:
		clean := make(Values, len(v))
		for key, item := range v {
			clean[s.Redact(key)] = s.redactValue(item)
		}
		return clean
	}
	return value
}

// Logger returns a logger that removes the secrets from all that it is given.
func (s Secrets) Logger(log *slog.Logger) *slog.Logger {
	return slog.New(redactingHandler{log.Handler(), s})
}

type redactingHandler struct {
	slog.Handler

	secrets Secrets
}

func (h redactingHandler) Handle(ctx context.Context, r slog.Record) error {
	clean := slog.NewRecord(r.Time, r.Level, h.secrets.Redact(r.Message), r.PC)
	for attr := range r.Attrs {
		clean.AddAttrs(h.redact(attr))
	}
	return h.Handler.Handle(ctx, clean)
}

func (h redactingHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	for i, attr := range attrs {
		attrs[i] = h.redact(attr)
	}
	return redactingHandler{h.Handler.WithAttrs(attrs), h.secrets}
}

func (h redactingHandler) WithGroup(name string) slog.Handler {
	return redactingHandler{h.Handler.WithGroup(name), h.secrets}
}

func (h redactingHandler) redact(attr slog.Attr) slog.Attr {
	value := attr.Value.Resolve()
	if kind := value.Kind(); kind == slog.KindString || kind == slog.KindAny || kind == slog.KindGroup {
		return slog.String(attr.Key, h.secrets.Redact(value.String()))
	}
	return attr
}
