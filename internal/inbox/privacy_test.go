package inbox_test

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"patchbay/internal/api"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
)

// everyRow returns all of the database as text.
func (r rig) everyRow(cfg db.Config) string {
	r.t.Helper()
	query, reader := `SELECT name FROM sqlite_master WHERE type = 'table'`, r.DB.Read(r.t.Context())
	if cfg.URL != "" {
		query = `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`
	}
	var tables []string
	r.check(reader.Select(&tables, query) == nil, "no tables")
	var all strings.Builder
	for _, table := range tables {
		for row, err := range reader.Table(table) {
			r.check(err == nil, err)
			fmt.Fprintf(&all, "%s\n", row)
		}
	}
	return all.String()
}

func TestASenderLeavesNoTrace(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		r := start(t, cfg)
		r.connect()
		sender := r.another(t).me
		sender.Header.Set("X-Forwarded-For", "203.0.113.77")
		sender.Header.Set("User-Agent", "MarkedBrowser/1.0")
		r.Advance(2 * time.Hour) // A session that was looked at would now be marked as used.
		r.status(sender.Submit("/u/owner", url.Values{"content": {kind}}), http.StatusSeeOther)
		r.lacks("the public page", sender.Get("/u/owner").Body, sender.User.Username)
		var used bool
		err := r.DB.Read(t.Context()).Get(&used, `SELECT EXISTS (SELECT 1 FROM credentials WHERE user_id = $1 AND used_at > created_at)`, sender.User.ID)
		r.check(err == nil && !used, "the session was used")
		sender.Token = ""
		r.status(sender.Call("POST /api/send-message", api.NewMessage{Username: "owner", Content: kind}, nil), http.StatusOK)

		places := map[string]string{"the log": r.Logs(), "the rows": r.everyRow(cfg)}
		r.check(strings.Contains(places["the rows"], kind), "the rows lack the message")
		for _, path := range []string{"/api/messages/export?format=csv", "/api/messages/export?format=json", "/api/get-messages", "/inbox"} {
			places[path] = r.expect("GET "+path, "", kind)
			r.lacks(path, places[path], sender.User.Username)
		}
		r.check(len(r.Runs("")) == 2, "the messages started no runs")
		for _, run := range r.Runs("") {
			event := string(r.Run(run.ID).Event)
			places[fmt.Sprint("run ", run.ID)] = event
			r.lacks("an event", event, sender.User.Username, r.list("")[0].SenderHash)
		}
		r.Stop()
		files, _ := filepath.Glob(filepath.Join(cfg.Dir, db.SQLiteFile+"*"))
		for _, file := range files {
			raw, err := os.ReadFile(file)
			r.check(err == nil, err)
			places[file] = string(raw)
		}
		for place, text := range places {
			r.lacks(place, text, "203.0.113.77", "MarkedBrowser", sender.Session)
		}
	})
}

func TestAlertsHoldNothingOfTheSender(t *testing.T) {
	mail := apptest.StartMailpit(t)
	r := start(t, dbtest.SQLite(t), mail.Configure)
	phone, sender := r.subscribe(), r.another(t).me
	r.expect(notifications, `{"hideMessageText":false}`)
	sender.Header.Set("X-Forwarded-For", "203.0.113.77")
	sender.Header.Set("User-Agent", "MarkedBrowser/1.0")
	r.status(sender.Submit("/u/owner", url.Values{"content": {kind}}), http.StatusSeeOther)
	for _, alert := range []string{r.mailed(mail, 1), fmt.Sprint(r.read(phone), phone.pushes.All()[0].header)} {
		r.has(alert, kind)
		r.lacks("an alert", alert, "203.0.113.77", "MarkedBrowser", sender.Session, sender.User.Username, r.list("")[0].SenderHash)
	}
}

func TestNoReplyHasASecretField(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		r := start(t, cfg)
		r.subscribe()
		m, spec := r.send(kind), r.Edges().API.Spec()
		secrets := []string{
			"password", "verifyCode", "verifyCodeExpiry", "verifyAttempts", "verifyCodeSentAt", "lastDigestSentAt",
			"pushSubscriptions", "p256dh", "pepper", "userAgent",
		}
		seen := map[string]bool{}
		var walk func(route, ref string)
		walk = func(route, ref string) {
			if ref == "" || seen[ref] {
				return
			}
			seen[ref] = true
			for name, property := range spec.Components.Schemas.SchemaFromRef(ref).Properties {
				for _, secret := range secrets {
					r.check(name != secret, route+" can answer with "+name)
				}
				if walk(route, property.Ref); property.Items != nil {
					walk(route, property.Items.Ref)
				}
			}
		}
		for _, op := range api.Operations(spec) {
			for _, response := range op.Responses {
				for _, content := range response.Content {
					if content.Schema != nil {
						walk(op.Method+" "+op.Path, content.Schema.Ref)
					}
				}
			}
			if op.Method == http.MethodGet && !strings.HasSuffix(op.Path, "/stream") {
				body := r.me.Get(strings.NewReplacer("{id}", m.ID, "{username}", "owner").Replace(op.Path)).Body
				for _, secret := range secrets {
					r.lacks(op.Path, body, `"`+secret+`":`, r.me.Token, r.me.Session)
				}
			}
		}
		r.check(len(seen) > 20, seen)
	})
}

func TestTheStreamCrossesNodesAndEndsAtShutdown(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		r := start(t, cfg)
		node := r.Server
		if cfg.URL != "" {
			node = apptest.Start(t, cfg, apptest.Options{})
		}
		req, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, node.URL+"/api/messages/stream", nil)
		req.Header.Set("Authorization", "Bearer "+r.me.Token)
		resp, err := (&http.Client{Timeout: time.Minute}).Do(req)
		if err != nil {
			t.Fatal(err)
		}
		defer resp.Body.Close()
		r.another(t).send("This one is for somebody else.")
		r.send(kind)
		stream, text := bufio.NewReader(resp.Body), ""
		for err == nil && !strings.Contains(text, "data:") {
			var line string
			line, err = stream.ReadString('\n')
			text += line
		}
		r.check(strings.Contains(text, "event: new_message") && strings.Contains(text, kind), text)
		node.Stop()
		_, err = io.ReadAll(stream)
		r.check(err == nil, err)
	})
}
