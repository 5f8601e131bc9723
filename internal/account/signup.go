package account

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"math/big"
	"net/http"
	"strings"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/fault"
	"patchbay/internal/i18n"
	"patchbay/internal/notify"
	"patchbay/internal/throttle"
)

const (
	// CodePause is the least time between two codes for a sign-up.
	CodePause = time.Minute

	codeLife = time.Hour
	// signUpLife is how long after its last code a sign-up can ask for another.
	signUpLife = 24 * time.Hour
)

var (
	codePause       = throttle.Rule{Name: "pause between codes", Limit: 1, Window: CodePause}
	codesToAddress  = throttle.Rule{Name: "codes to an address", Limit: 5, Window: 10 * time.Minute}
	codesInADay     = throttle.Rule{Name: "codes to an address in a day", Limit: 30, Window: 24 * time.Hour}
	mailFromNetwork = throttle.Rule{Name: "mail asked for from a network", Limit: 60, Window: 10 * time.Minute}
)

var (
	errInviteOnly = fault.New(http.StatusForbidden, "INVITE_ONLY", "New accounts here are by invitation. Ask a workspace's owner for a link.")
	errNotSetUp   = fault.New(http.StatusForbidden, "NOT_SET_UP", "This server has not been set up yet.")
)

// pending is a sign-up that awaits its code.
type pending struct {
	Ticket       string        `db:"ticket"`
	Username     string        `db:"username"`
	Email        string        `db:"email"`
	Password     string        `db:"password"`
	Language     i18n.Language `db:"language"`
	TimeZone     string        `db:"time_zone"`
	InvitationID int64         `db:"invitation_id"`
	Code         []byte        `db:"code"`
	Attempts     int           `db:"attempts"`
	SentAt       db.Time       `db:"sent_at"`
}

func (p *pending) place() string { return "sign-up " + p.Ticket }

// Admission returns the id of the invitation that a token stands for. With no
// token it returns 0, or an error if nobody may sign up without one.
func (s *Service) Admission(ctx context.Context, token string) (invitationID int64, err error) {
	if token != "" {
		invitation, err := s.Workspaces.Invitation(ctx, token)
		return invitation.ID, err
	} else if !s.OpenSignUp {
		return 0, errInviteOnly
	}
	// A stranger's account would put an end to the setup link.
	empty, err := s.NeedsSetup(ctx)
	if err == nil && empty {
		return 0, errNotSetUp
	}
	return 0, err
}

// SignUp mails a code, and returns a ticket for [Service.Verify]. It answers
// alike if the address has an account, and tells only its owner. An invited
// person gets their user at once instead if the server cannot send mail.
func (s *Service) SignUp(ctx context.Context, n Newcomer, invitation, network string) (ticket string, created *User, err error) {
	invitationID, err := s.Admission(ctx, invitation)
	if err != nil {
		return "", nil, err
	} else if invitationID == 0 && !s.Mailer.Enabled() {
		return "", nil, errNoMail
	}
	u, err := n.user()
	if err != nil {
		return "", nil, err
	}
	if err := checkFree(s.DB.Read(ctx), u.Username, 0, errUsernameTaken); err != nil {
		return "", nil, err
	}
	if err := s.Limiter.Do(ctx, nil, mailFromNetwork.For(network)); err != nil {
		return "", nil, err
	}
	hashed, err := hashPassword(ctx, n.Password)
	if err != nil {
		return "", nil, err
	}
	if !s.Mailer.Enabled() {
		u.Unconfirmed = true
		return "", u, s.DB.Write(ctx, func(tx *db.Tx) error { return s.enroll(tx, u, hashed, invitationID) })
	}
	p := &pending{
		Ticket: rand.Text(), Username: u.Username, Email: u.Email, Password: hashed,
		Language: u.Language, TimeZone: u.TimeZone, InvitationID: invitationID,
	}
	return p.Ticket, nil, s.sendCode(ctx, p)
}

// Resend replaces a sign-up's code with a new one, which has all its attempts.
func (s *Service) Resend(ctx context.Context, claim Claim) error {
	found, err := s.findPending(s.DB.Read(ctx), claim)
	if err != nil {
		return err
	}
	return s.sendCode(ctx, &found[0])
}

func (s *Service) sendCode(ctx context.Context, p *pending) error {
	base, err := s.Settings.BaseURL(ctx)
	if err != nil {
		return err
	}
	number, err := rand.Int(rand.Reader, big.NewInt(1_000_000))
	if err != nil {
		return err
	}
	l := s.Texts.Locale(p.Language, nil)
	ignore := l.T("If you did not ask for this, ignore this message.")
	return s.Limiter.Do(ctx, func(tx *db.Tx) error {
		code := fmt.Sprintf("%06d", number)
		mail := notify.Mail{To: p.Email, Subject: l.T("Your Patchbay code"), Text: paragraphs(
			l.T("Enter this code within an hour to create the account %s:", p.Username), code, ignore)}
		if err := checkFree(tx.Reader, p.Email, 0, errEmailTaken); errors.Is(err, errEmailTaken) {
			code = rand.Text() // Nobody is told it, and it cannot be guessed.
			mail.Subject, mail.Text = l.T("You already have a Patchbay account"), paragraphs(
				l.T("Someone tried to sign up with this address, which already has an account. If you have lost its password, reset it here:"),
				base+strings.TrimSuffix(ResetPath, "/"), ignore)
		} else if err != nil {
			return err
		}
		sealed, err := s.Vault.Seal([]byte(code), p.place())
		if err != nil {
			return err
		}
		err = tx.Exec(`
			INSERT INTO signups (ticket, username, username_key, email, password, language, time_zone, invitation_id, code, attempts, sent_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, 0, $10)
			ON CONFLICT (ticket) DO UPDATE SET code = $9, attempts = 0, sent_at = $10`,
			p.Ticket, p.Username, fold(p.Username), p.Email, p.Password, p.Language, p.TimeZone, p.InvitationID, sealed, db.At(s.Now()))
		if err != nil {
			return err
		}
		return s.Mailer.Queue(tx, mail)
	}, codePause.For(p.Email, fold(p.Username)), codesToAddress.For(p.Email), codesInADay.For(p.Email))
}

func paragraphs(texts ...string) string { return strings.Join(texts, "\n\n") + "\n" }
