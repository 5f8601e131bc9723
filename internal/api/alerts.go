package api

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"patchbay/internal/alert"
	"patchbay/internal/channel"
	"patchbay/internal/i18n"
	"patchbay/internal/web/gate"
)

const alertsTag = "Alerts"

// Alert is one spell of trouble.
type Alert struct {
	ID          ID         `json:"id"`
	Kind        alert.Kind `json:"kind" enum:"connection_down,connection_revoked,run_failed,run_unknown,run_held,connection_deaf,trigger_failing,calendar_paused,connector_failing"`
	Message     string     `json:"message"`
	SubjectID   ID         `json:"subjectId" doc:"A connection or a flow, by the kind."`
	Subject     string     `json:"subject"`
	RunID       ID         `json:"runId,omitempty" doc:"The run of the latest occurrence."`
	Problem     *Reason    `json:"problem,omitempty"`
	Occurrences int        `json:"occurrences"`
	OpenedAt    time.Time  `json:"openedAt"`
	ResolvedAt  time.Time  `json:"resolvedAt,omitzero"`
}

func alertOf(l i18n.Locale, a alert.Alert) Alert {
	return Alert{
		ID: idOf(a.ID), Kind: a.Kind, Message: l.Phrase(a.Headline()), SubjectID: idOf(a.SubjectID), Subject: a.Subject,
		RunID: idOf(a.RunID), Problem: reasonOf(l, a.Problem.V), Occurrences: a.Occurrences,
		OpenedAt: a.OpenedAt.Time, ResolvedAt: a.ResolvedAt.Time,
	}
}

// OpenAlert is an alert with its consequences.
type OpenAlert struct {
	Alert

	Count         int       `json:"count" doc:"How many steps or runs it has stopped."`
	Capped        bool      `json:"capped" doc:"The counting stopped there, and there may be more."`
	NextAttemptAt time.Time `json:"nextAttemptAt,omitzero"`
	FlowIDs       []ID      `json:"flowIds,omitempty" doc:"The flows that use the connection."`
}

// NewAlertChannel is a place to send alerts to.
type NewAlertChannel struct {
	Kind         channel.Kind  `json:"kind" enum:"email,telegram"`
	Address      string        `json:"address" doc:"An e-mail address, or a chat's id."`
	ConnectionID ID            `json:"connectionId,omitempty" doc:"The Telegram connection that sends."`
	Language     i18n.Language `json:"language,omitempty" enum:"en,ru,pt" doc:"By default the caller's."`
}

// AlertChannel is a place to which alerts go.
type AlertChannel struct {
	NewAlertChannel

	ID      ID      `json:"id"`
	Label   string  `json:"label"`
	Problem *Reason `json:"problem,omitempty" doc:"Why the latest message to a chat did not go."`
}

func alertChannelOf(l i18n.Locale, c channel.Channel) AlertChannel {
	return AlertChannel{NewAlertChannel{c.Kind, c.Address, idOf(c.ConnectionID), c.Language}, idOf(c.ID), c.Label, reasonOf(l, c.Problem.V)}
}

// Alerts adds the operations on alerts and their channels.
func (a *API) Alerts(board *alert.Board, channels *channel.Service) {
	handle(a, operation{Route: "GET /api/alerts", Need: gate.Viewer, Tag: alertsTag, Summary: "List alerts", Description: "Newest first."},
		func(ctx context.Context, c *call, in *Paging) (*reply[List[Alert]], error) {
			before, err := in.after()
			if err != nil {
				return nil, err
			}
			alerts, err := board.Page(ctx, c.Access.ID, before, in.Limit+1)
			if err != nil {
				return nil, err
			}
			return page(alerts, in.Limit, func(a alert.Alert) int64 { return a.ID }, func(a alert.Alert) Alert { return alertOf(c.Locale, a) })
		})

	handle(a, operation{Route: "GET /api/alerts/open", Need: gate.Viewer, Tag: alertsTag, Summary: "List what needs attention"},
		func(ctx context.Context, c *call, _ *none) (*reply[List[OpenAlert]], error) {
			troubles, err := board.Troubles(ctx, c.Access.ID)
			if err != nil {
				return nil, err
			}
			return wholeList(troubles, func(t alert.Trouble) OpenAlert {
				open := OpenAlert{Alert: alertOf(c.Locale, t.Alert), Count: t.Count, Capped: t.Capped, NextAttemptAt: t.NextAttempt}
				for _, f := range t.Flows {
					open.FlowIDs = append(open.FlowIDs, idOf(f.ID))
				}
				return open
			}), nil
		})
	alertChannels(a, channels)
}

func alertChannels(a *API, channels *channel.Service) {
	handle(a, operation{Route: "GET /api/alerts/channels", Need: gate.Viewer, Tag: alertsTag, Summary: "List alert channels"},
		func(ctx context.Context, c *call, _ *none) (*reply[List[AlertChannel]], error) {
			all, err := channels.List(ctx, c.Access.ID)
			if err != nil {
				return nil, err
			}
			return wholeList(all, func(ch channel.Channel) AlertChannel { return alertChannelOf(c.Locale, ch) }), nil
		})

	handle(a, operation{Route: "POST /api/alerts/channels", Need: gate.Editor, Tag: alertsTag, Summary: "Add an alert channel", Status: http.StatusCreated},
		func(ctx context.Context, c *call, in *struct{ Body NewAlertChannel }) (*reply[AlertChannel], error) {
			added, err := channels.Add(ctx, c.Access, channel.Channel{
				Kind: in.Body.Kind, Address: in.Body.Address, ConnectionID: in.Body.ConnectionID.Int(),
				Language: cmp.Or(in.Body.Language, c.Locale.Language),
			})
			return &reply[AlertChannel]{alertChannelOf(c.Locale, added)}, err
		})

	handle(a, operation{Route: "POST /api/alerts/channels/{id}/test", Need: gate.Editor, Tag: alertsTag, Summary: "Send a test alert"},
		func(ctx context.Context, c *call, in *ByID) (*none, error) {
			return nil, channels.Test(ctx, c.Access, in.ID.Int())
		})

	handle(a, operation{Route: "DELETE /api/alerts/channels/{id}", Need: gate.Editor, Tag: alertsTag, Summary: "Remove an alert channel"},
		func(ctx context.Context, c *call, in *ByID) (*none, error) {
			return nil, channels.Remove(ctx, c.Access, in.ID.Int())
		})
}
