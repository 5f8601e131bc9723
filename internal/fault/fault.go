// Package fault gives errors for people their HTTP status, in one place for
// pages and the API.
package fault

import (
	"errors"
	"net/http"
	"time"

	"patchbay/internal/db"
	"patchbay/sdk"
)

// Errors that any feature may return.
var (
	ErrSignedOut = New(http.StatusUnauthorized, "SIGNED_OUT", "Sign in, or send a valid API token.")
	ErrForbidden = New(http.StatusForbidden, "FORBIDDEN", "Your role does not allow this.")
	ErrNotFound  = New(http.StatusNotFound, "NOT_FOUND", "There is nothing at this address.")

	errInternal = New(http.StatusInternalServerError, sdk.CodeInternal, "Something went wrong inside Patchbay.")
)

// New returns an error that answers with the given status.
func New(status int, code, format string, args ...any) *sdk.Error {
	e := sdk.Errorf(sdk.KindValidation, code, format, args...)
	e.Status = status
	return e
}

// TooMany returns the error for a limit that lifts after wait.
func TooMany(wait time.Duration) *sdk.Error {
	e := New(http.StatusTooManyRequests, "TOO_MANY", "Too many tries. Wait %d min, then try again.", int(wait/time.Minute)+1)
	e.Kind, e.RetryAfter = sdk.KindRateLimit, wait
	return e
}

// Of returns what people may be told of an error, with its Status set. Of an
// error that was not written for them they learn nothing, and its status is 500.
func Of(err error) *sdk.Error {
	cause, ok := errors.AsType[*sdk.Error](err)
	switch {
	case !ok && errors.Is(err, db.ErrNotFound):
		return ErrNotFound
	case !ok, cause.Kind == sdk.KindInternal:
		return errInternal
	case cause.Status != 0:
		return cause
	}
	e := *cause
	if e.Status = http.StatusBadGateway; e.Kind == sdk.KindValidation || e.Kind == sdk.KindAuth {
		e.Status = http.StatusUnprocessableEntity
	}
	return &e
}
