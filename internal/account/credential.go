package account

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/fault"
)

// Kind is what a credential is for. One kind never serves as the other.
type Kind string

// The kinds of credential.
const (
	Session  Kind = "session"
	APIToken Kind = "token"
)

const (
	// SessionLife is how long a session lasts unused.
	SessionLife = 30 * 24 * time.Hour
	// useGrain spares most requests a write.
	useGrain = time.Hour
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
		id, userID, kind, hash(secret), name, db.At(s.Now()))
}

// Authenticate returns a credential's user, or [fault.ErrSignedOut].
func (s *Service) Authenticate(ctx context.Context, kind Kind, secret string) (*User, error) {
	var found struct {
		User

		UsedAt db.Time `db:"used_at"`
	}
	err := s.DB.Read(ctx).Get(&found, `
		SELECT `+userColumns+`, c.used_at FROM credentials c JOIN users u ON u.id = c.user_id
		WHERE c.hash = $1 AND c.kind = $2`, hash(secret), kind)
	idle := s.Now().Sub(found.UsedAt.Time)
	if errors.Is(err, db.ErrNotFound) || err == nil && kind == Session && idle > SessionLife {
		return nil, fault.ErrSignedOut
	} else if err != nil {
		return nil, err
	}
	if idle > useGrain {
		// People must be able to read their data while the disk is full.
		_ = s.DB.Write(ctx, func(tx *db.Tx) error {
			return tx.Exec(`UPDATE credentials SET used_at = $2 WHERE hash = $1`, hash(secret), db.At(s.Now()))
		})
	}
	return &found.User, nil
}

func hash(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}
