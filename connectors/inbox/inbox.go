// Package inbox describes the events of the anonymous inbox. Patchbay emits them
// itself, in the transaction that stores a message or an answer.
package inbox

import (
	_ "embed"
	"time"

	"patchbay/sdk"
)

//go:embed icon.svg
var icon string

//go:embed locales.yaml
var translations string

type message struct {
	ID         string    `json:"id"          label:"Message ID" field:"required,semantic=id"`
	Text       string    `json:"text"        label:"Anonymous text" field:"required,type=text,semantic=message"`
	Tag        string    `json:"tag"         label:"Tone of the message" help:"One of sweet, curious, spicy, advice and neutral."`
	Inbox      string    `json:"inbox"       label:"Inbox owner"`
	ReceivedAt time.Time `json:"received_at" label:"Time of arrival" field:"required,semantic=date"`
	URL        string    `json:"url"         label:"Link to the message" field:"type=url"`
}

type answer struct {
	ID          string    `json:"id"           label:"Message ID" field:"required,semantic=id"`
	Question    string    `json:"question"     label:"Anonymous text" field:"required,type=text"`
	Answer      string    `json:"answer"       label:"Published answer" field:"required,type=text,semantic=message"`
	Inbox       string    `json:"inbox"        label:"Inbox owner"`
	PublishedAt time.Time `json:"published_at" label:"Time of publication" field:"required,semantic=date"`
	URL         string    `json:"url"          label:"Link to the public page" field:"type=url"`
}

// New returns the connector.
func New() *sdk.Connector {
	const question = "Could you open earlier on Saturdays?"
	at := time.Date(2027, 1, 31, 9, 0, 0, 0, time.UTC)
	return sdk.Define(sdk.Manifest{
		Key: "inbox", Name: "Anonymous inbox", Version: "1.0.0", Category: sdk.CategoryForms, Icon: icon, Translations: translations,
		Description: "Pass the feedback in your inbox on to a chat or a sheet.",
		WebsiteURL:  "https://en.wikipedia.org/wiki/Suggestion_box",
		Auth:        sdk.Auth{Type: sdk.AuthWebhook},
		Guide: []string{
			"A connection carries the inbox of the person who adds it, and needs no settings.",
			"Everyone in this workspace can read what its flows receive. You can stop that under Inbox → Notifications.",
		},
		Limits: []string{
			"A quarantined message is passed on only when you let it in.",
			"Deleting a message removes its runs, but not what they have already delivered.",
			"A connection from a flow file carries nothing until someone picks it under Inbox → Notifications.",
		},
		Record: sdk.Record{APIVersion: "built in", DocsRead: "2027-01-02"},
	}, sdk.Behavior[sdk.None]{Triggers: []sdk.TriggerOf[sdk.None]{
		sdk.TriggerSpec[sdk.None, sdk.None, message]{
			Key: "message_received", Name: "New anonymous message", Description: "A message reaches your inbox. The event says nothing about its sender.",
			Sample: message{"1042", question, "curious", "demo", at, "https://patchbay.example.com/inbox/messages/1042"},
		},
		sdk.TriggerSpec[sdk.None, sdk.None, answer]{
			Key: "answer_published", Name: "Answer published", Description: "You publish an answer on your public page.",
			Sample: answer{"1042", question, "Yes, from next week we open at eight.", "demo", at, "https://patchbay.example.com/u/demo"},
		},
	}})
}
