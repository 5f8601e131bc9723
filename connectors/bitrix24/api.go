package bitrix24

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"strings"
	"time"

	"patchbay/sdk"
)

const (
	pageSize = 50
	// The portal's bucket drains at two requests a second, and a method's budget
	// of time over ten minutes.
	bucketPause = 10 * time.Second
	budgetPause = 2 * time.Minute

	codeNoScope = "BITRIX24_NO_SCOPE"
)

type params = map[string]any

// reply is the envelope of every answer.
type reply struct {
	Result json.RawMessage `json:"result"`
	Next   int             `json:"next"`
	// Error may be empty in a refusal, or a number.
	Error       any    `json:"error"`
	Description string `json:"error_description"`
}

// send calls a method and decodes its result. It returns where a list goes on, or 0.
func send(ctx context.Context, c *conn, method string, args params, safe bool, result any) (next int, err error) {
	body := params{}
	maps.Copy(body, args)
	if c.Auth == sdk.AuthOAuth2 {
		body["auth"] = c.Token.Access
	}
	resp, err := c.Do(ctx, sdk.Request{URL: c.Settings.base() + method, JSON: body, Safe: safe})
	if err != nil {
		return 0, err
	}
	var r reply
	if resp.Decode(&r) != nil || !resp.OK() || r.Result == nil {
		return 0, classify(c, resp, r)
	}
	resp.Body = r.Result
	return r.Next, resp.Decode(result)
}

func read[T any](ctx context.Context, c *conn, method string, args params) (result T, err error) {
	_, err = send(ctx, c, method, args, true, &result)
	return result, err
}

func write[T any](ctx context.Context, c *conn, method string, args params) (result T, err error) {
	_, err = send(ctx, c, method, args, false, &result)
	return result, err
}

// readAll returns every page of a list.
func readAll[T any](ctx context.Context, c *conn, method string, args params) (pages []T, err error) {
	for start := 0; ; {
		var page T
		args["start"] = start
		next, err := send(ctx, c, method, args, true, &page)
		if pages = append(pages, page); err != nil || next <= start {
			return pages, err
		}
		start = next
	}
}

// classify goes by the code, since Bitrix24's statuses mislead: a 503 may ask
// for a pause, and a 400 may be a lack of rights.
func classify(c *conn, resp *sdk.Response, r reply) *sdk.Error {
	var e *sdk.Error
	switch code, _ := sdk.Scalar(r.Error); strings.ToUpper(code) {
	case "QUERY_LIMIT_EXCEEDED":
		e = c.Errorf(sdk.KindRateLimit, "RATE_LIMITED", "The service asked for a pause.")
		e.RetryAfter = bucketPause
	case "OPERATION_TIME_LIMIT":
		e = c.Errorf(sdk.KindRateLimit, "RATE_LIMITED", "The service asked for a pause.")
		e.RetryAfter = budgetPause
	case "EXPIRED_TOKEN", "INVALID_TOKEN", "NO_AUTH_FOUND", "INVALID_CREDENTIALS":
		e = c.Errorf(sdk.KindAuth, "UNAUTHORIZED", "Bitrix24 no longer accepts this connection. Paste the webhook's current address, or sign in again.")
	case "INSUFFICIENT_SCOPE":
		e = c.Errorf(sdk.KindAuth, "NO_SCOPE", "This connection may not use the CRM. In Bitrix24, add CRM to its permissions.")
	case "ACCESS_DENIED", "USER_ACCESS_ERROR":
		e = accessDenied(c)
	case "OVERLOAD_LIMIT", "PORTAL_DELETED":
		e = c.Errorf(sdk.KindAuth, "BLOCKED", "The portal is blocked or deleted. Ask Bitrix24 support, and then reconnect.")
	default:
		switch {
		case strings.HasPrefix(r.Description, "Access denied"):
			e = accessDenied(c)
		case resp.Status == http.StatusFound, resp.Status == http.StatusMovedPermanently:
			e = c.Errorf(sdk.KindAuth, "MOVED", "The portal has a new address. Enter it in the connection.")
		case resp.Status == http.StatusBadRequest && r.Description != "":
			e = c.Errorf(sdk.KindValidation, "REJECTED", "Bitrix24 refused the record: %s.", strings.TrimRight(r.Description, ". "))
		default:
			return resp.Failure()
		}
	}
	e.Details = cmp.Or(r.Description, resp.Failure().Details)
	return e
}

func accessDenied(c *conn) *sdk.Error {
	return c.Errorf(sdk.KindAuth, "ACCESS_DENIED", "Bitrix24 denied access. Check that the plan includes the REST API, and that the connection's user has rights in the CRM.")
}
