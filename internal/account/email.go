package account

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/fault"
	"patchbay/internal/notify"
	"patchbay/internal/throttle"
	"patchbay/internal/vault"
	"patchbay/sdk"
)

// EmailPath is followed by a token to make the link that confirms a new address.
const EmailPath = "/account/email/"

var (
	newAddresses = throttle.Rule{Name: "new addresses of a user", Limit: 5, Window: time.Hour}
	errBadEmail  = fault.New(http.StatusGone, "BAD_EMAIL_LINK", "This link has been used, has expired or is for another account. Ask for a new one.")
)

// ChangeEmail mails a link to a new address, given the user's password if they have
// one, and answers alike if the address is taken. A server that cannot send mail
// stores the address at once instead, as unconfirmed.
func (s *Service) ChangeEmail(ctx context.Context, u *User, address, password string) (mailed bool, err error) {
	if address = fold(address); !isEmail(address) {
		return false, errNotEmail
	} else if address == u.Email && !u.Unconfirmed {
		return false, sdk.Invalid("email", "is the one that you already have")
	}
	if err := s.checkCurrent(ctx, u, password); err != nil {
		return false, err
	}
	own := newAddresses.For(strconv.FormatInt(u.ID, 10))
	if !s.Mailer.Enabled() {
		return false, s.Limiter.Do(ctx, func(tx *db.Tx) error { return setEmail(tx, u.ID, address, false) }, own)
	}
	base, err := s.Settings.BaseURL(ctx)
	if err != nil {
		return false, err
	}
	return true, s.Limiter.Do(ctx, func(tx *db.Tx) error {
		// An earlier link may have gone to a mistyped address.
		if err := tx.Exec(`DELETE FROM credentials WHERE user_id = $1 AND kind = $2`, u.ID, emailLink); err != nil {
			return err
		}
		token, err := s.Issue(tx, u.ID, emailLink, address)
		if err != nil {
			return err
		}
		l := s.Texts.Locale(u.Language, nil)
		return s.Mailer.Queue(tx, notify.Mail{To: address, AboutID: u.ID, Subject: l.T("Confirm your address for Patchbay"), Text: paragraphs(
			l.T("Open this link within an hour to use this address for the account %s:", u.Username), base+EmailPath+token,
			l.T("If you did not ask for this, ignore this message."),
		)})
	}, own, codesToAddress.For(address), codesInADay.For(address))
}

// NewEmail returns the address that a link is for, without using it up. The link works
// only for the user who asked for it, so nobody can confirm an address for someone else.
func (s *Service) NewEmail(ctx context.Context, userID int64, token string) (string, error) {
	return s.newEmail(s.DB.Read(ctx), userID, token)
}

func (s *Service) newEmail(r db.Reader, userID int64, token string) (address string, err error) {
	err = r.Get(&address, `SELECT name FROM credentials WHERE hash = $1 AND kind = $2 AND user_id = $3 AND created_at > $4`,
		vault.Hash(token), emailLink, userID, db.At(s.Now().Add(-resetLife)))
	if errors.Is(err, db.ErrNotFound) {
		return "", errBadEmail
	}
	return address, err
}

// ConfirmEmail gives a user the address of a link, and tells their old one.
func (s *Service) ConfirmEmail(ctx context.Context, u *User, token string) error {
	return s.DB.Write(ctx, func(tx *db.Tx) error {
		address, err := s.newEmail(tx.Reader, u.ID, token)
		if err == nil {
			err = setEmail(tx, u.ID, address, true)
		}
		if err != nil || u.Unconfirmed {
			return err
		}
		l := s.Texts.Locale(u.Language, nil)
		return s.Mailer.Queue(tx, notify.Mail{To: u.Email, AboutID: u.ID, Subject: l.T("Your Patchbay address has changed"), Text: paragraphs(
			l.T("The account %s now uses the address %s.", u.Username, address),
			l.T("If you did not do this, tell the person who runs the server at once."),
		)})
	})
}

// setEmail also ends the links that were mailed, since the old address may no longer be the user's.
func setEmail(tx *db.Tx, userID int64, address string, confirmed bool) error {
	if err := checkFree(tx.Reader, address, userID, errEmailTaken); err != nil {
		return err
	}
	if err := tx.Exec(`UPDATE users SET email = $2, unconfirmed = $3 WHERE id = $1 AND NOT deleted`, userID, address, !confirmed); err != nil {
		return err
	}
	return tx.Exec(`DELETE FROM credentials WHERE user_id = $1 AND kind IN ($2, $3)`, userID, emailLink, mailedReset)
}
