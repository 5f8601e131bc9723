package flows

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"patchbay/internal/agenda"
	"patchbay/internal/db"
	"patchbay/internal/region"
	"patchbay/internal/workspace"
	"patchbay/sdk"
	"patchbay/sdk/calendar"
)

// view words a workspace's activities for its flows.
type view struct {
	region.Region

	base      string
	calendars map[int64]string
}

func (s *Service) viewOf(r db.Reader, workspaceID int64) (v view, err error) {
	if v.Region, err = workspace.RegionOf(r, workspaceID); err != nil {
		return v, err
	}
	if v.base, err = s.Settings.BaseURL(r.Context()); err != nil {
		return v, err
	}
	v.calendars, err = agenda.Names(r, workspaceID)
	return v, err
}

func (v view) activity(a *agenda.Activity, slot calendar.Slot) sdk.Activity {
	d := agenda.Shown(a.Event.V, slot)
	start, end := d.When.In(v.Zone())
	return sdk.Activity{
		ID: strconv.FormatInt(a.ID, 10), Occurrence: string(slot), Calendar: v.calendars[a.CalendarID],
		Title: d.Title, Description: d.Description, Location: d.Location, Start: start, End: end, AllDay: d.When.AllDay,
		When: v.when(d.When), Phone: cmp.Or(v.phone(d.Description), v.phone(d.Title), v.phone(d.Location)), URL: v.base + a.Path(slot),
	}
}

func (v view) when(w calendar.When) string {
	start, end := w.In(v.Zone())
	first, last := v.FormatDate(start), v.FormatDate(end.Add(-time.Second))
	switch {
	case w.AllDay && first == last:
		return first
	case w.AllDay:
		return first + " – " + last
	case first == last || start.Equal(end):
		return first + " " + v.hours(w)
	}
	return fmt.Sprintf("%s %s – %s %s", first, v.FormatClock(start), v.FormatDate(end), v.FormatClock(end))
}

func (v view) hours(w calendar.When) string {
	if w.Start.Equal(w.End) {
		return v.FormatClock(w.Start)
	}
	return v.FormatClock(w.Start) + "–" + v.FormatClock(w.End)
}

// A number counts as a phone only if it has a plus, follows a word for one or stands
// alone, since a description may as well hold a date, a meeting's id or an order's number.
var phone = regexp.MustCompile(`(?i)(?:phone|tel|mobile|cell|celular|fone|whatsapp|телефон|тел|моб)\pL*(?: number| no)?[.:\s]*(` + digits +
	`)|^\s*(` + digits + `)\s*$|(\+` + digits + `)`)

const digits = `\(?\d[\d .\-()]{7,20}\d`

func (v view) phone(text string) string {
	for _, match := range phone.FindAllStringSubmatch(text, 5) {
		// What follows a number, as in "(2 people)", may have been taken for its end.
		for groups := strings.Fields(match[1] + match[2] + match[3]); len(groups) > 0; groups = groups[:len(groups)-1] {
			if number, ok := v.Phone(strings.Join(groups, " ")); ok {
				return number
			}
		}
	}
	return ""
}
