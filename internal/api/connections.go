package api

import (
	"context"
	"net/http"
	"slices"
	"time"

	"patchbay/internal/connect"
	"patchbay/internal/web/gate"
	"patchbay/sdk"
)

// Connection is a workspace's account at a service.
type Connection struct {
	ID        ID             `json:"id"`
	Name      string         `json:"name"`
	Connector string         `json:"connector"`
	Auth      string         `json:"auth"`
	Settings  map[string]any `json:"settings" doc:"Those that are not secret."`
	Secrets   []string       `json:"secrets" doc:"The names of the secret settings that have a value."`
	Account   string         `json:"account,omitempty"`
	Health    string         `json:"health" enum:"ok,down,revoked"`
	Problem   string         `json:"problem,omitempty"`
	Since     time.Time      `json:"since,omitzero" doc:"When the trouble began."`
	CheckedAt time.Time      `json:"checkedAt,omitzero"`
}

// ConnectionChange is what can be changed about a connection.
type ConnectionChange struct {
	Name         string      `json:"name,omitempty"`
	Auth         string      `json:"auth,omitempty" doc:"One of the connector's ways to connect; by default its first."`
	Settings     exactObject `json:"settings,omitempty" doc:"A setting that is left out keeps its value, and null removes one."`
	Unverified   bool        `json:"unverified,omitempty" doc:"Save the credentials without trying them."`
	OtherAccount bool        `json:"otherAccount,omitempty" doc:"Accept credentials for a different account than before."`
}

// NewConnection is a connection to make.
type NewConnection struct {
	Connector string `json:"connector"`
	ConnectionChange
}

func (c ConnectionChange) edit(connector string) connect.Edit {
	return connect.Edit{
		Name: c.Name, Connector: connector, Auth: sdk.AuthType(c.Auth), Settings: c.Settings,
		Unverified: c.Unverified, OtherAccount: c.OtherAccount,
	}
}

func (c *call) connection(s connect.Status) Connection {
	out := Connection{
		ID: idOf(s.ID), Name: s.Name, Connector: s.Connector.Key, Auth: string(s.Auth.Type), Settings: sdk.Values{}, Secrets: []string{},
		Account: s.Account.V.Name, Health: string(s.Health), Problem: c.Locale.Problem(s.Problem.V), Since: s.Since.Time, CheckedAt: s.CheckedAt.Time,
	}
	for _, field := range s.Auth.Fields {
		if value := s.Settings[field.Key]; value != nil && field.Secret {
			out.Secrets = append(out.Secrets, field.Key)
		} else if value != nil {
			out.Settings[field.Key] = value
		}
	}
	return out
}

// Connections adds the operations on connections.
func (a *API) Connections(s *connect.Service) {
	const tag = "Connections"
	show := func(ctx context.Context, c *call, id int64, err error) (*reply[Connection], error) {
		if err != nil {
			return nil, err
		}
		status, err := s.Get(ctx, c.Access, id)
		if err != nil {
			return nil, err
		}
		return ok(c.connection(status))
	}
	handle(a, operation{Route: "GET /api/connections", Need: gate.Viewer, Tag: tag, Summary: "List connections"},
		func(ctx context.Context, c *call, in *Paging) (*reply[List[Connection]], error) {
			after, err := in.after()
			if err != nil {
				return nil, err
			}
			all, err := s.List(ctx, c.Access)
			if err != nil {
				return nil, err
			}
			all = slices.DeleteFunc(all, func(s connect.Status) bool { return s.ID <= after })
			return page(all, in.Limit, func(s connect.Status) int64 { return s.ID }, c.connection)
		})
	handle(a, operation{Route: "POST /api/connections", Need: gate.Editor, Tag: tag, Summary: "Create a connection", Status: http.StatusCreated},
		func(ctx context.Context, c *call, in *struct{ Body NewConnection }) (*reply[Connection], error) {
			id, err := s.Create(ctx, c.Access, in.Body.edit(in.Body.Connector))
			return show(ctx, c, id, err)
		})
	handle(a, operation{Route: "GET /api/connections/{id}", Need: gate.Viewer, Tag: tag, Summary: "Get a connection"},
		func(ctx context.Context, c *call, in *ByID) (*reply[Connection], error) {
			return show(ctx, c, in.ID.Int(), nil)
		})
	handle(a, operation{
		Route: "PATCH /api/connections/{id}", Need: gate.Editor, Tag: tag, Summary: "Change a connection",
		Description: "New settings release the steps that the connection was holding.",
	}, func(ctx context.Context, c *call, in *struct {
		ByID
		Body ConnectionChange
	},
	) (*reply[Connection], error) {
		return show(ctx, c, in.ID.Int(), s.Update(ctx, c.Access, in.ID.Int(), in.Body.edit("")))
	})
	handle(a, operation{Route: "POST /api/connections/{id}/check", Need: gate.Editor, Tag: tag, Summary: "Check a connection"},
		func(ctx context.Context, c *call, in *ByID) (*reply[Connection], error) {
			_, err := s.Check(ctx, c.Access, in.ID.Int())
			return show(ctx, c, in.ID.Int(), err)
		})
	handle(a, operation{Route: "DELETE /api/connections/{id}", Need: gate.Editor, Tag: tag, Summary: "Delete a connection"},
		func(ctx context.Context, c *call, in *ByID) (*none, error) {
			return nil, s.Delete(ctx, c.Access, in.ID.Int())
		})
}
