package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	tilda "patchbay/connectors/tilda/fake"
	"patchbay/internal/db/dbtest"
)

func wantMatch(t *testing.T, got, pattern string) {
	t.Helper()
	if !regexp.MustCompile(pattern).MatchString(got) {
		t.Errorf("output:\n%s\nwant a match for %s", got, pattern)
	}
}

// wantFields checks a JSON object's fixed names, which are case-sensitive.
func wantFields(t *testing.T, object any, want map[string]any) {
	t.Helper()
	fields, _ := object.(map[string]any)
	for name, value := range want {
		if !cmp.Equal(fields[name], value) {
			t.Errorf("%s = %#v, want %#v, in %v", name, fields[name], value, object)
		}
	}
}

func TestApplyAndExport(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		file := s.file(formFlow)
		wantMatch(t, s.ok("apply", "-f", file, "--dry-run"), `flow +site-form +created *\n.*dry run`)
		broken := s.file(strings.Replace(formFlow, "chat_id", "chat", 1))
		s.fails(broken+`: line 16: "chat" is not a field`, "apply", "-f", broken, "--workspace=client")
		s.fails(`workspace "client": not found`, "export", "--workspace=client")
		wantMatch(t, s.ok("export"), `^connections: \[\]\nflows: \[\]\n$`)

		path := s.apply(formFlow)
		wantMatch(t, path, `^/hooks/\w{26}$`)
		var report map[string][]any
		s.json(&report, "apply", "-f", file, "--json")
		wantFields(t, report["flows"][0], map[string]any{"name": "site-form", "webhookPath": path, "change": "unchanged"})

		cmd := s.with("PATCHBAY_PUBLIC_URL=https://example.com/").command("apply", "-f", "-")
		cmd.Stdin = strings.NewReader(s.ok("export"))
		out, err := cmd.Output()
		must(t, err)
		wantMatch(t, string(out), `bot +unchanged *\nflow +site-form +unchanged +https://example.com`+path+`\n`)

		s.apply(leadFlow, "--workspace=client")
		if diff := cmp.Diff(formFlow+leadFlow, s.ok("export")+s.ok("export", "--workspace=client")); diff != "" {
			t.Errorf("the exports differ (-want +got):\n%s", diff)
		}
	})
}

func TestRunsAndShow(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		wantMatch(t, s.ok("runs", "--json")+s.ok("alerts", "--json"), `^\[\]\n\[\]\n$`)
		srv, formPath := s.serve(), s.apply(formFlow)
		srv.post(formPath, form(1))
		srv.post(formPath, tilda.Site{}.Webhook(tilda.Submission{ID: "1:2", Fields: map[string]string{"Name": visitor}}))
		srv.post(s.apply(leadFlow), lead(1))
		srv.post(s.apply(leadFlow, "--workspace=client"), lead(1))
		runs := s.awaitRuns("succeeded", "filtered", "succeeded")
		sent := runs[2].ID

		var listed []map[string]any
		s.json(&listed, "runs", "--json")
		wantFields(t, listed[1], map[string]any{"status": "filtered", "steps": []any{}})
		wantFields(t, listed[2], map[string]any{"id": sent, "flow": "site-form", "status": "succeeded"})
		wantFields(t, listed[2]["steps"].([]any)[0], map[string]any{"name": "notify", "status": "succeeded", "error": ""})
		for flags, want := range map[string][]listedRun{
			"--flow=site-form":                    runs[1:],
			"--flow=site-form --status=succeeded": runs[2:],
			"--status=failed":                     {},
			"--limit=1":                           runs[:1],
		} {
			if diff := cmp.Diff(want, s.runs(strings.Fields(flags)...)); diff != "" {
				t.Errorf("runs %s (-want +got):\n%s", flags, diff)
			}
		}
		wantMatch(t, s.ok("runs"), `^RUN .*\n.* lead +succeeded .*\n.* filtered .*\n`+sent+` .* site-form +succeeded .*\n$`)

		var shown struct {
			Event any
			Steps []struct {
				Input, Output any
				Attempts      []any
			}
		}
		s.json(&shown, "show", sent)
		wantFields(t, shown.Event, map[string]any{"name": visitor, "phone": phone})
		wantFields(t, shown.Steps[0].Input, map[string]any{"chat_id": "-4001"})
		wantFields(t, shown.Steps[0].Output, map[string]any{"message_id": "1"})
		wantFields(t, shown.Steps[0].Attempts[0], map[string]any{"number": 1.0})
		for _, command := range []string{"show", "replay", "discard"} {
			s.fails("run "+sent+": not found", command, sent, "--workspace=client")
		}
	})
}

func TestF18_ARenamedFieldFailsAlertsAndIsReplayed(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		srv, path := s.serve(), s.apply(strings.Replace(leadFlow, "trigger.id", "trigger.number", 1))
		srv.post(path, lead(1))
		srv.post(path, lead(2))
		runs := s.awaitRuns("failed", "failed")
		wantMatch(t, runs[0].Steps[0].Error, `trigger\.number`)
		wantMatch(t, s.ok("runs"), `failed .* forward: .*trigger\.number`)
		wantMatch(t, s.ok("alerts"), `^SINCE .*\n.* open +run_failed +lead +2 .*trigger\.number.*\n$`)

		s.apply(leadFlow)
		s.ok("replay", "--mapping=original", runs[0].ID)
		s.awaitRuns("failed", "failed")
		// A run that cannot be replayed fails the command, but does not stop the next.
		out, err := s.command("replay", "999999", runs[0].ID).Output()
		if err == nil || !strings.Contains(string(out), runs[0].ID) {
			t.Errorf("replay printed %q and ended with %v, want one run queued and a failure", out, err)
		}
		wantMatch(t, s.ok("discard", runs[1].ID), runs[1].ID)
		s.awaitRuns("succeeded", "skipped")
		s.fails("run "+runs[0].ID, "replay", runs[0].ID)

		var alerts []map[string]any
		s.json(&alerts, "alerts", "--json")
		wantFields(t, alerts[0], map[string]any{"kind": "run_failed", "subject": "lead"})
		if got := s.sink.Deliveries.All(); len(got) != 1 || got[0].Body != "2" || alerts[0]["resolvedAt"] == nil {
			t.Errorf("deliveries = %+v and alerts = %v, want lead 2 and the alert resolved", got, alerts)
		}
	})
}

func TestTablesShowNoControlCharacters(t *testing.T) {
	t.Parallel()
	var out strings.Builder
	table := newTable(&out)
	table.row("a\x1b[2Jb", "c\td\ne")
	must(t, table.Flush())
	wantMatch(t, out.String(), `^a \[2Jb  c d e\n$`)
}

func TestWrongUseIsExplained(t *testing.T) {
	t.Parallel()
	s := newSite(t, dbtest.SQLite(t))
	for args, words := range map[string]string{
		"":                              "--help",
		"sevre":                         `did you mean "serve"`,
		"apply":                         "--file",
		"apply -f gone.yaml":            "gone.yaml",
		"runs --status=done":            "succeeded",
		"runs --limit=0":                "at least 1",
		"runs --flow=gone":              `flow "gone": not found`,
		"show 7":                        "run 7: not found",
		"settle 7 maybe":                "resend",
		"settle 7 delivered --output=7": "JSON object",
		"runs --database-url=x":         "unknown flag",
	} {
		s.fails(words, strings.Fields(args)...)
	}
	for _, setting := range []string{
		"PATCHBAY_DATABASE_URL=postgres://user:hunter2%zz@",
		"PATCHBAY_PROXY_URL=ftp://user:hunter2@proxy.invalid",
		"PATCHBAY_HOST_OVERRIDES=sink.invalid=http://user:hunter2@fake.invalid",
		"PATCHBAY_PUBLIC_URL=example.com",
		"PATCHBAY_ALLOW_PRIVATE=everything",
		"PATCHBAY_LOG_LEVEL=loud",
	} {
		name, _, _ := strings.Cut(setting, "=")
		wantAbsent(t, s.with(setting).fails(name, "runs"), "hunter2")
	}
}

func TestAnEmptyVariableMeansItsDefault(t *testing.T) {
	t.Parallel()
	s := newSite(t, dbtest.SQLite(t)).with("PATCHBAY_DATA=", "PATCHBAY_LISTEN=", "PATCHBAY_LOG_LEVEL=", "PATCHBAY_KEY_FILE=")
	wantMatch(t, s.ok("apply", "-f", s.file(leadFlow)), `http://127\.0\.0\.1:8080/hooks/`)
	_, err := os.Stat(filepath.Join(filepath.Dir(s.data.Dir), "patchbay-data", keyName))
	must(t, err)
}

func TestApplyPrintsNoAddressForAFlowThatTakesNoWebhook(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		cmd := s.command("apply", "-f", "-")
		cmd.Stdin = strings.NewReader(`
connections: [{name: sink, connector: webhook, settings: {url: "https://sink.example/"}}]
flows: [{name: daily, trigger: {use: schedule.cron, settings: {at: "9:00", time_zone: UTC}}, steps: [{name: s, use: webhook.send, connection: sink, input: {body: x}}]}]`)
		if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "daily") || strings.Contains(string(out), "/hooks/") {
			t.Errorf("apply printed %s, %v", out, err)
		}
	})
}
