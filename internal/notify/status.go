package notify

import (
	"context"
	"net/http"
	"time"

	"patchbay/internal/fault"
	"patchbay/internal/i18n"
)

// ErrNoServer is returned by what cannot be done without mail.
var ErrNoServer = fault.New(http.StatusConflict, "NO_MAIL", "This server cannot send e-mail. Ask the person who runs it for help.")

// Waiting counts the mail that is still to be sent, up to a thousand.
func (m *Mailer) Waiting(ctx context.Context) (n int, err error) {
	err = m.DB.Read(ctx).Get(&n, `SELECT COUNT(*) FROM (SELECT 1 FROM outbox LIMIT 1000) AS waiting`)
	return n, err
}

// SendTest sends a message at once, and says why if that fails.
func (m *Mailer) SendTest(ctx context.Context, to string, l i18n.Locale) error {
	if !m.Enabled() {
		return ErrNoServer
	}
	ctx, cancel := context.WithTimeout(ctx, 15*time.Second)
	defer cancel()
	err := m.Sender.Send(ctx, Mail{To: to, Subject: l.T("A test from Patchbay"), Text: l.T("Your Patchbay server can send e-mail.")})
	if err != nil {
		failure := fault.New(http.StatusBadGateway, "MAIL_FAILED", "The mail server did not take the message.")
		failure.Details = err.Error()
		return failure
	}
	return nil
}
