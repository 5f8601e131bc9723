package sdktest

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync/atomic"
	"syscall"

	"patchbay/sdk"
	"patchbay/sdk/sdkfake"
)

// allowlist is where one connection may call. A server replaces the hosts.
type allowlist struct {
	hosts  []string
	server string
}

func (a allowlist) permits(u *url.URL) bool {
	if a.server == "" {
		return u.Scheme == "https" && u.Port() == "" && sdk.HostAllowed(a.hosts, u.Hostname())
	}
	server, err := url.Parse(a.server)
	return err == nil && u.Scheme == server.Scheme && u.Host == server.Host
}

// wire is an [sdk.Doer] that carries every request to one handler on loopback,
// whatever its address. It resolves no name and follows no redirect.
type wire struct {
	allowed   allowlist
	server    *httptest.Server
	transport *http.Transport

	// refusing makes every dial fail as it would at a closed port.
	refusing  atomic.Bool
	exchanges sdkfake.Log[exchange]
	strays    sdkfake.Log[error]
}

// exchange is a request that was answered.
type exchange struct {
	method, path string
	status       int
}

func newWire(fake http.Handler, allowed allowlist) *wire {
	w := &wire{allowed: allowed, server: httptest.NewServer(fake)}
	// A plain connection in the place of a TLS one spares fakes a certificate.
	w.transport = &http.Transport{DialContext: w.dial, DialTLSContext: w.dial, DisableKeepAlives: true}
	return w
}

func (w *wire) dial(ctx context.Context, _, _ string) (net.Conn, error) {
	if w.refusing.Load() {
		return nil, &net.OpError{Op: "dial", Net: "tcp", Err: syscall.ECONNREFUSED}
	}
	return new(net.Dialer).DialContext(ctx, "tcp", w.server.Listener.Addr().String())
}

func (w *wire) Do(req *http.Request) (*http.Response, error) {
	if !w.allowed.permits(req.URL) {
		w.strays.Add(fmt.Errorf("the connector called %s://%s, which it may not", req.URL.Scheme, req.URL.Host))
		return nil, sdk.Errorf(sdk.KindValidation, "HOST_NOT_ALLOWED", "The connector may not call that address.")
	}
	resp, err := w.transport.RoundTrip(req)
	if err == nil {
		w.exchanges.Add(exchange{req.Method, req.URL.Path, resp.StatusCode})
	}
	return resp, err
}

// close stops the server, and reports the calls that the allowlist refused.
func (w *wire) close() error {
	w.server.CloseClientConnections()
	w.server.Close()
	return errors.Join(w.strays.All()...)
}
