package workspace

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/fault"
	"patchbay/internal/vault"
)

// InvitationPath is followed by a token to make an invitation's link.
const InvitationPath = "/join/"

const (
	invitationLife = 7 * 24 * time.Hour
	maxInvitations = 100
)

var (
	// ErrBadInvitation is returned for a link that does not work, whatever the reason.
	ErrBadInvitation = fault.New(http.StatusGone, "BAD_INVITATION", "This invitation has been used, revoked or has expired. Ask for a new link.")

	errManyInvitations = fault.New(http.StatusConflict, "TOO_MANY_INVITATIONS", "Too many invitations are open. Revoke some first.")
)

var invitedAs = map[Role]string{Viewer: "Invited a viewer.", Editor: "Invited an editor.", Owner: "Invited an owner."}

// Invitation lets one person join a workspace.
type Invitation struct {
	ID        int64     `db:"id"`
	Workspace Workspace `db:"w"`
	Inviter   string    `db:"username"`
	Role      Role      `db:"role"`
	ExpiresAt db.Time   `db:"expires_at"`
}

const selectInvitations = `
	SELECT i.id, w.id AS "w.id", w.name AS "w.name", u.username, i.role, i.expires_at
	FROM invitations i JOIN workspaces w ON w.id = i.workspace_id JOIN users u ON u.id = i.inviter_id WHERE i.expires_at > $1`

// Invite makes an invitation. Only a hash of its token is kept.
func (s *Service) Invite(ctx context.Context, a Access, role Role) (inv Invitation, token string, err error) {
	if err := role.check(); err != nil {
		return inv, "", err
	}
	token = rand.Text()
	err = s.DB.Write(ctx, func(tx *db.Tx) error {
		now := s.Now()
		var open int
		if err := tx.Get(&open, `SELECT COUNT(*) FROM invitations WHERE workspace_id = $1 AND expires_at > $2`, a.ID, db.At(now)); err != nil {
			return err
		} else if open >= maxInvitations {
			return errManyInvitations
		}
		id, err := tx.NextID()
		if err != nil {
			return err
		}
		err = tx.Exec(`INSERT INTO invitations (id, workspace_id, inviter_id, hash, role, expires_at) VALUES ($1, $2, $3, $4, $5, $6)`,
			id, a.ID, a.UserID, vault.Hash(token), role, db.At(now.Add(invitationLife)))
		if err == nil {
			inv, err = findInvitation(tx.Reader, now, "id", id)
		}
		if err != nil {
			return err
		}
		return a.Record(tx, now, invitedAs[role])
	})
	return inv, token, err
}

// Invitations lists those that can still be used, the newest first.
func (s *Service) Invitations(ctx context.Context, a Access) (all []Invitation, err error) {
	err = s.DB.Read(ctx).Select(&all, selectInvitations+` AND i.workspace_id = $2 ORDER BY i.id DESC`, db.At(s.Now()), a.ID)
	return all, err
}

// Invitation returns the one that a token stands for.
func (s *Service) Invitation(ctx context.Context, token string) (Invitation, error) {
	return findInvitation(s.DB.Read(ctx), s.Now(), "hash", vault.Hash(token))
}

// RevokeInvitation makes a link stop working.
func (s *Service) RevokeInvitation(ctx context.Context, a Access, id int64) error {
	return s.DB.Write(ctx, func(tx *db.Tx) error {
		if err := tx.Get(new(int64), `DELETE FROM invitations WHERE id = $1 AND workspace_id = $2 RETURNING id`, id, a.ID); err != nil {
			return err
		}
		return a.Record(tx, s.Now(), "Revoked an invitation.")
	})
}

// Accept is [Redeem] by a token.
func (s *Service) Accept(ctx context.Context, token string, userID int64) (a Access, err error) {
	inv, err := s.Invitation(ctx, token)
	if err != nil {
		return a, err
	}
	err = s.DB.Write(ctx, func(tx *db.Tx) (err error) {
		a, err = Redeem(tx, inv.ID, userID, s.Now())
		return err
	})
	return a, err
}

// Redeem uses an invitation up. Someone who is a member already keeps their
// role, and leaves the invitation for the person whom it was meant for.
func Redeem(tx *db.Tx, id, userID int64, now time.Time) (Access, error) {
	inv, err := findInvitation(tx.Reader, now, "id", id)
	if err != nil {
		return Access{}, err
	}
	a := Access{Workspace: inv.Workspace, UserID: userID, Role: inv.Role}
	if err := tx.Get(&a.Role, `SELECT role FROM members WHERE workspace_id = $1 AND user_id = $2`, a.ID, userID); !errors.Is(err, db.ErrNotFound) {
		return a, err
	}
	if err := tx.Exec(`DELETE FROM invitations WHERE id = $1`, id); err != nil {
		return a, err
	}
	return a, a.enter(tx, now)
}

// SweepInvitations deletes those that have expired.
func SweepInvitations(tx *db.Tx, now time.Time) error {
	return tx.Exec(`DELETE FROM invitations WHERE expires_at <= $1`, db.At(now))
}

func findInvitation[T int64 | []byte](r db.Reader, now time.Time, column string, value T) (inv Invitation, err error) {
	if err = r.Get(&inv, selectInvitations+` AND i.`+column+` = $2`, db.At(now), value); errors.Is(err, db.ErrNotFound) {
		return inv, ErrBadInvitation
	}
	return inv, err
}
