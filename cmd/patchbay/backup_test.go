package main

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
)

// other returns an empty site on the other kind of database, with the same services.
func (s *site) other() *site {
	s.t.Helper()
	data := dbtest.SQLite(s.t)
	if s.data.URL == "" {
		data = dbtest.Postgres(s.t)
	}
	data.Dir = filepath.Join(data.Dir, "data")
	other := s.with("PATCHBAY_DATA="+data.Dir, "PATCHBAY_DATABASE_URL="+data.URL)
	other.data = data
	return other
}

func (s *site) keyFile() string { return filepath.Join(s.data.Dir, keyName) }

// slow is [site.ok] for a command that may report its progress.
func (s *site) slow(args ...string) string {
	s.t.Helper()
	var stderr strings.Builder
	cmd := s.command(args...)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		s.t.Fatalf("patchbay %q: %v\n%s", args, err, &stderr)
	}
	return string(stdout)
}

func TestJ8_ABackupUnderLoadMovesToTheOtherDatabase(t *testing.T) {
	eachSite(t, func(t *testing.T, old *site) {
		formPath, leadPath := old.apply(formFlow), old.apply(leadFlow)
		srv := old.serve()
		var acknowledged atomic.Int64
		var enough atomic.Bool
		loaded := make(chan struct{})
		go func() {
			defer close(loaded)
			for id := 1; !enough.Load(); id++ {
				if r, err := srv.send(http.MethodPost, leadPath, lead(id)); err != nil || r.Status != http.StatusOK {
					t.Errorf("a webhook during the backup: %d, %v", r.Status, err)
					return
				}
				acknowledged.Add(1)
			}
		}()
		await(t, &old.sink.Deliveries, 20)
		before, archive := acknowledged.Load(), filepath.Join(t.TempDir(), "backup")
		old.slow("backup", archive)
		enough.Store(true)
		<-loaded
		srv.kill()
		if info, err := os.Stat(archive); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("the archive is %v, %v; want it private", info, err)
		}
		old.fails("already exists", "backup", archive)

		moved := old.other()
		moved.slow("restore", archive, "--key", old.keyFile())
		runs := moved.runs()
		if int64(len(runs)) < before || slices.ContainsFunc(runs, func(r listedRun) bool { return len(r.Steps) != 1 }) {
			t.Fatalf("got %d runs, want at least %d, each with its step", len(runs), before)
		}
		if got, want := moved.ok("export"), old.ok("export"); got != want {
			t.Errorf("the copy holds:\n%s\nwant:\n%s", got, want)
		}

		// It has its own receivers, so that a call cut off by the kill is not taken for its own.
		fresh := newSite(t, dbtest.SQLite(t))
		moved = moved.with(slices.DeleteFunc(fresh.env, func(v string) bool { return !strings.HasPrefix(v, "PATCHBAY_HOST_OVERRIDES=") })...)
		srv = moved.serve()
		srv.post(leadPath, lead(1))
		srv.post(formPath, form(1))
		if got := moved.runs(); len(got) != len(runs)+1 || got[0].Status != "pending" || len(fresh.telegram.Messages.All()) > 0 {
			t.Fatalf("while paused there are %d runs, the last %s; want %d, and the last pending", len(got), got[0].Status, len(runs)+1)
		}
		moved.ok("resume")
		await(t, &fresh.telegram.Messages, 1)
		moved.awaitRuns(slices.Repeat([]string{"succeeded"}, len(runs)+1)...)
		unfinished := slices.DeleteFunc(runs, func(r listedRun) bool { return r.Status == "succeeded" })
		if got := fresh.sink.Deliveries.Len(); got != len(unfinished) {
			t.Errorf("after the resume the sink got %d calls, want the %d that were unfinished", got, len(unfinished))
		}
	})
}

// resummed gives an edited archive a checksum that fits.
func resummed(archive string) string {
	content := archive[:len(archive)-sha256.Size]
	sum := sha256.Sum256([]byte(content))
	return content + string(sum[:])
}

func TestARefusedRestoreChangesNothing(t *testing.T) {
	eachSite(t, func(t *testing.T, old *site) {
		old.apply(formFlow)
		archive, s := old.slow("backup", "-"), old.other()
		flipped := func(at int) string { return archive[:at] + string([]byte{^archive[at]}) + archive[at+1:] }
		stranger := newSite(t, dbtest.SQLite(t))
		stranger.ok("runs")
		for _, tc := range []struct{ words, archive, key string }{
			{"not a Patchbay backup", formFlow, old.keyFile()},
			{"damaged or truncated", archive[:len(archive)/2], old.keyFile()},
			{"damaged or truncated", flipped(40), old.keyFile()},
			{"damaged or truncated", resummed(flipped(len(archive) - 100)), old.keyFile()},
			{"damaged or truncated", resummed(strings.Replace(archive, `"rows":1`, `"rows":0`, 1)), old.keyFile()},
			{"newer Patchbay", resummed(strings.Replace(archive, `"schema":`, `"schema":9`, 1)), old.keyFile()},
			{"wrong key", archive, stranger.keyFile()},
			{"is damaged", archive, s.file("{}")},
			{"is missing", archive, ""},
		} {
			s.fails(tc.words, "restore", s.file(tc.archive), "--key="+tc.key)
			if _, err := os.Stat(s.data.Dir); err == nil {
				t.Fatalf("a restore refused with %q made the data folder", tc.words)
			}
		}

		s.apply(leadFlow)
		before := s.files()
		s.fails("not empty", "restore", s.file(archive), "--key", old.keyFile())
		if !maps.Equal(before, s.files()) || s.ok("export") != leadFlow {
			t.Error("a restore over data changed it")
		}
	})
}

func TestARestoreReachesAServerThatWasOnlyStarted(t *testing.T) {
	eachSite(t, func(t *testing.T, old *site) {
		path, s := old.apply(formFlow), old.other()
		srv := s.serve()
		restore := s.command("restore", "-", "--key", old.keyFile())
		restore.Stdin = strings.NewReader(old.slow("backup", "-"))
		if out, err := restore.CombinedOutput(); err != nil {
			t.Fatalf("restore: %v\n%s", err, out)
		}
		eventually(t, func() error {
			if !strings.Contains(srv.log(), "paused after a restore") {
				return fmt.Errorf("process %d has not noticed", srv.cmd.Process.Pid)
			}
			return nil
		})
		srv.post(path, form(1))
		s.awaitRuns("pending")
		s.ok("resume")
		s.awaitRuns("succeeded")
	})
}

func TestARestoreReadsAPipeByItsName(t *testing.T) {
	eachSite(t, func(t *testing.T, old *site) {
		old.apply(formFlow)
		restore := old.other().command("restore", "/dev/stdin", "--key", old.keyFile())
		restore.Stdin = strings.NewReader(old.slow("backup", "-"))
		if out, err := restore.CombinedOutput(); err != nil {
			t.Errorf("restore: %v\n%s", err, out)
		}
	})
}

func TestRotatingTheKey(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		path := s.apply(formFlow)
		oldKey, oldArchive := s.file(s.files()[keyName]), s.file(s.slow("backup", "-"))
		srv := s.serve()
		s.fails("stop every server first", "key", "rotate")
		srv.kill()
		eventually(t, func() error { return s.command("key", "rotate").Run() })
		s.fails("wrong key", "export", "--key-file", oldKey)
		s.other().slow("restore", oldArchive, "--key", s.keyFile())

		s.fails("need the old keys", "key", "prune")
		s.ok("key", "prune", "--yes")
		s.other().fails("wrong key", "restore", oldArchive, "--key", s.keyFile())
		s.serve().post(path, form(1))
		s.awaitRuns("succeeded")
	})
}

func TestNewerDataIsRefused(t *testing.T) {
	eachSite(t, func(_ *testing.T, s *site) {
		s.sql()(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)`)
		for _, args := range [][]string{{"serve"}, {"backup", "-"}, {"resume"}} {
			s.fails("use a newer Patchbay", args...)
		}
	})
}

func TestWorkOnDataThatIsNotThereIsRefused(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		s := newSite(t, database)
		for _, args := range [][]string{{"erase", "anna@example.com"}, {"token", "create", "anna"}, {"backup", "-"}, {"key", "rotate"}, {"resume"}} {
			s.fails("there is no data", args...)
		}
		s.fails("not found", "show", "7")
		s.fails("nothing was erased", "erase", "anna@example.com")
	})
}
