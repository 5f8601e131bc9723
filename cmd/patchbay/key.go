package main

import (
	"errors"
	"fmt"

	"patchbay/internal/app"
)

type keyCommands struct {
	Rotate keyRotateCommand `cmd:"" help:"Make a new key, and encrypt every secret with it. Stop every server first."`
	Prune  keyPruneCommand  `cmd:"" help:"Drop the keys that rotations have replaced. Older backups need them."`
}

type keyRotateCommand struct{}

func (keyRotateCommand) Run(s *shell) error {
	return s.open(app.Options{Exclusive: true, Existing: true}, func(a *app.App) error {
		sealed, err := a.Settings.RotateKey(s.ctx, app.Sealed)
		if err == nil {
			fmt.Fprintf(s.stdout, "Encrypted %d secrets with a new key.\n"+
				"Save a new copy of %s, and give it to every other node: the earlier copy opens neither this data nor new backups.\n"+
				"The file still holds the old keys, until \"patchbay key prune\".\n", sealed, a.Settings.KeyFile)
		}
		return err
	})
}

type keyPruneCommand struct {
	Yes bool `help:"Go ahead, although older backups will then need a copy of the key file as it is now."`
}

func (c *keyPruneCommand) Run(s *shell) error {
	if !c.Yes {
		return errors.New("backups made before the latest rotation need the old keys; keep a copy of the key file with them, then add --yes")
	}
	return s.open(app.Options{Exclusive: true, Existing: true}, func(a *app.App) error {
		dropped, err := a.Settings.Vault.Prune(s.ctx, a.DB, a.Settings.KeyFile, app.Sealed)
		if err == nil {
			fmt.Fprintf(s.stdout, "Old keys dropped from %s: %d.\n", a.Settings.KeyFile, dropped)
		}
		return err
	})
}
