package vk

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"patchbay/sdk"
)

const (
	host    = "api.vk.ru"
	version = "5.199"

	codeBadParameter = "VK_BAD_PARAMETER"
)

type params map[string]string

// call runs a method. VK reports its errors inside a 200.
func call[T any](ctx context.Context, c *conn, method string, p params) (result T, err error) {
	form := url.Values{"v": {version}}
	for name, value := range p {
		form.Set(name, value)
	}
	var reply struct {
		Response *T        `json:"response"`
		Error    *apiError `json:"error"`
	}
	reads := strings.Contains(method, ".get")
	err = c.DoJSON(ctx, sdk.Request{
		URL: "https://" + host + "/method/" + method, Form: form, Safe: reads,
		Header: http.Header{"Authorization": {"Bearer " + c.Settings.AccessToken}},
	}, &reply)
	switch {
	case err != nil:
		return result, err
	case reply.Error != nil:
		failure := reply.Error.classify(c)
		failure.Details = fmt.Sprintf("%d: %s", reply.Error.Code, reply.Error.Message)
		failure.MayHaveActed = !reads && failure.Kind == sdk.KindProvider && !failure.Final
		return result, failure
	case reply.Response == nil:
		failure := c.BadReply(false)
		failure.MayHaveActed = !reads
		return result, failure
	}
	return *reply.Response, nil
}

// apiError leaves out request_params, which repeat the message.
type apiError struct {
	Code    int    `json:"error_code"`
	Message string `json:"error_msg"`
}

var pauses = map[int]time.Duration{6: time.Second, 9: 5 * time.Minute, 29: time.Hour}

func (e *apiError) classify(c *conn) *sdk.Error {
	switch e.Code {
	case 5, 27, 28:
		return c.Errorf(sdk.KindAuth, "UNAUTHORIZED", "VK does not accept the key. Create a new one in the community's settings.")
	case 7, 15:
		return c.Errorf(sdk.KindAuth, "FORBIDDEN", "The key needs access to community management and messages, and messages must be switched on.")
	case 6, 9, 29:
		failure := c.Errorf(sdk.KindRateLimit, "RATE_LIMITED", "The service asked for a pause.")
		failure.RetryAfter, failure.RecipientOnly = pauses[e.Code], e.Code == 9
		return failure
	case 14:
		failure := c.Errorf(sdk.KindProvider, "CAPTCHA", "VK suspects spam and asks for a captcha. Try again later.")
		failure.Final = true
		return failure
	case 1, 10:
		return c.Errorf(sdk.KindProvider, "SERVER_ERROR", "The service failed while handling the request.")
	case 900, 901, 902:
		return c.Errorf(sdk.KindValidation, "NOT_ALLOWED", "This person has not allowed the community's messages. Ask them to write to it first.")
	case 113, 917, 936, 945:
		return c.Errorf(sdk.KindValidation, "NO_CHAT", "The community has no access to this chat. Choose one from the list.")
	case 2000:
		return c.Errorf(sdk.KindValidation, "TOO_MANY_SERVERS", "The community already has ten Callback API servers. Delete one in its settings.")
	}
	failure := c.Errorf(sdk.KindValidation, "REJECTED", "The service refused the request.")
	if e.Code == 100 {
		failure.Code = codeBadParameter
	}
	return failure
}
