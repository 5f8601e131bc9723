// Package connect is what people do with connections: make one, see how it is
// doing, reconnect it and delete it.
package connect

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"patchbay/internal/connection"
	"patchbay/internal/db"
	"patchbay/internal/delivery"
	"patchbay/internal/flow"
	"patchbay/internal/instance"
	"patchbay/internal/vault"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

// MaxWaiting is where counting a connection's waiting steps stops.
const MaxWaiting = 10_000

// Service manages connections.
type Service struct {
	DB          *db.DB
	Connections *connection.Store
	Flows       *flow.Store
	Engine      *delivery.Engine
	Vault       *vault.Vault
	Settings    *instance.Settings
	Now         func() time.Time
	// AfterCreate is called in the transaction in which someone adds a connection.
	AfterCreate func(tx *db.Tx, by workspace.Access, c *connection.Connection) error
}

// Status is a connection and how it is doing.
type Status struct {
	*connection.Connection
	Condition

	// The rest is set only by [Service.Get].
	Flows   []*flow.Flow
	Waiting int
	// Held counts the steps that wait for a person, as those over a daily limit do.
	Held int
	// SendsAlerts and LinksCalendars are its uses outside flows.
	SendsAlerts    bool
	LinksCalendars bool
}

// Condition is what is known of a connection's health.
type Condition struct {
	ConnectionID int64           `db:"id"`
	Health       delivery.Health `db:"health"`
	// Since and Problem describe the trouble of a connection that is not healthy.
	// A healthy one has a Problem if its latest check failed.
	Since     db.Time              `db:"since"`
	Problem   db.JSON[*sdk.Error]  `db:"problem"`
	Account   db.JSON[sdk.Account] `db:"account"`
	CheckedAt db.Time              `db:"checked_at"`
}

const selectConditions = `
	SELECT c.id, COALESCE(l.health, 'ok') AS health, l.since, COALESCE(l.problem, k.problem) AS problem, k.account, k.checked_at
	FROM connections c LEFT JOIN lanes l ON l.connection_id = c.id LEFT JOIN connection_checks k ON k.connection_id = c.id
	WHERE c.workspace_id = $1`

// List returns a workspace's connections, oldest first.
func (s *Service) List(ctx context.Context, in workspace.Access) ([]Status, error) {
	r := s.DB.Read(ctx)
	connections, err := s.Connections.List(r, in.ID)
	if err != nil {
		return nil, err
	}
	conditions := map[int64]Condition{}
	for condition, err := range db.Rows[Condition](r, selectConditions, in.ID) {
		if err != nil {
			return nil, fmt.Errorf("list connections: %w", err)
		}
		conditions[condition.ConnectionID] = *condition
	}
	statuses := make([]Status, len(connections))
	for i, c := range connections {
		statuses[i] = Status{Connection: c, Condition: conditions[c.ID]}
	}
	return statuses, nil
}

// Get returns one connection, with what depends on it.
func (s *Service) Get(ctx context.Context, in workspace.Access, id int64) (Status, error) {
	return s.get(s.DB.Read(ctx), in.ID, id)
}

func (s *Service) get(r db.Reader, workspaceID, id int64) (status Status, err error) {
	if status.Connection, err = s.Connections.Get(r, workspaceID, id); err != nil {
		return status, err
	}
	if err := r.Get(&status.Condition, selectConditions+` AND c.id = $2`, workspaceID, id); err != nil {
		return status, err
	}
	err = errors.Join(
		r.Get(&status.Held, `SELECT COUNT(*) FROM (SELECT 1 FROM steps WHERE status = 'held' AND connection_id = $1 LIMIT $2) held`, id, MaxWaiting),
		r.Get(&status.SendsAlerts, `SELECT EXISTS (SELECT 1 FROM alert_channels WHERE connection_id = $1)`, id),
		r.Get(&status.LinksCalendars, `SELECT EXISTS (SELECT 1 FROM calendars WHERE connection_id = $1)`, id))
	if err != nil {
		return status, err
	}
	if status.Flows, err = s.Flows.List(r, workspaceID); err != nil {
		return status, err
	}
	status.Flows = slices.DeleteFunc(status.Flows, func(f *flow.Flow) bool {
		return !slices.Contains(f.Definition.V.ConnectionIDs(), id)
	})
	return status, r.Get(&status.Waiting, `SELECT COUNT(*) FROM (
		SELECT 1 FROM steps WHERE connection_id = $1 AND status = 'pending' UNION ALL
		SELECT 1 FROM steps WHERE connection_id = $1 AND status = 'parked' LIMIT $2) waiting`, id, MaxWaiting)
}
