package webhook

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"

	"patchbay/sdk"
)

// maxReply is how many bytes of the receiver's answer are kept.
const maxReply = 64 << 10

type sendInput struct {
	Body json.RawMessage `json:"body" field:"required,type=json" help:"Sent as JSON."`
}

type sendOutput struct {
	Status int `json:"status"`
	// Body is the answer's JSON, or its text if it is not JSON.
	Body any `json:"body"`
}

var send = sdk.ActionSpec[settings, sendInput, sendOutput]{
	Key:  "send",
	Name: "Send a request",
	Description: "Posts JSON to the connection's address. When it is unsure whether a request arrived, " +
		"Patchbay repeats it with the same webhook-id header, so the receiver should ignore an id that it has seen.",
	Sample:     sendOutput{Status: http.StatusOK, Body: sdk.Values{"ok": true}},
	Needs:      []string{"url"},
	Idempotent: true,
	Run:        post,
}

func post(ctx context.Context, c *conn, in sendInput) (sendOutput, error) {
	header, err := stamp(c, in.Body)
	if err != nil {
		return sendOutput{}, err
	}
	if c.Settings.Authorization != "" {
		header.Set("Authorization", c.Settings.Authorization)
	}
	resp, err := c.Do(ctx, sdk.Request{URL: c.Settings.URL, Header: header, JSON: in.Body, Peek: maxReply})
	if err != nil {
		return sendOutput{}, err
	}
	if !resp.OK() && !ranScript(resp) {
		// These two may follow the work, or lead to a sign-in page instead of it.
		failure := resp.Failure()
		failure.MayHaveActed = failure.MayHaveActed || resp.Status == http.StatusFound || resp.Status == http.StatusSeeOther
		return sendOutput{}, failure
	}
	body, err := sdk.ParseJSON(resp.Body)
	if err != nil {
		body = string(resp.Body)
	}
	return sendOutput{Status: resp.Status, Body: body}, nil
}

// ranScript reports the redirect with which Google Apps Script answers once it has run.
func ranScript(resp *sdk.Response) bool {
	return resp.Status == http.StatusFound && strings.HasPrefix(resp.Header.Get("Location"), "https://script.googleusercontent.com/")
}
