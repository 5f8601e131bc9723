package connection

import (
	"context"
	"errors"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

// expiryMargin keeps a token from expiring on its way to the provider.
const expiryMargin = 30 * time.Second

// Env returns the services for one call. A nil connection gives those of an
// anonymous trigger.
func (s *Store) Env(connector *sdk.Connector, c *Connection, traceID string) *sdk.Env {
	env := &sdk.Env{Connector: connector.Key, Now: s.Now, TraceID: traceID}
	if c != nil {
		env.Auth, env.Token, env.RawSettings, env.Secrets = c.Auth.Type, c.token, c.rawSettings, c.secrets
		env.HTTP, env.Server, env.Memory = c.http, c.server, memory{s, c}
		env.ClientID, env.ClientSecret = c.clientID, c.clientSecret
		env.Zone = func(ctx context.Context) (*time.Location, error) {
			home, err := workspace.RegionOf(s.DB.Read(ctx), c.WorkspaceID)
			return home.Zone(), StorageError(err)
		}
		if c.ID == 0 {
			env.Memory = Scratch{}
		}
		if connector.BuiltIn {
			s.Equip(env, c)
		}
	}
	env.Log = env.Secrets.Logger(s.Log).With("trace_id", traceID, "connector", connector.Key)
	return env
}

// Call runs one of a connector's functions with working credentials. It
// refreshes the token, at most once, if that has expired or is refused.
func (s *Store) Call(ctx context.Context, c *Connection, traceID string, call func(*sdk.Env) error) error {
	began := time.Now()
	err := s.call(ctx, c, traceID, call)
	s.observe(ctx, c, time.Since(began), err)
	return err
}

func (s *Store) call(ctx context.Context, c *Connection, traceID string, call func(*sdk.Env) error) error {
	renewable := c.Connector.Refresh != nil && (c.Auth.Issued || len(c.Connector.OtherAuth) == 0)
	expired := c.Auth.Issued && c.token.Access == "" || !c.token.Expiry.IsZero() && c.token.Expiry.Before(s.Now().Add(expiryMargin))
	if !renewable || !expired {
		err := call(s.Env(c.Connector, c, traceID))
		if err == nil || !renewable || sdk.AsError(err).Kind != sdk.KindAuth || sdk.AsError(err).MayHaveActed {
			return err
		}
	}
	fresh, err := s.refresh(ctx, c, traceID)
	if err != nil {
		return err
	}
	return call(s.Env(fresh.Connector, fresh, traceID))
}

// memory is a connection's [sdk.Store].
type memory struct {
	store      *Store
	connection *Connection
}

func (m memory) Get(ctx context.Context, key string) (string, error) {
	var sealed []byte
	err := m.store.DB.Read(ctx).Get(&sealed,
		`SELECT value FROM connection_values WHERE connection_id = $1 AND name = $2`, m.connection.ID, []byte(key))
	if errors.Is(err, db.ErrNotFound) {
		return "", nil
	} else if err != nil {
		return "", StorageError(err)
	}
	value, err := m.store.Vault.Open(sealed, m.connection.place("value"))
	return string(value), err
}

func (m memory) Set(ctx context.Context, key, value string) error {
	sealed, err := m.store.Vault.Seal([]byte(value), m.connection.place("value"))
	if err != nil {
		return err
	}
	return StorageError(m.store.DB.Write(ctx, func(tx *db.Tx) error {
		return tx.Exec(`
			INSERT INTO connection_values (connection_id, name, value) VALUES ($1, $2, $3)
			ON CONFLICT (connection_id, name) DO UPDATE SET value = $3`, m.connection.ID, []byte(key), sealed)
	}))
}

// StorageError marks a database failure in the middle of a call as passing, so
// that the step is tried again rather than failed. It returns nil for nil.
func StorageError(err error) error {
	if err == nil {
		return nil
	}
	return &sdk.Error{Kind: sdk.KindNetwork, Code: "STORAGE", Message: "Patchbay could not reach its database.", Details: err.Error()}
}

// Scratch is an [sdk.Store] that lasts for one call.
type Scratch map[string]string

// Get implements [sdk.Store].
func (s Scratch) Get(_ context.Context, key string) (string, error) { return s[key], nil }

// Set implements [sdk.Store].
func (s Scratch) Set(_ context.Context, key, value string) error {
	s[key] = value
	return nil
}
