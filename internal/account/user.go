package account

import (
	"cmp"
	"context"
	"net/mail"
	"regexp"
	"slices"
	"strings"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/i18n"
	"patchbay/internal/region"
	"patchbay/sdk"
	"patchbay/sdk/calendar"
)

// User is a person with an account. It holds no secret.
type User struct {
	ID       int64  `db:"id"`
	Username string `db:"username"`
	Email    string `db:"email"`
	// Unconfirmed marks an address that was typed while the server could send no mail to it.
	Unconfirmed bool `db:"unconfirmed"`
	HasPassword bool `db:"has_password"`
	// Admin runs the installation. It gives no access to others' workspaces.
	Admin     bool          `db:"admin"`
	Language  i18n.Language `db:"language"`
	TimeZone  string        `db:"time_zone"`
	CreatedAt db.Time       `db:"created_at"`
}

const userColumns = `u.id, u.username, u.email, u.unconfirmed, u.password <> '' AS has_password, u.admin, u.language, u.time_zone, u.created_at`

var (
	errUsernameTaken = conflict("username", "USERNAME_TAKEN", "This username is taken.")
	errEmailTaken    = conflict("email", "EMAIL_TAKEN", "An account already uses this address.")
	errNotEmail      = sdk.Invalid("email", "must be an address such as name@example.com")
	errLastAdmin     = conflict("", "LAST_ADMIN", "You are this server's only admin, so your account cannot be deleted.")
)

// Zone returns the user's time zone.
func (u *User) Zone() *time.Location { return region.Region{TimeZone: u.TimeZone}.Zone() }

const maxUsername = 20

var (
	usernamePattern = regexp.MustCompile(`^[A-Za-z0-9_]{2,20}$`)
	zonePattern     = regexp.MustCompile(`^[\w+-]+(/[\w+-]+)*$`)
)

// fold gives the form in which names and addresses are compared.
func fold(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

func isEmail(text string) bool {
	parsed, err := mail.ParseAddress(text)
	return err == nil && parsed.Address == text && len(text) <= 254 && strings.Contains(text[strings.LastIndex(text, "@"):], ".")
}

// clean tidies what a person typed, fills in defaults, and checks it.
func (u *User) clean() error {
	u.Username, u.Email = strings.TrimSpace(u.Username), fold(u.Email)
	u.Language, u.TimeZone = cmp.Or(u.Language, i18n.English), cmp.Or(strings.TrimSpace(u.TimeZone), "UTC")
	switch {
	case !usernamePattern.MatchString(u.Username):
		return sdk.Invalid("username", "must be 2 to 20 Latin letters, digits or underscores")
	case !isEmail(u.Email):
		return errNotEmail
	case !slices.Contains(i18n.Languages, u.Language):
		return sdk.Invalid("language", "must be en, ru or pt")
	case !IsZone(u.TimeZone):
		return sdk.Invalid("timeZone", "must be a zone such as Europe/Lisbon")
	}
	return nil
}

// IsZone reports whether a name is that of an IANA time zone.
func IsZone(name string) bool {
	if !zonePattern.MatchString(name) {
		return false
	}
	_, err := calendar.LoadZone(name)
	return err == nil
}

// Get returns a user.
func Get(r db.Reader, id int64) (*User, error) {
	var u User
	return &u, r.Get(&u, `SELECT `+userColumns+` FROM users u WHERE u.id = $1 AND NOT u.deleted`, id)
}

// Find returns the user with a username or an address, in any letter case.
func Find(r db.Reader, login string) (*User, error) {
	if login = fold(login); !usernamePattern.MatchString(login) && !isEmail(login) {
		return nil, db.ErrNotFound
	}
	var u User
	return &u, r.Get(&u, `SELECT `+userColumns+` FROM users u WHERE u.username_key = $1 OR u.email = $1`, login)
}

// checkFree returns taken if a user other than self has a username or an address.
func checkFree(r db.Reader, login string, self int64, taken error) error {
	var exists bool
	err := r.Get(&exists, `SELECT EXISTS (SELECT 1 FROM users WHERE (username_key = $1 OR email = $1) AND id <> $2)`, fold(login), self)
	if err == nil && exists {
		return taken
	}
	return err
}

// Create stores a user, and sets its id. The hash may be empty.
func (s *Service) Create(tx *db.Tx, u *User, passwordHash string) (err error) {
	if err := u.clean(); err != nil {
		return err
	}
	if err := cmp.Or(checkFree(tx.Reader, u.Username, 0, errUsernameTaken), checkFree(tx.Reader, u.Email, 0, errEmailTaken)); err != nil {
		return err
	}
	u.HasPassword, u.CreatedAt = passwordHash != "", db.At(s.Now())
	if u.ID, err = tx.NextID(); err != nil {
		return err
	}
	return tx.Exec(`
		INSERT INTO users (id, username, username_key, email, unconfirmed, password, admin, language, time_zone, created_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`,
		u.ID, u.Username, fold(u.Username), u.Email, u.Unconfirmed, passwordHash, u.Admin, u.Language, u.TimeZone, u.CreatedAt)
}

// Edit is a change to a user. What is nil stays as it is.
type Edit struct {
	Username, TimeZone *string
	Language           *i18n.Language
}

// Update applies an edit.
func (s *Service) Update(ctx context.Context, id int64, edit Edit) (u *User, err error) {
	err = s.DB.Write(ctx, func(tx *db.Tx) (err error) {
		if u, err = Get(tx.Reader, id); err != nil {
			return err
		}
		u.Username, u.TimeZone = *cmp.Or(edit.Username, &u.Username), *cmp.Or(edit.TimeZone, &u.TimeZone)
		u.Language = *cmp.Or(edit.Language, &u.Language)
		if err := u.clean(); err != nil {
			return err
		}
		if err := checkFree(tx.Reader, u.Username, id, errUsernameTaken); err != nil {
			return err
		}
		return tx.Exec(`UPDATE users SET username = $2, username_key = $3, language = $4, time_zone = $5 WHERE id = $1`,
			id, u.Username, fold(u.Username), u.Language, u.TimeZone)
	})
	return u, err
}
