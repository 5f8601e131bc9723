package studio

import (
	"context"

	"patchbay/internal/db"
	"patchbay/internal/delivery"
	"patchbay/internal/flow"
	"patchbay/internal/run"
	"patchbay/internal/source"
	"patchbay/sdk"
)

// lookBack is how many of a flow's latest runs are searched for an event to map.
const lookBack = 50

// Intake is how a flow's events come in.
type Intake struct {
	source.Status

	// URL is the address to give the provider, if the user has to give it one.
	// Shared says that it is the connection's, and feeds all of its flows.
	URL    string
	Shared bool
	// Unreachable says that the trigger needs a public HTTPS address, and that the
	// server has none.
	Unreachable bool
}

// IntakeOf returns how events come in for a flow's trigger, or for its draft's.
// Pages are served at base.
func (s *Service) IntakeOf(ctx context.Context, f *flow.Flow, def flow.Definition, base string) (in Intake, err error) {
	if in.Status, err = s.Sources.StatusOf(ctx, f); err != nil {
		return in, err
	}
	_, trigger, _ := s.Catalog.Pinned(def.Connectors).Trigger(def.Trigger.Use)
	switch {
	case trigger == nil, trigger.Receive == nil:
	case trigger.Subscribe != nil && !in.needsPasting(trigger):
		var public string
		public, err = s.Sources.Settings.BaseURL(ctx)
		in.Unreachable = trigger.Poll == nil && !source.Reachable(public)
	default:
		var address flow.Address
		if address, err = s.Flows.AddressOf(s.DB.Read(ctx), f, def); address.Path != "" {
			in.URL, in.Shared = base+address.Path, address.Shared
		}
	}
	return in, err
}

// needsPasting reports that the provider has refused a subscription, as some
// plans do, so that the user has to add the address by hand.
func (in Intake) needsPasting(trigger *sdk.Trigger) bool {
	return trigger.Poll == nil && in.Problem != nil && in.Problem.Kind == sdk.KindValidation
}

// latestEvent passes over notices that are not confirmed and events that start
// nothing, since they lack what a real one has. It returns [db.ErrNotFound] if
// there is no other.
func latestEvent(r db.Reader, flowID int64) (event Event, err error) {
	var runs []struct {
		ID      int64               `db:"id"`
		Problem db.JSON[*sdk.Error] `db:"problem"`
		Notice  bool                `db:"notice"`
	}
	err = r.Select(&runs, `
		SELECT id, problem, EXISTS (SELECT 1 FROM steps WHERE run_id = runs.id AND name = $2) AS notice
		FROM runs WHERE `+db.LastOf("flow_id", "$1")+` LIMIT $3`, flowID, run.ConfirmStep, lookBack)
	if err != nil {
		return event, err
	}
	for _, found := range runs {
		if ignored := found.Problem.V != nil && found.Problem.V.Code == delivery.CodeIgnored; !ignored && !found.Notice {
			err = r.Get(&event, `SELECT r.id, r.created_at, e.data FROM runs r JOIN events e ON e.run_id = r.id WHERE r.id = $1`, found.ID)
			return event, err
		}
	}
	return event, db.ErrNotFound
}
