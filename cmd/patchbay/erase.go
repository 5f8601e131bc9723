package main

import (
	"fmt"

	"patchbay/internal/app"
)

type eraseCommand struct {
	inWorkspace

	Contact string `arg:"" help:"A phone or an e-mail address."`
	DryRun  bool   `help:"Only count the runs."`
}

func (c *eraseCommand) Run(s *shell) error {
	return c.open(s, func(a *app.App, workspaceID int64) error {
		if workspaceID == 0 {
			return fmt.Errorf("there is no workspace %q here, so nothing was erased; name one with --workspace", c.Workspace)
		}
		do, report := a.Retention.Erase, "Runs erased: %d.\n"
		if c.DryRun {
			do, report = a.Retention.Count, "Runs that hold it: %d.\n"
		}
		runs, err := do(s.ctx, command(workspaceID), c.Contact)
		if err == nil {
			_, err = fmt.Fprintf(s.stdout, report, runs)
		}
		return err
	})
}
