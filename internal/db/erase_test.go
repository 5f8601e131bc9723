package db_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
)

func TestDeletedRowsLeaveTheSQLiteFile(t *testing.T) {
	const secret = "a visitor's words"
	cfg := dbtest.SQLite(t)
	d, err := db.Open(t.Context(), cfg)
	must(t, err)
	for _, statement := range []string{
		`CREATE TABLE notes (text TEXT)`,
		`INSERT INTO notes VALUES ('kept'), ('` + strings.Repeat(strings.ReplaceAll(secret, "'", "''"), 1000) + `')`,
		`DELETE FROM notes WHERE text <> 'kept'`,
	} {
		must(t, d.Write(t.Context(), func(tx *db.Tx) error { return tx.Exec(statement) }))
	}
	must(t, d.Close())
	files, err := filepath.Glob(filepath.Join(cfg.Dir, "*.db*"))
	if err != nil || len(files) == 0 {
		t.Fatalf("the files are %v, %v", files, err)
	}
	for _, name := range files {
		raw, err := os.ReadFile(name)
		must(t, err)
		if bytes.Contains(raw, []byte(secret)) {
			t.Errorf("%s still holds the text", filepath.Base(name))
		}
	}
}
