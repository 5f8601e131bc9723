// Package dbtest runs tests on both databases.
//
// A package that uses it calls [Main] from its TestMain. PostgreSQL is started
// on first use, and tests on it are skipped by name if it is not installed,
// unless the variable CI is set.
package dbtest

import (
	"log/slog"
	"os"
	"testing"

	"patchbay/internal/db"
)

// Main runs the tests, stops PostgreSQL if they started it, and exits.
func Main(m *testing.M) { os.Exit(Run(m)) }

// Run is [Main] for a package with more to clean up: it returns the exit status.
func Run(m *testing.M) int {
	defer stopPostgres()
	return m.Run()
}

// Each runs test in parallel on a new, empty database of each kind.
func Each(t *testing.T, test func(t *testing.T, cfg db.Config)) {
	t.Helper()
	t.Parallel()
	t.Run("sqlite", func(t *testing.T) {
		t.Parallel()
		test(t, SQLite(t))
	})
	t.Run("postgres", func(t *testing.T) {
		t.Parallel()
		test(t, Postgres(t))
	})
}

// SQLite names a new, empty SQLite database.
func SQLite(tb testing.TB) db.Config {
	tb.Helper()
	return db.Config{Dir: tb.TempDir(), Log: slog.New(slog.NewTextHandler(tb.Output(), nil))}
}

// Open opens a database until the test ends.
func Open(tb testing.TB, cfg db.Config) *db.DB {
	tb.Helper()
	d, err := db.Open(tb.Context(), cfg)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := d.Close(); err != nil {
			tb.Error(err)
		}
	})
	return d
}

// Missing ends a test that needs a program which is not installed.
func Missing(tb testing.TB, program string) {
	tb.Helper()
	if os.Getenv("CI") != "" {
		tb.Fatalf("%s is not installed, and no test may be skipped in CI", program)
	}
	tb.Skipf("%s is not installed", program)
}
