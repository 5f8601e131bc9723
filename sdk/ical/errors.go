package ical

import (
	"cmp"
	"strings"

	"patchbay/sdk"
)

// Errors about a whole file.
var (
	ErrNotCalendar = sdk.Errorf(sdk.KindValidation, "NOT_A_CALENDAR", "This is not a calendar in the iCalendar (.ics) format.")
	ErrTooLarge    = sdk.Errorf(sdk.KindValidation, "CALENDAR_TOO_LARGE", "The calendar file is larger than %d MB.", MaxSize>>20)

	errTooManyLines = sdk.Errorf(sdk.KindValidation, ErrTooLarge.Code, "The calendar file has more than %d lines.", maxLines)
	errCutShort     = sdk.Errorf(sdk.KindValidation, CodeBadEvent, "The calendar file is cut short, so events may be missing.")
	errNotOne       = sdk.Errorf(sdk.KindValidation, CodeBadEvent, "Several separate events are stored as one.")
)

func tooDense(line int) *sdk.Error {
	return sdk.Errorf(sdk.KindValidation, ErrTooLarge.Code, "By line %d, one event or the time zones have more than %d properties.", line, maxHeld)
}

// CodeBadEvent is the code of an error about one event.
const CodeBadEvent = "BAD_EVENT"

// label returns what a person would know an event by.
func (c *component) label() string {
	return brief(cmp.Or(strings.TrimSpace(c.get("SUMMARY").text()), c.uid()))
}

func brief(text string) string { return sdk.Shorten(printable(text), 80) }

func (c *component) badValue(p property) *sdk.Error {
	return sdk.Errorf(sdk.KindValidation, CodeBadEvent, "The event %q has something on line %d that cannot be read: %s", c.label(), p.line, brief(p.String()))
}

func (c *component) badEncoding(p property) *sdk.Error {
	return sdk.Errorf(sdk.KindValidation, CodeBadEvent, "The event %q has text on line %d that is not in UTF-8. Save the file as UTF-8.", c.label(), p.line)
}

func (c *component) badZone(p property) *sdk.Error {
	return sdk.Errorf(sdk.KindValidation, CodeBadEvent, "The event %q names an unknown time zone on line %d: %s", c.label(), p.line, brief(p.param("TZID")))
}

func (c *component) badRule(cause error) *sdk.Error {
	err := sdk.Errorf(sdk.KindValidation, CodeBadEvent, "The event %q on line %d repeats by a rule that cannot be followed.", c.label(), c.line)
	err.Details = printable(cause.Error())
	return err
}

func (c *component) noStart() *sdk.Error {
	return sdk.Errorf(sdk.KindValidation, CodeBadEvent, "The event %q on line %d has no start.", c.label(), c.line)
}

func (c *component) backwards() *sdk.Error {
	return sdk.Errorf(sdk.KindValidation, CodeBadEvent, "The event %q on line %d ends before it starts.", c.label(), c.line)
}

func (c *component) cutShort() *sdk.Error {
	return sdk.Errorf(sdk.KindValidation, CodeBadEvent, "The event %q on line %d is cut short.", c.label(), c.line)
}

func (c *component) ranged() *sdk.Error {
	return sdk.Errorf(sdk.KindValidation, CodeBadEvent, "The event %q on line %d changes all later occurrences at once (RANGE), which is not supported. Split the series in two.", c.label(), c.line)
}

func (c *component) sameUID(other *component) *sdk.Error {
	return sdk.Errorf(sdk.KindValidation, CodeBadEvent, "The event %q on line %d has the same UID as a different one on line %d.", c.label(), c.line, other.line)
}
