// Package assistant asks a server that speaks OpenAI's chat completions for a
// second opinion on messages, for questions to suggest and for draft answers.
//
// It sends a message's text and nothing about its sender or recipient. A text
// goes as a JSON value, apart from the instructions, and an answer counts only
// if it has exactly the shape that was asked for.
package assistant

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"patchbay/internal/egress"
	"patchbay/internal/i18n"
	"patchbay/sdk"
)

var (
	errBusy     = errors.New("too many calls are under way")
	errNonsense = errors.New("the answer does not have the shape that was asked for")
)

// Endpoint is the server that the operator names.
type Endpoint struct {
	// URL is what goes before /chat/completions. It may also end in that.
	URL   string
	Model string
	// Key is empty for a server that needs none.
	Key string
}

// Assistant is safe for concurrent use.
type Assistant struct {
	endpoint Endpoint
	env      *sdk.Env

	opinions, drafts, questions task
	pools                       map[i18n.Language]*pool
	// stale takes the languages whose questions are to be replaced.
	stale chan i18n.Language
}

// task is one kind of call. Each has its own slots, so that a flood of one kind
// cannot starve another.
type task struct {
	name  string
	limit time.Duration
	slots chan struct{}
}

// New returns an assistant that can reach the endpoint's server and no other.
func New(endpoint Endpoint, gateway *egress.Gateway, log *slog.Logger, now func() time.Time) *Assistant {
	const path = "/chat/completions"
	endpoint.URL = strings.TrimSuffix(strings.TrimRight(endpoint.URL, "/"), path) + path
	a := &Assistant{
		endpoint:  endpoint,
		env:       &sdk.Env{Connector: "ai", HTTP: gateway.Client(nil, endpoint.URL), Log: log, Now: now},
		opinions:  task{"second opinion", 2 * time.Second, make(chan struct{}, 8)},
		drafts:    task{"draft", 20 * time.Second, make(chan struct{}, 4)},
		questions: task{"suggestions", time.Minute, make(chan struct{}, 1)},
		pools:     map[i18n.Language]*pool{},
		stale:     make(chan i18n.Language, len(i18n.Languages)),
	}
	for _, lang := range i18n.Languages {
		a.pools[lang] = new(pool)
	}
	return a
}

type turn struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// input is the user's turn. Only the instructions are in the system's.
type input struct {
	Message  string `json:"message,omitempty"`
	Language string `json:"language,omitempty"`
}

// answer is the JSON object that a task asks for.
type answer interface{ valid() bool }

// ask fills in out, or logs why it could not. It never waits for a slot.
func (a *Assistant) ask(ctx context.Context, t task, instructions string, in input, out answer) bool {
	err := errBusy
	select {
	case t.slots <- struct{}{}:
		defer func() { <-t.slots }()
		limited, cancel := context.WithTimeout(ctx, t.limit)
		defer cancel()
		var content string
		if content, err = a.complete(limited, instructions, in); err == nil {
			err = parse(content, out)
		}
	default:
	}
	if err != nil && ctx.Err() == nil {
		a.env.Log.WarnContext(ctx, "the AI endpoint gave no usable answer", "task", t.name, "error", err)
	}
	return err == nil
}

// complete sends only the two members that every server and model accepts. Its
// errors quote nothing from the reply, which may repeat the text or the key.
func (a *Assistant) complete(ctx context.Context, instructions string, in input) (string, error) {
	data, err := sdk.Encode(in)
	if err != nil {
		return "", err
	}
	req := sdk.Request{URL: a.endpoint.URL, JSON: struct {
		Model    string `json:"model"`
		Messages []turn `json:"messages"`
	}{a.endpoint.Model, []turn{{"system", instructions}, {"user", string(data)}}}}
	if a.endpoint.Key != "" {
		req.Header = http.Header{"Authorization": {"Bearer " + a.endpoint.Key}}
	}
	resp, err := a.env.Do(ctx, req)
	if err != nil {
		return "", cmp.Or(ctx.Err(), errors.New(sdk.AsError(err).Code))
	} else if !resp.OK() {
		return "", fmt.Errorf("status %d", resp.Status)
	}
	var reply struct {
		Choices []struct {
			Message turn `json:"message"`
		} `json:"choices"`
	}
	if resp.Decode(&reply) != nil || len(reply.Choices) == 0 {
		return "", errNonsense
	}
	return reply.Choices[0].Message.Content, nil
}

// parse takes one object and nothing else, bar the code fence that many models add.
func parse(content string, out answer) error {
	content = strings.TrimPrefix(strings.Trim(strings.TrimSpace(content), "`"), "json")
	dec := json.NewDecoder(strings.NewReader(content))
	dec.DisallowUnknownFields()
	if !json.Valid([]byte(content)) || dec.Decode(out) != nil || !out.valid() {
		return errNonsense
	}
	return nil
}
