package dbtest

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"patchbay/internal/db"
)

// server is this test binary's PostgreSQL. It listens only on a socket in dir.
var server struct {
	once sync.Once
	err  error
	dir  string
	cmd  *exec.Cmd
}

// Postgres names a new, empty PostgreSQL database.
func Postgres(tb testing.TB) db.Config {
	tb.Helper()
	server.once.Do(func() { server.err = startPostgres() })
	if errors.Is(server.err, exec.ErrNotFound) {
		Missing(tb, "PostgreSQL")
	}
	name := "test_" + strings.ToLower(rand.Text())
	if server.err != nil {
		tb.Fatalf("start PostgreSQL: %v", server.err)
	} else if err := admin("CREATE DATABASE " + name); err != nil {
		tb.Fatalf("create a database: %v", err)
	}
	cfg := SQLite(tb)
	cfg.URL = postgresURL(name)
	return cfg
}

func postgresURL(database string) string {
	return "postgres://postgres@/" + database + "?host=" + url.QueryEscape(server.dir)
}

func admin(statement string) error {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, postgresURL("postgres"))
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, statement)
	return errors.Join(err, conn.Close(ctx))
}

func startPostgres() error {
	bin, err := postgresBin()
	if err != nil {
		return err
	}
	if server.dir, err = os.MkdirTemp("", "pg"); err != nil {
		return err
	}
	data := filepath.Join(server.dir, "data")
	initdb, err := command(server.dir, filepath.Join(bin, "initdb"),
		"-D", data, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
	if err != nil {
		return err
	}
	if out, err := initdb.CombinedOutput(); err != nil {
		return fmt.Errorf("initdb: %w\n%s", err, out)
	}
	// Tests kill clients, never the machine, so nothing needs to reach the disk.
	server.cmd, err = command(server.dir, filepath.Join(bin, "postgres"), "-D", data, "-k", server.dir,
		"-c", "listen_addresses=", "-c", "fsync=off", "-c", "max_connections=400")
	if err != nil {
		return err
	}
	if err := server.cmd.Start(); err != nil {
		return err
	}
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		if err := admin("SELECT 1"); err == nil || time.Now().After(deadline) {
			return err
		}
	}
}

// postgresBin finds the server's programs, which Debian keeps off the path.
func postgresBin() (string, error) {
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(found) > 0 {
		return filepath.Dir(found[len(found)-1]), nil
	}
	initdb, err := exec.LookPath("initdb")
	return filepath.Dir(initdb), err
}

func stopPostgres() {
	if server.cmd != nil && server.cmd.Process != nil {
		_ = server.cmd.Process.Signal(os.Interrupt)
		_ = server.cmd.Wait()
	}
	if server.dir != "" {
		_ = os.RemoveAll(server.dir)
	}
}
