package email

import (
	"bytes"
	"context"
	"net/mail"
	"strings"
	"time"

	"patchbay/sdk"
	"patchbay/sdk/letter"
)

type message struct {
	To      string `json:"to" label:"Recipient" field:"required,type=email,max=320" placeholder:"owner@example.com"`
	Subject string `json:"subject" field:"required,max=900"`
	Text    string `json:"text" field:"required,type=text,semantic=message,max=500000"`
	ReplyTo string `json:"reply_to" label:"Reply address" field:"semantic=email" help:"Where an answer goes, such as the customer's address. It is left out if it is not an address."`
}

type sent struct {
	MessageID string `json:"message_id" field:"required,semantic=id"`
}

// SMTP has no idempotency, so a letter whose last line got no answer stays in doubt.
var send = sdk.ActionSpec[settings, message, sent]{
	Key:         "send",
	Name:        "Send an email",
	Description: "Sends a plain-text letter to one address.",
	Sample:      sent{MessageID: "<5f1c0a9e7b3d4c28a6e0d1b2c3f4a596@example.com>"},
	Timeout:     time.Minute,
	Run:         submit,
	Check: func(m message) error {
		_, err := mailbox("to", m.To)
		return err
	},
	// The cap keeps a public form from flooding someone else's mailbox.
	Recipient: func(m message) sdk.Recipient {
		return sdk.Recipient{Key: strings.ToLower(m.To), Limits: []sdk.Limit{{Count: 200, Per: time.Hour}}}
	},
}

func submit(ctx context.Context, c *conn, m message) (sent, error) {
	from, err := c.Settings.sender()
	if err != nil {
		return sent{}, err
	}
	to, err := mailbox("to", m.To)
	if err != nil {
		return sent{}, err
	}
	msg := letter.Letter{
		From: &mail.Address{Name: letter.OneLine(c.Settings.FromName), Address: from}, To: &mail.Address{Address: to},
		ReplyTo: replyAddress(m.ReplyTo), Subject: m.Subject, Text: m.Text, ID: c.IdempotencyKey,
	}.Compose()
	msg.SetDateWithValue(c.Now())
	var content bytes.Buffer
	if _, err := msg.WriteTo(&content); err != nil {
		return sent{}, err
	}

	client, err := signIn(ctx, c, from)
	if err != nil {
		return sent{}, err
	}
	defer leave(client)
	if at, err := transfer(client, from, to, content.Bytes()); err != nil {
		return sent{}, classify(ctx, c, at, err)
	}
	return sent{MessageID: msg.GetMessageID()}, nil
}

// replyAddress is nil for a mistyped address, which must not cost the letter.
func replyAddress(typed string) *mail.Address {
	address, err := mail.ParseAddress(typed)
	if err == nil {
		address.Address, err = mailbox("reply_to", address.Address)
	}
	if err != nil {
		return nil
	}
	return address
}
