package alerts

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"strings"

	"patchbay/internal/db"
	"patchbay/internal/inbox"
	"patchbay/internal/inbox/webpush"
	"patchbay/internal/vault"
)

// maxDevices is how many a user keeps. One more replaces the oldest.
const maxDevices = 20

// Device is a browser that takes pushes, without the secrets that reach it.
type Device struct {
	ID int64 `db:"id"`
	// Hash is the SHA-256 of its endpoint, by which the browser can recognize itself.
	Hash string `db:"hash"`
	// Service names the browser whose push service it uses.
	Service   string  `db:"service"`
	CreatedAt db.Time `db:"created_at"`
}

// HashOf returns the Hash of the device with an endpoint.
func HashOf(endpoint string) string {
	sum := sha256.Sum256([]byte(strings.TrimSpace(endpoint)))
	return hex.EncodeToString(sum[:])
}

func place(hash string) string { return "push device " + hash }

// Devices returns a user's devices, oldest first.
func (s *Service) Devices(ctx context.Context, userID int64) (all []Device, err error) {
	err = s.DB.Read(ctx).Select(&all, `SELECT id, hash, service, created_at FROM push_devices WHERE user_id = $1 ORDER BY id`, userID)
	return all, err
}

// Subscribe adds a device or renews its keys, and switches pushes on. A browser
// that two people share alerts only the one who subscribed last.
func (s *Service) Subscribe(ctx context.Context, userID int64, subscription webpush.Subscription) error {
	service, err := subscription.Clean()
	if err != nil {
		return err
	}
	hash := HashOf(subscription.Endpoint)
	sealed, err := vault.SealJSON(s.Vault, subscription, place(hash))
	if err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *db.Tx) error {
		id, err := tx.NextID()
		if err != nil {
			return err
		}
		// A new id keeps the former user's queued notices from the device.
		err = tx.Exec(`
			INSERT INTO push_devices (id, user_id, hash, subscription, service, created_at) VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT (hash) DO UPDATE SET id = CASE WHEN push_devices.user_id = $2 THEN push_devices.id ELSE $1 END,
				user_id = $2, subscription = $4, created_at = $6`,
			id, userID, hash, sealed, service, db.At(s.Now()))
		if err != nil {
			return err
		}
		err = tx.Exec(`
			DELETE FROM push_devices WHERE user_id = $1 AND id NOT IN (
				SELECT id FROM push_devices WHERE user_id = $1 ORDER BY created_at DESC, id DESC LIMIT $2)`, userID, maxDevices)
		if err != nil {
			return err
		}
		_, err = inbox.Change(tx, userID, func(s *inbox.Settings) { s.Notifications.WebPushEnabled = true })
		return err
	})
}

// Unsubscribe removes the user's device with a hash, if they have one.
func (s *Service) Unsubscribe(ctx context.Context, userID int64, hash string) error {
	return s.DB.Write(ctx, func(tx *db.Tx) error {
		return tx.Exec(`DELETE FROM push_devices WHERE user_id = $1 AND hash = $2`, userID, hash)
	})
}

// push sends to a device, which it removes if its service no longer knows it.
func (s *Service) push(ctx context.Context, deviceID int64, n webpush.Notification) error {
	var stored struct {
		Hash   string `db:"hash"`
		Sealed []byte `db:"subscription"`
	}
	if err := s.DB.Read(ctx).Get(&stored, `SELECT hash, subscription FROM push_devices WHERE id = $1`, deviceID); err != nil {
		return err
	}
	subscription, err := vault.OpenJSON[webpush.Subscription](s.Vault, stored.Sealed, place(stored.Hash))
	if err != nil {
		return err
	}
	if err = s.Push.Send(ctx, subscription, n); errors.Is(err, webpush.ErrGone) {
		if err := s.DB.Write(ctx, func(tx *db.Tx) error { return tx.Exec(`DELETE FROM push_devices WHERE id = $1`, deviceID) }); err != nil {
			return err
		}
	}
	return err
}
