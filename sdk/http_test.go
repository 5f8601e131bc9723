package sdk_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"patchbay/sdk"
	"patchbay/sdk/sdkfake"
	"patchbay/sdk/sdktest"
)

const notesURL = "https://api.notes.example/"

type doerFunc func(*http.Request) (*http.Response, error)

func (f doerFunc) Do(req *http.Request) (*http.Response, error) { return f(req) }

// answering returns an environment whose calls go to a handler, with no socket.
func answering(handler http.HandlerFunc) *sdk.Env {
	return &sdk.Env{Connector: "notes", Now: time.Now, HTTP: doerFunc(func(req *http.Request) (*http.Response, error) {
		w := httptest.NewRecorder()
		handler(w, req)
		return w.Result(), nil
	})}
}

var noteWrite = sdk.Request{URL: notesURL, JSON: note{"a"}}

func wantFailure(t *testing.T, err error, kind sdk.Kind, code string, mayHaveActed bool) {
	t.Helper()
	if got := sdk.AsError(err); got == nil || got.Kind != kind || got.Code != code || got.MayHaveActed != mayHaveActed {
		t.Errorf("got %#v, want %s %s with MayHaveActed %t", got, kind, code, mayHaveActed)
	}
}

func TestDoBuildsRequests(t *testing.T) {
	for want, req := range map[string]sdk.Request{
		`GET  `:                                      {},
		`POST application/json {"text":"<b>"}`:       {JSON: note{"<b>"}},
		`PUT application/json { "a": 1 }`:            {Method: http.MethodPut, JSON: json.RawMessage(`{ "a": 1 }`)},
		`POST application/x-www-form-urlencoded a=+`: {Form: url.Values{"a": {" "}}},
		`POST text/json 1`:                           {JSON: 1, Header: http.Header{"content-type": {"text/json"}}},
	} {
		req.URL = notesURL
		resp, err := answering(func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			fmt.Fprintf(w, "%s %s %s", r.Method, r.Header.Get("Content-Type"), body)
		}).Do(t.Context(), req)
		if err != nil || string(resp.Body) != want {
			t.Errorf("got %+v, %v; want %q", resp, err, want)
		}
	}
}

func TestStatusIsClassified(t *testing.T) {
	for _, tc := range []struct {
		status       int
		kind         sdk.Kind
		code         string
		mayHaveActed bool
	}{
		{200, sdk.KindProvider, "BAD_REPLY", true},
		{302, sdk.KindValidation, "REDIRECTED", false},
		{400, sdk.KindValidation, "REJECTED", false},
		{401, sdk.KindAuth, "UNAUTHORIZED", false},
		{403, sdk.KindAuth, "FORBIDDEN", false},
		{404, sdk.KindValidation, "NOT_FOUND", false},
		{408, sdk.KindProvider, "UNAVAILABLE", false},
		{429, sdk.KindRateLimit, "RATE_LIMITED", false},
		{500, sdk.KindProvider, "SERVER_ERROR", true},
		{503, sdk.KindProvider, "UNAVAILABLE", false},
		{504, sdk.KindProvider, "SERVER_ERROR", true},
	} {
		t.Run(fmt.Sprint(tc.status), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				env := answering(sdktest.JSON(tc.status, "why"))
				err := env.DoJSON(t.Context(), noteWrite, new(note))
				wantFailure(t, err, tc.kind, "NOTES_"+tc.code, tc.mayHaveActed)
				if want := fmt.Sprintf("(HTTP %d: why)", tc.status); !strings.HasSuffix(fmt.Sprint(err), want) {
					t.Errorf("%v does not end in %s", err, want)
				}
				wantFailure(t, env.DoJSON(t.Context(), sdk.Request{URL: notesURL}, new(note)), tc.kind, "NOTES_"+tc.code, false)
			})
		})
	}
}

func TestRetryAfter(t *testing.T) {
	for header, want := range map[string]time.Duration{
		"7": 7 * time.Second, "0.5": time.Second / 2, "-1": 0, "soon": 0, "": 0,
		"Fri, 01 Jan 2027 00:01:00 GMT": time.Minute,
		"Thu, 31 Dec 2026 00:00:00 GMT": 0,
	} {
		env := answering(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", header)
			w.WriteHeader(http.StatusTooManyRequests)
		})
		env.Now = func() time.Time { return time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC) }
		if got := sdk.AsError(env.DoJSON(t.Context(), noteWrite, nil)).RetryAfter; got != want {
			t.Errorf("Retry-After %q gives %v, want %v", header, got, want)
		}
	}
}

func TestOnlySafeRequestsAreRetried(t *testing.T) {
	read, down := sdk.Request{URL: notesURL}, sdkfake.Down(http.StatusBadGateway)
	for _, tc := range []struct {
		name           string
		req            sdk.Request
		fault          sdkfake.Fault
		struck, status int
	}{
		{"read that recovers", read, down.Times(2), 2, 404},
		{"read that does not", read, down, 3, 502},
		{"safe post", sdk.Request{URL: notesURL, JSON: 1, Safe: true}, down.Times(1), 1, 404},
		{"read told to wait", read, sdkfake.Refuse(sdkfake.Refusal{Status: 503, RetryAfter: time.Minute}), 1, 503},
		{"refused read", read, sdkfake.Revoked(), 1, 401},
		{"write", noteWrite, down, 1, 502},
	} {
		t.Run(tc.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var faults sdkfake.Switch
				faults.Set(tc.fault)
				env := answering(func(w http.ResponseWriter, r *http.Request) { faults.Serve(w, r, http.NotFoundHandler()) })
				resp, err := env.Do(t.Context(), tc.req)
				if err != nil || resp.Status != tc.status || faults.Struck.Len() != tc.struck {
					t.Errorf("got %+v, %v after %d faults; want %d after %d", resp, err, faults.Struck.Len(), tc.status, tc.struck)
				}
			})
		})
	}
}

func TestWriteThatGetsNoAnswerMayHaveActed(t *testing.T) {
	connector := sdk.Define(sdk.Manifest{Key: "notes", AllowedHosts: []string{"api.notes.example"}}, sdk.Behavior[sdk.None]{})
	send := func(t *testing.T, req sdk.Request, handler func(http.ResponseWriter, *http.Request, context.CancelCauseFunc)) error {
		t.Helper()
		ctx, expire := context.WithCancelCause(t.Context())
		defer expire(nil)
		fake := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			handler(w, r, expire)
		})
		_, err := sdktest.NewEnv(t, connector, sdktest.Connection{}, fake).Do(ctx, req)
		return err
	}
	drop := func(http.ResponseWriter, *http.Request, context.CancelCauseFunc) { panic(http.ErrAbortHandler) }
	truncate := func(w http.ResponseWriter, _ *http.Request, _ context.CancelCauseFunc) {
		w.Header().Set("Content-Length", "9")
	}
	stall := func(_ http.ResponseWriter, r *http.Request, expire context.CancelCauseFunc) {
		expire(context.DeadlineExceeded)
		<-r.Context().Done()
	}

	wantFailure(t, send(t, noteWrite, drop), sdk.KindNetwork, "NOTES_CUT_OFF", true)
	wantFailure(t, send(t, noteWrite, truncate), sdk.KindNetwork, "NOTES_CUT_OFF", true)
	wantFailure(t, send(t, noteWrite, stall), sdk.KindNetwork, "NOTES_TIMEOUT", true)
	wantFailure(t, send(t, sdk.Request{URL: notesURL}, stall), sdk.KindNetwork, "NOTES_TIMEOUT", false)
	if err := send(t, sdk.Request{URL: notesURL, JSON: 1, Peek: 5}, truncate); err != nil {
		t.Errorf("a peek at a broken body gives %v", err)
	}
}

func TestWriteThatWasNeverSentDidNotAct(t *testing.T) {
	for _, tc := range []struct {
		cause error
		kind  sdk.Kind
		code  string
	}{
		{errors.New("connection refused"), sdk.KindNetwork, "NOTES_UNREACHABLE"},
		{context.DeadlineExceeded, sdk.KindNetwork, "NOTES_TIMEOUT"},
		{sdk.Errorf(sdk.KindValidation, "BLOCKED", "Not there."), sdk.KindValidation, "BLOCKED"},
	} {
		env := &sdk.Env{Connector: "notes", HTTP: doerFunc(func(req *http.Request) (*http.Response, error) {
			return nil, &url.Error{Op: req.Method, URL: req.URL.String(), Err: tc.cause}
		})}
		_, err := env.Do(t.Context(), noteWrite)
		wantFailure(t, err, tc.kind, tc.code, false)
		if strings.Contains(fmt.Sprint(err), notesURL) {
			t.Errorf("%v shows the address, which may hold a token", err)
		}
	}
	_, err := new(sdk.Env).Do(t.Context(), noteWrite)
	wantFailure(t, err, sdk.KindInternal, sdk.CodeInternal, false)
}
