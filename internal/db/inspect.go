package db

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/pressly/goose/v3"
)

// ErrNoData is returned by [Inspect] where Patchbay has never run.
var ErrNoData = errors.New("there is no data")

// Format returns the version of the schema that [Open] brings data to.
func Format() int64 {
	names, _ := fs.Glob(migrations, "migrations/*.sql")
	version, _ := goose.NumericComponent(names[len(names)-1])
	return version
}

// Inspect opens data as it is, and returns its format. It creates, upgrades and
// locks nothing, and every write to the result fails.
func Inspect(ctx context.Context, cfg Config) (d *DB, format int64, err error) {
	open, tables := openPostgres, `SELECT count(to_regclass($1))`
	if cfg.URL == "" {
		open, tables = openSQLite, `SELECT count(*) FROM sqlite_schema WHERE name = $1`
		if _, err := os.Stat(filepath.Join(cfg.Dir, SQLiteFile)); errors.Is(err, fs.ErrNotExist) {
			return nil, 0, ErrNoData
		} else if err != nil {
			return nil, 0, err
		}
	}
	b, err := open(Config{URL: cfg.URL, Dir: cfg.Dir})
	if err != nil {
		return nil, 0, err
	}
	_ = b.writer.Close() // It has no connections yet.
	d = &DB{backend: b, log: slog.New(slog.DiscardHandler), writes: make(chan *write), closing: make(chan struct{}), closed: make(chan struct{})}
	go d.commitLoop()
	var found int
	if err = d.Read(ctx).Get(&found, tables, goose.DefaultTablename); err == nil && found == 0 {
		err = ErrNoData
	}
	if err == nil {
		err = d.Read(ctx).Get(&format, `SELECT coalesce(max(version_id), 0) FROM `+goose.DefaultTablename)
	}
	if err != nil {
		return nil, 0, errors.Join(err, d.Close())
	}
	return d, format, nil
}

// QuickCheck looks for damage in a SQLite file, all of which it reads.
// PostgreSQL has no such check built in, and passes.
func (d *DB) QuickCheck(ctx context.Context) error {
	if d.dialect.goose != sqliteDialect.goose {
		return nil
	}
	var faults []string
	if err := d.Read(ctx).Select(&faults, `PRAGMA quick_check(3)`); err != nil {
		return err
	}
	if report := strings.Join(faults, "; "); report != "ok" {
		return fmt.Errorf("database: %s", report)
	}
	return nil
}

// Exists returns an error that says where it looked, if Patchbay has never run there.
func Exists(ctx context.Context, cfg Config) error {
	d, _, err := Inspect(ctx, cfg)
	switch {
	case err == nil:
		return d.Close()
	case !errors.Is(err, ErrNoData):
		return err
	case cfg.URL != "":
		return fmt.Errorf("%w in the database that PATCHBAY_DATABASE_URL names", err)
	}
	return fmt.Errorf("%w in %s; set PATCHBAY_DATA or PATCHBAY_DATABASE_URL as the server has it", err, cfg.Dir)
}
