package db_test

import (
	"testing"

	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

// note is a write that stores a name.
func note(name string) func(*db.Tx) error {
	return func(tx *db.Tx) error {
		return tx.Exec(`INSERT INTO settings (name, value) VALUES ($1, $2)`, name, []byte(name))
	}
}

// notes returns the stored names in order.
func notes(t *testing.T, d *db.DB) []string {
	t.Helper()
	var names []string
	must(t, d.Read(t.Context()).Select(&names, `SELECT name FROM settings ORDER BY name`))
	return names
}

func exec(t *testing.T, d *db.DB, query string, args ...any) {
	t.Helper()
	must(t, d.Write(t.Context(), func(tx *db.Tx) error { return tx.Exec(query, args...) }))
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
