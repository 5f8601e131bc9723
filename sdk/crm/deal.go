package crm

import (
	"context"
	"encoding/json"
	"maps"
	"net/mail"
	"strings"

	"patchbay/sdk"
)

// Inquiry is what a new lead or deal says, and who it is from.
type Inquiry struct {
	Title string `json:"title" field:"max=255" help:"By default, the customer's name."`
	Contact
	Text   string      `json:"text"   field:"type=text,semantic=message" label:"Comment"`
	Amount json.Number `json:"amount" field:"semantic=amount"`
}

// Check keeps a blank record from being made.
func (q Inquiry) Check() error {
	if q.Title != "" || q.Label() != "" {
		return nil
	}
	return sdk.Errorf(sdk.KindValidation, sdk.CodeMissingValue, "The title, name, phone and e-mail are all empty, so no record was made.")
}

// Usable returns the inquiry as a CRM will take it. A mistyped e-mail address must
// not cost the lead, so it goes into the comment.
func (q Inquiry) Usable() Inquiry {
	q.Title = q.Heading()
	if parsed, err := mail.ParseAddress(q.Email); err == nil && strings.Contains(parsed.Address[strings.LastIndex(parsed.Address, "@"):], ".") {
		q.Email = parsed.Address
	} else {
		q.Email, q.Text = "", strings.TrimSpace(q.Email+"\n"+q.Text)
	}
	return q
}

// Heading returns the record's title.
func (q Inquiry) Heading() string {
	if q.Title != "" {
		return q.Title
	}
	return q.Label()
}

// Filing says where a new record goes, and what else is noted on it.
type Filing struct {
	Stage    string `json:"stage"    field:"type=select" help:"By default, the first stage."`
	Assignee string `json:"assignee" field:"type=select" label:"Responsible person"`
	Fields   any    `json:"fields"   label:"Custom fields"`

	Source   string `json:"utm_source"   label:"UTM source"`
	Medium   string `json:"utm_medium"   label:"UTM medium"`
	Campaign string `json:"utm_campaign" label:"UTM campaign"`
	Content  string `json:"utm_content"  label:"UTM content"`
	Term     string `json:"utm_term"     label:"UTM term"`
}

// UTM returns the tags that have a value, by names such as "Source".
func (f Filing) UTM() map[string]string {
	tags := map[string]string{"Source": f.Source, "Medium": f.Medium, "Campaign": f.Campaign, "Content": f.Content, "Term": f.Term}
	maps.DeleteFunc(tags, func(_, value string) bool { return value == "" })
	return tags
}

// Saved is the result of writing a record.
type Saved struct {
	ID        string `json:"id"                   field:"semantic=id" label:"Record id"`
	ContactID string `json:"contact_id,omitempty" label:"Contact id"`
	URL       string `json:"url,omitempty"        field:"type=url" label:"Link to the record"`
}

// Note is a comment for a record that exists.
type Note struct {
	ID   string `json:"id"   field:"required,semantic=id" pattern:"[1-9]\\d*" placeholder:"4107" label:"Record id"`
	Text string `json:"text" field:"required,type=text,semantic=message"`
}

// Once returns the id that an earlier attempt at the step kept under a name, or
// else keeps the one that write returns.
func Once(ctx context.Context, env *sdk.Env, name string, write func() (string, error)) (string, error) {
	id, err := env.Checkpoints.Get(ctx, name)
	if id != "" || err != nil {
		return id, err
	}
	if id, err = write(); err != nil {
		return "", err
	}
	return id, env.Checkpoints.Set(ctx, name, id)
}
