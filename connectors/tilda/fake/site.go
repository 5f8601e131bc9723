// Package fake builds the requests that a site on Tilda sends to a webhook.
package fake

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"patchbay/sdk"
)

// Site is a webhook's settings in Tilda. The zero Site has Tilda's defaults: a
// URL-encoded body, a cart as JSON text in one field, and no API key.
type Site struct {
	// JSON sends a JSON body, with the cart nested in it.
	JSON bool
	// ProductsAsArray spreads a cart over keys with brackets.
	ProductsAsArray bool
	// KeyName and Key are the API key, which is a field unless KeyInHeader is set.
	KeyName, Key string
	KeyInHeader  bool
}

// Submission is one form that a visitor sent.
type Submission struct {
	// ID is the tranid, as in "1000001:2000000081". Some carts have none.
	ID string
	// FormID and FormName have defaults.
	FormID, FormName string
	// Fields are the visitor's answers, under the site owner's names for them.
	Fields map[string]string
	// UTM holds tags such as utm_source, which travel among the cookies.
	UTM map[string]string
	// Order makes the form a cart.
	Order *Order
}

// Ping returns the request that Tilda makes when the address is saved. It
// carries no API key.
func (s Site) Ping() *sdk.Webhook {
	return s.encode(object{"test": "test"})
}

// Webhook returns the delivery of a submission. A retry is the same request.
func (s Site) Webhook(sub Submission) *sdk.Webhook {
	body := object{"formid": cmp.Or(sub.FormID, "form300000001")}
	for name, value := range sub.Fields {
		body[name] = value
	}
	if sub.Order != nil {
		body["formname"], body["payment"] = "Cart", s.payment(sub.Order)
	}
	body.setGiven("tranid", sub.ID)
	body.setGiven("formname", sub.FormName)
	body.setGiven("COOKIES", cookies(sub.UTM))
	if !s.KeyInHeader {
		body.setGiven(s.KeyName, s.Key)
	}
	hook := s.encode(body)
	if s.KeyInHeader {
		hook.Header.Set(s.KeyName, s.Key)
	}
	return hook
}

// Post sends a request once, and returns the answer's status and body.
func Post(ctx context.Context, client *http.Client, address string, hook *sdk.Webhook) (status int, reply string, err error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(hook.Body))
	if err != nil {
		return 0, "", fmt.Errorf("build the webhook: %w", err)
	}
	req.Header = hook.Header.Clone()
	resp, err := client.Do(req)
	if err != nil {
		return 0, "", fmt.Errorf("post the webhook: %w", err)
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	if err != nil {
		return resp.StatusCode, "", fmt.Errorf("read the answer: %w", err)
	}
	return resp.StatusCode, string(body), nil
}

// object is a PHP array: its members are strings, numbers, objects and lists.
type object map[string]any

func (o object) setGiven(key, value string) {
	if value != "" {
		o[key] = value
	}
}

func (o object) json() []byte {
	raw, _ := json.Marshal(o) // Every type that an object holds can be encoded.
	return raw
}

func (s Site) encode(body object) *sdk.Webhook {
	if s.JSON {
		return &sdk.Webhook{Header: http.Header{"Content-Type": {"application/json"}}, Body: body.json()}
	}
	form := url.Values{}
	for key, value := range body {
		flatten(form, key, value)
	}
	return &sdk.Webhook{Header: http.Header{"Content-Type": {"application/x-www-form-urlencoded"}}, Body: []byte(form.Encode())}
}

func flatten(form url.Values, key string, value any) {
	switch value := value.(type) {
	case object:
		for name, member := range value {
			flatten(form, key+"["+name+"]", member)
		}
	case []object:
		for i, item := range value {
			flatten(form, fmt.Sprintf("%s[%d]", key, i), item)
		}
	default:
		form.Set(key, fmt.Sprint(value))
	}
}

func cookies(utm map[string]string) string {
	if len(utm) == 0 {
		return ""
	}
	var tags strings.Builder
	for _, name := range slices.Sorted(maps.Keys(utm)) {
		fmt.Fprintf(&tags, "%s=%s|||", name, utm[name])
	}
	// A browser's encodeURIComponent writes a space as %20.
	escaped := strings.ReplaceAll(url.QueryEscape(tags.String()), "+", "%20")
	return "_ym_uid=1700000000000000001; TILDAUTM=" + escaped + "; previousUrl=example.com%2F"
}
