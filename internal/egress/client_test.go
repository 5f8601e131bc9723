package egress

import (
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"

	"patchbay/sdk"
)

func TestClientsShareConnections(t *testing.T) {
	n := newNetwork(t)
	n.serve(publicIP+":443", func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.Proto, " ", r.UserAgent()) })
	g := n.gateway(Config{})
	for range 3 {
		wantReply(t, g.Client(manifest, ""), http.MethodPost, "https://api.example.com/", "HTTP/2.0 Patchbay")
	}
	n.wantDialed(publicIP + ":443")
}

func TestRefusals(t *testing.T) {
	for _, tc := range []struct{ server, url, code, mention string }{
		{"", "https://other.test/token", CodeHostNotAllowed, "other.test"},
		{"", "https://me:token@api.example.com/", CodeHostNotAllowed, "api.example.com"},
		{"", "https://inside.example.com/token", CodeAddressPrivate, "inside.example.com"},
		{"http://" + privateIP, "http://" + privateIP + "/token", CodeAddressPrivate, "PATCHBAY_ALLOW_PRIVATE"},
		{"http://[::ffff:10.0.0.1]", "http://[::ffff:10.0.0.1]/token", CodeAddressPrivate, "10.0.0.1"},
	} {
		for _, method := range []string{http.MethodGet, http.MethodPost} {
			t.Run(method+" "+tc.url, func(t *testing.T) {
				n := newNetwork(t)
				_, err := send(t, n.gateway(Config{}).Client(manifest, tc.server), method, tc.url)
				wantUnsent(t, err, sdk.KindValidation, tc.code)
				if !strings.Contains(err.Error(), tc.mention) {
					t.Errorf("error %q does not mention %s", err, tc.mention)
				}
				n.wantDialed()
			})
		}
	}
}

func TestDialContext(t *testing.T) {
	for _, tc := range []struct {
		name, addr string
		allow      Prefixes
		want       []string
	}{
		{"listed", "inside.example.com:25", Prefixes{netip.MustParsePrefix("10.0.0.0/24")}, []string{privateIP + ":25"}},
		{"skips a private address", "mixed.example.com:25", nil, []string{publicIP + ":25"}},
		{"moves on from a dead address", "twofold.example.com:25", nil, []string{"11.0.0.2:25", publicIP + ":25"}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			n := newNetwork(t)
			n.serve(publicIP+":25", echo)
			n.serve(privateIP+":25", echo)
			conn, err := n.gateway(Config{AllowPrivate: tc.allow}).DialContext(t.Context(), "tcp", tc.addr)
			if err != nil {
				t.Fatal(err)
			}
			conn.Close()
			n.wantDialed(tc.want...)
		})
	}
}

func TestSilentAddressDoesNotBlockTheNext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := New(Config{Resolve: resolveName, Dial: func(ctx context.Context, _, addr string) (net.Conn, error) {
			if addr != publicIP+":25" {
				<-ctx.Done()
			}
			conn, _ := net.Pipe()
			return conn, ctx.Err()
		}})
		if _, err := g.DialContext(t.Context(), "tcp", "twofold.example.com:25"); err != nil {
			t.Error(err)
		}
	})
}

func TestRequestWithoutDeadlineTimesOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		near, far := net.Pipe()
		go func() { _, _ = io.Copy(io.Discard, far) }()
		g := New(Config{Resolve: resolveName, Dial: func(context.Context, string, string) (net.Conn, error) { return near, nil }})
		_, err := send(t, g.Client(nil, "http://api.example.com"), http.MethodPost, "http://api.example.com")
		if e := sdk.AsError(err); e == nil || e.Code != "TEST_TIMEOUT" || !e.MayHaveActed {
			t.Errorf("error = %#v, want a timeout that may have acted", e)
		}
	})
}

func TestRedirects(t *testing.T) {
	n := newNetwork(t)
	n.serve(publicIP+":443", func(w http.ResponseWriter, r *http.Request) {
		to := r.FormValue("to")
		if hops, _ := strconv.Atoi(r.FormValue("hops")); hops > 0 {
			to = "/?hops=" + strconv.Itoa(hops-1)
		}
		if to != "" {
			w.Header().Set("Location", to)
			w.WriteHeader(http.StatusTemporaryRedirect)
		} else if r.Referer() != "" {
			w.WriteHeader(http.StatusBadRequest)
		}
	})
	client := n.gateway(Config{}).Client(manifest, "")
	for _, tc := range []struct {
		method, query string
		status        int
		code          string
	}{
		{http.MethodGet, "hops=5", http.StatusOK, ""},
		{http.MethodGet, "hops=6", http.StatusTemporaryRedirect, ""},
		{http.MethodHead, "to=https://files.example.com", http.StatusOK, ""},
		{http.MethodPost, "hops=1", http.StatusTemporaryRedirect, ""},
		{http.MethodGet, "to=https://other.test/token", 0, CodeHostNotAllowed},
		{http.MethodGet, "to=http://api.example.com/token", 0, CodeHostNotAllowed},
		{http.MethodGet, "to=https://inside.example.com/token", 0, CodeAddressPrivate},
	} {
		t.Run(tc.method+" "+tc.query, func(t *testing.T) {
			resp, err := send(t, client, tc.method, "https://api.example.com/?"+tc.query)
			if tc.code != "" {
				wantUnsent(t, err, sdk.KindValidation, tc.code)
			} else if err != nil || resp.Status != tc.status {
				t.Errorf("got %+v, %v; want status %d", resp, err, tc.status)
			}
		})
	}
}

func TestReplyIsCappedAfterDecompression(t *testing.T) {
	n := newNetwork(t)
	n.serve(publicIP+":443", func(w http.ResponseWriter, r *http.Request) {
		size, _ := strconv.Atoi(r.FormValue("size"))
		w.Header().Set("Content-Encoding", "gzip")
		zipped := gzip.NewWriter(w)
		defer zipped.Close()
		_, _ = zipped.Write(make([]byte, size))
	})
	env := sdk.Env{HTTP: n.gateway(Config{}).Client(manifest, "")}
	fetch := func(size int) (*sdk.Response, error) {
		return env.Do(t.Context(), sdk.Request{
			URL:    "https://api.example.com/?size=" + strconv.Itoa(size),
			Header: http.Header{"Accept-Encoding": {"gzip"}},
		})
	}
	if resp, err := fetch(maxReplyBytes); err != nil || len(resp.Body) != maxReplyBytes {
		t.Errorf("a reply at the limit was not read whole: %v", err)
	}
	_, err := fetch(maxReplyBytes + 1)
	if e := sdk.AsError(err); e == nil || e.Kind != sdk.KindProvider || e.Code != CodeReplyTooLarge {
		t.Errorf("error = %#v, want %s", e, CodeReplyTooLarge)
	}
}
