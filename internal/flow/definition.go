// Package flow keeps flows and their revisions, and compiles them.
package flow

import (
	"errors"
	"slices"
	"strings"

	"patchbay/internal/mapping"
	"patchbay/sdk"
)

// MaxSteps is the most steps that a flow can have.
const MaxSteps = 20

// Definition is what a flow does. Its JSON is a stored format.
type Definition struct {
	Trigger TriggerDef `json:"trigger"`
	Filter  string     `json:"filter,omitempty"`
	Steps   []StepDef  `json:"steps"`
	// Connectors holds the version of each connector that it was saved with.
	Connectors map[string]string `json:"connectors,omitempty"`
}

// TriggerDef says what starts a flow.
type TriggerDef struct {
	Use          string     `json:"use"`
	ConnectionID int64      `json:"connectionId,omitempty,string"`
	Settings     sdk.Values `json:"settings,omitempty"`
}

// StepDef is one action, with the templates that make its input.
type StepDef struct {
	Name         string     `json:"name"`
	Use          string     `json:"use"`
	ConnectionID int64      `json:"connectionId,string"`
	If           string     `json:"if,omitempty"`
	Input        sdk.Values `json:"input,omitempty"`
	// ResendWhenUnsure prefers a possible repeat to an unknown outcome.
	ResendWhenUnsure bool `json:"resendWhenUnsure,omitempty"`
}

// Mistake is a fault in a definition.
type Mistake struct {
	// Path leads to the value at fault, in the words of a flow file:
	// steps, 0, input, text.
	Path  []string
	Cause *sdk.Error
}

func (m *Mistake) Error() string { return strings.Join(m.Path, ".") + ": " + m.Cause.Error() }
func (m *Mistake) Unwrap() error { return m.Cause }

// at places an error, extending the path by what the error says of its field.
func at(err error, path ...string) *Mistake {
	if compile, ok := errors.AsType[*mapping.Error](err); ok {
		return &Mistake{append(path, compile.Path...), compile.Cause}
	}
	cause := sdk.AsError(err)
	if cause.Field != "" {
		path = append(path, cause.Field)
	}
	return &Mistake{path, cause}
}

func wrong(code, format string, args ...any) *sdk.Error {
	return sdk.Errorf(sdk.KindValidation, code, format, args...)
}

// Clone returns a copy that shares no map or list with the definition.
func (d Definition) Clone() (Definition, error) {
	raw, err := sdk.Encode(d)
	if err != nil {
		return d, err
	}
	return sdk.Decode[Definition](raw)
}

// ConnectionIDs returns the connections that the definition uses.
func (d Definition) ConnectionIDs() []int64 {
	ids := []int64{d.Trigger.ConnectionID}
	for _, step := range d.Steps {
		ids = append(ids, step.ConnectionID)
	}
	slices.Sort(ids)
	return slices.DeleteFunc(slices.Compact(ids), func(id int64) bool { return id == 0 })
}

// Position returns the index of the step with the given name, or -1.
func (d Definition) Position(name string) int {
	return slices.IndexFunc(d.Steps, func(s StepDef) bool { return s.Name == name })
}
