package main

import (
	"errors"
	"fmt"

	"patchbay/internal/app"
	"patchbay/internal/delivery"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

// command is the access with which a command repairs a workspace's runs.
func command(workspaceID int64) workspace.Access {
	return workspace.Command(workspace.Workspace{ID: workspaceID})
}

// someRuns is embedded by the commands that repair any number of runs.
type someRuns struct {
	inWorkspace

	IDs []int64 `arg:"" name:"run" help:"The runs' ids."`
}

// each goes on past a run that cannot be repaired.
func (c *someRuns) each(s *shell, done string, repair func(a *app.App, workspaceID, runID int64) error) error {
	return c.open(s, func(a *app.App, workspaceID int64) error {
		var errs []error
		for _, id := range c.IDs {
			if err := repair(a, workspaceID, id); err != nil {
				errs = append(errs, err)
			} else {
				fmt.Fprintf(s.stdout, "Run %d %s.\n", id, done)
			}
		}
		return errors.Join(errs...)
	})
}

type replayCommand struct {
	someRuns

	Mapping delivery.Mapping `enum:"current,original" default:"current" help:"Use the flow as it is now, or as it was: ${enum}."`
}

func (c *replayCommand) Run(s *shell) error {
	return c.each(s, "is queued again", func(a *app.App, workspaceID, runID int64) error {
		return a.Repairs.Replay(s.ctx, command(workspaceID), runID, c.Mapping)
	})
}

type discardCommand struct{ someRuns }

func (c *discardCommand) Run(s *shell) error {
	return c.each(s, "will go no further", func(a *app.App, workspaceID, runID int64) error {
		return a.Repairs.Discard(s.ctx, command(workspaceID), runID)
	})
}

type settleCommand struct {
	inWorkspace

	ID     int64           `arg:"" name:"run" help:"The run's id."`
	Answer delivery.Answer `arg:"" enum:"delivered,resend,discard" help:"It did arrive, send it again, or give it up: ${enum}."`
	Step   string          `placeholder:"NAME" help:"Which step, if several are unknown."`
	Output string          `placeholder:"JSON" help:"A delivered step's result, for steps that use it."`
}

func (c *settleCommand) Run(s *shell) error {
	output, err := sdk.DecodeValues([]byte(c.Output))
	if err != nil {
		return fmt.Errorf(`--output must be a JSON object such as {"id":"42"}: %w`, err)
	}
	return c.open(s, func(a *app.App, workspaceID int64) error {
		err := a.Repairs.Settle(s.ctx, command(workspaceID), c.ID, delivery.Settlement{Step: c.Step, Answer: c.Answer, Output: output})
		if err == nil {
			fmt.Fprintf(s.stdout, "Run %d is settled.\n", c.ID)
		}
		return err
	})
}
