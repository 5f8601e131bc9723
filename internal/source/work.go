package source

import (
	"context"
	"encoding/json"
	"time"

	"patchbay/internal/connection"
	"patchbay/internal/db"
	"patchbay/internal/delivery"
	"patchbay/internal/flow"
	"patchbay/sdk"
)

// renewEvery is how often a subscription is made again, since providers drop
// those that have failed for a while.
const renewEvery = 6 * time.Hour

// hooks returns the flows that the source feeds.
func (t *turn) hooks(ctx context.Context) ([]*flow.Hook, error) {
	if t.wanted.Kind == SharedPoll {
		return t.Flows.HooksOf(ctx, t.WorkspaceID, t.ConnectionID)
	}
	hook, err := t.Flows.HookOf(ctx, t.WorkspaceID, t.SubjectID)
	return []*flow.Hook{hook}, err
}

func (t *turn) call(ctx context.Context, connectionID int64, fn func(*sdk.Env) error) error {
	c, err := t.Flows.Connections.Get(t.DB.Read(ctx), t.WorkspaceID, connectionID)
	if err != nil {
		return err
	}
	t.edition = c.Edition
	return t.Flows.Connections.Call(ctx, c, sdk.NewID(), fn)
}

func (t *turn) poll(ctx context.Context) error {
	hooks, err := t.hooks(ctx)
	if err != nil {
		return err
	}
	program := hooks[0].Program
	if program.Trigger.Poll == nil {
		return db.ErrNotFound // It has just been given another trigger.
	}
	// A messenger's pause is about sending, and its bot has to keep listening.
	if t.wanted.Kind == Poll {
		if err := delivery.CheckPause(t.DB.Read(ctx), t.ConnectionID, t.Now()); err != nil {
			return err
		}
	}
	var page sdk.Page[sdk.Values]
	cost := connection.Cost{Waits: t.wanted.Kind == SharedPoll}
	err = t.call(connection.WithCost(ctx, cost), t.ConnectionID, func(env *sdk.Env) (err error) {
		page, err = program.Trigger.Poll(ctx, env, program.Settings, string(t.State))
		return err
	})
	if err != nil {
		return err
	}
	if t.next, t.dueAt = []byte(page.Cursor), t.Now(); !page.More {
		t.dueAt = t.dueAt.Add(program.Trigger.Interval(program.Settings))
	}
	if len(t.State) == 0 || len(page.Events) == 0 {
		return nil
	}
	// A long poll may have outlasted an edit.
	if hooks, err = t.hooks(ctx); err != nil {
		return err
	}
	for _, hook := range hooks {
		if err := t.Engine.PlanPolled(t.DB.Read(ctx), t.events, hook, page.Events); err != nil {
			return err
		}
	}
	return nil
}

// fire keeps as its state the time after which the next event comes. However
// many were missed while no server ran, one fires.
func (t *turn) fire(ctx context.Context) error {
	hook, err := t.Flows.HookOf(ctx, t.WorkspaceID, t.SubjectID)
	if err != nil {
		return err
	}
	next, settings, now := hook.Program.Trigger.Next, hook.Program.Settings, t.Now()
	if next == nil || !hook.Enabled {
		return db.ErrNotFound
	}
	after := now
	if t.State != nil {
		if err := json.Unmarshal(t.State, &after); err != nil {
			return err
		}
	}
	at, data, err := next(settings, after)
	if err == nil && !at.After(now) {
		if err = t.Engine.Plan(t.events, hook, []sdk.Event[sdk.Values]{{Data: data}}); err == nil {
			after = now
			at, _, err = next(settings, now)
		}
	}
	if err != nil {
		return err
	}
	t.dueAt = at
	t.next, err = json.Marshal(after)
	return err
}

func (t *turn) subscribe(ctx context.Context) error {
	_, trigger, err := t.Flows.Catalog.Trigger(t.wanted.Use)
	if err != nil {
		return err
	}
	return t.call(ctx, t.ConnectionID, func(env *sdk.Env) error {
		handle, err := trigger.Subscribe(ctx, env, nil, t.wanted.URL)
		if err == nil {
			t.dueAt = t.Now().Add(renewEvery)
			t.next, err = json.Marshal(handle)
		}
		return err
	})
}

// undo ends the subscription that the source has made, if it has.
func (t *turn) undo(ctx context.Context) error {
	made, err := parseSpec(t.Made)
	if err != nil || made.Kind != Subscription || t.State == nil {
		return err
	}
	var handle string
	if err := json.Unmarshal(t.State, &handle); err != nil {
		return err
	}
	_, trigger, err := t.Flows.Catalog.Trigger(made.Use)
	if err != nil {
		return err
	}
	return ignoreMissing(t.call(ctx, made.ConnectionID, func(env *sdk.Env) error {
		_, err := trigger.Unsubscribe(ctx, env, nil, handle)
		return err
	}))
}
