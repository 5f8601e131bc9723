package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"

	"patchbay/sdk"
)

// server is a running "patchbay serve".
type server struct {
	t       *testing.T
	cmd     *exec.Cmd
	address string
	logFile string
	client  *http.Client
	// wait returns once the process has ended, with nil for status 0.
	wait func() error
}

// serve starts a server on a free port, and returns once it answers.
func (s *site) serve() *server {
	t := s.t
	t.Helper()
	srv := &server{t: t, cmd: s.command("serve"), logFile: s.file("")}
	srv.client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}}
	srv.wait = sync.OnceValue(srv.cmd.Wait)
	log, err := os.Create(srv.logFile)
	must(t, err)
	defer log.Close()
	srv.cmd.Stderr = log
	stdout, err := srv.cmd.StdoutPipe()
	must(t, err)
	must(t, srv.cmd.Start())
	t.Cleanup(func() {
		srv.kill()
		if log := srv.log(); t.Failed() {
			t.Logf("the server's log ends with:\n%s", log[max(0, len(log)-4000):])
		}
	})
	_, err = fmt.Fscanf(stdout, "Patchbay is listening on http://%s\n", &srv.address)
	must(t, err)
	srv.request(http.StatusOK, http.MethodGet, "/healthz", &sdk.Webhook{})
	return srv
}

// kill ends the process as kill -9 does.
func (srv *server) kill() {
	_ = srv.cmd.Process.Kill() // It may have ended already.
	_ = srv.wait()
	srv.client.CloseIdleConnections()
}

// terminate sends SIGTERM, and returns once the server has begun to stop.
func (srv *server) terminate() {
	srv.t.Helper()
	must(srv.t, srv.cmd.Process.Signal(syscall.SIGTERM))
	eventually(srv.t, func() error {
		if !strings.Contains(srv.log(), `"stopping"`) {
			return fmt.Errorf("process %d is not stopping", srv.cmd.Process.Pid)
		}
		return nil
	})
}

// log returns its standard error so far.
func (srv *server) log() string {
	srv.t.Helper()
	log, err := os.ReadFile(srv.logFile)
	must(srv.t, err)
	return string(log)
}

// reply is an HTTP response. Code and Detail are set for a problem.
type reply struct {
	Status       int
	Code, Detail string

	header http.Header
	body   string
}

// send makes a request, and may be called from any goroutine.
func (srv *server) send(method, path string, hook *sdk.Webhook) (reply, error) {
	req, err := http.NewRequestWithContext(srv.t.Context(), method, "http://"+srv.address+path, bytes.NewReader(hook.Body))
	if err != nil {
		return reply{}, err
	}
	req.Header = hook.Header.Clone()
	return readReply(srv.client.Do(req))
}

func readReply(resp *http.Response, err error) (reply, error) {
	if err != nil {
		return reply{}, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	r := reply{header: resp.Header, body: string(body)}
	if err == nil && resp.Header.Get("Content-Type") == "application/problem+json" {
		err = json.Unmarshal(body, &r)
	}
	r.Status = resp.StatusCode
	return r, err
}

// request makes a request that has to get the given status.
func (srv *server) request(status int, method, path string, hook *sdk.Webhook) reply {
	srv.t.Helper()
	r, err := srv.send(method, path, hook)
	if err != nil || r.Status != status {
		srv.t.Fatalf("%s %s: %d %s, %v; want %d", method, path, r.Status, r.body, err, status)
	}
	return r
}

// post sends a webhook that has to be acknowledged.
func (srv *server) post(path string, hook *sdk.Webhook) {
	srv.t.Helper()
	srv.request(http.StatusOK, http.MethodPost, path, hook)
}

// dial opens a connection, and returns a function that writes to it and then
// reads one reply.
func (srv *server) dial() func(raw string) reply {
	t := srv.t
	t.Helper()
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", srv.address)
	must(t, err)
	t.Cleanup(func() { conn.Close() })
	replies := bufio.NewReader(conn)
	return func(raw string) reply {
		t.Helper()
		_, err := io.WriteString(conn, raw)
		must(t, err)
		r, err := readReply(http.ReadResponse(replies, nil))
		must(t, err)
		return r
	}
}

// head begins a request for [server.dial].
func head(path string, headers ...string) string {
	return "POST " + path + " HTTP/1.1\r\nHost: patchbay\r\n" + strings.Join(headers, "\r\n") + "\r\n\r\n"
}
