package sdk

import (
	"errors"
	"fmt"
	"time"
)

// Kind is what sort of trouble an [Error] reports.
type Kind string

// The kinds of error.
const (
	// KindAuth means that the credentials are refused.
	KindAuth Kind = "auth"
	// KindRateLimit means that the provider asks for a pause.
	KindRateLimit Kind = "rate_limit"
	// KindValidation means that this input is refused, and would be again.
	KindValidation Kind = "validation"
	// KindProvider means that the provider answered with a fault of its own.
	KindProvider Kind = "provider"
	// KindNetwork means that no answer came.
	KindNetwork Kind = "network"
	// KindInternal means a fault in the connector or the platform.
	KindInternal Kind = "internal"
)

// Codes that the SDK itself gives.
const (
	CodeMissingValue = "MISSING_VALUE"
	CodeInvalidValue = "INVALID_VALUE"
	CodeUnknownField = "UNKNOWN_FIELD"
	CodeNotApplied   = "NOT_APPLIED"
	CodeInternal     = "INTERNAL"
	CodePanic        = "PANIC"
)

// ErrNotApplied is a look-up's answer that the write surely did not happen.
var ErrNotApplied = Errorf(KindProvider, CodeNotApplied, "The service has no record of the earlier attempt.")

// Error is a classified failure. Its JSON is what a run's history keeps.
type Error struct {
	Kind Kind `json:"kind"`
	// Code is stable, as in TELEGRAM_UNAUTHORIZED.
	Code string `json:"code"`
	// Message is a sentence for people.
	Message string `json:"message"`
	// Phrase is Message in a form that can be translated. It is ignored if
	// Message has been replaced since.
	Phrase Phrase `json:"phrase,omitzero"`
	// Field is the input or setting at fault, if one is.
	Field string `json:"field,omitempty"`
	// Details quotes the provider, or the underlying cause.
	Details string `json:"details,omitempty"`

	// MayHaveActed says that the write may have happened despite the error.
	MayHaveActed bool `json:"-"`
	// Final says that no retry can help until a person acts, as when an
	// account has no balance.
	Final bool `json:"-"`
	// RetryAfter is how long the provider asked to wait.
	RetryAfter time.Duration `json:"-"`
	// RecipientOnly confines a rate limit to the input's [Recipient].
	RecipientOnly bool `json:"-"`
	// Status answers a refused webhook, where its kind's status does not fit.
	Status int `json:"-"`
	// Stack is set for a panic.
	Stack string `json:"-"`
}

// Errorf returns an error with a formatted message.
func Errorf(kind Kind, code, format string, args ...any) *Error {
	e := &Error{Kind: kind, Code: code, Message: fmt.Sprintf(format, args...)}
	if len(args) > 0 {
		e.Phrase = Say(format, args...)
	}
	return e
}

// Invalid returns a validation error about one field. The message follows the
// field's name, as in Invalid("url", "must start with https://").
func Invalid(field, format string, args ...any) *Error {
	e := Errorf(KindValidation, CodeInvalidValue, "%q %s.", field, fmt.Sprintf(format, args...))
	e.Phrase = Say("%q "+format+".", append([]any{field}, args...)...)
	e.Field = field
	return e
}

// AsError returns the [*Error] in err's chain. Any other error is internal.
func AsError(err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok || err == nil {
		return e
	}
	return &Error{Kind: KindInternal, Code: CodeInternal, Message: "Something went wrong inside Patchbay.", Details: err.Error()}
}

func (e *Error) Error() string {
	if e.Details == "" {
		return e.Message
	}
	return e.Message + " (" + e.Details + ")"
}

// Is matches errors by their code.
func (e *Error) Is(target error) bool {
	other, ok := target.(*Error)
	return ok && other.Code == e.Code
}
