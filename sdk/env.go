package sdk

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"log/slog"
	"net/http"
	"time"
)

// Conn is what a connector's function is handed: its own connection's
// settings, secrets included, and the platform's services.
type Conn[S any] struct {
	*Env

	Settings S
}

// Env is what the platform provides for one call.
type Env struct {
	// Connector is the connector's key, which prefixes its error codes.
	Connector string
	// Log carries the trace id and removes secrets. Give it no personal data.
	Log     *slog.Logger
	Now     func() time.Time
	TraceID string
	// Zone looks up the time zone of the connection's workspace, since a step's
	// times arrive in UTC. It is nil for a call without a connection.
	Zone func(context.Context) (*time.Location, error)

	// Auth is the way in which the connection was made, and Token what the
	// provider issued for it, if anything.
	Auth  AuthType
	Token Token
	// ClientID and ClientSecret identify the operator's OAuth app.
	ClientID, ClientSecret string

	// IdempotencyKey is 32 hexadecimal digits, the same for every attempt at
	// one write and different for any other.
	IdempotencyKey string
	// Reference names this call of a step, for the provider to quote in a [Bounce].
	// It is empty outside a run, and for a connector without [Manifest.Bounces].
	Reference string
	// Memory keeps small values for the connection, such as a chat's new id.
	// Checkpoints keeps them for the step, so that a retry can skip the
	// requests that already succeeded.
	Memory, Checkpoints Store

	// HTTP is the guarded transport behind [Env.Do]. It is nil where no outside
	// call is allowed.
	HTTP Doer
	// Server is behind [Env.Dial]. It is nil if the connection names no server.
	Server Dialer
	// Agenda is nil for all but the connector of that name.
	Agenda      Agenda
	RawSettings json.RawMessage
	Secrets     Secrets
}

// Store holds small values durably.
type Store interface {
	// Get returns "" for a key that was never set.
	Get(ctx context.Context, key string) (string, error)
	// Set returns once the value is on disk.
	Set(ctx context.Context, key, value string) error
}

// Doer sends requests. It returns an [*Error] for one that it refuses to send.
type Doer interface {
	Do(req *http.Request) (*http.Response, error)
}

// NewID returns 32 random hex digits: the form of a W3C trace id, and of an idempotency key.
func NewID() string {
	var id [16]byte
	_, _ = rand.Read(id[:]) // It cannot fail.
	return hex.EncodeToString(id[:])
}
