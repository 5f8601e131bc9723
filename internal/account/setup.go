package account

import (
	"context"
	"crypto/subtle"
	"net/http"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/fault"
	"patchbay/internal/i18n"
	"patchbay/internal/workspace"
)

// SetupPath is followed by a token to make the setup link.
const SetupPath = "/setup/"

var (
	errSetUp    = fault.New(http.StatusGone, "ALREADY_SET_UP", "This server has been set up. Sign in instead.")
	errBadSetup = fault.New(http.StatusNotFound, "BAD_SETUP", "This is not the setup link. Use the one that the server printed when it started.")
)

// Newcomer is what a person says of themselves to get an account.
type Newcomer struct {
	Username, Email, Password string
	Language                  i18n.Language
	TimeZone                  string
}

// user checks a newcomer, and returns the user that they would be.
func (n Newcomer) user() (*User, error) {
	u := &User{Username: n.Username, Email: n.Email, Language: n.Language, TimeZone: n.TimeZone}
	if err := u.clean(); err != nil {
		return nil, err
	}
	return u, checkPassword(n.Password)
}

func isEmpty(r db.Reader) (empty bool, err error) {
	err = r.Get(&empty, `SELECT NOT EXISTS (SELECT 1 FROM users)`)
	return empty, err
}

// NeedsSetup reports whether there is no user yet.
func (s *Service) NeedsSetup(ctx context.Context) (bool, error) { return isEmpty(s.DB.Read(ctx)) }

// SetupToken returns what creates the first user, which is the same on every
// node. It is "" once there is a user.
func (s *Service) SetupToken(ctx context.Context) (string, error) {
	if empty, err := s.NeedsSetup(ctx); err != nil || !empty {
		return "", err
	}
	token, err := s.Settings.Secret(ctx, "setup")
	return string(token), err
}

// CheckSetup checks a setup token without using it up.
func (s *Service) CheckSetup(ctx context.Context, token string) error {
	switch want, err := s.SetupToken(ctx); {
	case err != nil:
		return err
	case want == "":
		return errSetUp
	case subtle.ConstantTimeCompare([]byte(token), []byte(want)) != 1:
		return errBadSetup
	}
	return nil
}

// SetUp creates the first user, an admin.
func (s *Service) SetUp(ctx context.Context, token string, n Newcomer) (*User, error) {
	if err := s.CheckSetup(ctx, token); err != nil {
		return nil, err
	}
	return s.add(ctx, n, func(tx *db.Tx, u *User) error {
		u.Admin = true
		empty, err := isEmpty(tx.Reader)
		if err == nil && !empty {
			return errSetUp
		}
		return err
	})
}

// Add creates a user on the operator's word.
func (s *Service) Add(ctx context.Context, n Newcomer, admin bool) (*User, error) {
	return s.add(ctx, n, func(_ *db.Tx, u *User) error {
		u.Admin = admin
		return nil
	})
}

// Import creates a user from another system, with a bcrypt hash or none. If it
// refuses the name or the address, it has stored nothing.
func (s *Service) Import(tx *db.Tx, u *User, passwordHash string, createdAt time.Time) error {
	if err := s.enroll(tx, u, passwordHash, 0); err != nil {
		return err
	}
	u.CreatedAt = db.At(createdAt)
	return tx.Exec(`UPDATE users SET created_at = $2 WHERE id = $1`, u.ID, u.CreatedAt)
}

// add creates a user, after prepare has had its say in the same transaction.
func (s *Service) add(ctx context.Context, n Newcomer, prepare func(*db.Tx, *User) error) (*User, error) {
	u, err := n.user()
	if err != nil {
		return nil, err
	}
	hashed, err := hashPassword(ctx, n.Password)
	if err != nil {
		return nil, err
	}
	return u, s.DB.Write(ctx, func(tx *db.Tx) error {
		if err := prepare(tx, u); err != nil {
			return err
		}
		return s.enroll(tx, u, hashed, 0)
	})
}

// enroll creates a user and gives them a workspace: the invitation's if there is
// one, the default one if they are an admin, and otherwise one of their own.
func (s *Service) enroll(tx *db.Tx, u *User, passwordHash string, invitationID int64) error {
	err := s.Create(tx, u, passwordHash)
	switch {
	case err != nil:
	case invitationID != 0:
		_, err = workspace.Redeem(tx, invitationID, u.ID, s.Now())
	case u.Admin:
		_, err = workspace.Own(tx, u.ID, workspace.Default, s.Now())
	default:
		_, err = workspace.CreatePersonal(tx, u.ID, u.Username, s.Now())
	}
	return err
}
