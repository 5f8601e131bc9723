package crm

import (
	"encoding/json"
	"time"

	"patchbay/sdk"
)

// Record is a lead or a deal, as a trigger gives it.
type Record struct {
	ID    string `json:"id" field:"semantic=id" label:"Record id"`
	Title string `json:"title"`
	// A CRM holds whatever was typed, so the phone and e-mail are plain strings.
	Name       string      `json:"name"  field:"semantic=name"`
	Phone      string      `json:"phone" field:"semantic=phone"`
	Email      string      `json:"email" field:"semantic=email" label:"E-mail"`
	Amount     json.Number `json:"amount" field:"semantic=amount"`
	Currency   string      `json:"currency,omitempty"`
	Stage      string      `json:"stage"`
	StageID    string      `json:"stage_id"    label:"Stage id"`
	PipelineID string      `json:"pipeline_id" label:"Pipeline id"`
	AssigneeID string      `json:"assignee_id" label:"Responsible person's id"`
	ContactID  string      `json:"contact_id"  label:"Contact id"`
	At         time.Time   `json:"at"  field:"semantic=date" label:"When it happened"`
	URL        string      `json:"url" field:"type=url" label:"Link to the record"`
}

// Sample returns a typical record with the given link.
func Sample(link string) Record {
	return Record{
		ID: "4107", Title: "Website request", Name: "Anna", Phone: "+79000000000", Email: "anna@example.com", Amount: "1490",
		Stage: "In progress", StageID: "2", PipelineID: "1", AssigneeID: "1", ContactID: "275",
		At: time.Date(2027, time.January, 31, 9, 0, 0, 0, time.UTC), URL: link,
	}
}

// NameStage gives the record's stage its name from a list.
func (r *Record) NameStage(stages []sdk.Option) {
	if i := sdk.Pick(stages, r.StageID); i >= 0 {
		r.Stage = stages[i].Label
	}
}

// Text returns the text at a path in a webhook's fields, or "".
func Text(fields any, path ...string) string {
	for _, key := range path {
		fields = sdk.Member(fields, key)
	}
	text, _ := sdk.Scalar(fields)
	return text
}
