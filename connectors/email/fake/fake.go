// Package fake is a mail server that speaks real SMTP on loopback: with TLS from
// the first byte on port 465, with STARTTLS on 587, and in the clear on 25.
package fake

import (
	"io"
	"mime"
	"mime/quotedprintable"
	"net/http"
	"net/mail"
	"strings"
	"sync"

	"patchbay/sdk/sdkfake"
)

// The server's name and its one account.
const (
	Host     = "smtp.mail.invalid"
	Username = "shop@example.com"
	Password = "abcdefghijklmnop"
)

// Message is a letter that the server took.
type Message struct {
	// To is the envelope's recipient.
	To, Subject, Text string
	Header            mail.Header
}

func (m Message) String() string { return m.To + ": " + m.Subject + "\n\n" + m.Text }

// Server is the fake, and the sdk.Dialer that reaches it. It needs no closing.
// Its switch strikes at the end of a letter; [Server.Script] reaches the commands.
type Server struct {
	sdkfake.Switch

	Messages sdkfake.Log[Message]
	// LoginOnly leaves PLAIN out of the ways to sign in, as Microsoft does.
	LoginOnly bool

	scripts sync.Map
}

// New returns a server with no mail.
func New() *Server { return new(Server) }

// Settings returns a working connection.
func (*Server) Settings() map[string]any {
	return map[string]any{"host": Host, "username": Username, "password": Password}
}

// Script gives the reply to AUTH, MAIL, RCPT or DATA, as in "550 5.1.1 No such
// user". An empty one cuts the connection there.
func (s *Server) Script(command, reply string) { s.scripts.Store(command, reply) }

// ServeHTTP takes a letter as its body, for the recipient in its To header. The
// SMTP side hands each letter on in this form, so that the switch applies.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.Serve(w, r, http.HandlerFunc(s.take))
}

func (s *Server) take(w http.ResponseWriter, r *http.Request) {
	msg, err := mail.ReadMessage(r.Body)
	if err != nil || !complete(msg.Header) {
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	subject, badSubject := new(mime.WordDecoder).DecodeHeader(msg.Header.Get("Subject"))
	text, badText := io.ReadAll(quotedprintable.NewReader(msg.Body))
	if badSubject != nil || badText != nil {
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	s.Messages.Add(Message{
		To: r.Header.Get("To"), Subject: subject, Header: msg.Header,
		Text: strings.TrimSuffix(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n"),
	})
}

// complete asks of a letter what the large mail services do.
func complete(header mail.Header) bool {
	from, badSender := mail.ParseAddress(header.Get("From"))
	_, badDate := header.Date()
	return badSender == nil && badDate == nil && from.Address == Username && header.Get("Message-Id") != ""
}
