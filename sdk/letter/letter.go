// Package letter composes the plain-text mail that Patchbay sends, be it the
// server's own or a flow's.
package letter

import (
	"net/mail"
	"strings"
	"unicode"

	gomail "github.com/wneessen/go-mail"
)

// Letter is a message to one person.
type Letter struct {
	From, To *mail.Address
	// ReplyTo may be nil.
	ReplyTo       *mail.Address
	Subject, Text string
	// ID, with the sender's domain, makes the Message-ID.
	ID string
}

// Compose returns the message, marked so that nothing replies to it automatically.
func (l Letter) Compose() *gomail.Msg {
	msg := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	msg.FromMailAddress(l.From)
	msg.ToMailAddress(l.To)
	if l.ReplyTo != nil {
		msg.ReplyToMailAddress(l.ReplyTo)
	}
	msg.Subject(OneLine(l.Subject))
	msg.SetGenHeader("Auto-Submitted", "auto-generated")
	msg.SetBodyString(gomail.TypeTextPlain, l.Text)
	if l.ID != "" {
		msg.SetMessageIDWithValue(l.ID + "@" + Domain(l.From.Address))
	}
	return msg
}

// OneLine makes text fit for a header.
func OneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// Domain returns what follows an address's last @.
func Domain(address string) string { return address[strings.LastIndex(address, "@")+1:] }
