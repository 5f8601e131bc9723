// Package account keeps users, and the ways in which they prove who they are.
package account

import (
	"regexp"
	"strings"
	"sync"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/i18n"
	"patchbay/sdk"
)

// User is a person with a verified account. It holds no secret.
type User struct {
	ID       int64  `db:"id"`
	Username string `db:"username"`
	Email    string `db:"email"`
	// Admin runs the installation. It gives no access to others' workspaces.
	Admin     bool          `db:"admin"`
	Language  i18n.Language `db:"language"`
	TimeZone  string        `db:"time_zone"`
	CreatedAt db.Time       `db:"created_at"`
}

const userColumns = `u.id, u.username, u.email, u.admin, u.language, u.time_zone, u.created_at`

var zones sync.Map // name → *time.Location

// Zone returns the user's time zone.
func (u *User) Zone() *time.Location {
	if zone, ok := zones.Load(u.TimeZone); ok {
		return zone.(*time.Location)
	}
	zone, err := time.LoadLocation(u.TimeZone)
	if err != nil {
		zone = time.UTC
	}
	zones.Store(u.TimeZone, zone)
	return zone
}

// Service is everything that can be done with accounts.
type Service struct {
	DB  *db.DB
	Now func() time.Time
}

var usernamePattern = regexp.MustCompile(`^[A-Za-z0-9_]{2,20}$`)

// Get returns a user.
func Get(r db.Reader, id int64) (*User, error) {
	var u User
	return &u, r.Get(&u, `SELECT `+userColumns+` FROM users u WHERE u.id = $1`, id)
}

// Create stores a verified user, and sets its id. The hash may be empty.
func (s *Service) Create(tx *db.Tx, u *User, passwordHash string) (err error) {
	if !usernamePattern.MatchString(u.Username) {
		return sdk.Invalid("username", "must be 2 to 20 Latin letters, digits or underscores")
	}
	u.Email, u.CreatedAt = strings.ToLower(u.Email), db.At(s.Now())
	if u.ID, err = tx.NextID(); err != nil {
		return err
	}
	return tx.Exec(`
		INSERT INTO users (id, username, username_key, email, password, admin, language, time_zone, created_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
		u.ID, u.Username, strings.ToLower(u.Username), u.Email, passwordHash, u.Admin, u.Language, u.TimeZone, u.CreatedAt)
}
