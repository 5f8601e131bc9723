package api

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"patchbay/internal/backup"
	"patchbay/internal/pause"
	"patchbay/internal/web/gate"
)

// Restoration is the server's latest restore from a backup.
type Restoration struct {
	Paused     bool         `json:"paused" doc:"Whether the server is waiting to be resumed, and calls no other service."`
	BackupAt   time.Time    `json:"backupAt,omitzero"`
	RestoredAt time.Time    `json:"restoredAt,omitzero" doc:"Absent if the data was never restored."`
	ResumedAt  time.Time    `json:"resumedAt,omitzero"`
	Webhooks   []PastedHook `json:"webhooks" doc:"The addresses to paste into other services again, if the public address has changed."`
}

// PastedHook is a flow's webhook address on this server.
type PastedHook struct {
	Workspace string `json:"workspace"`
	Flow      string `json:"flow"`
	URL       string `json:"url"`
}

// Backups adds the operations on backups and the pause.
func (a *API) Backups(backups *backup.Service, paused *pause.Switch) {
	admin := func(route, summary, description string) operation {
		return operation{Route: route, Need: gate.Admin, Tag: "Server", Summary: summary, Description: description}
	}
	handle(a, admin("GET /api/server/backup", "Download a backup", "One encrypted archive of all the data, without the key."),
		func(context.Context, *call, *none) (*huma.StreamResponse, error) {
			return &huma.StreamResponse{Body: func(ctx huma.Context) {
				ctx.SetHeader("Content-Type", "application/octet-stream")
				ctx.SetHeader("Content-Disposition", "attachment; filename="+backups.FileName())
				if _, err := backups.Write(ctx.Context(), ctx.BodyWriter(), nil); err != nil {
					a.Log.ErrorContext(ctx.Context(), "cannot send a backup", "error", err)
					panic(http.ErrAbortHandler) // A part must not pass for the whole.
				}
			}}, nil
		})
	get := func(ctx context.Context, _ *call, _ *none) (*reply[Restoration], error) {
		list, err := backups.Checklist(ctx)
		out := Restoration{list.Paused(), list.BackupAt.UTC(), list.RestoredAt.UTC(), list.ResumedAt.UTC(), []PastedHook{}}
		for _, hook := range list.Hooks {
			out.Webhooks = append(out.Webhooks, PastedHook{hook.Workspace.Name, hook.Flow, hook.URL})
		}
		return &reply[Restoration]{out}, err
	}
	handle(a, admin("GET /api/server/restoration", "Get the latest restoration", ""), get)
	handle(a, admin("POST /api/server/resume", "Resume a restored server", "Stop the old server first."),
		func(ctx context.Context, c *call, _ *none) (*reply[Restoration], error) {
			if _, err := paused.Resume(ctx); err != nil {
				return nil, err
			}
			return get(ctx, c, nil)
		})
}
