package main

import (
	"errors"
	"time"

	"patchbay/internal/alert"
	"patchbay/internal/app"
	"patchbay/internal/run"
)

type listing struct {
	Limit int  `default:"50" placeholder:"N" help:"How many to list."`
	JSON  bool `help:"Print JSON."`
}

// Validate is called by the flag parser.
func (l listing) Validate() error {
	if l.Limit < 1 {
		return errors.New("--limit must be at least 1")
	}
	return nil
}

type runsCommand struct {
	inWorkspace
	listing

	Flow   string      `placeholder:"NAME" help:"Only this flow's."`
	Status *run.Status `enum:"pending,running,held,succeeded,failed,unknown,filtered,skipped" placeholder:"STATUS" help:"Only those that are: ${enum}."`
}

func (c *runsCommand) Run(s *shell) error {
	return c.open(s, func(a *app.App, workspaceID int64) error {
		r, query := a.DB.Read(s.ctx), run.Query{WorkspaceID: workspaceID, Limit: c.Limit}
		if c.Status != nil {
			query.Status = *c.Status
		}
		if c.Flow != "" {
			f, err := a.Flows.Named(r, workspaceID, c.Flow)
			if err != nil {
				return err
			}
			query.FlowID = f.ID
		}
		runs, err := run.List(r, query)
		if err != nil {
			return err
		} else if c.JSON {
			return s.printJSON(runs)
		}
		t := newTable(s.stdout)
		t.row("RUN", "RECEIVED", "FLOW", "STATUS", "DUPLICATES", "NOTE")
		for _, r := range runs {
			t.row(r.ID, r.CreatedAt.Local().Format(time.DateTime), r.Flow, r.Status, r.Duplicates, note(r))
		}
		return t.Flush()
	})
}

// note gives the first thing that went wrong.
func note(r *run.Run) string {
	for _, step := range r.Steps {
		if step.Error != "" && (step.Status != run.Skipped || r.Status == run.Skipped) {
			return step.Name + ": " + step.Error
		}
	}
	if r.Problem.V != nil {
		return r.Problem.V.Error()
	}
	return ""
}

type showCommand struct {
	inWorkspace

	ID int64 `arg:"" name:"run" help:"The run's id."`
}

func (c *showCommand) Run(s *shell) error {
	return c.open(s, func(a *app.App, workspaceID int64) error {
		r, err := run.Get(a.DB.Read(s.ctx), workspaceID, c.ID)
		if err != nil {
			return err
		}
		return s.printJSON(r)
	})
}

type alertsCommand struct {
	inWorkspace
	listing
}

func (c *alertsCommand) Run(s *shell) error {
	return c.open(s, func(a *app.App, workspaceID int64) error {
		alerts, err := alert.List(a.DB.Read(s.ctx), workspaceID, c.Limit)
		if err != nil {
			return err
		} else if c.JSON {
			return s.printJSON(alerts)
		}
		t := newTable(s.stdout)
		t.row("SINCE", "STATE", "KIND", "ABOUT", "TIMES", "LATEST")
		for _, a := range alerts {
			state := "open"
			if !a.ResolvedAt.IsZero() {
				state = "resolved"
			}
			t.row(a.OpenedAt.Local().Format(time.DateTime), state, a.Kind, a.Subject, a.Occurrences, a.Problem.V)
		}
		return t.Flush()
	})
}
