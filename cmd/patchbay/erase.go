package main

import (
	"fmt"

	"patchbay/internal/app"
	"patchbay/internal/workspace"
)

type eraseCommand struct {
	inWorkspace

	Contact string `arg:"" help:"A phone or an e-mail address."`
	DryRun  bool   `help:"Only count the runs."`
}

func (c *eraseCommand) Run(s *shell) error {
	return s.open(app.Options{Existing: true}, func(a *app.App) error {
		w, err := workspace.Find(a.DB.Read(s.ctx), c.Workspace)
		if err != nil {
			return err
		} else if w.ID == 0 {
			return fmt.Errorf("there is no workspace %q here, so nothing was erased; name one with --workspace", c.Workspace)
		}
		do, report := a.Retention.Erase, "Runs erased: %d.\n"
		if c.DryRun {
			do, report = a.Retention.Count, "Runs that hold it: %d.\n"
		}
		runs, err := do(s.ctx, workspace.Command(w), c.Contact)
		if err == nil {
			_, err = fmt.Fprintf(s.stdout, report, runs)
		}
		return err
	})
}
