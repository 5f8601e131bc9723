package agendapages

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"patchbay/internal/agenda"
	"patchbay/internal/web/ui"
	"patchbay/sdk"
	"patchbay/sdk/calendar"
)

type editView struct {
	// Subject is nil for a new activity.
	Subject   *subject
	Calendars shelf
	Patterns  []sdk.Option
	Weekdays  []weekday
	Originals url.Values
	Back      string
}

type weekday struct {
	sdk.Option

	Chosen bool
}

func (v editView) render(r *ui.Request, e calendar.Event, problem error) error {
	w := wordsFor(r.Locale)
	v.Patterns, v.Originals = w.patternOptions(e), url.Values{}
	for _, day := range w.weekOptions() {
		v.Weekdays = append(v.Weekdays, weekday{day, slices.Contains(r.Form["days"], day.Value)})
	}
	for name, values := range r.Form {
		if strings.HasPrefix(name, wasPrefix) {
			v.Originals[name] = values
		}
	}
	return answer(r, editPage, v, problem)
}

// answer shows a page, with the problem of its form if there is one.
func answer[T any](r *ui.Request, page *ui.Page, view T, problem error) error {
	return r.Respond(page, view, problem)
}

// showNew offers the next whole hour, on the address's date if it has one.
func (p *Pages) showNew(r *ui.Request, problem error) error {
	all, err := p.shelf(r)
	if err != nil {
		return err
	}
	now, zone := p.Agenda.Now(), r.Locale.Zone
	start := calendar.OnClock(readQuery(r, now).Date.Add(time.Duration(min(now.In(zone).Hour()+1, 22))*time.Hour), zone)
	r.Prefill(formValues(calendar.Details{When: calendar.Timed(start, start.Add(time.Hour), zone.String())}, rule{interval: 1}, zone))
	return editView{Calendars: all, Back: r.Next(agendaPath(r))}.render(r, calendar.Event{}, problem)
}

func (p *Pages) create(r *ui.Request) error {
	if r.Form.Has("more") {
		return p.showNew(r, nil)
	}
	edit, err := readEdit(r.Form, calendar.Whole, calendar.When{})
	if err != nil {
		return p.showNew(r, err)
	}
	a, err := p.Agenda.Create(r.Context(), r.Access.ID, agenda.Person(r.Access), agenda.Draft{Edit: edit})
	if err != nil {
		return p.showNew(r, err)
	}
	return r.Redirect(r.Next(monthOf(r, a.Event.V.When)), r.T("The activity is added."))
}

// monthOf is the address of the month in which an activity starts.
func monthOf(r *ui.Request, when calendar.When) string {
	return agendaPath(r) + "?date=" + wordsFor(r.Locale).startDate(when).Format(time.DateOnly)
}

func (p *Pages) showEdit(r *ui.Request, s subject, problem error) error {
	all, err := p.shelf(r)
	if err != nil {
		return err
	}
	if problem == nil {
		values := formValues(s.Shown, ruleOf(s.Event.V), r.Locale.Zone)
		values.Set("calendar", s.Calendar)
		r.Prefill(withOriginals(values))
	}
	return editView{Subject: &s, Calendars: all, Back: s.Path(s.Slot)}.render(r, s.Event.V, problem)
}

func (p *Pages) edit(r *ui.Request, s subject) error {
	edit, err := readEdit(r.Form, s.Slot, s.regular())
	if err != nil {
		return p.showEdit(r, s, err)
	}
	a, err := p.update(r, s, edit)
	if err != nil {
		return p.showEdit(r, s, err)
	}
	return r.Redirect(a.Path(slotAfter(a.Event.V, s.Slot)), r.T("The activity is saved."))
}

// slotAfter keeps a slot if an edit has left it in the series.
func slotAfter(e calendar.Event, slot calendar.Slot) calendar.Slot {
	if e.Has(slot) {
		return slot
	}
	return calendar.Whole
}

func (p *Pages) update(r *ui.Request, s subject, edit agenda.Edit) (*agenda.Activity, error) {
	if edit.Slot = s.Slot; s.Slot != calendar.Whole && edit.Scope == "" {
		edit.Scope = readScope(r.Form)
	}
	return p.Agenda.Update(r.Context(), r.Access.ID, agenda.Person(r.Access), s.ID, edit)
}

// move takes a drag's new start, which is a date or a time by the reader's clock.
func (p *Pages) move(r *ui.Request, s subject) error {
	start, err := readDate(r.Form, "start")
	edit := agenda.Edit{Start: new(start.Format(time.DateOnly))}
	if wall, timeErr := time.Parse(wallLayout, r.FormValue("start")); timeErr == nil {
		edit.Start = new(calendar.OnClock(wall, r.Locale.Zone).Format(time.RFC3339))
	} else if err != nil {
		return err
	}
	if _, err := p.update(r, s, edit); err != nil {
		return err
	}
	r.W.WriteHeader(http.StatusNoContent)
	return nil
}
