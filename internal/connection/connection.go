// Package connection keeps a workspace's credentials for a connector, and
// makes calls with them.
package connection

import (
	"encoding/json"
	"log/slog"
	"time"

	"golang.org/x/sync/singleflight"

	"patchbay/internal/catalog"
	"patchbay/internal/db"
	"patchbay/internal/egress"
	"patchbay/internal/vault"
	"patchbay/sdk"
)

// Connection is one account at one service. It is not changed once loaded.
type Connection struct {
	ID          int64
	WorkspaceID int64
	Name        string
	Connector   *sdk.Connector
	Auth        sdk.Auth
	// Settings holds secrets too; Auth.Fields says which they are.
	Settings sdk.Values
	// Variables names the environment variable that a setting was read from, so
	// that an export can refer to it again.
	Variables map[string]string
	// Version grows whenever the settings or the token change.
	Version int64

	token       sdk.Token
	rawSettings json.RawMessage
	secrets     sdk.Secrets
	http        sdk.Doer
}

// Store keeps connections. All their settings are encrypted at rest.
type Store struct {
	DB      *db.DB
	Vault   *vault.Vault
	Catalog *catalog.Catalog
	Egress  *egress.Gateway
	Log     *slog.Logger
	Now     func() time.Time

	refreshes singleflight.Group
}

// Lacks returns the first of the named settings that has no value, or "".
func (c *Connection) Lacks(keys []string) string {
	for _, key := range keys {
		if c.Settings[key] == nil {
			return key
		}
	}
	return ""
}

// arm derives what every call needs from the settings and the token.
func (c *Connection) arm(gateway *egress.Gateway) {
	secrets := []string{c.token.Access, c.token.Refresh}
	var server string
	for _, field := range c.Auth.Fields {
		text, _ := sdk.Scalar(c.Settings[field.Key])
		if field.Secret {
			secrets = append(secrets, text)
		}
		if field.Server {
			server = text
		}
	}
	c.secrets = sdk.NewSecrets(secrets...)
	c.http = gateway.Client(c.Connector.AllowedHosts, server)
}
