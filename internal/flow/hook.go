package flow

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"time"

	"patchbay/internal/connection"
	"patchbay/internal/db"
	"patchbay/internal/region"
	"patchbay/internal/workspace"
)

// hookTTL is how long, in real time, an edit made by another process may go
// unnoticed.
const hookTTL = 250 * time.Millisecond

var hookToken = regexp.MustCompile(`^[a-z2-7]{26}$`)

// ErrNoHook is returned for a token that belongs to no flow.
var ErrNoHook = errors.New("no flow has this address")

// Hook is all that is needed to accept a flow's events.
type Hook struct {
	*Flow

	Program *Program
	// Connection is nil for an anonymous trigger.
	Connection *connection.Connection
	Region     region.Region
}

// Idle reports that the hook stands for no flow, and takes only a connection's bounces.
func (h *Hook) Idle() bool { return h.ID == 0 }

// address is the flows behind one token.
type address struct {
	hooks    []*Hook
	loadedAt time.Time
}

// Hooks returns the flows that a webhook token feeds, or [ErrNoHook]: the one
// whose token it is, or all that listen to the connection whose token it is.
func (s *Store) Hooks(ctx context.Context, token string) ([]*Hook, error) {
	if cached, ok := s.hooks.Load(token); ok && time.Since(cached.(address).loadedAt) < hookTTL {
		return cached.(address).hooks, nil
	}
	if !hookToken.MatchString(token) {
		return nil, ErrNoHook
	}
	loadedAt := time.Now()
	hooks, err := s.loadAddress(ctx, token)
	hooks = slices.DeleteFunc(hooks, func(h *Hook) bool { return h.Program.Trigger.Receive == nil })
	if errors.Is(err, db.ErrNotFound) || err == nil && len(hooks) == 0 {
		return nil, ErrNoHook
	} else if err != nil {
		return nil, err
	}
	s.hooks.Store(token, address{hooks, loadedAt})
	return hooks, nil
}

func (s *Store) loadAddress(ctx context.Context, token string) ([]*Hook, error) {
	r := s.DB.Read(ctx)
	f, err := get(r, "of a webhook", `AND f.hook_token = $1`, token)
	if err == nil {
		return s.hooksFor(ctx, f)
	} else if !errors.Is(err, db.ErrNotFound) {
		return nil, err
	}
	c, err := s.Connections.ByHookToken(r, token)
	if err != nil || !c.Connector.SharedWebhook {
		return nil, err
	}
	hooks, err := s.HooksOf(ctx, c.WorkspaceID, c.ID)
	if errors.Is(err, ErrNoHook) && c.Connector.Bounces {
		program := &Program{Connector: c.Connector, Trigger: c.Connector.Triggers[0], Settings: []byte("{}")}
		return []*Hook{{Flow: &Flow{WorkspaceID: c.WorkspaceID}, Program: program, Connection: c}}, nil
	}
	return hooks, err
}

// HookOf returns one flow, or [ErrNoHook] if it is gone or its trigger is not set up.
func (s *Store) HookOf(ctx context.Context, workspaceID, flowID int64) (*Hook, error) {
	f, err := s.Get(s.DB.Read(ctx), workspaceID, flowID)
	if errors.Is(err, db.ErrNotFound) {
		return nil, ErrNoHook
	} else if err != nil {
		return nil, err
	}
	hooks, err := s.hooksFor(ctx, f)
	if err != nil {
		return nil, err
	}
	return hooks[0], nil
}

// HooksOf returns the flows whose triggers use a connection, or [ErrNoHook].
func (s *Store) HooksOf(ctx context.Context, workspaceID, connectionID int64) ([]*Hook, error) {
	return s.hooksWhere(ctx, workspaceID, func(t TriggerDef) bool { return t.ConnectionID == connectionID })
}

// HooksOn returns a workspace's flows that have a trigger, or [ErrNoHook].
func (s *Store) HooksOn(ctx context.Context, workspaceID int64, use string) ([]*Hook, error) {
	return s.hooksWhere(ctx, workspaceID, func(t TriggerDef) bool { return t.Use == use })
}

func (s *Store) hooksWhere(ctx context.Context, workspaceID int64, wanted func(TriggerDef) bool) ([]*Hook, error) {
	flows, err := s.List(s.DB.Read(ctx), workspaceID)
	if err != nil {
		return nil, err
	}
	return s.hooksFor(ctx, slices.DeleteFunc(flows, func(f *Flow) bool { return !wanted(f.Definition.V.Trigger) })...)
}

// hooksFor leaves out flows whose triggers are not set up, but returns at least one.
func (s *Store) hooksFor(ctx context.Context, flows ...*Flow) (hooks []*Hook, err error) {
	for _, f := range flows {
		hook := &Hook{Flow: f}
		hook.Program, err = s.receiver(ctx, f)
		if _, faulty := errors.AsType[*Mistake](err); faulty && f.Unfinished() {
			continue
		} else if err != nil {
			return nil, err
		}
		if id := f.Definition.V.Trigger.ConnectionID; id != 0 {
			if hook.Connection, err = s.Connections.Get(s.DB.Read(ctx), f.WorkspaceID, id); err != nil {
				return nil, err
			}
		}
		if hook.Region, err = workspace.RegionOf(s.DB.Read(ctx), f.WorkspaceID); err != nil {
			return nil, err
		}
		hooks = append(hooks, hook)
	}
	if len(hooks) == 0 {
		return nil, ErrNoHook
	}
	return hooks, nil
}

// TriggerOf compiles only the trigger of a committed revision.
func (s *Store) TriggerOf(ctx context.Context, revisionID int64) (*Program, error) {
	def, err := s.revision(ctx, revisionID)
	if err != nil {
		return nil, err
	}
	p := &Program{Definition: def}
	if mistake := p.compileTrigger(s.Catalog.Pinned(def.Connectors)); mistake != nil {
		return nil, mistake
	}
	return p, nil
}

// receiver compiles as much of a flow as accepts events. An unfinished flow has
// only its trigger. One whose steps no longer compile keeps its events, as failed runs.
func (s *Store) receiver(ctx context.Context, f *Flow) (*Program, error) {
	program, err := s.Program(ctx, f.RevisionID)
	fault, faulty := errors.AsType[*Mistake](err)
	if !faulty {
		return program, err
	}
	r, err := s.Review(s.DB.Read(ctx), f.WorkspaceID, f.Definition.V)
	if err != nil {
		return nil, err
	} else if mistake := r.Mistake("trigger"); mistake != nil {
		return nil, mistake
	}
	return &Program{Definition: r.Definition, Connector: r.Connector, Trigger: r.Trigger, Settings: r.Settings, Fault: fault}, nil
}

// Pinged records that the provider has checked a flow's address.
func (s *Store) Pinged(tx *db.Tx, flowID int64) error {
	return tx.Exec(`UPDATE flows SET pinged_at = $2 WHERE id = $1`, flowID, db.At(s.Now()))
}
