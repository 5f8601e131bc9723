package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"patchbay/internal/app"
	"patchbay/internal/backup"
	"patchbay/internal/spool"
)

// progress reports on standard error, once the work has lasted long enough to need it.
func (s *shell) progress(doing string) backup.Progress {
	shown := time.Now()
	return func(percent int) {
		if time.Since(shown) >= progressEvery {
			shown = time.Now()
			fmt.Fprintf(s.stderr, "%s: %d%%\n", doing, percent)
		}
	}
}

type backupCommand struct {
	File    string `arg:"" help:"The archive to make, or - for standard output."`
	Replace bool   `help:"Replace the file if it exists."`
}

func (c *backupCommand) Run(s *shell) error {
	return s.open(app.Options{Existing: true}, func(a *app.App) error {
		progress := s.progress("Backing up")
		if c.File == "-" {
			_, err := a.Backups.Write(s.ctx, s.stdout, progress)
			return err
		}
		header, err := a.Backups.WriteFile(s.ctx, c.File, c.Replace, progress)
		if errors.Is(err, fs.ErrExist) {
			return fmt.Errorf("%s already exists; choose another name, or add --replace", c.File)
		} else if err == nil {
			fmt.Fprintf(s.stdout, "Saved %d rows to %s.\nRestoring it needs the key too, which is not in it: %s\n", header.Rows(), c.File, a.Settings.KeyFile)
		}
		return err
	})
}

type restoreCommand struct {
	File string `arg:"" help:"The archive, or - for standard input."`
	Key  string `placeholder:"FILE" help:"The key of the server that made it, if that is not this server's key file already."`
}

func (c *restoreCommand) Run(s *shell) error {
	if c.File == "-" {
		return c.restoreStream(s, s.stdin)
	}
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	} else if !info.Mode().IsRegular() {
		return c.restoreStream(s, file)
	}
	return c.restore(s, file, info.Size())
}

func (c *restoreCommand) restoreStream(s *shell, stream io.Reader) error {
	spooled, err := spool.Copy("", stream)
	if err != nil {
		return err
	}
	defer spooled.Close()
	return c.restore(s, spooled, spooled.Size())
}

func (c *restoreCommand) restore(s *shell, file io.ReaderAt, size int64) error {
	a, archive, err := app.OpenToRestore(s.ctx, s.config, app.Options{Log: s.config.Logger(s.stderr)}, file, size, c.Key)
	if err != nil {
		return err
	}
	if err = a.Backups.Restore(s.ctx, archive, s.progress("Restoring")); err == nil {
		fmt.Fprintf(s.stdout, "Restored %d rows, as they were at %s.\n", archive.Rows(), archive.CreatedAt.Format(time.RFC3339))
		fmt.Fprintln(s.stdout, `This copy is paused. Stop the old server, then run "patchbay resume". Admins get a checklist at /server/restored.`)
	}
	return errors.Join(err, a.Close())
}

type resumeCommand struct{}

func (resumeCommand) Run(s *shell) error {
	return s.open(app.Options{Existing: true}, func(a *app.App) error {
		wasPaused, err := a.Pause.Resume(s.ctx)
		if err != nil {
			return err
		} else if !wasPaused {
			fmt.Fprintln(s.stdout, "It is not paused.")
			return nil
		}
		fmt.Fprintln(s.stdout, `Resumed. "patchbay runs --status unknown" lists what the old server may have done already.`)
		return nil
	})
}
