package main

import (
	"maps"
	"os"
	"path/filepath"
	"testing"

	"patchbay/internal/db/dbtest"
)

const keyName = "secret.key"

func TestF22_AMissingOrWrongKeyChangesNothing(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		path := s.apply(formFlow)
		keyFile, key := filepath.Join(s.data.Dir, keyName), s.files()[keyName]
		stranger := newSite(t, dbtest.SQLite(t))
		stranger.ok("runs")

		for _, tc := range []struct{ words, content string }{
			{"is the wrong key", stranger.files()[keyName]},
			{"is damaged", key[:len(key)/2]},
			{"is damaged", ""},
			{"is missing", ""},
		} {
			must(t, os.WriteFile(keyFile, []byte(tc.content), 0o600))
			if tc.words == "is missing" {
				must(t, os.Remove(keyFile))
			}
			before := s.files()
			for _, args := range [][]string{{"serve"}, {"export"}, {"apply", "-f", s.file(leadFlow)}} {
				s.fails(keyFile+" "+tc.words, args...)
			}
			if !maps.Equal(before, s.files()) {
				t.Errorf("a key that %s changed the data folder", tc.words)
			}
		}

		s = s.with("PATCHBAY_KEY_FILE=" + s.file(key))
		s.serve().post(path, form(1))
		s.awaitRuns("succeeded")
		if got := s.ok("export"); got != formFlow {
			t.Errorf("with its key back, the data holds:\n%s", got)
		}
	})
}

func TestF22_OlderDataIsNotUpgradedWithoutItsKey(t *testing.T) {
	eachSite(t, func(_ *testing.T, s *site) {
		s.ok("runs")
		s.sql()(`DELETE FROM river_migration WHERE version = (SELECT MAX(version) FROM river_migration)`)
		s.fails("open the database: the key file gone.key is missing", "serve", "--key-file=gone.key")
	})
}
