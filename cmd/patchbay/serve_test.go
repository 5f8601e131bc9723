package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	telegram "patchbay/connectors/telegram/fake"
	tilda "patchbay/connectors/tilda/fake"
	"patchbay/internal/db/dbtest"
	"patchbay/sdk"
	"patchbay/sdk/sdkfake"
)

func TestF1_ATildaFormBecomesOneTelegramMessage(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		srv := s.serve()
		path := s.apply(formFlow)
		srv.post(path, tilda.Site{}.Ping())
		var wg sync.WaitGroup
		for range 4 {
			wg.Go(func() {
				if r, err := srv.send(http.MethodPost, path, form(1)); err != nil || r.body != "ok" {
					t.Errorf("reply = %+v, %v; want ok", r, err)
				}
			})
		}
		wg.Wait()
		srv.post(path+"/", form(1))

		run := s.awaitRuns("succeeded")[0]
		if got := s.telegram.Messages.All(); len(got) != 1 || got[0].Text != notice || got[0].ChatID != chatID || run.Duplicates != 4 {
			t.Errorf("messages = %+v with %d duplicates, want one of %q with 4", got, run.Duplicates, notice)
		}
	})
}

func TestARunningServerSeesAnEdit(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		srv, path, id := s.serve(), s.apply(leadFlow), 0
		srv.post(path, lead(id))
		s.apply(leadFlow + "    filter: trigger.id < 0\n")
		eventually(t, func() error {
			id++
			srv.post(path, lead(id))
			if run := s.runs()[0]; run.Status != "filtered" {
				return fmt.Errorf("the latest run is %s", run.Status)
			}
			return nil
		})
	})
}

func TestSIGTERMFinishesWhatIsUnderWay(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		srv, formPath, leadPath := s.serve(), s.apply(formFlow), s.apply(leadFlow)
		s.telegram.Set(sdkfake.Hang())
		srv.post(formPath, form(1))
		await(t, &s.telegram.Struck, 1)
		say, body := srv.dial(), string(lead(1).Body)
		if r := say(head(leadPath, "Expect: 100-continue", fmt.Sprint("Content-Length: ", len(body)))); r.Status != http.StatusContinue {
			t.Fatalf("reply = %+v, want a call for the body", r)
		}

		srv.terminate()
		if r := say(body); r.Status != http.StatusOK {
			t.Errorf("the request under way got %+v", r)
		}
		s.telegram.Heal()
		must(t, srv.wait())
		if runs := s.runs("--flow=site-form"); runs[0].Status != "succeeded" || s.telegram.Messages.Len() != 1 {
			t.Errorf("runs = %+v with %d messages, want one of each", runs, s.telegram.Messages.Len())
		}

		s.serve()
		s.awaitRuns("succeeded", "succeeded")
	})
}

func TestASecondServerIsRefused(t *testing.T) {
	t.Parallel()
	s := newSite(t, dbtest.SQLite(t))
	srv := s.serve()
	s.fails("another server is already running", "serve")
	s.fails("choose another address with PATCHBAY_LISTEN", "serve", "--data=other", "--listen="+srv.address)
	srv.post(s.apply(leadFlow), lead(1))
	s.awaitRuns("succeeded")
}

func TestHealthAndReadiness(t *testing.T) {
	eachSite(t, func(_ *testing.T, s *site) {
		srv := s.serve()
		check := func(ready int) {
			srv.request(http.StatusOK, http.MethodGet, "/healthz", &sdk.Webhook{})
			srv.request(ready, http.MethodGet, "/readyz", &sdk.Webhook{})
		}
		check(http.StatusOK)
		restore := s.hide("id_counter")
		check(http.StatusServiceUnavailable)
		restore()
		check(http.StatusOK)
	})
}

func TestF12_LogsFollowAnEventAndHoldNoSecretOrPerson(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		srv, path := s.with("PATCHBAY_LOG_LEVEL=debug").serve(), s.apply(formFlow)
		s.telegram.Set(sdkfake.ActThenDrop().Times(1))
		srv.post(path, form(1))
		srv.post(path, form(2))
		srv.request(http.StatusBadRequest, http.MethodPost, path, &sdk.Webhook{Body: []byte(`{"` + visitor + phone)})
		runs := s.awaitRuns("succeeded", "unknown")
		srv.terminate()
		must(t, srv.wait())

		traces := map[string][]string{}
		for line := range strings.Lines(srv.log()) {
			var entry struct {
				Time, Level, Msg string
				TraceID          string `json:"trace_id"`
			}
			if err := json.Unmarshal([]byte(line), &entry); err != nil || entry.Time == "" || entry.Level == "" {
				t.Errorf("a log line is not a JSON record: %s", line)
			}
			traces[entry.TraceID] = append(traces[entry.TraceID], entry.Msg)
		}
		for _, run := range runs {
			if got := traces[run.TraceID]; run.TraceID == "" || !slices.Contains(got, "event accepted") || !slices.Contains(got, "step handled") {
				t.Errorf("trace %q has %q, want its event and its step", run.TraceID, got)
			}
		}
		_, token, _ := strings.Cut(telegram.Token, ":")
		wantAbsent(t, srv.log(), token, "Анна", phone[1:], strings.TrimPrefix(path, "/hooks/"))
		wantAbsent(t, s.ok("runs")+s.ok("show", runs[1].ID)+s.ok("alerts", "--json")+s.ok("export"), token)
		for _, content := range s.files() {
			wantAbsent(t, content, token)
		}
	})
}

func wantAbsent(t *testing.T, text string, secrets ...string) {
	t.Helper()
	for _, secret := range secrets {
		if at := strings.Index(text, secret); at >= 0 {
			t.Errorf("%q shows in %q", secret, text[max(0, at-200):at+len(secret)])
		}
	}
}
