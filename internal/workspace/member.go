package workspace

import (
	"context"
	"net/http"
	"slices"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/fault"
	"patchbay/sdk"
)

// Member is a user as their team sees them, which is without their address.
type Member struct {
	UserID   int64   `db:"user_id"`
	Username string  `db:"username"`
	Role     Role    `db:"role"`
	JoinedAt db.Time `db:"created_at"`
}

const selectMembers = `
	SELECT m.user_id, u.username, m.role, m.created_at FROM members m JOIN users u ON u.id = m.user_id WHERE m.workspace_id = $1`

// A role's name is part of each sentence, so that it is translated with it.
var (
	joinedAs = map[Role]string{Viewer: "Joined as a viewer.", Editor: "Joined as an editor.", Owner: "Joined as an owner."}
	made     = map[Role]string{Viewer: "Made %s a viewer.", Editor: "Made %s an editor.", Owner: "Made %s an owner."}
)

func (r Role) check() error {
	if !slices.Contains(Roles, r) {
		return sdk.Invalid("role", "must be viewer, editor or owner")
	}
	return nil
}

// enter makes the access real, and logs that.
func (a Access) enter(tx *db.Tx, now time.Time) error {
	if err := Join(tx, a.ID, a.UserID, a.Role, now); err != nil {
		return err
	}
	return a.Record(tx, now, joinedAs[a.Role])
}

// Members lists a workspace's members, in the order in which they joined.
func (s *Service) Members(ctx context.Context, a Access) (members []Member, err error) {
	err = s.DB.Read(ctx).Select(&members, selectMembers+` ORDER BY m.created_at, m.user_id`, a.ID)
	return members, err
}

// Admit gives a user a role in the named workspace with no invitation. It is for
// commands, whose workspaces start with no members.
func (s *Service) Admit(ctx context.Context, name string, userID int64, role Role) error {
	return s.DB.Write(ctx, func(tx *db.Tx) error {
		w, err := Find(tx.Reader, name)
		if err == nil {
			w, err = Ensure(tx, w.Name, s.Now())
		}
		if err == nil {
			err = Join(tx, w.ID, userID, role, s.Now())
		}
		if err != nil {
			return err
		}
		return s.setRole(tx, Command(w), userID, role)
	})
}

// SetRole changes a member's role.
func (s *Service) SetRole(ctx context.Context, a Access, userID int64, role Role) error {
	return s.DB.Write(ctx, func(tx *db.Tx) error { return s.setRole(tx, a, userID, role) })
}

func (s *Service) setRole(tx *db.Tx, a Access, userID int64, role Role) error {
	if err := role.check(); err != nil {
		return err
	}
	var m Member
	if err := tx.Get(&m, selectMembers+` AND m.user_id = $2`, a.ID, userID); err != nil {
		return err
	}
	if m.Role == Owner && role != Owner {
		if err := stepDown(tx, a.Workspace, userID); err != nil {
			return err
		}
	}
	if err := tx.Exec(`UPDATE members SET role = $3 WHERE workspace_id = $1 AND user_id = $2`, a.ID, userID, role); err != nil {
		return err
	}
	return a.Record(tx, s.Now(), made[role], m.Username)
}

// Remove takes a member out. What they made stays, and keeps running.
func (s *Service) Remove(ctx context.Context, a Access, userID int64) error {
	return s.DB.Write(ctx, func(tx *db.Tx) error { return a.remove(tx, userID, s.Now()) })
}

func (a Access) remove(tx *db.Tx, userID int64, now time.Time) error {
	var m Member
	if err := tx.Get(&m, selectMembers+` AND m.user_id = $2`, a.ID, userID); err != nil {
		return err
	}
	if m.Role == Owner {
		if err := stepDown(tx, a.Workspace, userID); err != nil {
			return err
		}
	}
	if err := tx.Exec(`DELETE FROM members WHERE workspace_id = $1 AND user_id = $2`, a.ID, userID); err != nil {
		return err
	}
	// Their inbox stops feeding the workspace, and would not start again if they came back.
	err := tx.Exec(`DELETE FROM inbox_links WHERE user_id = $2 AND connection_id IN (SELECT id FROM connections WHERE workspace_id = $1)`, a.ID, userID)
	if err != nil {
		return err
	}
	if userID == a.UserID {
		return a.Record(tx, now, "Left the workspace.")
	}
	return a.Record(tx, now, "Removed %s from the workspace.", m.Username)
}

// stepDown checks that another owner remains. It revokes the user's invitations,
// with which they could otherwise come back.
func stepDown(tx *db.Tx, w Workspace, userID int64) error {
	var others int
	err := tx.Get(&others, `SELECT COUNT(*) FROM members WHERE workspace_id = $1 AND user_id <> $2 AND role = $3`, w.ID, userID, Owner)
	if err != nil {
		return err
	} else if others == 0 {
		return fault.New(http.StatusConflict, "LAST_OWNER", "The workspace %q needs an owner. Make someone else an owner first.", w.Name)
	}
	return tx.Exec(`DELETE FROM invitations WHERE workspace_id = $1 AND inviter_id = $2`, w.ID, userID)
}

// LeaveAll takes a user who is being deleted out of their workspaces, and deletes those that were theirs alone.
func (s *Service) LeaveAll(tx *db.Tx, userID int64) error {
	all, err := Of(tx.Reader, userID)
	if err != nil {
		return err
	}
	for _, a := range all {
		var members int
		if err := tx.Get(&members, `SELECT COUNT(*) FROM members WHERE workspace_id = $1`, a.ID); err != nil {
			return err
		}
		if members > 1 || a.Role != Owner {
			err = a.remove(tx, userID, s.Now())
		} else if err = checkIdle(tx.Reader, a.Workspace); err == nil {
			err = s.hide(tx, a.ID)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// checkIdle keeps a business's flows and connections from going as a side effect of deleting an account.
func checkIdle(r db.Reader, w Workspace) error {
	var inUse bool
	err := r.Get(&inUse, `
		SELECT EXISTS (SELECT 1 FROM flows WHERE workspace_id = $1 AND NOT deleted) OR EXISTS (SELECT 1 FROM connections WHERE workspace_id = $1)`, w.ID)
	if err == nil && inUse {
		return fault.New(http.StatusConflict, "WORKSPACE_IN_USE",
			"The workspace %q still has flows or connections. On its Team page, delete it or invite another owner.", w.Name)
	}
	return err
}
