package api

import (
	"context"
	"errors"
	"io"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"patchbay/internal/spool"
	"patchbay/internal/web/gate"
	"patchbay/sdk"
	"patchbay/sdk/ical"
)

// CalendarImport says what an import did.
type CalendarImport struct {
	Created   int      `json:"created"`
	Updated   int      `json:"updated"`
	Unchanged int      `json:"unchanged"`
	Skipped   int      `json:"skipped"`
	Problems  []string `json:"problems" doc:"Names the first hundred events that were skipped, and why."`
}

// CalendarFeed is where anyone can read a calendar.
type CalendarFeed struct {
	URL *string `json:"url" doc:"Null if there is no feed."`
}

func (o calendarOps) addFiles(a *API) {
	handle(a, operation{
		Route: "POST /api/activities/import", Need: gate.Editor, Tag: agendaTag, Summary: "Import a calendar file", Upload: "text/calendar",
		Description: "An event whose UID the calendar has is updated. A broken one is skipped.",
	}, o.importFile)
	handle(a, operation{Route: "GET /api/calendars/{name}/feed", Need: gate.Editor, Tag: agendaTag, Summary: "Get the feed link of a calendar"}, o.feed)
	handle(a, operation{
		Route: "POST /api/calendars/{name}/feed", Need: gate.Editor, Tag: agendaTag, Summary: "Make a feed link",
		Description: "Any earlier link stops working.",
	}, func(ctx context.Context, c *call, in *ByName) (*reply[CalendarFeed], error) {
		if err := o.SetFeed(ctx, c.Access, in.Name, true); err != nil {
			return nil, err
		}
		return o.feed(ctx, c, in)
	})
	handle(a, operation{Route: "DELETE /api/calendars/{name}/feed", Need: gate.Editor, Tag: agendaTag, Summary: "Revoke a feed link"},
		func(ctx context.Context, c *call, in *ByName) (*none, error) {
			return nil, o.SetFeed(ctx, c.Access, in.Name, false)
		})
}

func (o calendarOps) feed(ctx context.Context, c *call, in *ByName) (*reply[CalendarFeed], error) {
	status, err := o.Status(ctx, c.Access, in.Name)
	if err != nil {
		return nil, err
	}
	url, err := o.FeedURL(ctx, status.Calendar)
	return &reply[CalendarFeed]{CalendarFeed{orNull(url)}}, err
}

// Upload is the part of an input that gives its body unread. Whoever reads that has to limit it.
type Upload struct{ body io.Reader }

// Resolve is called by Huma.
func (u *Upload) Resolve(ctx huma.Context) []error {
	u.body = spool.Unhurried(ctx.BodyReader(), ctx.SetReadDeadline)
	return nil
}

func (o calendarOps) importFile(ctx context.Context, c *call, in *struct {
	Upload

	Calendar string `query:"calendar" doc:"By default the workspace's first."`
},
) (*reply[CalendarImport], error) {
	did, err := o.Import(ctx, c.Access, in.Calendar, in.body)
	if errors.Is(err, ical.ErrTooLarge) {
		refusal := *sdk.AsError(err)
		refusal.Status = http.StatusRequestEntityTooLarge
		return nil, &refusal
	}
	out := CalendarImport{did.Created, did.Updated, did.Unchanged, did.Skipped, []string{}}
	for _, problem := range did.Problems {
		out.Problems = append(out.Problems, c.explain(problem))
	}
	return &reply[CalendarImport]{out}, err
}
