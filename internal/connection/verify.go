package connection

import (
	"bytes"
	"context"

	"patchbay/sdk"
)

// Verify tries a connection's credentials, and returns whose they are. The
// connector must have a Verify.
func (s *Store) Verify(ctx context.Context, c *Connection) (account sdk.Account, err error) {
	err = s.Call(ctx, c, sdk.NewID(), func(env *sdk.Env) (err error) {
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
