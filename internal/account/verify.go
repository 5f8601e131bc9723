package account

import (
	"context"
	"crypto/subtle"
	"net/http"
	"regexp"
	"strings"

	"patchbay/internal/db"
	"patchbay/internal/fault"
	"patchbay/sdk"
)

const maxAttempts = 3

var (
	errNoSignUp = fault.New(http.StatusNotFound, "NO_SIGN_UP", "No sign-up is waiting for a code. Sign in, or sign up again.")
	errExpired  = fault.New(http.StatusBadRequest, "CODE_EXPIRED", "This code has expired. Ask for a new one.")
	errLocked   = fault.New(http.StatusBadRequest, "CODE_LOCKED", "Too many wrong codes were entered. Ask for a new one.")

	ticketPattern = regexp.MustCompile(`^[A-Z2-7]+$`)
)

// Claim names a sign-up. A ticket names exactly one, so that the code of someone
// else's sign-up with the same name and address cannot complete it. A username
// alone names all that want it.
type Claim struct{ Ticket, Username string }

// codeError is the refusal of a code.
type codeError struct {
	cause *sdk.Error
	left  int
}

func (e *codeError) Error() string { return e.cause.Error() }
func (e *codeError) Unwrap() error { return e.cause }

// AttemptsLeft is how many more codes may be tried.
func (e *codeError) AttemptsLeft() int { return e.left }

func wrongCode(left int) *codeError {
	if left == 0 {
		return &codeError{errLocked, 0}
	}
	cause := fault.New(http.StatusBadRequest, "WRONG_CODE", "This code is wrong. Attempts left: %d.", left)
	cause.Field = "code"
	return &codeError{cause, left}
}

// findPending returns at least one sign-up, the newest first.
func (s *Service) findPending(r db.Reader, claim Claim) (found []pending, err error) {
	column, value, pattern := "ticket", claim.Ticket, ticketPattern
	if claim.Ticket == "" {
		column, value, pattern = "username_key", fold(claim.Username), usernamePattern
	}
	if !pattern.MatchString(value) {
		return nil, errNoSignUp
	}
	err = r.Select(&found, `
		SELECT ticket, username, email, password, language, time_zone, invitation_id, code, attempts, sent_at
		FROM signups WHERE `+column+` = $1 AND sent_at > $2 ORDER BY sent_at DESC LIMIT 20`, value, db.At(s.Now().Add(-signUpLife)))
	if err == nil && len(found) == 0 {
		return nil, errNoSignUp
	}
	return found, err
}

// PendingEmail returns the address that a ticket's code went to.
func (s *Service) PendingEmail(ctx context.Context, ticket string) (string, error) {
	found, err := s.findPending(s.DB.Read(ctx), Claim{Ticket: ticket})
	if err != nil {
		return "", err
	}
	return found[0].Email, nil
}

// Verify turns a sign-up into a user, if the code is right.
func (s *Service) Verify(ctx context.Context, claim Claim, code string) (u *User, err error) {
	code = strings.Join(strings.Fields(strings.ReplaceAll(code, "-", " ")), "")
	// A refusal leaves by this variable, since an error would undo the count.
	var refusal error
	err = s.DB.Write(ctx, func(tx *db.Tx) error {
		found, err := s.findPending(tx.Reader, claim)
		if err != nil {
			return err
		}
		refusal = errExpired
		left := 0
		for _, p := range found {
			if s.Now().Sub(p.SentAt.Time) > codeLife {
				continue
			}
			if right, err := s.try(tx, &p, code); err != nil {
				return err
			} else if right {
				refusal = nil
				u, err = s.complete(tx, &p)
				return err
			}
			left = max(left, maxAttempts-p.Attempts)
			refusal = wrongCode(left)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return u, refusal
}

// try compares a code unless the sign-up is locked, and counts a wrong one.
func (s *Service) try(tx *db.Tx, p *pending, code string) (bool, error) {
	if p.Attempts >= maxAttempts {
		return false, nil
	}
	want, err := s.Vault.Open(p.Code, p.place())
	if err != nil {
		return false, err
	} else if subtle.ConstantTimeCompare(want, []byte(code)) == 1 {
		return true, nil
	}
	p.Attempts++
	return false, tx.Exec(`UPDATE signups SET attempts = $2 WHERE ticket = $1`, p.Ticket, p.Attempts)
}

func (s *Service) complete(tx *db.Tx, p *pending) (*User, error) {
	if p.InvitationID == 0 && !s.OpenSignUp {
		return nil, errInviteOnly
	}
	u := &User{Username: p.Username, Email: p.Email, Language: p.Language, TimeZone: p.TimeZone}
	if err := s.enroll(tx, u, p.Password, p.InvitationID); err != nil {
		return nil, err
	}
	return u, tx.Exec(`DELETE FROM signups WHERE email = $1`, p.Email)
}
