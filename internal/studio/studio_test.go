package studio_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	telegram "patchbay/connectors/telegram/fake"
	"patchbay/internal/account"
	"patchbay/internal/api"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/run"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

type object = map[string]any

// rig is a server with a bot, whose owner works through the API.
type rig struct {
	*apptest.Server

	t     *testing.T
	owner *apptest.Person
	bot   *telegram.Server
}

func start(t *testing.T, cfg db.Config) rig {
	t.Helper()
	bot := telegram.New()
	s := apptest.Start(t, cfg, apptest.Options{Hosts: map[string]http.Handler{"api.telegram.org": bot}})
	s.Apply(`connections: [{name: bot, connector: telegram, settings: {bot_token: "` + telegram.Token + `"}}]`)
	return rig{s, t, s.Owner(), bot}
}

func call[T any](r rig, status int, route string, in any) (out T) {
	r.t.Helper()
	if got := r.owner.Call(route, in, &out); got.Status != status {
		r.t.Fatalf("%s answered %d, want %d: %s", route, got.Status, status, got.Body)
	}
	return out
}

// activate makes a live flow named site, and returns it with its path.
func (r rig) activate(chat int64) (api.Flow, string) {
	r.t.Helper()
	f := call[api.Flow](r, http.StatusCreated, "POST /api/bundles/webhook-to-telegram/activate",
		object{"name": "site", "enabled": true, "inputs": object{"notify": object{"chat_id": chat}}})
	return f, " /api/flows/" + string(f.ID)
}

func TestAFlowThatTakesNoWebhooksShowsNoAddress(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		r := start(t, cfg)
		r.Apply(`flows: [{name: daily, trigger: {use: schedule.cron, settings: {at: "09:00", time_zone: UTC}},
  steps: [{name: send, use: telegram.send_message, connection: bot, input: {chat_id: "1", text: Hello}}]}]`)
		if f := call[api.Flow](r, http.StatusOK, fmt.Sprint("GET /api/flows/", r.Flow("daily").ID), nil); f.WebhookURL+f.WebhookPath != "" {
			t.Errorf("got %+v", f)
		}
	})
}

func TestAFlowIsPreviewedTestedEditedAndRolledBack(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		r := start(t, cfg)
		f, path := r.activate(telegram.PrivateChat)
		if !f.Enabled || f.Draft || f.Bundle != "webhook-to-telegram" || f.BundleVersion != "1.0.0" || f.WebhookURL != r.URL+f.WebhookPath {
			t.Errorf("activated %+v", f)
		}
		event := object{"name": "<Ann>", "phone": json.Number("12345678901234567890")}
		preview := call[api.FlowPreview](r, http.StatusOK, "POST"+path+"/preview", object{"event": event, "filter": "trigger.email"})
		if text := fmt.Sprint(preview.Steps[0].Calls); preview.Passes || !strings.Contains(text, "&lt;Ann&gt;\nPhone: 12345678901234567890") || r.bot.Messages.Len() > 0 {
			t.Errorf("previewed %+v", preview)
		}
		if test := call[api.FlowTest](r, http.StatusOK, "POST"+path+"/test", object{"step": "notify"}); !test.Delivered || r.bot.Messages.Len() != 1 || len(r.Runs("")) > 0 {
			t.Errorf("tested %+v", test)
		}

		f.Steps[0].Input["text"] = "{{ name }}"
		if p := call[api.Problem](r, http.StatusUnprocessableEntity, "PATCH"+path, object{"name": "lost", "steps": f.Steps}); p.Field != "steps.0.input.text" {
			t.Errorf("a mistake is at %q", p.Field)
		}
		call[api.Flow](r, http.StatusOK, "PATCH"+path, object{"filter": "trigger.email"})
		r.WaitRun(r.Send("site", `{"name": "Ann"}`), run.Filtered)
		call[api.Flow](r, http.StatusOK, "POST"+path+"/rollback", object{"revisionId": f.RevisionID})
		r.WaitRun(r.Send("site", `{"name": "Ann"}`), run.Succeeded)
		revisions := call[api.List[api.FlowRevision]](r, http.StatusOK, "GET"+path+"/revisions?limit=2", nil)
		if newest := revisions.Items[0]; newest.Number != 3 || newest.Author != "owner" || !slices.Equal(newest.Changes, []string{"Changed the filter."}) || revisions.NextCursor == nil {
			t.Errorf("revisions: %+v", revisions)
		}
		call[api.Flow](r, http.StatusOK, "POST"+path+"/disable", nil)
		r.WaitRun(r.Send("site", `{"name": "Ann"}`), run.Skipped)
		call[api.Problem](r, http.StatusConflict, "POST /api/flows", object{"name": " site ", "trigger": f.Trigger, "steps": f.Steps})

		var changes int
		if err := r.Read().Get(&changes, `SELECT COUNT(*) FROM changes WHERE by_command`); err != nil || changes != 1 {
			t.Errorf("apply recorded %d changes, %v", changes, err)
		}
	})
}

func TestADraftCapturesEventsAndCannotBeSwitchedOn(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		r := start(t, cfg)
		call[api.Problem](r, http.StatusUnprocessableEntity, "POST /api/bundles/webhook-to-telegram/activate", object{"name": "site", "enabled": true})
		f := call[api.Flow](r, http.StatusCreated, "POST /api/bundles/webhook-to-telegram/activate", object{"name": "site"})
		path := " /api/flows/" + string(f.ID)
		call[api.Problem](r, http.StatusConflict, "POST"+path+"/enable", nil)
		r.WaitRun(r.Send("site", `{"name": "Real"}`), run.Skipped)
		if p := call[api.FlowPreview](r, http.StatusOK, "POST"+path+"/preview", nil); p.Event["name"] != "Real" || p.Mistakes[0].Field != "steps.0.input.chat_id" {
			t.Errorf("previewed %+v", p)
		}
		f.Steps[0].Input["chat_id"] = "1"
		if done := call[api.Flow](r, http.StatusOK, "PATCH"+path, object{"steps": f.Steps, "enabled": true}); done.Draft || done.WebhookURL != f.WebhookURL {
			t.Errorf("finished %+v", done)
		}
	})
}

func TestImportReadsNoVariableAndReplacesNothing(t *testing.T) {
	t.Setenv("BOT_BOT_TOKEN", "2:from-the-environment")
	r := start(t, dbtest.SQLite(t))
	f, path := r.activate(1)
	file := r.owner.Call("GET"+path+"/export", nil, nil).Body
	if !strings.Contains(file, "${BOT_BOT_TOKEN}") {
		t.Fatalf("exported:\n%s", file)
	}
	bot := object{"bot": f.Steps[0].ConnectionID}
	draft := call[api.List[api.Flow]](r, http.StatusCreated, "POST /api/flows/import", object{"file": file}).Items[0]
	whole := call[api.List[api.Flow]](r, http.StatusCreated, "POST /api/flows/import", object{"file": file, "connections": bot}).Items[0]
	if !draft.Draft || draft.Name != "site 2" || draft.Steps[0].ConnectionID != "" || whole.Draft || whole.Enabled || whole.WebhookURL == f.WebhookURL {
		t.Errorf("imported %+v and %+v", draft, whole)
	}
	if all, err := r.Connections.List(r.Read(), r.Workspace()); err != nil || len(all) != 1 || all[0].Settings["bot_token"] != telegram.Token {
		t.Errorf("the import changed the connections: %v", err)
	}
	r.owner = r.Member(account.User{Username: "stranger"}, "other", workspace.Owner)
	call[api.Problem](r, http.StatusUnprocessableEntity, "POST /api/flows/import", object{"file": file, "connections": bot})
	call[api.Problem](r, http.StatusNotFound, "GET"+path+"/export", nil)
	if list := call[api.List[api.Flow]](r, http.StatusOK, "GET /api/flows", nil); len(list.Items) > 0 {
		t.Errorf("a stranger has %+v", list.Items)
	}
}

func TestDeletingNeedsConsentToLoseRunsAndRemovesThemAll(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		r := start(t, cfg)
		_, path := r.activate(1)
		f := r.Flow("site")
		r.WaitRun(r.Send("site", `{"name": "Ann"}`), run.Failed)
		err := r.DB.Write(t.Context(), func(tx *db.Tx) error {
			return tx.Exec(`
				WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 600)
				INSERT INTO runs (id, workspace_id, flow_id, revision_id, trace_id, status, created_at)
				SELECT -i, f.workspace_id, f.id, f.revision_id, '', 'succeeded', 1 FROM n, flows f`)
		})
		if err != nil {
			t.Fatal(err)
		}
		call[api.Problem](r, http.StatusConflict, "DELETE"+path, nil)
		if got := r.owner.Call("DELETE"+path+"?force=true", nil, nil); got.Status != http.StatusNoContent {
			t.Fatalf("deleting answered %+v", got)
		}
		if reply, err := r.Post(f, &sdk.Webhook{}); err != nil || reply.Status != http.StatusNotFound {
			t.Errorf("the address answers %+v, %v", reply, err)
		}
		r.activate(1)
		r.Clock.Advance(time.Hour)
		r.Eventually("the flow's rows to go", func() bool {
			var flows int
			return r.Read().Get(&flows, `SELECT COUNT(*) FROM flows`) == nil && flows == 1
		})
		if runs, alerts := r.Runs(""), r.Alerts(); len(runs)+len(alerts) > 0 {
			t.Errorf("%d runs and %d alerts remain", len(runs), len(alerts))
		}
	})
}

func TestTheCatalogueIsSearchedInTheReadersWords(t *testing.T) {
	r := start(t, dbtest.SQLite(t))
	for _, tc := range []struct{ language, query, found, absent string }{
		{"en", "ORDERS+to+telegram", "tilda-order-to-telegram", "tilda-form-to-telegram"},
		{"ru", "заявки+с+тильды+в+телеграм", "tilda-form-to-telegram", "tilda-form-to-webhook"},
		{"pt", "formularios+mensageiro", "tilda-form-to-telegram", "webhook-relay"},
	} {
		r.owner.Header.Set("Accept-Language", tc.language)
		var keys []string
		for _, b := range call[api.List[api.Bundle]](r, http.StatusOK, "GET /api/bundles?q="+tc.query, nil).Items {
			keys = append(keys, b.Key)
		}
		if !slices.Contains(keys, tc.found) || slices.Contains(keys, tc.absent) {
			t.Errorf("%s finds %v", tc.query, keys)
		}
	}
	if found := call[api.List[object]](r, http.StatusOK, "GET /api/connectors?q=telegram", nil).Items; len(found) != 1 || found[0]["key"] != "telegram" {
		t.Errorf("found %v", found)
	}
}

func TestATestIsNotSentDuringAPauseThatTheServiceAskedFor(t *testing.T) {
	r := start(t, dbtest.SQLite(t))
	f, path := r.activate(telegram.PrivateChat)
	pace := object{"connection": object{"until": r.Now().Add(time.Hour).UnixMilli()}}
	err := r.DB.Write(t.Context(), func(tx *db.Tx) error {
		return tx.Exec(`INSERT INTO lanes (connection_id, pace) SELECT id, $1 FROM connections`, db.Doc(pace))
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, paused := range []bool{true, false} {
		got := call[api.FlowTest](r, http.StatusOK, "POST"+path+"/test", object{"step": f.Steps[0].Name})
		if got.Delivered == paused || (r.bot.Messages.Len() == 0) != paused {
			t.Errorf("paused: %t, but got %+v and %d messages", paused, got, r.bot.Messages.Len())
		}
		r.Advance(time.Hour)
	}
}

func TestPatchesToOneFlowAtOnceAllTakeEffect(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		s := apptest.Start(t, database, apptest.Options{})
		s.Apply(`
connections: [{name: sink, connector: webhook, settings: {url: "https://sink.example/"}}]
flows: [{name: a, trigger: {use: webhook.received}, steps: [{name: s, use: webhook.send, connection: sink, input: {body: x}}]}]`)
		owner, f := s.Owner(), s.Flow("a")
		route, sink := fmt.Sprint("PATCH /api/flows/", f.ID), strconv.FormatInt(f.Definition.V.Steps[0].ConnectionID, 10)
		for n := range 10 {
			mark := fmt.Sprint("trigger.n", n)
			step := sdk.Values{"name": "s", "use": "webhook.send", "connectionId": sink, "if": mark, "input": sdk.Values{"body": "x"}}
			var patches sync.WaitGroup
			patches.Go(func() { owner.Call(route, sdk.Values{"filter": mark}, nil) })
			patches.Go(func() { owner.Call(route, sdk.Values{"steps": []sdk.Values{step}}, nil) })
			patches.Wait()
			if def := s.Flow("a").Definition.V; def.Filter != mark || def.Steps[0].If != mark {
				t.Fatalf("an edit to %s was lost: %+v", mark, def)
			}
		}
	})
}
