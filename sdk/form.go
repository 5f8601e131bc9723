package sdk

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"mime/multipart"
	"net/url"
	"strconv"
	"strings"
)

// urlEncodedFields does not use [url.ParseQuery], which refuses a semicolon and
// forgets the order of the keys.
func urlEncodedFields(body string, cs charset) (Values, error) {
	if !strings.Contains(body, "=") {
		return nil, badBody(CodeNoFields, "The body is neither a JSON object nor a form of name=value pairs.")
	}
	var f form
	for pair := range strings.SplitSeq(body, "&") {
		if pair == "" {
			continue
		}
		rawKey, rawValue, _ := strings.Cut(pair, "=")
		key, err := unescapeForm(rawKey, rawKey, cs)
		if err != nil {
			return nil, err
		}
		value, err := unescapeForm(rawValue, key, cs)
		if err != nil {
			return nil, err
		}
		if err := f.add(key, value); err != nil {
			return nil, err
		}
	}
	return f.root.object(), nil
}

func unescapeForm(escaped, key string, cs charset) (string, error) {
	raw, err := url.QueryUnescape(escaped)
	if err != nil {
		return "", badBody(CodeBadForm, "The form's field %.60q has a bad percent escape; write a percent sign as %%25.", key)
	}
	return cs.decodeString(raw)
}

func multipartFields(body []byte, boundary string, cs charset) (Values, error) {
	if boundary == "" {
		return nil, badBody(CodeBadForm, "The multipart form's content type names no boundary.")
	}
	// The reader takes a body that stops within a part's headers for a whole one.
	if !bytes.Contains(body, []byte("--"+boundary+"--")) {
		return nil, badBody(CodeBadForm, "The multipart form lacks its closing boundary.")
	}
	var f form
	parts := multipart.NewReader(bytes.NewReader(body), boundary)
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, malformedPart(f.keys + 1)
		}
		if err := f.addPart(part, cs); err != nil {
			return nil, err
		}
	}
	if f.keys == 0 {
		return nil, badBody(CodeNoFields, "The multipart form has no fields.")
	}
	return f.root.object(), nil
}

func (f *form) addPart(part *multipart.Part, cs charset) error {
	content, err := io.ReadAll(part)
	if err != nil || part.FormName() == "" {
		return malformedPart(f.keys + 1)
	}
	key, err := cs.decodeString(part.FormName())
	if err != nil {
		return err
	}
	value, err := partValue(part, content, cs)
	if err != nil {
		return err
	}
	return f.add(key, value)
}

func partValue(part *multipart.Part, content []byte, cs charset) (any, error) {
	media, params := mediaType(part.Header.Get("Content-Type"))
	if part.FileName() != "" {
		filename, err := cs.decodeString(part.FileName())
		return Values{
			"filename":     filename,
			"content_type": strings.ToValidUTF8(media, ""),
			"size":         json.Number(strconv.Itoa(len(content))),
			"content":      base64.StdEncoding.EncodeToString(content),
		}, err
	}
	if name := params["charset"]; name != "" {
		var err error
		if cs, err = charsetNamed(name); err != nil {
			return nil, err
		}
	}
	return cs.decodeString(string(content))
}

// malformedPart leaves out the reader's own error, which may quote the body.
func malformedPart(number int) *Error {
	return badBody(CodeBadForm, "Part %d of the multipart form is malformed or has no name.", number)
}
