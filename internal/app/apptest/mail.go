package apptest

import (
	"context"
	"encoding/json"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"patchbay/internal/app"
	"patchbay/internal/db/dbtest"
)

// Mailpit is a real SMTP server whose mail a test can read.
type Mailpit struct {
	tb     testing.TB
	smtp   string
	client *http.Client
}

// Mail is a message that [Mailpit] received.
type Mail struct{ ID, Subject, Text string }

// StartMailpit runs Mailpit until the test ends.
func StartMailpit(tb testing.TB) *Mailpit {
	tb.Helper()
	program, err := exec.LookPath("mailpit")
	if err != nil {
		dbtest.Missing(tb, "Mailpit")
	}
	dir, err := os.MkdirTemp("", "mail") //nolint:usetesting // A socket's path has to be short.
	if err != nil {
		tb.Fatal(err)
	}
	socket := filepath.Join(dir, "api")
	m := &Mailpit{tb: tb, smtp: FreeAddress(tb), client: &http.Client{Transport: &http.Transport{
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "unix", socket)
		},
	}}}
	cmd := exec.CommandContext(tb.Context(), program, "--smtp", m.smtp, "--listen", "unix:"+socket+":600",
		"--database", filepath.Join(dir, "db"), "--disable-version-check", "--smtp-disable-rdns")
	if err := cmd.Start(); err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _, _ = cmd.Wait(), os.RemoveAll(dir) })
	if !poll(func() bool {
		conn, err := new(net.Dialer).DialContext(tb.Context(), "tcp", m.smtp)
		return err == nil && conn.Close() == nil && m.get("/api/v1/messages", new(struct{})) == nil
	}) {
		tb.Fatal("Mailpit did not start")
	}
	return m
}

// FreeAddress returns a loopback address for a program that cannot report the
// port it was given.
func FreeAddress(tb testing.TB) string {
	tb.Helper()
	listener, err := new(net.ListenConfig).Listen(tb.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		tb.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

// Configure makes it a server's mail server.
func (m *Mailpit) Configure(cfg *app.Config) {
	cfg.SMTPURL, cfg.SMTPFrom = "smtp://"+m.smtp, "Patchbay <patchbay@example.com>"
}

// Wait returns the mail to an address, oldest first, once there are at least n.
func (m *Mailpit) Wait(to string, n int) []Mail {
	m.tb.Helper()
	var found struct{ Messages []Mail }
	if !poll(func() bool {
		return m.get("/api/v1/search?query="+url.QueryEscape("to:"+to), &found) == nil && len(found.Messages) >= n
	}) {
		m.tb.Fatalf("%s got %+v, want %d messages", to, found.Messages, n)
	}
	mail := make([]Mail, len(found.Messages))
	for i, summary := range found.Messages {
		if err := m.get("/api/v1/message/"+summary.ID, &mail[len(mail)-1-i]); err != nil {
			m.tb.Fatal(err)
		}
	}
	return mail
}

func (m *Mailpit) get(path string, into any) error {
	req, err := http.NewRequestWithContext(m.tb.Context(), http.MethodGet, "http://localhost"+path, nil)
	if err != nil {
		return err
	}
	resp, err := m.client.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	return json.NewDecoder(resp.Body).Decode(into)
}
