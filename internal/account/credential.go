package account

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/fault"
	"patchbay/internal/vault"
	"patchbay/internal/workspace"
)

// Kind is what a credential is for. One kind never serves as the other.
type Kind string

// The kinds of credential.
const (
	Session  Kind = "session"
	APIToken Kind = "token"

	// A link that was mailed also shows that the address is the user's.
	mailedReset  Kind = "mailed reset"
	printedReset Kind = "printed reset"
	// The name of a link that confirms a new address is that address.
	emailLink Kind = "new address"
)

const (
	// SessionLife is how long a session lasts unused.
	SessionLife = 30 * 24 * time.Hour
	// useGrain spares most requests a write.
	useGrain = time.Hour
	// maxCredentials bounds a user's credentials of one kind.
	maxCredentials = 100
)

// Issue makes a credential and returns its secret, of which only a hash is kept.
func (s *Service) Issue(tx *db.Tx, userID int64, kind Kind, name string) (secret string, err error) {
	id, err := tx.NextID()
	if err != nil {
		return "", err
	}
	secret = "pb_" + rand.Text()
	return secret, tx.Exec(`
		INSERT INTO credentials (id, user_id, kind, hash, name, created_at, used_at) VALUES ($1, $2, $3, $4, $5, $6, $6)`,
		id, userID, kind, vault.Hash(secret), name, db.At(s.Now()))
}

// Authenticate returns a credential's user, or [fault.ErrSignedOut].
func (s *Service) Authenticate(ctx context.Context, kind Kind, secret string) (*User, error) {
	var found struct {
		User

		UsedAt db.Time `db:"used_at"`
	}
	err := s.DB.Read(ctx).Get(&found, `
		SELECT `+userColumns+`, c.used_at FROM credentials c JOIN users u ON u.id = c.user_id
		WHERE c.hash = $1 AND c.kind = $2 AND NOT u.deleted`, vault.Hash(secret), kind)
	idle := s.Now().Sub(found.UsedAt.Time)
	if errors.Is(err, db.ErrNotFound) || err == nil && kind == Session && idle > SessionLife {
		return nil, fault.ErrSignedOut
	} else if err != nil {
		return nil, err
	}
	if idle > useGrain {
		// People must be able to read their data while the disk is full.
		_ = s.DB.Write(ctx, func(tx *db.Tx) error {
			return tx.Exec(`UPDATE credentials SET used_at = $2 WHERE hash = $1`, vault.Hash(secret), db.At(s.Now()))
		})
	}
	return &found.User, nil
}

// Credential describes a session or an API token.
type Credential struct {
	ID        int64   `db:"id"`
	Name      string  `db:"name"`
	CreatedAt db.Time `db:"created_at"`
	// UsedAt may be up to an hour behind.
	UsedAt db.Time `db:"used_at"`
	// Current marks the one whose secret was given to [Service.Credentials].
	Current bool `db:"is_current"`
}

// Credentials lists a user's live credentials of a kind, the newest first.
func (s *Service) Credentials(ctx context.Context, userID int64, kind Kind, current string) (all []Credential, err error) {
	var since time.Time
	if kind == Session {
		since = s.Now().Add(-SessionLife)
	}
	err = s.DB.Read(ctx).Select(&all, `
		SELECT id, name, created_at, used_at, hash = $3 AS is_current FROM credentials
		WHERE user_id = $1 AND kind = $2 AND used_at >= $4 ORDER BY id DESC`, userID, kind, vault.Hash(current), db.At(since))
	return all, err
}

// CreateToken makes an API token and returns its secret.
func (s *Service) CreateToken(ctx context.Context, userID int64, name string) (secret string, err error) {
	name = strings.TrimSpace(name)
	if err := workspace.CheckName(name); err != nil {
		return "", err
	}
	err = s.DB.Write(ctx, func(tx *db.Tx) (err error) {
		var count int
		if err := tx.Get(&count, `SELECT COUNT(*) FROM credentials WHERE user_id = $1 AND kind = $2`, userID, APIToken); err != nil {
			return err
		} else if count >= maxCredentials {
			return conflict("", "TOO_MANY_TOKENS", "You have %d tokens already. Revoke one first.", maxCredentials)
		}
		secret, err = s.Issue(tx, userID, APIToken, name)
		return err
	})
	return secret, err
}

// StartSession signs a browser in and returns its secret. It ends the session
// that the browser had before, and the user's stalest if they have too many.
func (s *Service) StartSession(ctx context.Context, userID int64, userAgent, previous string) (secret string, err error) {
	err = s.DB.Write(ctx, func(tx *db.Tx) error {
		err := tx.Exec(`
			DELETE FROM credentials WHERE kind = $2 AND hash = $3 OR user_id = $1 AND kind = $2 AND id NOT IN (
				SELECT id FROM credentials WHERE user_id = $1 AND kind = $2 ORDER BY used_at DESC LIMIT $4)`,
			userID, Session, vault.Hash(previous), maxCredentials-1)
		if err == nil {
			secret, err = s.Issue(tx, userID, Session, deviceName(userAgent))
		}
		return err
	})
	return secret, err
}

// EndSession signs a browser out.
func (s *Service) EndSession(ctx context.Context, secret string) error {
	return s.DB.Write(ctx, func(tx *db.Tx) error {
		return tx.Exec(`DELETE FROM credentials WHERE hash = $1 AND kind = $2`, vault.Hash(secret), Session)
	})
}

// Revoke ends one of a user's credentials.
func (s *Service) Revoke(ctx context.Context, userID int64, kind Kind, id int64) error {
	return s.DB.Write(ctx, func(tx *db.Tx) error {
		return tx.Get(&id, `DELETE FROM credentials WHERE id = $1 AND user_id = $2 AND kind = $3 RETURNING id`, id, userID, kind)
	})
}
