package email

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/smtp"
	"slices"
	"strings"

	"patchbay/sdk"
	"patchbay/sdk/letter"
)

// stage is how far a session has come.
type stage int

const (
	atGreeting stage = iota
	atSignIn
	atSender
	atRecipient
	atContent
	// atEnd begins with the final dot, after which the server may have the letter.
	atEnd
)

// signIn returns a session that is encrypted and signed in.
func signIn(ctx context.Context, c *conn, from string) (*smtp.Client, error) {
	link, err := c.Dial(ctx, c.Settings.Port)
	if failure := sdk.AsError(err); failure != nil {
		if failure.Code == "EMAIL_TIMEOUT" {
			failure.Message = errSilent.Message
		}
		return nil, failure
	}
	client, err := secure(c, link, from)
	if err != nil {
		return nil, classify(ctx, c, atGreeting, err)
	}
	_, offered := client.Extension("AUTH")
	var auth smtp.Auth
	switch ways := strings.Fields(strings.ToUpper(offered)); {
	case slices.Contains(ways, "PLAIN"):
		auth = smtp.PlainAuth("", c.Settings.Username, c.Settings.password(), c.Settings.Host)
	case slices.Contains(ways, "LOGIN"):
		auth = &login{c.Settings.Username, c.Settings.password()}
	default:
		return nil, c.Errorf(sdk.KindAuth, "NO_PASSWORDS", "The mail server does not offer sign-in with a password.")
	}
	if err := client.Auth(auth); err != nil {
		return nil, classify(ctx, c, atSignIn, err)
	}
	return client, nil
}

func secure(c *conn, link net.Conn, from string) (*smtp.Client, error) {
	if c.Settings.implicitTLS() {
		link = tls.Client(link, c.Server.TLS())
	}
	client, err := smtp.NewClient(link, c.Settings.Host)
	if err == nil {
		err = client.Hello(letter.Domain(from))
	}
	if err != nil || c.Settings.implicitTLS() {
		return client, err
	}
	if offered, _ := client.Extension("STARTTLS"); !offered {
		return nil, errNoTLS
	}
	return client, client.StartTLS(c.Server.TLS())
}

// transfer hands over a letter, and returns the stage that it reached.
func transfer(client *smtp.Client, from, to string, content []byte) (stage, error) {
	if err := client.Mail(from); err != nil {
		return atSender, err
	}
	if err := client.Rcpt(to); err != nil {
		return atRecipient, err
	}
	w, err := client.Data()
	if err == nil {
		_, err = w.Write(content)
	}
	if err != nil {
		return atContent, err
	}
	return atEnd, w.Close()
}

// leave says goodbye without waiting for the answer, which changes nothing.
func leave(client *smtp.Client) {
	_ = client.Text.PrintfLine("QUIT")
	_ = client.Close()
}

// login is the LOGIN mechanism, the only one that Microsoft offers for a
// password. It holds the answers that are still to be given.
type login []string

func (*login) Start(*smtp.ServerInfo) (string, []byte, error) { return "LOGIN", nil, nil }

func (l *login) Next(_ []byte, more bool) ([]byte, error) {
	if !more {
		return nil, nil
	}
	if len(*l) == 0 {
		return nil, errors.New("the server asks for more than a login and a password")
	}
	answer := (*l)[0]
	*l = (*l)[1:]
	return []byte(answer), nil
}
