package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	telegram "patchbay/connectors/telegram/fake"
	webhook "patchbay/connectors/webhook/fake"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/sdk/sdkfake"
)

// site is one installation: empty data, and the only services that it can reach.
type site struct {
	t    *testing.T
	data db.Config
	// env is the whole environment of its processes. The last of a name wins.
	env []string

	telegram *telegram.Server
	sink     *webhook.Receiver
}

// eachSite runs test on a site with each kind of database.
func eachSite(t *testing.T, test func(t *testing.T, s *site)) {
	t.Helper()
	dbtest.Each(t, func(t *testing.T, cfg db.Config) { test(t, newSite(t, cfg)) })
}

func newSite(t *testing.T, cfg db.Config) *site {
	t.Helper()
	cfg.Dir = filepath.Join(cfg.Dir, "data")
	s := &site{t: t, data: cfg, telegram: telegram.New(), sink: &webhook.Receiver{}}
	s.telegram.SetChat(telegram.Chat{ID: chatID})
	proxy := s.host(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("a call went out to %s", r.Host)
		w.WriteHeader(http.StatusForbidden)
	}))
	s.env = []string{
		"PATCHBAY_DATA=" + cfg.Dir,
		"PATCHBAY_DATABASE_URL=" + cfg.URL,
		"PATCHBAY_LISTEN=127.0.0.1:0",
		"PATCHBAY_PROXY_URL=" + proxy,
		"PATCHBAY_HOST_OVERRIDES=api.telegram.org=" + s.host(s.telegram) + ",sink.invalid=" + s.host(s.sink),
		"TELEGRAM_BOT_TOKEN=" + telegram.Token,
		"SIGNING_SECRET=" + webhook.Secret,
		"SINK_URL=https://sink.invalid/leads",
	}
	return s
}

func (s *site) host(fake http.Handler) (url string) {
	server := httptest.NewServer(fake)
	s.t.Cleanup(server.Close)
	return server.URL
}

// with returns the same site with more variables, each as NAME=value.
func (s *site) with(env ...string) *site {
	other := *s
	other.env = slices.Concat(s.env, env)
	return &other
}

// command prepares a process that ends with the test at the latest.
func (s *site) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(patiently(s.t), binary, args...)
	cmd.Env, cmd.Dir = s.env, filepath.Dir(s.data.Dir)
	return cmd
}

// ok runs a command that has to succeed with no complaint, and returns its output.
func (s *site) ok(args ...string) string {
	s.t.Helper()
	var stderr strings.Builder
	cmd := s.command(args...)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil || stderr.Len() > 0 {
		s.t.Fatalf("patchbay %q: %v\n%s", args, err, &stderr)
	}
	return string(stdout)
}

// fails runs a command that has to fail with the given words on standard error
// and nothing on standard output. It returns the whole complaint.
func (s *site) fails(words string, args ...string) string {
	s.t.Helper()
	var stderr strings.Builder
	cmd := s.command(args...)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if cmd.ProcessState.ExitCode() < 1 || len(stdout) > 0 || !strings.Contains(stderr.String(), words) {
		s.t.Errorf("patchbay %q: %v, output %q, complaint %q; want a failure with %q", args, err, stdout, &stderr, words)
	}
	return stderr.String()
}

// json decodes the output of a command.
func (s *site) json(into any, args ...string) {
	s.t.Helper()
	must(s.t, json.Unmarshal([]byte(s.ok(args...)), into))
}

// file writes a file, and returns its path.
func (s *site) file(content string) string {
	s.t.Helper()
	path := filepath.Join(s.t.TempDir(), "flows.yaml")
	must(s.t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// apply applies a flow file, and returns the webhook path of its first flow.
func (s *site) apply(flowFile string, flags ...string) string {
	s.t.Helper()
	var report struct {
		Flows []struct{ WebhookPath string }
	}
	s.json(&report, append([]string{"apply", "--json", "-f", s.file(flowFile)}, flags...)...)
	return report.Flows[0].WebhookPath
}

// listedRun is what scripts read of a run.
type listedRun struct {
	ID, Flow, Status, TraceID string
	Duplicates                int
	Steps                     []struct{ Name, Status, Error string }
}

// runs returns the runs, newest first.
func (s *site) runs(flags ...string) (runs []listedRun) {
	s.t.Helper()
	s.json(&runs, append([]string{"runs", "--json", "--limit=1000000"}, flags...)...)
	return runs
}

// awaitRuns returns the runs once they have exactly these statuses, newest first.
func (s *site) awaitRuns(statuses ...string) (runs []listedRun) {
	s.t.Helper()
	eventually(s.t, func() error {
		runs = s.runs()
		if !slices.EqualFunc(runs, statuses, func(r listedRun, status string) bool { return r.Status == status }) {
			return fmt.Errorf("the runs are %.2000s, want %.200s", fmt.Sprint(runs), fmt.Sprint(statuses))
		}
		return nil
	})
	return runs
}

// sql returns a way to change the data behind the program's back.
func (s *site) sql() func(statement string) {
	s.t.Helper()
	d := dbtest.Open(s.t, s.data)
	return func(statement string) {
		s.t.Helper()
		must(s.t, d.Write(s.t.Context(), func(tx *db.Tx) error { return tx.Exec(statement) }))
	}
}

// hide breaks storage by renaming a table.
func (s *site) hide(table string) (restore func()) {
	s.t.Helper()
	exec := s.sql()
	exec(`ALTER TABLE ` + table + ` RENAME TO hidden`)
	return func() { exec(`ALTER TABLE hidden RENAME TO ` + table) }
}

// files returns the contents of the data folder, by name.
func (s *site) files() map[string]string {
	s.t.Helper()
	entries, err := os.ReadDir(s.data.Dir)
	must(s.t, err)
	files := map[string]string{}
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(s.data.Dir, entry.Name()))
		must(s.t, err)
		files[entry.Name()] = string(content)
	}
	return files
}

// await returns what a fake has logged, once that is at least n items.
func await[T any](t *testing.T, log *sdkfake.Log[T], n int) []T {
	t.Helper()
	items, err := log.Wait(patiently(t), n)
	must(t, err)
	return items
}
