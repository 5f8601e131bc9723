package connection

import (
	"bytes"
	"context"
	"crypto/rand"

	"patchbay/sdk"
)

// Verify tries a connection's credentials, and returns whose they are. The
// connector must have a Verify.
func (s *Store) Verify(ctx context.Context, c *Connection) (account sdk.Account, err error) {
	err = s.Call(ctx, c, rand.Text(), func(env *sdk.Env) (err error) {
		account, err = c.Connector.Verify(ctx, env)
		return err
	})
	return account, err
}

// SameSettings reports whether two connections hold the same credentials,
// whatever tokens they have been issued.
func (c *Connection) SameSettings(other *Connection) bool {
	return c.Auth.Type == other.Auth.Type && bytes.Equal(c.rawSettings, other.rawSettings)
}

// scratch is the [sdk.Store] of a connection that is not saved.
type scratch map[string]string

func (s scratch) Get(_ context.Context, key string) (string, error) { return s[key], nil }

func (s scratch) Set(_ context.Context, key, value string) error {
	s[key] = value
	return nil
}
