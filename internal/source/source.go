// Package source brings in the events that do not come unasked: it polls, keeps
// webhook subscriptions and fires schedules.
//
// What the flows call for is kept as rows (reconcile.go). A row that is due gets
// a River job (tick.go), which does one turn of its work (turn.go) and stores the
// events together with the row's new state.
package source

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/delivery"
	"patchbay/internal/flow"
	"patchbay/internal/instance"
	"patchbay/sdk"
)

// Service keeps every source going.
type Service struct {
	DB       *db.DB
	Flows    *flow.Store
	Engine   *delivery.Engine
	Settings *instance.Settings
	Log      *slog.Logger
	Now      func() time.Time
	// Tick is how often it looks for changed flows and for work that is due.
	Tick time.Duration

	// seen stands for the flows as they were last reconciled.
	seen string
}

// Kind is how a source gets its events.
type Kind string

// The kinds. The first two belong to a flow, and the others to a connection.
const (
	Poll         Kind = "poll"
	Schedule     Kind = "schedule"
	SharedPoll   Kind = "shared_poll"
	Subscription Kind = "subscription"
)

// spec is what a source should do. When it changes, the source starts afresh.
// Its JSON is a stored format.
type spec struct {
	Kind     Kind       `json:"kind"`
	Use      string     `json:"use"`
	Settings sdk.Values `json:"settings,omitempty"`
	// A poll survives new credentials, but a subscription is made again.
	ConnectionID int64  `json:"connectionId,omitempty"`
	Edition      int64  `json:"edition,omitempty"`
	URL          string `json:"url,omitempty"`
}

func (s spec) String() string {
	raw, _ := json.Marshal(s) // It holds only what was read from JSON.
	return string(raw)
}

func parseSpec(text string) (spec, error) { return sdk.Decode[spec]([]byte(text)) }

// Status is how a flow's source is doing.
type Status struct {
	// Kind is empty for a flow that only waits for webhooks.
	Kind Kind
	// WorkedAt is when it last succeeded, and DueAt when it next has a turn.
	WorkedAt, DueAt time.Time
	Problem         *sdk.Error
}

// StatusOf returns how a flow's source is doing.
func (s *Service) StatusOf(ctx context.Context, f *flow.Flow) (Status, error) {
	var r row
	err := s.DB.Read(ctx).Get(&r, selectRows+`
		WHERE subject_id IN ($1, $2) AND workspace_id = $3 AND wanted <> '' ORDER BY subject_id = $1 DESC LIMIT 1`,
		f.ID, f.Definition.V.Trigger.ConnectionID, f.WorkspaceID)
	if errors.Is(err, db.ErrNotFound) {
		return Status{}, nil
	} else if err != nil {
		return Status{}, err
	}
	wanted, err := parseSpec(r.Wanted)
	return Status{wanted.Kind, r.WorkedAt.Time, r.DueAt.Time, r.Problem.V}, err
}

type row struct {
	SubjectID    int64               `db:"subject_id"`
	WorkspaceID  int64               `db:"workspace_id"`
	ConnectionID int64               `db:"connection_id"`
	Wanted       string              `db:"wanted"`
	Made         string              `db:"made"`
	State        []byte              `db:"state"`
	Turn         int64               `db:"turn"`
	DueAt        db.Time             `db:"due_at"`
	Failures     int                 `db:"failures"`
	Problem      db.JSON[*sdk.Error] `db:"problem"`
	WorkedAt     db.Time             `db:"worked_at"`
}

const selectRows = `
	SELECT subject_id, workspace_id, connection_id, wanted, made, state, turn, due_at, failures, problem, worked_at FROM sources `
