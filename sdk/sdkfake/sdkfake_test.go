package sdkfake_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"patchbay/sdk/sdkfake"
)

type provider struct {
	sdkfake.Switch

	bodies sdkfake.Log[string]
	server *httptest.Server
}

func start(t *testing.T, fault sdkfake.Fault) *provider {
	t.Helper()
	p := new(provider)
	p.Set(fault)
	p.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p.Serve(w, r, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			p.bodies.Add(string(body))
			w.WriteHeader(http.StatusCreated)
		}))
	}))
	t.Cleanup(p.server.Close)
	return p
}

// post returns the status and any Retry-After, or "none".
func (p *provider) post(ctx context.Context, path string) string {
	req, _ := http.NewRequestWithContext(ctx, http.MethodPost, p.server.URL+path, strings.NewReader("lead"))
	resp, err := p.server.Client().Do(req)
	if err != nil {
		return "none"
	}
	defer resp.Body.Close()
	return strings.TrimSpace(fmt.Sprint(resp.StatusCode, " ", resp.Header.Get("Retry-After")))
}

func TestFaults(t *testing.T) {
	for _, tc := range []struct {
		name    string
		fault   sdkfake.Fault
		want    []string
		effects int
	}{
		{"healthy", sdkfake.Fault{}, []string{"201", "201", "201"}, 3},
		{"revoked", sdkfake.Revoked(), []string{"401", "401", "401"}, 0},
		{"throttled once", sdkfake.Throttle(1500 * time.Millisecond).Times(1), []string{"429 2", "201", "201"}, 2},
		{"down for the second", sdkfake.Down(http.StatusBadGateway).After(1).Times(1), []string{"201", "502", "201"}, 2},
		{"another answer on one path", sdkfake.Answer(http.NotFoundHandler()).On("/c").Times(1), []string{"201", "201", "404"}, 2},
		{"replies dropped", sdkfake.ActThenDrop(), []string{"none", "none", "none"}, 3},
	} {
		t.Run(tc.name, func(t *testing.T) {
			p := start(t, tc.fault)
			got := []string{p.post(t.Context(), "/a"), p.post(t.Context(), "/b"), p.post(t.Context(), "/c")}
			if !slices.Equal(got, tc.want) || p.bodies.Len() != tc.effects {
				t.Errorf("got %q and %d effects, want %q and %d", got, p.bodies.Len(), tc.want, tc.effects)
			}
		})
	}
}

func TestHanging(t *testing.T) {
	for _, tc := range []struct {
		name          string
		fault         sdkfake.Fault
		giveUp        bool
		want          string
		during, after int
	}{
		{"released", sdkfake.Hang(), false, "201", 0, 1},
		{"abandoned", sdkfake.Hang(), true, "none", 0, 0},
		{"acted, then released", sdkfake.ActThenHang(), false, "201", 1, 1},
		{"acted, then abandoned", sdkfake.ActThenHang(), true, "none", 1, 1},
	} {
		t.Run(tc.name, func(t *testing.T) {
			p := start(t, tc.fault)
			ctx, giveUp := context.WithCancel(t.Context())
			defer giveUp()
			answer := make(chan string)
			go func() { answer <- p.post(ctx, "/") }()
			if _, err := p.Struck.Wait(t.Context(), 1); err != nil {
				t.Fatal(err)
			}
			during := p.bodies.Len()
			if tc.giveUp {
				giveUp()
			} else {
				p.Heal()
			}
			got := <-answer
			p.server.Close()
			if want := slices.Repeat([]string{"lead"}, tc.after); got != tc.want || during != tc.during || !slices.Equal(p.bodies.All(), want) {
				t.Errorf("got %s, %d effects while held and %q after; want %s, %d and %q", got, during, p.bodies.All(), tc.want, tc.during, want)
			}
		})
	}
}

func TestLogWait(t *testing.T) {
	var log sdkfake.Log[int]
	for i := range 50 {
		go log.Add(i)
	}
	if items, err := log.Wait(t.Context(), 50); err != nil || len(items) != 50 {
		t.Errorf("got %d items and %v, want 50", len(items), err)
	}
	ended, end := context.WithCancel(t.Context())
	end()
	if items, err := log.Wait(ended, 51); !errors.Is(err, context.Canceled) || len(items) != 50 {
		t.Errorf("got %d items and %v, want 50 and the context's error", len(items), err)
	}
}
