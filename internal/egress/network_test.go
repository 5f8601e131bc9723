package egress

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"

	"patchbay/sdk"
)

// The addresses of the pretend network. None is ever really dialed.
const (
	publicIP  = "11.0.0.1"
	privateIP = "10.0.0.1"
	proxyIP   = "10.0.0.2"
)

// The test servers' certificate is for example.com and its subdomains.
var (
	manifest = []string{"*.example.com"}
	names    = map[string][]string{
		"api.example.com":     {publicIP},
		"files.example.com":   {publicIP},
		"inside.example.com":  {privateIP},
		"mixed.example.com":   {privateIP, publicIP},
		"twofold.example.com": {"11.0.0.2", publicIP},
	}
)

// network stands in for DNS and the internet. It connects only to the test's
// own loopback servers, whatever the gateway asks for.
type network struct {
	t     *testing.T
	roots *x509.CertPool

	mu      sync.Mutex
	servers map[string]string
	dialed  []string
}

func newNetwork(t *testing.T) *network {
	t.Helper()
	return &network{t: t, roots: x509.NewCertPool(), servers: map[string]string{}}
}

// serve answers at a pretend address, with TLS if its port is 443.
func (n *network) serve(addr string, handler http.HandlerFunc) {
	server := httptest.NewUnstartedServer(handler)
	if strings.HasSuffix(addr, ":443") {
		server.EnableHTTP2 = true
		server.StartTLS()
		n.roots.AddCert(server.Certificate())
	} else {
		server.Start()
	}
	n.t.Cleanup(server.Close)
	n.mu.Lock()
	defer n.mu.Unlock()
	n.servers[addr] = server.Listener.Addr().String()
}

func (n *network) gateway(config Config) *Gateway {
	config.Resolve, config.Dial, config.RootCAs = resolveName, n.dial, n.roots
	g := New(config)
	n.t.Cleanup(g.Close)
	return g
}

func resolveName(_ context.Context, host string) ([]netip.Addr, error) {
	var ips []netip.Addr
	for _, ip := range names[host] {
		ips = append(ips, netip.MustParseAddr(ip))
	}
	return ips, nil
}

func (n *network) dial(ctx context.Context, _, addr string) (net.Conn, error) {
	n.mu.Lock()
	n.dialed = append(n.dialed, addr)
	listener, ok := n.servers[addr]
	n.mu.Unlock()
	if !ok {
		return nil, errors.New("connection refused")
	}
	return new(net.Dialer).DialContext(ctx, "tcp", listener)
}

func (n *network) wantDialed(want ...string) {
	n.t.Helper()
	n.mu.Lock()
	defer n.mu.Unlock()
	if !slices.Equal(n.dialed, want) {
		n.t.Errorf("dialed %q, want %q", n.dialed, want)
	}
}

func echo(w http.ResponseWriter, r *http.Request) {
	fmt.Fprint(w, r.Method, " ", r.Host, " ", r.RequestURI)
}

// send makes a request as a connector does.
func send(t *testing.T, client sdk.Doer, method, url string) (*sdk.Response, error) {
	t.Helper()
	env := sdk.Env{Connector: "test", HTTP: client}
	return env.Do(t.Context(), sdk.Request{Method: method, URL: url})
}

func wantReply(t *testing.T, client sdk.Doer, method, url, want string) {
	t.Helper()
	resp, err := send(t, client, method, url)
	if err != nil {
		t.Fatalf("%s %s: %v", method, url, err)
	}
	if string(resp.Body) != want {
		t.Errorf("%s %s answered %q, want %q", method, url, resp.Body, want)
	}
}

func wantUnsent(t *testing.T, err error, kind sdk.Kind, code string) {
	t.Helper()
	if e := sdk.AsError(err); e == nil || e.Kind != kind || e.Code != code || e.MayHaveActed {
		t.Fatalf("error = %#v, want %s %s that cannot have acted", e, kind, code)
	}
	if strings.Contains(err.Error(), "token") {
		t.Errorf("error %q quotes the path", err)
	}
}
