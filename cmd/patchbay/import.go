package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"patchbay/internal/app"
	"patchbay/internal/inbox/mongoimport"
)

const (
	pepperVariable = "PATCHBAY_IMPORT_PEPPER"
	progressEvery  = time.Second
)

type importCommands struct {
	Mongo importMongoCommand `cmd:"" help:"Import accounts and inbox messages from mongoexport or mongodump files. Blocks keep working if PATCHBAY_IMPORT_PEPPER holds the old server's pepper."`
}

type importMongoCommand struct {
	Users    string `required:"" type:"existingfile" placeholder:"FILE" help:"The users collection."`
	Messages string `type:"existingfile" placeholder:"FILE" help:"The messages collection."`
}

func (c *importMongoCommand) Run(s *shell) error {
	return s.open(app.Options{}, func(a *app.App) error {
		firstUsers, err := a.Accounts.NeedsSetup(s.ctx)
		if err != nil {
			return err
		}
		shown := time.Now()
		im := &mongoimport.Importer{
			DB: a.DB, Accounts: a.Accounts, Inbox: a.Inbox, Pepper: os.Getenv(pepperVariable),
			Note: func(text string) { fmt.Fprintln(s.stderr, text) },
			Progress: func(t mongoimport.Totals) {
				if time.Since(shown) >= progressEvery {
					shown = time.Now()
					fmt.Fprintf(s.stderr, "So far: %d users and %d messages imported.\n", t.Users.Added, t.Messages.Added)
				}
			},
		}
		if err = importFile(s.ctx, c.Users, im.Users); err == nil && c.Messages != "" {
			err = importFile(s.ctx, c.Messages, im.Messages)
		}
		fmt.Fprintf(s.stdout, "Users: %s.\nMessages: %s.\n", im.Totals.Users, im.Totals.Messages)
		if im.Pepper == "" && im.Totals.Users.Added > 0 {
			fmt.Fprintf(s.stdout, "Imported blocks stop nobody until you run this again with %s set.\n", pepperVariable)
		}
		if firstUsers && im.Totals.Users.Added > 0 {
			fmt.Fprintln(s.stdout, `No user is an admin yet. Add one with "patchbay user add --admin".`)
		}
		return err
	})
}

func importFile(ctx context.Context, path string, read func(context.Context, mongoimport.File) error) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	return read(ctx, mongoimport.File{Name: path, Reader: f})
}
