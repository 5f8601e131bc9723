// Package run reads and searches the history of what flows did. Package
// delivery writes it.
package run

import (
	"cmp"
	"encoding/json"

	"patchbay/internal/db"
	"patchbay/sdk"
)

// Status is how far a run or a step has come.
type Status string

// The statuses that users see.
const (
	Pending   Status = "pending"
	Running   Status = "running"
	Held      Status = "held"
	Succeeded Status = "succeeded"
	Failed    Status = "failed"
	Unknown   Status = "unknown"
	Filtered  Status = "filtered"
	Skipped   Status = "skipped"
)

// Statuses lists them.
var Statuses = []Status{Succeeded, Failed, Unknown, Held, Pending, Running, Filtered, Skipped}

// Unfinished reports whether the status can change with no one's help.
func (s Status) Unfinished() bool { return s == Pending || s == Running || s == Held }

// Two more statuses are stored for steps, and shown as [Pending].
const (
	// Waiting is for the steps whose output the step uses.
	Waiting Status = "waiting"
	// Parked is in line for a recipient that takes one call at a time.
	Parked Status = "parked"
)

// ConfirmStep names the only step of a run that stands for a notice which the
// provider has yet to confirm. No flow can give a step this name.
const ConfirmStep = "(confirm)"

// Run is one flow's handling of one event.
type Run struct {
	ID     int64  `db:"id"      json:"id,string"`
	FlowID int64  `db:"flow_id" json:"flowId,string"`
	Flow   string `db:"flow"    json:"flow"`
	Status Status `db:"status"  json:"status"`
	// Lead says whom the event is about, as far as its values tell.
	Lead string `db:"-" json:"lead,omitempty"`
	// Test says that the event calls itself a test, as a payment in a sandbox does.
	Test       bool  `db:"-" json:"test,omitempty"`
	RevisionID int64 `db:"revision_id" json:"-"`
	// Problem says why a run has no steps.
	Problem db.JSON[*sdk.Error] `db:"problem" json:"problem,omitzero"`
	// Duplicates counts further deliveries of the event, which were dropped.
	Duplicates int     `db:"duplicates" json:"duplicates"`
	TraceID    string  `db:"trace_id"   json:"traceId"`
	CreatedAt  db.Time `db:"created_at" json:"createdAt"`
	Steps      []*Step `db:"-"          json:"steps"`
	// Event is loaded only by [Get].
	Event json.RawMessage `db:"-" json:"event,omitempty"`
}

// Cause returns the problem that best explains the run's status, or nil.
func (r *Run) Cause() *sdk.Error {
	for _, step := range r.Steps {
		if step.Status == r.Status && step.Problem != nil {
			return step.Problem
		}
	}
	return r.Problem.V
}

// LeftOut returns the connections of the steps that a delivered run skipped.
func (r *Run) LeftOut() (connections []string) {
	for _, step := range r.Steps {
		if r.Status == Succeeded && step.Status == Skipped {
			connections = append(connections, cmp.Or(step.Connection, step.Name))
		}
	}
	return connections
}

// Step is one action in a run.
type Step struct {
	Name         string `json:"name"`
	Status       Status `json:"status"`
	RevisionID   int64  `json:"-"`
	ConnectionID int64  `json:"connectionId,string"`
	// Connection is the connection's name, and Connector its service's key.
	Connection string `json:"connection"`
	Connector  string `json:"connector"`
	// Error is Problem as one line, and empty if there is none.
	Error   string     `json:"error"`
	Problem *sdk.Error `json:"problem,omitempty"`
	// NextAttemptAt is set for a step that is waiting to be tried again.
	NextAttemptAt db.Time `json:"nextAttemptAt,omitzero"`
	// Parts and PartsDelivered are set for an input that takes several calls.
	Parts          int `json:"parts,omitempty"`
	PartsDelivered int `json:"partsDelivered,omitempty"`

	// Input, Output and Attempts are loaded only by [Get].
	Input    json.RawMessage `json:"input,omitempty"`
	Output   json.RawMessage `json:"output,omitempty"`
	Attempts []Attempt       `json:"attempts,omitempty"`
}

// Attempt is one call made for a step.
type Attempt struct {
	Number int `db:"number" json:"number"`
	// Lookup marks a call that only asked whether an earlier one had acted.
	Lookup     bool                `db:"lookup"      json:"lookup,omitempty"`
	StartedAt  db.Time             `db:"started_at"  json:"startedAt"`
	DurationMs int64               `db:"duration_ms" json:"durationMs"`
	Problem    db.JSON[*sdk.Error] `db:"problem"     json:"problem,omitzero"`
}
