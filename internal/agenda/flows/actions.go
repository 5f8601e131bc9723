package flows

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"patchbay/internal/agenda"
	"patchbay/internal/connection"
	"patchbay/internal/db"
	"patchbay/internal/typed"
	"patchbay/internal/workspace"
	"patchbay/sdk"
	"patchbay/sdk/calendar"
)

const maxListed = 200

var errNoActivity = sdk.Invalid("id", "is not that of an activity in this workspace")

// Equip gives a call of the built-in connector its workspace's agenda.
func (s *Service) Equip(env *sdk.Env, c *connection.Connection) {
	if env.Connector == Connector {
		env.Agenda = desk{s, c.WorkspaceID, agenda.Author{Source: agenda.ByFlow, TraceID: env.TraceID}}
	}
}

// desk is an [sdk.Agenda] for one call.
type desk struct {
	service     *Service
	workspaceID int64
	by          agenda.Author
}

func (d desk) Create(ctx context.Context, uid string, in sdk.ActivityEdit) (sdk.Activity, error) {
	v, err := d.service.viewOf(d.service.DB.Read(ctx), d.workspaceID)
	if err != nil {
		return sdk.Activity{}, classify(err)
	}
	if in.End.IsZero() {
		in.AllDay = in.AllDay || calendar.IsMidnight(in.Start.In(v.Zone()))
		if !in.AllDay {
			in.End = in.Start.Add(in.Length)
		}
	}
	edit := v.edit(in)
	edit.AllDay, edit.Calendar = &in.AllDay, in.Calendar
	a, err := d.service.Create(ctx, d.workspaceID, d.by, agenda.Draft{Edit: edit, UID: uid})
	if err != nil {
		return sdk.Activity{}, classify(err)
	}
	v.calendars, err = d.service.Names(ctx, d.workspaceID) // The first is made on demand.
	return v.activity(a, calendar.Whole), classify(err)
}

func (d desk) Update(ctx context.Context, in sdk.ActivityEdit) (sdk.Activity, error) {
	id, err := strconv.ParseInt(strings.TrimSpace(in.ID), 10, 64)
	if err != nil {
		return sdk.Activity{}, errNoActivity
	}
	v, err := d.service.viewOf(d.service.DB.Read(ctx), d.workspaceID)
	if err != nil {
		return sdk.Activity{}, classify(err)
	}
	edit := v.edit(in)
	a, err := d.service.Update(ctx, d.workspaceID, d.by, id, edit)
	if err != nil {
		return sdk.Activity{}, classify(err)
	}
	return v.activity(a, edit.Slot), nil
}

// edit writes times by the workspace's clock, since a step has them in UTC, where
// an all-day activity may have another date.
func (v view) edit(in sdk.ActivityEdit) agenda.Edit {
	instant := func(t time.Time) *string {
		if t.IsZero() {
			return nil
		}
		return new(t.In(v.Zone()).Format(time.RFC3339))
	}
	return agenda.Edit{
		Slot: calendar.Slot(strings.TrimSpace(in.Occurrence)), Title: given(in.Title), Description: given(in.Description), Location: given(in.Location),
		Start: instant(in.Start), End: instant(in.End), Cancelled: given(in.Cancel),
	}
}

func given[T comparable](value T) *T {
	if value == *new(T) {
		return nil
	}
	return &value
}

// classify lets a step be tried again after a failure of the database.
func classify(err error) error {
	if _, forPeople := errors.AsType[*sdk.Error](err); forPeople {
		return err
	} else if errors.Is(err, db.ErrNotFound) {
		return errNoActivity
	}
	return connection.StorageError(err)
}

func (d desk) Day(ctx context.Context, calendarName string, daysAhead int) (day sdk.AgendaDay, err error) {
	v, err := d.service.viewOf(d.service.DB.Read(ctx), d.workspaceID)
	if err != nil {
		return day, classify(err)
	}
	w, err := d.service.ReadWindow(ctx, workspace.Command(workspace.Workspace{ID: d.workspaceID}), "", "", calendarName)
	if err != nil {
		return day, classify(err)
	}
	w.From, w.To = w.From.AddDate(0, 0, daysAhead), w.From.AddDate(0, 0, daysAhead+1)
	days, err := d.service.Days(ctx, w, maxListed)
	if err != nil {
		return day, classify(err)
	}
	var lines []string
	for _, o := range days[0].Occurrences {
		line := o.Title
		if !o.When.AllDay {
			line = v.hours(o.When) + " " + line
		}
		if o.Location != "" {
			line += ", " + o.Location
		}
		lines = append(lines, typed.OneLine(line))
	}
	return sdk.AgendaDay{Date: v.FormatDate(w.From), Count: len(lines), Text: strings.Join(lines, "\n")}, nil
}

func (d desk) Calendars(ctx context.Context) (options []sdk.Option, err error) {
	all, err := agenda.Calendars(d.service.DB.Read(ctx), d.workspaceID)
	for _, c := range all {
		options = append(options, sdk.Option{Value: c.Name, Label: c.Name})
	}
	return options, classify(err)
}
