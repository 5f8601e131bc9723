package sdk

import (
	"bytes"
	"mime"
	"net/http"
	"strings"
)

// Limits on what a webhook may hold.
const (
	// MaxBody is the largest body, in bytes.
	MaxBody = 1 << 20
	// MaxDepth is how deeply JSON may nest.
	MaxDepth = 64
	// MaxFormKeys is how many keys a form may have, counting repeats.
	MaxFormKeys = 1000
)

// Codes that [Webhook.Fields] gives.
const (
	CodeEmptyBody       = "EMPTY_BODY"
	CodeBodyTooLarge    = "BODY_TOO_LARGE"
	CodeUnsupportedBody = "UNSUPPORTED_BODY"
	CodeBadText         = "BAD_TEXT"
	CodeBadJSON         = "BAD_JSON"
	CodeTooDeep         = "TOO_DEEP"
	CodeNoFields        = "NO_FIELDS"
	CodeBadForm         = "BAD_FORM"
	CodeTooManyKeys     = "TOO_MANY_KEYS"
)

const (
	mediaJSON      = "application/json"
	mediaForm      = "application/x-www-form-urlencoded"
	mediaMultipart = "multipart/form-data"
)

// Fields reads the body as JSON, a URL-encoded form or a multipart form. The
// caller owns the result. An error is an [*Error] of [KindValidation] whose
// message is fit to show to the sender.
//
// JSON is an object, or an array, which goes under the key "items". It is also
// recognized with no content type, as text/plain and as a form, since that is
// how fetch and curl label it by default. Text is UTF-8 unless a byte order
// mark or the content type says otherwise.
//
// A form's values are strings, and its keys nest as they do in PHP:
//
//	a=1&a=2, a[]=1&a[]=2  {"a": ["1", "2"]}
//	a[0][b]=1             {"a": [{"b": "1"}]}
//	a[7]=1                {"a": {"7": "1"}}, as the indexes have gaps
//	a=1&a[b]=2            {"a": ["1", {"b": "2"}]}
//	a[b=1                 {"a[b": "1"}, as for a key with over 16 levels
//
// An uploaded file is an object with a filename, a content_type, a size in
// bytes and its content in base64.
func (w *Webhook) Fields() (Values, error) {
	if len(w.Body) > MaxBody {
		return nil, refuseBody(http.StatusRequestEntityTooLarge, CodeBodyTooLarge, "The body is larger than %d bytes.", MaxBody)
	}
	if coding := w.Header.Get("Content-Encoding"); coding != "" && !strings.EqualFold(coding, "identity") {
		return nil, unsupportedBody("The body has the Content-Encoding %q; send it uncompressed.", coding)
	}
	media, params := mediaType(w.Header.Get("Content-Type"))
	cs, err := charsetNamed(params["charset"])
	if err != nil {
		return nil, err
	}
	switch {
	case len(w.Body) == 0:
		return nil, emptyBody()
	case media == mediaMultipart:
		return multipartFields(w.Body, params["boundary"], cs)
	case isJSONType(media), media == mediaForm, media == "text/plain", media == "":
		return textFields(w.Body, media, cs)
	}
	return nil, unsupportedBody("The content type %q is not supported; send %s, %s or %s.", media, mediaJSON, mediaForm, mediaMultipart)
}

func textFields(body []byte, media string, cs charset) (Values, error) {
	text, err := cs.decode(body)
	if err != nil {
		return nil, err
	}
	switch trimmed := bytes.TrimSpace(text); {
	case len(trimmed) == 0:
		return nil, emptyBody()
	case isJSONType(media), trimmed[0] == '{', trimmed[0] == '[':
		return jsonFields(text)
	case media != mediaForm:
		return nil, unsupportedBody("The body is not a JSON object; if it is a form, send it with the content type %s.", mediaForm)
	case cs.isUTF8():
		return urlEncodedFields(string(trimmed), cs)
	default:
		// Percent escapes stand for bytes of the charset, so they are undone first.
		return urlEncodedFields(string(bytes.TrimSpace(body)), cs)
	}
}

// mediaType reads a Content-Type header. One that is malformed keeps its type
// and has no parameters.
func mediaType(header string) (media string, params map[string]string) {
	media, params, err := mime.ParseMediaType(header)
	if err != nil {
		media, _, _ = strings.Cut(header, ";")
		return strings.ToLower(strings.TrimSpace(media)), nil
	}
	return media, params
}

func isJSONType(media string) bool {
	return media == mediaJSON || media == "text/json" || strings.HasSuffix(media, "+json")
}

func badBody(code, format string, args ...any) *Error {
	return Errorf(KindValidation, code, format, args...)
}

func refuseBody(status int, code, format string, args ...any) *Error {
	e := badBody(code, format, args...)
	e.Status = status
	return e
}

func unsupportedBody(format string, args ...any) *Error {
	return refuseBody(http.StatusUnsupportedMediaType, CodeUnsupportedBody, format, args...)
}

func emptyBody() *Error { return badBody(CodeEmptyBody, "The body is empty.") }
