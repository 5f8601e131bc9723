package api

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"patchbay/internal/agenda"
	"patchbay/internal/web/gate"
	"patchbay/sdk/calendar"
)

const agendaTag = "Agenda"

type activityOps struct{ *agenda.Service }

// Activities adds the operations on the agenda's activities.
func (a *API) Activities(s *agenda.Service) {
	o := activityOps{s}
	handle(a, operation{
		Route: "GET /api/activities", Need: gate.Viewer, Tag: agendaTag, Summary: "List occurrences",
		Description: "Each date of a series is an item of its own. They are in the order of their starts.",
	}, o.list)
	handle(a, operation{Route: "GET /api/activities/search", Need: gate.Viewer, Tag: agendaTag, Summary: "Search activities"}, o.search)
	handle(a, operation{Route: "POST /api/activities", Need: gate.Editor, Tag: agendaTag, Summary: "Create an activity", Status: http.StatusCreated},
		func(ctx context.Context, c *call, in *struct{ Body NewActivity }) (*reply[Activity], error) {
			draft := agenda.Draft{Edit: in.Body.edit(), UID: in.Body.UID}
			draft.Calendar = in.Body.Calendar
			return o.show(ctx, c)(s.Create(ctx, c.Access.ID, agenda.Person(c.Access), draft))
		})
	handle(a, operation{Route: "GET /api/activities/{id}", Need: gate.Viewer, Tag: agendaTag, Summary: "Get an activity"},
		func(ctx context.Context, c *call, in *ByID) (*reply[Activity], error) {
			return o.show(ctx, c)(&agenda.Activity{ID: in.ID.Int()}, nil)
		})
	handle(a, operation{Route: "PATCH /api/activities/{id}", Need: gate.Editor, Tag: agendaTag, Summary: "Change, move or cancel an activity"},
		func(ctx context.Context, c *call, in *struct {
			ByID
			Body ActivityPatch
		},
		) (*reply[Activity], error) {
			edit := in.Body.edit()
			edit.Slot, edit.Scope, edit.Calendar = in.Body.Occurrence, in.Body.Scope, in.Body.Calendar
			return o.show(ctx, c)(s.Update(ctx, c.Access.ID, agenda.Person(c.Access), in.ID.Int(), edit))
		})
	handle(a, operation{Route: "GET /api/activities/{id}/history", Need: gate.Viewer, Tag: agendaTag, Summary: "List the changes to an activity"}, o.history)
	handle(a, operation{Route: "POST /api/activities/{id}/history/{entry}/restore", Need: gate.Editor, Tag: agendaTag, Summary: "Restore a version of an activity"},
		func(ctx context.Context, c *call, in *struct {
			ByID
			Entry ID `path:"entry"`
		},
		) (*reply[Activity], error) {
			return o.show(ctx, c)(s.Restore(ctx, c.Access, in.ID.Int(), in.Entry.Int()))
		})
}

// show answers with the activity that an operation has returned.
func (o activityOps) show(ctx context.Context, c *call) func(*agenda.Activity, error) (*reply[Activity], error) {
	return func(a *agenda.Activity, err error) (*reply[Activity], error) {
		if err != nil {
			return nil, err
		}
		d, err := o.Get(ctx, c.Access, a.ID)
		if err != nil {
			return nil, err
		}
		return ok(c.activity(d))
	}
}

func (c *call) activity(d agenda.Detail) Activity {
	return Activity{idOf(d.ID), activityState(d.Event.V), d.Calendar, d.UID, d.UpdatedAt.Time, string(d.Sync), c.explain(d.Problem.V)}
}

type occurrencesInput struct {
	From      string `query:"from" doc:"A date or a time; by default today. All-day activities are matched by the date that it is written with."`
	To        string `query:"to" doc:"Exclusive; by default a month later."`
	Calendar  string `query:"calendar" doc:"By default all of them."`
	Cancelled bool   `query:"cancelled" doc:"List cancelled ones too."`
	Limit     int    `query:"limit" default:"500" minimum:"1" maximum:"5000"`
	Cursor    string `query:"cursor" doc:"The nextCursor of the previous page."`
}

func (o activityOps) list(ctx context.Context, c *call, in *occurrencesInput) (*reply[List[Occurrence]], error) {
	var after agenda.Position
	if in.Cursor != "" {
		var start int64
		place, slot, _ := strings.Cut(in.Cursor, "_")
		if _, err := fmt.Sscanf(place, "%d.%d", &start, &after.ID); err != nil {
			return nil, errBadCursor
		}
		after.Start, after.Slot = time.Unix(start, 0), calendar.Slot(slot)
	}
	w, err := o.ReadWindow(ctx, c.Access, in.From, in.To, in.Calendar)
	if w.Cancelled = in.Cancelled; err != nil {
		return nil, err
	}
	found, err := o.Occurrences(ctx, w, after, in.Limit+1)
	if err != nil {
		return nil, err
	}
	names, err := o.Names(ctx, c.Access.ID)
	list := List[Occurrence]{Items: make([]Occurrence, 0, len(found))}
	for _, one := range found[:min(len(found), in.Limit)] {
		list.Items = append(list.Items, Occurrence{idOf(one.Activity.ID), one.Slot, names[one.Activity.CalendarID], activityDetails(one.Details)})
	}
	if len(found) > in.Limit {
		last := found[in.Limit-1].Position()
		list.NextCursor = new(fmt.Sprintf("%d.%d_%s", last.Start.Unix(), last.ID, last.Slot))
	}
	return &reply[List[Occurrence]]{list}, err
}

func (o activityOps) search(ctx context.Context, c *call, in *struct {
	Paging
	Query string `query:"q" doc:"Text in the title, location or description, in any letter case."`
},
) (*reply[List[Activity]], error) {
	before, err := in.after()
	if err != nil {
		return nil, err
	}
	found, err := o.Search(ctx, c.Access.ID, in.Query, before, in.Limit+1)
	names, namesErr := o.Names(ctx, c.Access.ID)
	if err := cmp.Or(err, namesErr); err != nil {
		return nil, err
	}
	return page(found, in.Limit, func(a *agenda.Activity) int64 { return a.ID }, func(a *agenda.Activity) Activity {
		return c.activity(agenda.Detail{Activity: a, Calendar: names[a.CalendarID]})
	})
}

func (o activityOps) history(ctx context.Context, c *call, in *struct {
	ByID
	Paging
},
) (*reply[List[ActivityEntry]], error) {
	before, err := in.after()
	if err != nil {
		return nil, err
	}
	entries, err := o.History(ctx, c.Access, in.ID.Int(), before, in.Limit+1)
	if err != nil {
		return nil, err
	}
	return page(entries, in.Limit, func(e agenda.Entry) int64 { return e.ID }, activityEntry)
}
