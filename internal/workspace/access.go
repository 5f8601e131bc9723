package workspace

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"patchbay/internal/db"
	"patchbay/sdk"
)

// Role is what a member may do. Each includes those before it.
type Role string

// The roles.
const (
	// Viewer reads.
	Viewer Role = "viewer"
	// Editor also changes connections and flows, and repairs runs.
	Editor Role = "editor"
	// Owner also manages members and the workspace itself.
	Owner Role = "owner"
)

// Roles lists the roles, the weakest first.
var Roles = []Role{Viewer, Editor, Owner}

// Includes reports whether r may do all that other may.
func (r Role) Includes(other Role) bool { return slices.Index(Roles, r) >= slices.Index(Roles, other) }

// Access is someone's standing in a workspace. The edges grant it and check its
// role; features scope every query to its workspace.
type Access struct {
	Workspace

	// UserID is 0 for a command.
	UserID int64 `db:"user_id"`
	Role   Role  `db:"role"`
}

// Command returns the access of someone who can run commands on the data.
func Command(w Workspace) Access { return Access{Workspace: w, Role: Owner} }

// Of returns a user's workspaces, in the order in which they joined.
func Of(r db.Reader, userID int64) ([]Access, error) {
	var all []Access
	err := r.Select(&all, `
		SELECT w.id, w.name, m.user_id, m.role FROM members m JOIN workspaces w ON w.id = m.workspace_id
		WHERE m.user_id = $1 ORDER BY m.created_at, w.id`, userID)
	if err != nil {
		return nil, fmt.Errorf("list workspaces: %w", err)
	}
	return all, nil
}

// Choose finds a workspace by its id or name, or the first if none is named.
// Someone else's is [db.ErrNotFound].
func Choose(among []Access, idOrName string) (Access, error) {
	i := slices.IndexFunc(among, func(a Access) bool { return idOrName == "" || strconv.FormatInt(a.ID, 10) == idOrName })
	if i < 0 {
		i = slices.IndexFunc(among, func(a Access) bool { return a.Name == idOrName })
	}
	if i < 0 {
		return Access{}, db.ErrNotFound
	}
	return among[i], nil
}

// Join makes a user a member, unless they are one.
func Join(tx *db.Tx, workspaceID, userID int64, role Role, now time.Time) error {
	if role == Owner {
		if err := adoptRegion(tx, workspaceID, userID); err != nil {
			return err
		}
	}
	return tx.Exec(`INSERT INTO members (workspace_id, user_id, role, created_at) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
		workspaceID, userID, role, db.At(now))
}

// Record adds a sentence to the workspace's log of who changed what. It belongs
// in the transaction that makes the change, and never quotes a secret.
func (a Access) Record(tx *db.Tx, now time.Time, format string, args ...any) error {
	id, err := tx.NextID()
	if err != nil {
		return err
	}
	var userID *int64
	if a.UserID != 0 {
		userID = &a.UserID
	}
	return tx.Exec(`INSERT INTO changes (id, workspace_id, user_id, by_command, what, created_at) VALUES ($1, $2, $3, $4, $5, $6)`,
		id, a.ID, userID, userID == nil, db.Doc(sdk.Say(format, args...)), db.At(now))
}
