package amocrm

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"time"

	"patchbay/sdk"
)

// blockPause is how long nothing is sent after a block, which more requests would prolong.
const blockPause = 10 * time.Minute

var noRights = regexp.MustCompile(`\b244\b`)

type object = map[string]any

// send calls the API. Its way of saying that nothing was found, a 204, leaves reply as it is.
func send(ctx context.Context, c *conn, method, path string, body, reply any) (*sdk.Response, error) {
	resp, err := c.Do(ctx, sdk.Request{
		Method: method, URL: "https://" + c.Settings.host() + "/api/v4/" + path, JSON: body,
		Header: http.Header{"Authorization": {"Bearer " + cmp.Or(c.Settings.Token, c.Token.Access)}},
	})
	switch {
	case err != nil, resp.Status == http.StatusNoContent:
		return resp, err
	case !resp.OK():
		return nil, classify(c, resp)
	}
	return resp, resp.Decode(reply)
}

func get[T any](ctx context.Context, c *conn, path string, query url.Values) (reply T, err error) {
	_, err = send(ctx, c, http.MethodGet, path+"?"+query.Encode(), nil, &reply)
	return reply, err
}

// collection is a page of things, which lie under a key that is their name.
type collection[T any] struct {
	Embedded map[string][]T `json:"_embedded"`
	Links    struct {
		Next *struct{}
	} `json:"_links"`
}

func (c collection[T]) items() (items []T) {
	for _, list := range c.Embedded {
		items = append(items, list...)
	}
	return items
}

// list returns every page of a collection.
func list[T any](ctx context.Context, c *conn, path string, query url.Values) (items []T, err error) {
	query.Set("limit", "250")
	for number := 1; ; number++ {
		query.Set("page", strconv.Itoa(number))
		page, err := get[collection[T]](ctx, c, path, query)
		if items = append(items, page.items()...); err != nil || page.Links.Next == nil {
			return items, err
		}
	}
}

// save writes one thing, as the API wants it: in a list. It returns the thing's id.
func save(ctx context.Context, c *conn, method, path string, thing object) (string, error) {
	var saved collection[reference]
	resp, err := send(ctx, c, method, path, []object{thing}, &saved)
	if err != nil {
		return "", err
	} else if len(saved.items()) == 0 {
		return "", resp.Failure()
	}
	return saved.items()[0].ID.String(), nil
}

// reference is anything that has an id.
type reference struct {
	ID     json.Number
	Name   string
	IsMain bool `json:"is_main"`
}

func (r reference) option() sdk.Option { return sdk.Option{Value: r.ID.String(), Label: r.Name} }

func classify(c *conn, resp *sdk.Response) *sdk.Error {
	var problem struct {
		Detail string
		Items  []struct {
			Errors []struct{ Path, Detail string }
		} `json:"validation-errors"`
	}
	_ = json.Unmarshal(resp.Body, &problem) // The status alone may have to do.
	var e *sdk.Error
	switch status := resp.Status; {
	case status == http.StatusUnauthorized:
		e = c.Errorf(sdk.KindAuth, "UNAUTHORIZED", "The account no longer accepts this token. Generate a new one, or sign in again.")
	case status == http.StatusForbidden && bytes.Contains(resp.Body, []byte("<html")):
		e = c.Errorf(sdk.KindProvider, "BLOCKED", "The service has blocked this server for making too many requests. If that lasts, ask its support.")
		e.RetryAfter = blockPause
	case status == http.StatusPaymentRequired, status == http.StatusBadRequest && noRights.MatchString(problem.Detail):
		e = c.Errorf(sdk.KindAuth, "NO_ACCESS", "The account's subscription has ended, or the token's user lacks the rights.")
	case status == http.StatusBadRequest && len(problem.Items) > 0 && len(problem.Items[0].Errors) > 0:
		e = c.Errorf(sdk.KindValidation, "REJECTED", "The CRM refused the value of %q. Correct it in the step, and replay the run.", problem.Items[0].Errors[0].Path)
	default:
		return resp.Failure()
	}
	e.Details = resp.Failure().Details
	return e
}
