package flowfile

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"patchbay/internal/agenda"
	"patchbay/internal/connection"
	"patchbay/internal/db"
	"patchbay/internal/delivery"
	"patchbay/internal/flow"
	"patchbay/internal/region"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

// Service applies and exports flow files. It makes no network call.
type Service struct {
	DB          *db.DB
	Connections *connection.Store
	Flows       *flow.Store
	Engine      *delivery.Engine
	Agenda      *agenda.Service
}

// Report says what applying a file did, or would do.
type Report struct {
	Connections []Applied `json:"connections"`
	Flows       []Applied `json:"flows"`
	Calendars   []Applied `json:"calendars,omitempty"`
}

// Applied is one connection, flow or calendar in a [Report].
type Applied struct {
	Name   string           `json:"name"`
	Change workspace.Change `json:"change"`
	// WebhookPath is empty for a flow that a dry run did not really create.
	WebhookPath string `json:"webhookPath,omitempty"`
}

var errDryRun = errors.New("dry run")

// Apply creates or updates all that a file names, or nothing. What it does not
// name is left alone. A mistake in the file is an [*Error].
func (s *Service) Apply(ctx context.Context, workspaceName string, file *File, dryRun bool) (Report, error) {
	var report Report
	err := s.DB.Write(ctx, func(tx *db.Tx) error {
		w, err := workspace.Ensure(tx, workspaceName, s.Flows.Now())
		if err != nil {
			return err
		}
		if file.region != nil {
			if err := s.applyRegion(tx, workspace.Command(w), *file.region); err != nil {
				return err
			}
		}
		if report, err = s.apply(tx, workspace.Command(w), file); err == nil && dryRun {
			return errDryRun
		}
		return err
	})
	if errors.Is(err, errDryRun) {
		for i, applied := range report.Flows {
			if applied.Change == workspace.Created {
				report.Flows[i].WebhookPath = ""
			}
		}
		return report, nil
	}
	return report, err
}

// applyRegion leaves alone what the file does not give.
func (s *Service) applyRegion(tx *db.Tx, a workspace.Access, given region.Region) error {
	was, err := workspace.RegionOf(tx.Reader, a.ID)
	if err != nil {
		return err
	}
	return a.SetRegion(tx, region.Region{
		Country: cmp.Or(given.Country, was.Country), TimeZone: cmp.Or(given.TimeZone, was.TimeZone), Language: cmp.Or(given.Language, was.Language),
	}, s.Flows.Now())
}

func (s *Service) apply(tx *db.Tx, a workspace.Access, file *File) (Report, error) {
	report := Report{Connections: []Applied{}, Flows: []Applied{}}
	updated := map[int64]*node{}
	for _, entry := range file.connections {
		c, change, err := s.Connections.Save(tx, a.ID, entry.spec)
		if err == nil && change != workspace.Unchanged {
			err = a.Record(tx, s.Flows.Now(), "Saved the connection %q from a flow file.", c.Name)
		}
		if err == nil && change == workspace.Updated {
			updated[c.ID] = entry.node
			err = s.Engine.Reconnected(tx, a.ID, c.ID)
		}
		if err != nil {
			return report, entry.blame(err)
		}
		report.Connections = append(report.Connections, Applied{Name: c.Name, Change: change})
	}
	for _, entry := range file.flows {
		f, change, err := s.applyFlow(tx, a, entry)
		if err != nil {
			return report, entry.blame(err)
		}
		address, err := s.Flows.AddressOf(tx.Reader, f, f.Definition.V)
		if err != nil {
			return report, err
		}
		report.Flows = append(report.Flows, Applied{Name: f.Name, Change: change, WebhookPath: address.Path})
	}
	for _, entry := range file.calendars {
		change, err := s.applyCalendar(tx, a, entry)
		if err != nil {
			return report, entry.blame(err)
		}
		report.Calendars = append(report.Calendars, Applied{Name: entry.spec.Name, Change: change})
	}
	return report, s.checkUsers(tx, a.ID, updated)
}

func (s *Service) applyFlow(tx *db.Tx, a workspace.Access, entry flowEntry) (f *flow.Flow, change workspace.Change, err error) {
	def := entry.definition
	def.Steps = slices.Clone(def.Steps)
	if def.Trigger.ConnectionID, err = s.connectionID(tx, a.ID, entry.fields["trigger"]); err != nil {
		return nil, "", err
	}
	for i := range def.Steps {
		if def.Steps[i].ConnectionID, err = s.connectionID(tx, a.ID, entry.find("steps", strconv.Itoa(i))); err != nil {
			return nil, "", err
		}
	}
	enabled := true
	if entry.enabled != nil {
		enabled = *entry.enabled
	} else if old, err := s.Flows.Named(tx.Reader, a.ID, entry.name); err == nil {
		enabled = old.Enabled
	} else if !errors.Is(err, db.ErrNotFound) {
		return nil, "", err
	}
	return s.Flows.Save(tx, a, entry.name, def, enabled)
}

// connectionID resolves the connection that a trigger or step names, if any.
func (s *Service) connectionID(tx *db.Tx, workspaceID int64, user *node) (int64, error) {
	if user == nil || user.textOf("connection") == "" {
		return 0, nil
	}
	name := user.textOf("connection")
	if workspace.CheckName(name) == nil {
		if c, err := s.Connections.Named(tx.Reader, workspaceID, name); err == nil {
			return c.ID, nil
		} else if !errors.Is(err, db.ErrNotFound) {
			return 0, err
		}
	}
	known, err := s.Connections.List(tx.Reader, workspaceID)
	if err != nil {
		return 0, err
	}
	n := user.find("connection")
	if len(known) == 0 {
		return 0, n.errorf("There is no connection named %q; add it under connections.", name)
	}
	names := make([]string, len(known))
	for i, c := range known {
		names[i] = c.Name
	}
	return 0, n.errorf("There is no connection named %q; add it under connections, or write one of: %s.", name, strings.Join(names, ", "))
}

// checkUsers refuses a change to a connection that would break a flow which
// the file does not name.
func (s *Service) checkUsers(tx *db.Tx, workspaceID int64, updated map[int64]*node) error {
	if len(updated) == 0 {
		return nil
	}
	flows, err := s.Flows.List(tx.Reader, workspaceID)
	if err != nil {
		return err
	}
	for _, f := range flows {
		for _, id := range f.Definition.V.ConnectionIDs() {
			if updated[id] == nil {
				continue
			}
			if mistake, err := s.Flows.Unserved(tx.Reader, f); err != nil {
				return err
			} else if mistake != nil {
				return updated[id].errorf("This would break the flow %q.", f.Name).quoting(mistake.Cause.Message)
			}
		}
	}
	return nil
}

// blame gives a fault in a connection or flow the line that it is on.
func (n *node) blame(err error) error {
	if mistake, ok := errors.AsType[*flow.Mistake](err); ok {
		return &Error{n.find(mistake.Path...).line, mistake.Cause}
	}
	if setting, ok := errors.AsType[connection.SettingError](err); ok {
		return &Error{n.find("settings", setting.Cause.Field).line, setting.Cause}
	}
	if fault, ok := errors.AsType[*sdk.Error](err); ok {
		return &Error{n.find(fault.Field).line, fault}
	}
	return err
}
