// Package mapping evaluates a flow's conditions and the {{ }} templates in its
// steps' inputs. docs/expressions.md describes the language.
//
// The syntax and the parser are expr's, but not the virtual machine, which
// computes in floats, fails on missing fields and has no limit on time. Each
// node of the parsed tree becomes a closure instead, so the language holds only
// what this package gives a meaning to.
//
// Compiled values are safe for concurrent use. Mistakes in the source are
// [*Error] values, and failures on the data are [*sdk.Error] values.
package mapping

import (
	"strings"

	"patchbay/internal/region"
	"patchbay/sdk"
)

// Scope is the data that expressions read. They never change it.
type Scope struct {
	Trigger sdk.Values
	// Steps maps a step's name to its output, which is [sdk.Values] too.
	Steps sdk.Values
	// Region says how phones, amounts and dates are read and written.
	Region region.Region
}

// Ref is one use of steps.<Step>.<Field>.
type Ref struct {
	// Field is empty where the output is used whole or by a computed key.
	Step, Field string
	// Path leads to the input value that holds the use, by keys and by list
	// indexes in digits. It is nil in a [Condition].
	Path []string
}

// Error is a mistake in a condition or an input.
type Error struct {
	// Path leads to the value at fault, as in [Ref].
	Path []string
	// Cause says what is wrong and what to write instead.
	Cause *sdk.Error
}

func (e *Error) Error() string {
	if len(e.Path) == 0 {
		return e.Cause.Message
	}
	return strings.Join(e.Path, ".") + ": " + e.Cause.Message
}

// wrong describes a mistake in the source.
func wrong(format string, args ...any) error {
	return sdk.Errorf(sdk.KindValidation, "BAD_MAPPING", format, args...)
}

func mistake(path []string, err error) *Error { return &Error{Path: path, Cause: sdk.AsError(err)} }

// failure names the field in an error that [sdk.Invalid] made for none, since
// an expression does not know which field it is for.
func failure(field string, err error) *sdk.Error {
	e := *sdk.AsError(err)
	e.Field, e.Phrase.Args = field, append([]string{field}, e.Phrase.Args[1:]...)
	e.Message = e.Phrase.String()
	return &e
}
