package flowfile_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"patchbay/internal/app"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/flowfile"
	"patchbay/internal/workspace"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

// sample is a correct file, which tests edit.
const sample = `connections:
  - name: bot
    connector: telegram
    settings:
      bot_token: ${BOT_TOKEN}
  - name: erp
    connector: webhook
    settings:
      url: https://erp.invalid/inline-secret
flows:
  - name: site
    trigger:
      use: tilda.form_submitted
    filter: trigger.phone != ""
    steps:
      - name: notify
        use: telegram.send_message
        connection: bot
        input:
          chat_id: "-4001"
          text: "Lead: {{ trigger.name }}"
      - name: record
        use: webhook.send
        connection: erp
        input:
          body: "{{ steps.notify.message_id }}"
`

func env(name string) string {
	return map[string]string{"BOT_TOKEN": "1:variable-secret", "ERP_URL": "https://erp.invalid/inline-secret"}[name]
}

// edit returns the sample with each old text replaced by the new one after it.
func edit(oldNew ...string) string { return strings.NewReplacer(oldNew...).Replace(sample) }

// data is a database, with any outgoing call failing the test.
type data struct {
	*app.App

	t *testing.T
}

func open(t *testing.T, cfg db.Config) data {
	t.Helper()
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("a call went out to %s", r.Host)
		w.WriteHeader(http.StatusForbidden)
	}))
	t.Cleanup(proxy.Close)
	a, err := app.Open(t.Context(), app.Config{Data: cfg.Dir, DatabaseURL: cfg.URL, ProxyURL: proxy.URL}, app.Options{Log: cfg.Log})
	must(t, err)
	t.Cleanup(func() { must(t, a.Close()) })
	return data{a, t}
}

func (d data) try(space, source string, dryRun bool) (flowfile.Report, error) {
	file, err := flowfile.Parse(strings.NewReader(source), env)
	if err != nil {
		return flowfile.Report{}, err
	}
	return d.Files.Apply(d.t.Context(), space, file, dryRun)
}

func (d data) apply(space, source string) flowfile.Report {
	d.t.Helper()
	report, err := d.try(space, source, false)
	must(d.t, err)
	return report
}

func (d data) workspaceID(space string) int64 {
	d.t.Helper()
	w, err := workspace.Find(d.DB.Read(d.t.Context()), space)
	must(d.t, err)
	return w.ID
}

func (d data) export(space string, only ...int64) string {
	d.t.Helper()
	var out strings.Builder
	must(d.t, d.Files.Export(d.t.Context(), &out, d.workspaceID(space), only...))
	return out.String()
}

// weight grows with every workspace, connection, flow or edit that is stored.
func (d data) weight() (n int) {
	d.t.Helper()
	must(d.t, d.DB.Read(d.t.Context()).Get(&n, `
		SELECT (SELECT last_id FROM id_counter) + (SELECT COUNT(*) FROM workspaces) + (SELECT COUNT(*) FROM flow_revisions)
			+ (SELECT CAST(COALESCE(SUM(version), 0) AS BIGINT) FROM connections)`))
	return n
}

// changes lists what a report says of its connections, then its flows.
func changes(report flowfile.Report) string {
	var words []string
	for _, applied := range append(report.Connections, report.Flows...) {
		words = append(words, string(applied.Change))
	}
	return strings.Join(words, " ")
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
