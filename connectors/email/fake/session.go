package fake

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

type session struct {
	server *Server
	conn   *smtp.Conn
	// call ends when the client gives up.
	call     context.Context
	signedIn bool
	to       string
}

func reply(line string) error {
	code, text, _ := strings.Cut(line, " ")
	number, _ := strconv.Atoi(code)
	return &smtp.SMTPError{Code: number, EnhancedCode: smtp.NoEnhancedCode, Message: text}
}

// answer gives a command's scripted reply, or else the refusal unless all is well.
func (s *session) answer(command string, well bool, refusal string) error {
	switch line, scripted := s.server.scripts.Load(command); {
	case line == "":
		return s.cut()
	case scripted:
		return reply(line.(string))
	case !well:
		return reply(refusal)
	}
	return nil
}

func (s *session) cut() error {
	_ = s.conn.Conn().Close()
	return net.ErrClosed
}

func (s *session) AuthMechanisms() []string {
	if s.server.LoginOnly {
		return []string{sasl.Login}
	}
	return []string{sasl.Login, sasl.Plain}
}

func (s *session) Auth(mechanism string) (sasl.Server, error) {
	switch {
	case mechanism == sasl.Login:
		return &loginServer{check: s.signIn}, nil
	case mechanism == sasl.Plain && !s.server.LoginOnly:
		return sasl.NewPlainServer(func(_, username, password string) error { return s.signIn(username, password) }), nil
	}
	return nil, smtp.ErrAuthUnknownMechanism
}

func (s *session) signIn(username, password string) error {
	err := s.answer("AUTH", username == Username && password == Password, "535 5.7.8 Bad credentials")
	s.signedIn = err == nil
	return err
}

func (s *session) Mail(from string, _ *smtp.MailOptions) error {
	if !s.signedIn {
		return reply("530 5.7.0 Sign in first")
	}
	return s.answer("MAIL", from == Username, "553 5.7.1 The sender is not yours")
}

func (s *session) Rcpt(to string, _ *smtp.RcptOptions) error {
	s.to = to
	return s.answer("RCPT", !strings.HasPrefix(to, "nobody@"), "550 5.1.1 No such user")
}

func (s *session) Data(content io.Reader) (err error) {
	whole, err := io.ReadAll(content)
	if err == nil {
		err = s.answer("DATA", true, "")
	}
	if err != nil {
		return err
	}
	defer func() {
		if recover() != nil { // That is how the switch drops a connection.
			err = s.cut()
		}
	}()
	outcome := httptest.NewRecorder()
	request := httptest.NewRequestWithContext(s.call, http.MethodPost, "/", strings.NewReader(string(whole)))
	request.Header.Set("To", s.to)
	s.server.ServeHTTP(outcome, request)
	switch status := outcome.Code; {
	case s.call.Err() != nil:
		return s.cut()
	case status == http.StatusOK:
		return nil
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return reply("530 5.7.0 The password was withdrawn")
	case status == http.StatusTooManyRequests:
		return reply("451 4.7.1 Rate limit exceeded")
	case status >= http.StatusInternalServerError:
		return reply("451 4.3.0 Try again later")
	}
	return reply("554 5.6.0 The message is refused")
}

func (s *session) Reset()      { s.to = "" }
func (*session) Logout() error { return nil }

// loginServer asks for the name and then for the password.
type loginServer struct {
	check    func(username, password string) error
	username []byte
}

func (l *loginServer) Next(response []byte) (challenge []byte, done bool, err error) {
	switch {
	case response == nil:
		return []byte("Username:"), false, nil
	case l.username == nil:
		l.username = response
		return []byte("Password:"), false, nil
	}
	return nil, true, l.check(string(l.username), string(response))
}
