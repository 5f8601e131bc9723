package agenda

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"patchbay/internal/db"
	"patchbay/internal/fault"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

// firstName is that of the calendar which is made on demand.
const firstName = "agenda"

var errNoCalendar = sdk.Invalid("calendar", "is not the name of one of this workspace's calendars")

// Calendar holds activities. It is local, or linked to one at a provider.
type Calendar struct {
	ID          int64  `db:"id"`
	WorkspaceID int64  `db:"workspace_id"`
	Name        string `db:"name"`
	// Version grows with each change that a page would show.
	Version int64 `db:"version"`
	// ConnectionID is 0 for a local calendar. Remote is the provider's name for it.
	ConnectionID int64  `db:"connection_id"`
	Remote       string `db:"remote"`
	Enabled      bool   `db:"enabled"`
	// Listed says that the provider's events have come in once.
	Listed bool `db:"listed"`
	// Problem is why the latest pass failed. SyncedAt is when one last did not.
	Problem  db.JSON[*sdk.Error] `db:"problem"`
	SyncedAt db.Time             `db:"synced_at"`
	// Skipped says, by the provider's name for each, why some events cannot be read.
	Skipped   db.JSON[map[string]*sdk.Error] `db:"skipped"`
	PushError string                         `db:"push_error"`

	progress
}

const selectCalendars = `
	SELECT id, workspace_id, name, version, connection_id, remote, enabled, listed, problem, synced_at, skipped, push_error,
		sync_cursor, asked, served, turn, busy, failures, departures, push_retry_at, relink_from IS NOT NULL AS relinking FROM calendars `

// Linked reports whether the calendar has a provider.
func (c *Calendar) Linked() bool { return c.ConnectionID != 0 }

func (c *Calendar) syncing() bool { return c.Linked() && c.Enabled }

// Calendars returns a workspace's calendars, oldest first.
func Calendars(r db.Reader, workspaceID int64) (all []*Calendar, err error) {
	err = r.Select(&all, selectCalendars+`WHERE workspace_id = $1 AND NOT deleted ORDER BY id`, workspaceID)
	return all, err
}

// Names returns the names of a workspace's calendars, by their ids.
func Names(r db.Reader, workspaceID int64) (map[int64]string, error) {
	all, err := Calendars(r, workspaceID)
	names := map[int64]string{}
	for _, c := range all {
		names[c.ID] = c.Name
	}
	return names, err
}

// Names is the function of that name, for the edges.
func (s *Service) Names(ctx context.Context, workspaceID int64) (map[int64]string, error) {
	return Names(s.DB.Read(ctx), workspaceID)
}

func calendarByID(r db.Reader, id int64) (*Calendar, error) {
	c := &Calendar{}
	return c, r.Get(c, selectCalendars+`WHERE id = $1`, id)
}

// Named returns a workspace's calendar by its name in any letter case, or its first for no name.
func Named(r db.Reader, workspaceID int64, name string) (*Calendar, error) {
	all, err := Calendars(r, workspaceID)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(all, func(c *Calendar) bool { return sdk.Blank(name) || sdk.Fold(c.Name) == sdk.Fold(name) })
	if i < 0 {
		return nil, db.ErrNotFound
	}
	return all[i], nil
}

// target returns the calendar that a new activity goes in.
func (s *Service) target(tx *db.Tx, workspaceID int64, name string) (*Calendar, error) {
	c, err := Named(tx.Reader, workspaceID, name)
	switch {
	case !errors.Is(err, db.ErrNotFound):
		return c, err
	case sdk.Blank(name):
		return addCalendar(tx, workspaceID, firstName)
	}
	return nil, errNoCalendar
}

func addCalendar(tx *db.Tx, workspaceID int64, name string) (c *Calendar, err error) {
	c = &Calendar{WorkspaceID: workspaceID, Name: name, Enabled: true}
	if c.ID, err = tx.NextID(); err != nil {
		return nil, err
	}
	return c, tx.Exec(`INSERT INTO calendars (id, workspace_id, name) VALUES ($1, $2, $3)`, c.ID, workspaceID, name)
}

// Spec is a calendar as its owner describes it.
type Spec struct {
	Name string
	// ConnectionID is 0 for a local calendar.
	ConnectionID int64
	Remote       string
	Enabled      bool
}

// Spec returns the calendar's description, to be changed and saved.
func (c *Calendar) Spec() Spec { return Spec{c.Name, c.ConnectionID, c.Remote, c.Enabled} }

// AddCalendar makes a calendar under a name that is free.
func (s *Service) AddCalendar(ctx context.Context, in workspace.Access, spec Spec) (c *Calendar, err error) {
	err = s.DB.Write(ctx, func(tx *db.Tx) error {
		c, err = s.configure(tx, in, nil, spec)
		return err
	})
	return c, err
}

// ChangeCalendar renames, links, unlinks, stops or starts a calendar. No activity
// is lost by any of these, on either side.
func (s *Service) ChangeCalendar(ctx context.Context, in workspace.Access, name string, change func(*Spec)) (c *Calendar, err error) {
	err = s.onCalendar(ctx, in, name, func(tx *db.Tx, old *Calendar) error {
		spec := old.Spec()
		change(&spec)
		c, err = s.configure(tx, in, old, spec)
		return err
	})
	return c, err
}

// SaveCalendar creates the workspace's calendar of the spec's name, or updates it.
func (s *Service) SaveCalendar(tx *db.Tx, in workspace.Access, spec Spec) (workspace.Change, error) {
	old, err := Named(tx.Reader, in.ID, spec.Name)
	if errors.Is(err, db.ErrNotFound) || sdk.Blank(spec.Name) {
		_, err = s.configure(tx, in, nil, spec)
		return workspace.Created, err
	} else if err != nil {
		return "", err
	}
	c, err := s.configure(tx, in, old, spec)
	if err == nil && c.Spec() == old.Spec() {
		return workspace.Unchanged, nil
	}
	return workspace.Updated, err
}

func (s *Service) configure(tx *db.Tx, in workspace.Access, old *Calendar, spec Spec) (_ *Calendar, err error) {
	if spec, err = s.check(tx.Reader, in.ID, old, spec); err != nil {
		return nil, err
	}
	switch {
	case old == nil:
		if old, err = addCalendar(tx, in.ID, spec.Name); err != nil {
			return nil, err
		}
	case spec == old.Spec():
		return old, nil
	case sdk.Fold(spec.Name) != sdk.Fold(old.Name):
		if err := s.checkUnwatched(tx.Reader, old); err != nil {
			return nil, err
		}
	}
	err = tx.Exec(`UPDATE calendars SET name = $2, connection_id = $3, remote = $4, enabled = $5 WHERE id = $1`,
		old.ID, spec.Name, spec.ConnectionID, spec.Remote, spec.Enabled)
	if err == nil && (spec.ConnectionID != old.ConnectionID || spec.Remote != old.Remote) {
		err = s.relink(tx, old.ID, spec.ConnectionID != 0)
	}
	if err == nil {
		err = s.askNow(tx, old.ID)
	}
	if err == nil {
		err = in.Record(tx, s.Now(), "Saved the calendar %q.", spec.Name)
	}
	if err != nil {
		return nil, err
	}
	touch(tx, old.ID)
	return calendarByID(tx.Reader, old.ID)
}

// checkUnwatched refuses a new name for a calendar that a flow's trigger knows by its
// old one. That flow would stop, with no run to show it.
func (s *Service) checkUnwatched(r db.Reader, c *Calendar) error {
	flows, err := s.Engine.Flows.List(r, c.WorkspaceID)
	for _, f := range flows {
		trigger := f.Definition.V.Trigger
		if name, _ := sdk.Scalar(trigger.Settings["calendar"]); strings.HasPrefix(trigger.Use, "agenda.") && sdk.Fold(name) == sdk.Fold(c.Name) {
			return sdk.Invalid("name", "cannot change while the trigger of the flow %q names this calendar", f.Name)
		}
	}
	return err
}

func (s *Service) check(r db.Reader, workspaceID int64, old *Calendar, spec Spec) (Spec, error) {
	spec.Name, spec.Remote = strings.TrimSpace(spec.Name), strings.TrimSpace(spec.Remote)
	if err := workspace.CheckName(spec.Name); err != nil {
		return spec, err
	} else if strings.Trim(spec.Name, ".") == "" {
		return spec, sdk.Invalid("name", "must be more than dots")
	}
	if spec.ConnectionID == 0 {
		spec.Remote = ""
	} else if _, err := s.provider(r, workspaceID, spec.ConnectionID); err != nil {
		return spec, err
	} else if _, err := (&sdk.Field{Key: "remote", Type: sdk.TypeString, Required: true, MaxLength: maxRef}).Clean(spec.Remote); err != nil {
		return spec, err
	}
	all, err := Calendars(r, workspaceID)
	for _, other := range all {
		switch {
		case old != nil && other.ID == old.ID:
		case sdk.Fold(other.Name) == sdk.Fold(spec.Name):
			return spec, about("name", fault.New(http.StatusConflict, "NAME_TAKEN", "There is already a calendar named %q.", other.Name))
		case other.Linked() && other.ConnectionID == spec.ConnectionID && strings.Trim(other.Remote, "/") == strings.Trim(spec.Remote, "/"):
			return spec, about("remote", fault.New(http.StatusConflict, "ALREADY_LINKED", "The calendar %q is already linked to this one.", other.Name))
		}
	}
	return spec, err
}

// onCalendar runs fn in a transaction, on the named calendar as it is then.
func (s *Service) onCalendar(ctx context.Context, in workspace.Access, name string, fn func(*db.Tx, *Calendar) error) error {
	return s.DB.Write(ctx, func(tx *db.Tx) error {
		c, err := Named(tx.Reader, in.ID, name)
		if err != nil {
			return err
		}
		return fn(tx, c)
	})
}
