package runpages_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	telegram "patchbay/connectors/telegram/fake"
	webhook "patchbay/connectors/webhook/fake"
	"patchbay/internal/alert"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/run"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

// flows takes the CRM's key and what its phone is mapped from.
const flows = `
connections:
  - {name: CRM, connector: webhook, settings: {url: "https://crm.example/deals", authorization: %s}}
  - {name: Sales bot, connector: telegram, settings: {bot_token: "` + telegram.Token + `"}}
flows:
  - name: Site leads
    trigger: {use: webhook.received, settings: {id_field: id}}
    filter: trigger.name != "Spam"
    steps:
      - {name: tell, use: telegram.send_message, connection: Sales bot, input: {chat_id: "5550001111", text: "Lead {{ trigger.name }}"}}
      - {name: deal, use: webhook.send, connection: CRM, input: {body: {title: "{{ trigger.name }}", phone: "{{ trigger.%s }}"}}}
`

// rig is a workspace whose leads go to a chat and to a CRM.
type rig struct {
	*apptest.Server

	t     *testing.T
	owner *apptest.Person
	bot   *telegram.Server
	crm   *webhook.Receiver
}

func start(t *testing.T, database db.Config, mail *apptest.Mailpit) *rig {
	t.Helper()
	r := &rig{t: t, bot: telegram.New(), crm: new(webhook.Receiver)}
	options := apptest.Options{Hosts: map[string]http.Handler{"api.telegram.org": r.bot, "crm.example": http.HandlerFunc(r.serveCRM)}}
	if mail != nil {
		options.Configure = mail.Configure
	}
	r.Server = apptest.Start(t, database, options)
	r.owner = r.Owner()
	return r
}

// serveCRM refuses a revoked key, and a deal whose phone is "call me".
func (r *rig) serveCRM(w http.ResponseWriter, req *http.Request) {
	body, _ := io.ReadAll(req.Body)
	req.Body = io.NopCloser(bytes.NewReader(body))
	switch {
	case req.Header.Get("Authorization") == "revoked-key":
		http.Error(w, "access was withdrawn", http.StatusUnauthorized)
	case bytes.Contains(body, []byte(`"phone":"call me"`)):
		http.Error(w, "PHONE <b>is not</b> a number", http.StatusBadRequest)
	default:
		r.crm.ServeHTTP(w, req)
	}
}

func (r *rig) apply(key, phoneFrom string) { r.Apply(fmt.Sprintf(flows, key, phoneFrom)) }

func (r *rig) lead(n int, name, contact string) int64 {
	return r.Send("Site leads", fmt.Sprintf(`{"id":"%d","name":%q,"phone":"+7 (900) 555-01-%02d","contact":%q}`, n, name, n, contact))
}

func (r *rig) path(runID int64) string { return r.owner.Base + "/runs/" + strconv.FormatInt(runID, 10) }

// await moves the clock on until n runs have a status.
func (r *rig) await(n int, status run.Status) {
	r.t.Helper()
	r.AdvanceUntil(time.Second, fmt.Sprintf("%d runs to be %s", n, status), func() bool { return len(r.Runs(status)) == n })
}

// announce sends what is news once a blip would be over.
func (r *rig) announce() {
	r.t.Helper()
	r.Advance(alert.Blip)
	if err := r.Channels.Announce(r.t.Context()); err != nil {
		r.t.Fatal(err)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func lacks(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in:\n%s", part, text)
		}
	}
}
