package workspace

import (
	"context"
	"fmt"
	"math"
	"net/http"
	"strings"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/fault"
	"patchbay/sdk"
)

// maxOwned bounds the workspaces that one user can make, since every request
// lists them.
const maxOwned = 200

var errTooMany = fault.New(http.StatusConflict, "TOO_MANY_WORKSPACES", "You own as many workspaces as one account may.")

// Service manages workspaces and their teams.
type Service struct {
	DB  *db.DB
	Now func() time.Time
	// Forgetters empty a workspace that is deleted. Each may be called many times.
	Forgetters []Forgetter
}

// Create makes a workspace that the user owns.
func (s *Service) Create(ctx context.Context, userID int64, name string) (a Access, err error) {
	err = s.DB.Write(ctx, func(tx *db.Tx) error {
		var owned int
		if err := tx.Get(&owned, `SELECT COUNT(*) FROM members WHERE user_id = $1 AND role = $2`, userID, Owner); err != nil {
			return err
		} else if owned >= maxOwned {
			return errTooMany
		}
		name, err := claimName(tx.Reader, name)
		if err == nil {
			a, err = Own(tx, userID, name, s.Now())
		}
		return err
	})
	return a, err
}

// Own makes a user an owner of the named workspace, which it makes if need be.
func Own(tx *db.Tx, userID int64, name string, now time.Time) (Access, error) {
	w, err := Ensure(tx, name, now)
	if err != nil {
		return Access{}, err
	}
	a := Access{Workspace: w, UserID: userID, Role: Owner}
	return a, a.enter(tx, now)
}

// CreatePersonal gives a user a new workspace, named after them.
func CreatePersonal(tx *db.Tx, userID int64, username string, now time.Time) (Access, error) {
	for name, n := username, 2; ; name, n = fmt.Sprint(username, " ", n), n+1 {
		if taken, err := nameTaken(tx.Reader, name); err != nil {
			return Access{}, err
		} else if !taken {
			return Own(tx, userID, name, now)
		}
	}
}

// Rename changes a workspace's name.
func (s *Service) Rename(ctx context.Context, a Access, name string) error {
	if strings.TrimSpace(name) == a.Name {
		return nil
	}
	return s.DB.Write(ctx, func(tx *db.Tx) error {
		name, err := claimName(tx.Reader, name)
		if err != nil {
			return err
		}
		if err := tx.Exec(`UPDATE workspaces SET name = $2 WHERE id = $1`, a.ID, name); err != nil {
			return err
		}
		return a.Record(tx, s.Now(), "Renamed the workspace from %q to %q.", a.Name, name)
	})
}

// claimName tidies a name that a user typed, and checks that it is free.
func claimName(r db.Reader, name string) (string, error) {
	name = strings.TrimSpace(name)
	if err := CheckName(name); err != nil {
		return "", err
	}
	taken, err := nameTaken(r, name)
	if err == nil && taken {
		return "", sdk.Invalid("name", "is taken on this server; choose another")
	}
	return name, err
}

// nameTaken counts the default name as taken even while it is free, since
// whoever held it would receive what the operator's commands apply.
func nameTaken(r db.Reader, name string) (taken bool, err error) {
	err = r.Get(&taken, `SELECT EXISTS (SELECT 1 FROM workspaces WHERE name = $1)`, name)
	return taken || name == Default, err
}

// Entry is a line in the log of who changed what.
type Entry struct {
	ID int64 `db:"id"`
	// Username is empty for a command, and for a user who has been deleted.
	Username  string              `db:"username"`
	ByCommand bool                `db:"by_command"`
	What      db.JSON[sdk.Phrase] `db:"what"`
	At        db.Time             `db:"created_at"`
}

// Log returns entries, newest first, from before the given id unless that is 0.
func (s *Service) Log(ctx context.Context, a Access, before int64, limit int) (entries []Entry, err error) {
	if before == 0 {
		before = math.MaxInt64
	}
	err = s.DB.Read(ctx).Select(&entries, `
		SELECT c.id, COALESCE(u.username, '') AS username, c.by_command, c.what, c.created_at
		FROM changes c LEFT JOIN users u ON u.id = c.user_id
		WHERE c.workspace_id = $1 AND c.id < $2 ORDER BY c.id DESC LIMIT $3`, a.ID, before, limit)
	return entries, err
}
