package account

import (
	"context"
	"errors"
	"net/http"
	"time"

	"patchbay/internal/fault"
	"patchbay/internal/i18n"
	"patchbay/internal/notify"
	"patchbay/sdk"
)

// errNoMail is returned by what cannot be done without mail.
var errNoMail = fault.New(http.StatusConflict, "NO_MAIL", "This server cannot send e-mail. Ask the person who runs it for help.")

// SendTestMail sends a message at once, and says why if that fails.
func (s *Service) SendTestMail(ctx context.Context, to string, l i18n.Locale) error {
	if !s.Mailer.Enabled() {
		return errNoMail
	}
	ctx, cancel := context.WithTimeout(ctx, 15*time.Second)
	defer cancel()
	err := s.Mailer.Send(ctx, notify.Mail{To: to, Subject: l.T("A test from Patchbay"), Text: l.T("Your Patchbay server can send e-mail.")})
	if _, forPeople := errors.AsType[*sdk.Error](err); err != nil && !forPeople {
		failure := fault.New(http.StatusBadGateway, "MAIL_FAILED", "The mail server did not take the message.")
		failure.Details = err.Error()
		return failure
	}
	return err
}
