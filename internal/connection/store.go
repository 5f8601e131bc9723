package connection

import (
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"patchbay/internal/db"
	"patchbay/internal/vault"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

// Spec is a connection as its owner describes it.
type Spec struct {
	Name      string
	Connector string
	// Auth is needed only to choose other than the connector's usual way.
	Auth      sdk.AuthType
	Settings  sdk.Values
	Variables map[string]string
}

// SettingError is a fault in the setting that its Field names, as opposed to
// one in a field of the [Spec] itself.
type SettingError struct{ Cause *sdk.Error }

func (e SettingError) Error() string { return e.Cause.Error() }
func (e SettingError) Unwrap() error { return e.Cause }

type row struct {
	ID          int64                      `db:"id"`
	WorkspaceID int64                      `db:"workspace_id"`
	Name        string                     `db:"name"`
	Connector   string                     `db:"connector"`
	Auth        sdk.AuthType               `db:"auth"`
	Settings    []byte                     `db:"settings"`
	Token       []byte                     `db:"token"`
	Variables   db.JSON[map[string]string] `db:"variables"`
	Version     int64                      `db:"version"`
	Edition     int64                      `db:"edition"`
	HookToken   string                     `db:"hook_token"`
}

const selectRows = `SELECT id, workspace_id, name, connector, auth, settings, token, variables, version, edition, hook_token FROM connections `

// Get returns one of a workspace's connections.
func (s *Store) Get(r db.Reader, workspaceID, id int64) (*Connection, error) {
	return s.get(r, `WHERE workspace_id = $1 AND id = $2`, workspaceID, id)
}

// Named returns the workspace's connection with the given name.
func (s *Store) Named(r db.Reader, workspaceID int64, name string) (*Connection, error) {
	return s.get(r, `WHERE workspace_id = $1 AND name = $2`, workspaceID, name)
}

// ByHookToken returns the connection that an address belongs to.
func (s *Store) ByHookToken(r db.Reader, token string) (*Connection, error) {
	return s.get(r, `WHERE hook_token = $1`, token)
}

func (s *Store) get(r db.Reader, where string, args ...any) (*Connection, error) {
	var stored row
	if err := r.Get(&stored, selectRows+where, args...); err != nil {
		return nil, fmt.Errorf("load connection: %w", err)
	}
	return s.open(stored)
}

// List returns a workspace's connections, oldest first.
func (s *Store) List(r db.Reader, workspaceID int64) ([]*Connection, error) {
	var connections []*Connection
	for stored, err := range db.Rows[row](r, selectRows+`WHERE workspace_id = $1 ORDER BY id`, workspaceID) {
		if err != nil {
			return nil, fmt.Errorf("list connections: %w", err)
		}
		c, err := s.open(*stored)
		if err != nil {
			return nil, err
		}
		connections = append(connections, c)
	}
	return connections, nil
}

func (s *Store) open(stored row) (*Connection, error) {
	c := &Connection{
		ID: stored.ID, WorkspaceID: stored.WorkspaceID, Name: stored.Name,
		Variables: stored.Variables.V, Version: stored.Version, Edition: stored.Edition, HookToken: stored.HookToken,
	}
	var err error
	if c.Connector, c.Auth, err = s.resolve(stored.Connector, stored.Auth); err != nil {
		return nil, err
	}
	if c.rawSettings, err = s.Vault.Open(stored.Settings, c.place("settings")); err != nil {
		return nil, err
	}
	if c.Settings, err = sdk.DecodeValues(c.rawSettings); err != nil {
		return nil, err
	}
	if stored.Token != nil {
		if c.token, err = vault.OpenJSON[sdk.Token](s.Vault, stored.Token, c.place("token")); err != nil {
			return nil, err
		}
	}
	s.arm(c)
	return c, nil
}

func (c *Connection) place(column string) string {
	return fmt.Sprintf("connection %d %s", c.ID, column)
}

func (s *Store) resolve(key string, authType sdk.AuthType) (*sdk.Connector, sdk.Auth, error) {
	connector, err := s.Catalog.Connector(key)
	if err != nil {
		sdk.AsError(err).Field = "connector"
		return nil, sdk.Auth{}, err
	}
	auths := connector.Auths()
	if i := slices.IndexFunc(auths, func(a sdk.Auth) bool { return authType == "" || a.Type == authType }); i >= 0 {
		return connector, auths[i], nil
	}
	types := make([]string, len(auths))
	for i, auth := range auths {
		types[i] = string(auth.Type)
	}
	return nil, sdk.Auth{}, sdk.Invalid("auth", "must be one of %s", strings.Join(types, ", "))
}

// Save creates the workspace's connection of the spec's name, or updates it.
// New settings drop any token that was issued for the old ones. A fault in the
// spec is a [SettingError], or an [*sdk.Error] that names the spec's field.
func (s *Store) Save(tx *db.Tx, workspaceID int64, spec Spec) (*Connection, workspace.Change, error) {
	c, err := s.Draft(workspaceID, spec)
	if err != nil {
		return nil, "", err
	}
	old, err := s.Named(tx.Reader, workspaceID, spec.Name)
	change := workspace.Updated
	switch {
	case errors.Is(err, db.ErrNotFound):
		change = workspace.Created
		c.HookToken = strings.ToLower(rand.Text())
		c.ID, err = tx.NextID()
	case err != nil:
	case old.Connector != c.Connector:
		err = sdk.Invalid("connector", "is %s for the connection of this name, and cannot change; choose another name", old.Connector.Key)
	case old.SameSettings(c):
		if !maps.Equal(old.Variables, c.Variables) {
			err = tx.Exec(`UPDATE connections SET variables = $2 WHERE id = $1`, old.ID, db.Doc(c.Variables))
		}
		return old, workspace.Unchanged, err
	default:
		c.ID, c.HookToken, c.Version, c.Edition = old.ID, old.HookToken, old.Version+1, old.Edition+1
	}
	if err != nil {
		return nil, "", err
	}
	sealed, err := s.Vault.Seal(c.rawSettings, c.place("settings"))
	if err != nil {
		return nil, "", err
	}
	return c, change, tx.Exec(`
		INSERT INTO connections (id, workspace_id, name, connector, auth, settings, variables, version, edition, hook_token, created_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)
		ON CONFLICT (id) DO UPDATE SET auth = $5, settings = $6, variables = $7, version = $8, edition = $9, token = NULL, refreshing_until = 0`,
		c.ID, workspaceID, c.Name, c.Connector.Key, c.Auth.Type, sealed, db.Doc(c.Variables), c.Version, c.Edition, c.HookToken,
		db.At(s.Now()))
}

// Draft validates a spec, and returns it as a connection that can be tried
// without being saved. Its id is 0.
func (s *Store) Draft(workspaceID int64, spec Spec) (*Connection, error) {
	if err := workspace.CheckName(spec.Name); err != nil {
		return nil, err
	}
	c := &Connection{WorkspaceID: workspaceID, Name: spec.Name, Variables: spec.Variables, Version: 1}
	var err error
	if c.Connector, c.Auth, err = s.resolve(spec.Connector, spec.Auth); err != nil {
		return nil, err
	}
	if c.Settings, err = c.Connector.CleanSettings(c.Auth, spec.Settings); err != nil {
		return nil, SettingError{sdk.AsError(err)}
	}
	if c.rawSettings, err = sdk.Encode(c.Settings); err != nil {
		return nil, err
	}
	s.arm(c)
	return c, nil
}
