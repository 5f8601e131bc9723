package whatsapp

import (
	"cmp"
	"context"
	"regexp"
	"time"

	"patchbay/sdk"
	"patchbay/sdk/chat"
)

const maxText = 4096

// addressee is a person, by either of two names.
type addressee struct {
	Phone  string `json:"phone,omitempty" field:"type=phone,semantic=phone" placeholder:"+15555550123"`
	ChatID string `json:"chat_id,omitempty" field:"max=200" help:"To answer a received message, give its chat id in place of the phone."`
}

var (
	phoneNumber = regexp.MustCompile(`^\+[1-9]\d{6,14}$`)
	userID      = regexp.MustCompile(`^[A-Z]{2}\.[\w.]+$`)
)

func (a addressee) who() string { return cmp.Or(a.ChatID, a.Phone) }

// check insists on the plus: without it Meta may add the business's own country
// code, and deliver to a stranger.
func (a addressee) check() error {
	switch {
	case phoneNumber.MatchString(a.who()), userID.MatchString(a.ChatID):
		return nil
	case a.ChatID != "":
		return sdk.Invalid("chat_id", "must look like %s", "+15555550123")
	}
	return sdk.Invalid("phone", "must look like %s", "+15555550123")
}

// recipient allows the average of one message in six seconds, in bursts.
func (a addressee) recipient() sdk.Recipient {
	return sdk.Recipient{Key: a.who(), Limits: []sdk.Limit{{Count: 10, Per: time.Minute}}}
}

type message struct {
	addressee

	Text string `json:"text" field:"required,type=text,semantic=message,max=40000" help:"A long text is sent as several messages."`
}

var sample = chat.Sent{MessageID: "wamid.EXAMPLE1", ChatID: "+15555550123"}

var sendMessage = sdk.ActionSpec[settings, message, chat.Sent]{
	Key:         "send_message",
	Name:        "Send a message",
	Description: "Answers a person who has written in the last 24 hours.",
	Sample:      sample,
	Check:       message.check,
	Recipient:   message.recipient,
	Run: func(ctx context.Context, c *conn, m message) (chat.Sent, error) {
		return post(ctx, c, m.addressee, outgoing{Type: "text", Text: text{m.Text}})
	},
	Split: func(m message) []message {
		return sdk.SplitInput(m, func(m *message) *string { return &m.Text }, maxText, sdk.MarkupPlain)
	},
}

type text struct {
	Body string `json:"body"`
}

type outgoing struct {
	Product   string    `json:"messaging_product"`
	To        string    `json:"to,omitempty"`
	Recipient string    `json:"recipient,omitempty"`
	Type      string    `json:"type"`
	Text      text      `json:"text,omitzero"`
	Template  *template `json:"template,omitempty"`
	// Reference comes back in the message's statuses.
	Reference string `json:"biz_opaque_callback_data,omitempty"`
}

// post has no idempotency key to give, so a send that got no answer stays in doubt.
func post(ctx context.Context, c *conn, to addressee, body outgoing) (chat.Sent, error) {
	if body.Product, body.Reference = "whatsapp", c.Reference; userID.MatchString(to.who()) {
		body.Recipient = to.who()
	} else {
		body.To = to.who()
	}
	var reply struct {
		Messages []struct {
			ID string `json:"id"`
		} `json:"messages"`
	}
	if err := graph(ctx, c, c.Settings.PhoneNumberID+"/messages", body, &reply); err != nil {
		return chat.Sent{}, err
	}
	if len(reply.Messages) > 0 {
		return chat.Sent{MessageID: reply.Messages[0].ID, ChatID: to.who()}, nil
	}
	return chat.Sent{}, c.BadReply(true)
}
