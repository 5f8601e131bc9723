package connection

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/vault"
	"patchbay/sdk"
)

const (
	// refreshLease outlasts a refresh and the saving of its result.
	refreshLease = 2 * sdk.DefaultTimeout
	refreshPoll  = 100 * time.Millisecond
)

// refresh returns the connection with credentials newer than stale's. A
// refresh token may work only once, so callers in one process share a refresh,
// and processes take turns through the database.
func (s *Store) refresh(ctx context.Context, stale *Connection, traceID string) (*Connection, error) {
	if stale.ID == 0 {
		token, err := stale.Connector.Refresh(ctx, s.Env(stale.Connector, stale, traceID))
		if err == nil { // A draft has one user, who will save the token with it.
			*stale = *s.WithToken(stale, token)
		}
		return stale, err
	}
	key := fmt.Sprint(stale.ID, "/", stale.Version)
	fresh, err, _ := s.refreshes.Do(key, func() (any, error) {
		for {
			current, mine, err := s.claimRefresh(ctx, stale)
			switch {
			case err != nil:
				return nil, StorageError(err)
			case mine:
				// A rotated token must be saved even if the caller gives up.
				return s.rotate(context.WithoutCancel(ctx), current, traceID)
			case current.Version != stale.Version:
				return current, nil
			}
			time.Sleep(refreshPoll)
		}
	})
	c, _ := fresh.(*Connection)
	return c, err
}

func (s *Store) claimRefresh(ctx context.Context, stale *Connection) (current *Connection, mine bool, err error) {
	now := s.Now()
	err = s.DB.Write(ctx, func(tx *db.Tx) (err error) {
		mine, err = tx.Changed(`UPDATE connections SET refreshing_until = $3 WHERE id = $1 AND version = $2 AND refreshing_until < $4`,
			stale.ID, stale.Version, db.At(now.Add(refreshLease)), db.At(now))
		if err == nil {
			current, err = s.Get(tx.Reader, stale.WorkspaceID, stale.ID)
		}
		return err
	})
	return current, mine, err
}

func (s *Store) rotate(ctx context.Context, c *Connection, traceID string) (*Connection, error) {
	ctx, cancel := context.WithTimeout(ctx, refreshLease)
	defer cancel()
	token, err := c.Connector.Refresh(ctx, s.Env(c.Connector, c, traceID))
	if err != nil {
		// If this fails too, the lease runs out by itself.
		_ = s.DB.Write(ctx, func(tx *db.Tx) error {
			return tx.Exec(`UPDATE connections SET refreshing_until = 0 WHERE id = $1 AND version = $2`, c.ID, c.Version)
		})
		return nil, refreshFailure(*sdk.AsError(err))
	}
	token.Refresh = cmp.Or(token.Refresh, c.token.Refresh)
	token.Endpoint = cmp.Or(token.Endpoint, c.token.Endpoint)
	for {
		var fresh *Connection
		err := s.DB.Write(ctx, func(tx *db.Tx) (err error) {
			if err = s.SetToken(tx, c, token); err == nil {
				fresh, err = s.Get(tx.Reader, c.WorkspaceID, c.ID)
			}
			return err
		})
		if err == nil || ctx.Err() != nil {
			return fresh, StorageError(err)
		}
		time.Sleep(refreshPoll)
	}
}

// refreshFailure restates a failed refresh for the step that needed it: that
// step's own call was not made, and only a definite refusal is lasting.
func refreshFailure(e sdk.Error) *sdk.Error {
	e.MayHaveActed, e.Final, e.RecipientOnly = false, false, false
	if e.Kind == sdk.KindValidation {
		e.Kind = sdk.KindProvider
	}
	return &e
}

// SetToken saves a token, unless the connection has changed since c was loaded.
func (s *Store) SetToken(tx *db.Tx, c *Connection, token sdk.Token) error {
	sealed, err := vault.SealJSON(s.Vault, token, c.place("token"))
	if err != nil {
		return err
	}
	return tx.Exec(`UPDATE connections SET token = $3, version = version + 1, refreshing_until = 0 WHERE id = $1 AND version = $2`,
		c.ID, c.Version, sealed)
}

// Release frees the tokens that the server from which a backup came was refreshing.
func Release(tx *db.Tx) error { return tx.Exec(`UPDATE connections SET refreshing_until = 0`) }
