package flow

import (
	"context"
	"errors"
	"regexp"
	"time"

	"patchbay/internal/connection"
	"patchbay/internal/db"
)

// hookTTL is how long, in real time, an edit made by another process may go
// unnoticed.
const hookTTL = 250 * time.Millisecond

var hookToken = regexp.MustCompile(`^[a-z2-7]{26}$`)

// ErrNoHook is returned for a token that belongs to no flow.
var ErrNoHook = errors.New("no flow has this address")

// Hook is all that is needed to accept a flow's webhook.
type Hook struct {
	*Flow

	Program *Program
	// Connection is nil for an anonymous trigger.
	Connection *connection.Connection

	loadedAt time.Time
}

// Hook returns the flow that a webhook token belongs to, or [ErrNoHook].
func (s *Store) Hook(ctx context.Context, token string) (*Hook, error) {
	if cached, ok := s.hooks.Load(token); ok && time.Since(cached.(*Hook).loadedAt) < hookTTL {
		return cached.(*Hook), nil
	}
	if !hookToken.MatchString(token) {
		return nil, ErrNoHook
	}
	r, hook := s.DB.Read(ctx), &Hook{loadedAt: time.Now()}
	var err error
	if hook.Flow, err = get(r, "of a webhook", `AND f.hook_token = $1`, token); errors.Is(err, db.ErrNotFound) {
		return nil, ErrNoHook
	} else if err != nil {
		return nil, err
	}
	if hook.Program, err = s.receiver(ctx, hook.Flow); err != nil {
		return nil, err
	}
	if id := hook.Definition.V.Trigger.ConnectionID; id != 0 {
		if hook.Connection, err = s.Connections.Get(r, hook.WorkspaceID, id); err != nil {
			return nil, err
		}
	}
	s.hooks.Store(token, hook)
	return hook, nil
}

// receiver compiles as much of a flow as accepts events. An unfinished flow has
// only its trigger, and no address until that is set up.
func (s *Store) receiver(ctx context.Context, f *Flow) (*Program, error) {
	if !f.Unfinished() {
		return s.Program(ctx, f.RevisionID)
	}
	r, err := s.Review(s.DB.Read(ctx), f.WorkspaceID, f.Definition.V)
	if err != nil {
		return nil, err
	} else if r.Mistake("trigger") != nil {
		return nil, ErrNoHook
	}
	return r.Program, nil
}

// Pinged records that the provider has checked a flow's address.
func (s *Store) Pinged(tx *db.Tx, flowID int64) error {
	return tx.Exec(`UPDATE flows SET pinged_at = $2 WHERE id = $1`, flowID, db.At(s.Now()))
}
