package api

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"patchbay/internal/fault"
	"patchbay/internal/i18n"
)

var errBadQuery = fault.New(http.StatusBadRequest, "BAD_QUERY", "The query is not valid UTF-8 text.")

// Problem is an error in the form of RFC 9457.
type Problem struct {
	huma.ErrorModel

	Code string `json:"code" doc:"A stable name for the error."`
	// Field and Cause are those of the feature's error.
	Field             string `json:"field,omitempty" doc:"The field at fault."`
	Cause             string `json:"cause,omitempty" doc:"What the outside service said."`
	RetryAfterSeconds int    `json:"retryAfterSeconds,omitempty"`
	AttemptsLeft      *int   `json:"attemptsLeft,omitempty"`
}

// GetHeaders implements [huma.HeadersError].
func (p *Problem) GetHeaders() http.Header {
	header := http.Header{}
	if p.RetryAfterSeconds > 0 {
		header.Set("Retry-After", strconv.Itoa(p.RetryAfterSeconds))
	}
	if p.Status == http.StatusUnauthorized {
		header.Set("WWW-Authenticate", "Bearer")
	}
	return header
}

// Huma takes its own errors' type from a package variable.
func init() {
	huma.DefaultArrayNullable = false
	huma.NewError = func(status int, message string, causes ...error) huma.StatusError {
		p := &Problem{ErrorModel: huma.ErrorModel{Status: status, Title: http.StatusText(status), Detail: message}, Code: "BAD_REQUEST"}
		for _, cause := range causes {
			if cause != nil {
				p.Add(cause)
			}
		}
		for _, detail := range p.Errors {
			detail.Value = nil // It may be a password.
		}
		return p
	}
}

// attemptCounter is an error that says how many tries remain.
type attemptCounter interface {
	error
	AttemptsLeft() int
}

func (a *API) problem(ctx context.Context, route string, l i18n.Locale, err error) *Problem {
	cause := fault.Of(err)
	if cause.Status == http.StatusInternalServerError && ctx.Err() == nil {
		a.Log.ErrorContext(ctx, "cannot serve an API call", "route", route, "error", err)
	}
	p := &Problem{
		ErrorModel: huma.ErrorModel{Status: cause.Status, Title: http.StatusText(cause.Status), Detail: l.Problem(cause)},
		Code:       cause.Code, Field: cause.Field, Cause: cause.Details,
		RetryAfterSeconds: int((cause.RetryAfter + time.Second - 1) / time.Second),
	}
	if counter, ok := errors.AsType[attemptCounter](err); ok {
		p.AttemptsLeft = new(counter.AttemptsLeft())
	}
	return p
}

// refuse answers outside any operation's handler.
func (a *API) refuse(ctx huma.Context, l i18n.Locale, err error) {
	p := a.problem(ctx.Context(), ctx.Operation().Path, l, err)
	for name, values := range p.GetHeaders() {
		ctx.SetHeader(name, values[0])
	}
	ctx.SetHeader("Content-Type", "application/problem+json")
	ctx.SetStatus(p.Status)
	_ = json.NewEncoder(ctx.BodyWriter()).Encode(p)
}
