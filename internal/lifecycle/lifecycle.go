// Package lifecycle tells an admin where each version of each connector stands.
package lifecycle

import (
	"context"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/flow"
	"patchbay/sdk"
)

// probation is how long a version must run without an incident to become active.
const probation = 14 * 24 * time.Hour

// Service reads the standing of connectors.
type Service struct {
	DB    *db.DB
	Flows *flow.Store
	Now   func() time.Time
}

// Standing is one version's.
type Standing struct {
	*sdk.Connector

	// Superseded says that a newer major exists.
	Superseded bool
	// Flows are those that run on this version, in every workspace.
	Flows []*flow.Flow
	// QuietSince is when it came into use here or last failed in its own code,
	// whichever is later. It is zero if no flow uses it.
	QuietSince time.Time
	Proven     bool
}

// Ending reports whether the version's flows should be moved.
func (s Standing) Ending() bool { return s.Superseded || s.Status == sdk.Deprecated }

// List returns the standing of every version.
func (s *Service) List(ctx context.Context) ([]Standing, error) {
	r := s.DB.Read(ctx)
	flows, err := s.Flows.All(r)
	if err != nil {
		return nil, err
	}
	users := map[*sdk.Connector][]*flow.Flow{}
	for _, f := range flows {
		pinned := s.Flows.Catalog.Pinned(f.Definition.V.Connectors)
		for key := range f.Definition.V.Connectors {
			if connector, err := pinned.Connector(key); err == nil {
				users[connector] = append(users[connector], f)
			}
		}
	}
	var all []Standing
	for _, connector := range s.Flows.Catalog.Versions() {
		newest, _ := s.Flows.Catalog.Connector(connector.Key)
		standing := Standing{Connector: connector, Superseded: newest != connector, Flows: users[connector]}
		if len(standing.Flows) > 0 {
			var quiet db.Time
			err := r.Get(&quiet, `
				SELECT MAX(CASE WHEN incident_at > created_at THEN incident_at ELSE created_at END) FROM service_versions
				WHERE connector = $1 AND version = $2`, connector.Key, connector.Version)
			if err != nil {
				return nil, err
			}
			if standing.QuietSince = standing.Flows[0].CreatedAt.Time; quiet.After(standing.QuietSince) {
				standing.QuietSince = quiet.Time
			}
			standing.Proven = s.Now().Sub(standing.QuietSince) >= probation
		}
		all = append(all, standing)
	}
	return all, nil
}
