package maxbot

import (
	"context"
	"net/http"
	"strings"

	"patchbay/sdk"
)

const host = "platform-api2.max.ru"

func call[T any](ctx context.Context, c *conn, path string, req sdk.Request) (result T, err error) {
	req.URL, req.Header = "https://"+host+path, http.Header{"Authorization": {c.Settings.BotToken}}
	resp, err := c.Do(ctx, req)
	switch {
	case err != nil && strings.Contains(sdk.AsError(err).Details, "unknown authority"):
		failure := c.Errorf(sdk.KindNetwork, "UNTRUSTED", "This server does not trust MAX's certificate. Ask its administrator about the Russian Trusted Root CA.")
		failure.Final = true
		return result, failure
	case err != nil:
		return result, err
	case !resp.OK():
		return result, classify(c, resp)
	}
	err = resp.Decode(&result)
	return result, err
}

func classify(c *conn, resp *sdk.Response) error {
	var body struct {
		Code string `json:"code"`
	}
	_ = resp.Decode(&body) // Without a code, the status decides.
	general := resp.Failure()
	failure := general
	switch {
	case body.Code == "verify.token":
		failure = c.Errorf(sdk.KindAuth, "UNAUTHORIZED", "MAX does not accept the token. Copy it again from the bot's settings.")
	case strings.HasPrefix(body.Code, "chat."), strings.HasPrefix(body.Code, "dialog."):
		failure = c.Errorf(sdk.KindValidation, "NO_CHAT", "The bot cannot write in this chat. Ask the person to start the bot, or add it to the group.")
	}
	failure.Details = general.Details
	return failure
}

// change makes a call whose 200 may still say that it failed.
func change(ctx context.Context, c *conn, path string, req sdk.Request) error {
	result, err := call[struct {
		Success bool   `json:"success"`
		Message string `json:"message"`
	}](ctx, c, path, req)
	if err != nil || result.Success {
		return err
	}
	failure := c.Errorf(sdk.KindValidation, "REJECTED", "The service refused the request.")
	failure.Details = result.Message
	return failure
}
