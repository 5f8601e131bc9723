package account

import (
	"context"
	"errors"
	"net/http"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/fault"
	"patchbay/internal/notify"
	"patchbay/internal/throttle"
	"patchbay/internal/vault"
)

// ResetPath is followed by a token to make a reset link.
const ResetPath = "/reset/"

const resetLife = time.Hour

var (
	resetsOfLogin = throttle.Rule{Name: "resets of a login", Limit: 3, Window: 15 * time.Minute}
	errBadReset   = fault.New(http.StatusGone, "BAD_RESET", "This link has been used or has expired. Ask for a new one.")
)

// RequestReset mails a link to the user with a login. It answers alike if there
// is no such user.
func (s *Service) RequestReset(ctx context.Context, login, network string) error {
	if !s.Mailer.Enabled() {
		return errNoMail
	}
	base, err := s.Settings.BaseURL(ctx)
	if err != nil {
		return err
	}
	return s.Limiter.Do(ctx, func(tx *db.Tx) error {
		u, err := Find(tx.Reader, login)
		if errors.Is(err, db.ErrNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		token, err := s.Issue(tx, u.ID, mailedReset, "")
		if err != nil {
			return err
		}
		l := s.Texts.Locale(u.Language, nil)
		return s.Mailer.Queue(tx, notify.Mail{To: u.Email, AboutID: u.ID, Subject: l.T("Reset your Patchbay password"), Text: paragraphs(
			l.T("Open this link within an hour to choose a new password for %s:", u.Username), base+ResetPath+token,
			l.T("If you did not ask for this, ignore this message."),
		)})
	}, resetsOfLogin.For(fold(login)), mailFromNetwork.For(network))
}

// ResetLink returns a link for the operator to open or to pass on.
func (s *Service) ResetLink(ctx context.Context, userID int64) (link string, err error) {
	base, err := s.Settings.BaseURL(ctx)
	if err != nil {
		return "", err
	}
	err = s.DB.Write(ctx, func(tx *db.Tx) error {
		token, err := s.Issue(tx, userID, printedReset, "")
		link = base + ResetPath + token
		return err
	})
	return link, err
}

type reset struct {
	User

	Kind Kind `db:"kind"`
}

func (s *Service) findReset(r db.Reader, token string) (found reset, err error) {
	err = r.Get(&found, `
		SELECT `+userColumns+`, c.kind FROM credentials c JOIN users u ON u.id = c.user_id
		WHERE c.hash = $1 AND c.kind IN ($2, $3) AND c.created_at > $4`, vault.Hash(token), mailedReset, printedReset, db.At(s.Now().Add(-resetLife)))
	if errors.Is(err, db.ErrNotFound) {
		return found, errBadReset
	}
	return found, err
}

// CheckReset returns the user whom a link is for, without using it up.
func (s *Service) CheckReset(ctx context.Context, token string) (*User, error) {
	found, err := s.findReset(s.DB.Read(ctx), token)
	return &found.User, err
}

// Reset sets a password by a link, and ends all of the user's sessions.
func (s *Service) Reset(ctx context.Context, token, password string) (*User, error) {
	u, err := s.CheckReset(ctx, token)
	if err != nil {
		return nil, err
	}
	if err := checkPassword(password); err != nil {
		return nil, err
	}
	hashed, err := hashPassword(ctx, password)
	if err != nil {
		return nil, err
	}
	return u, s.DB.Write(ctx, func(tx *db.Tx) error {
		found, err := s.findReset(tx.Reader, token)
		if err != nil {
			return err
		}
		if found.Unconfirmed && found.Kind == mailedReset {
			// Whoever typed the address may not be who has now shown that it is theirs.
			for _, table := range []string{"credentials", "identities"} {
				if err := tx.Exec(`DELETE FROM `+table+` WHERE user_id = $1`, u.ID); err != nil {
					return err
				}
			}
			if err := tx.Exec(`UPDATE users SET unconfirmed = FALSE WHERE id = $1`, u.ID); err != nil {
				return err
			}
		}
		return setPassword(tx, u.ID, hashed, "")
	})
}
