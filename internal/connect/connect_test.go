package connect_test

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	telegram "patchbay/connectors/telegram/fake"
	"patchbay/internal/api"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/flow"
	"patchbay/internal/run"
	"patchbay/internal/workspace"
	"patchbay/sdk"
	"patchbay/sdk/sdkfake"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

type rig struct {
	*apptest.Server

	t     *testing.T
	bot   *telegram.Server
	owner *apptest.Person
}

func each(t *testing.T, test func(*testing.T, rig)) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		r := rig{t: t, bot: telegram.New()}
		r.Server = apptest.Start(t, database, apptest.Options{Hosts: map[string]http.Handler{"api.telegram.org": r.bot}})
		r.owner = r.Owner()
		test(t, r)
	})
}

// want calls the API, and returns the connection in an answer that must have
// the given status and text.
func (r rig) want(status int, text, route string, body sdk.Values) (c api.Connection) {
	r.t.Helper()
	var out any = &c
	if status >= http.StatusNoContent {
		out = nil
	}
	if answer := r.owner.Call(route, body, out); answer.Status != status || !strings.Contains(answer.Body, text) || strings.Contains(answer.Body, telegram.Token) {
		r.t.Fatalf("%s: got %d %s, want %d with %q and no token", route, answer.Status, answer.Body, status, text)
	}
	return c
}

func bot(token string) sdk.Values {
	return sdk.Values{"connector": "telegram", "settings": sdk.Values{"bot_token": token}}
}

func (r rig) addFlow() {
	r.Apply(fmt.Sprintf(`flows: [{name: lead, trigger: {use: webhook.received}, steps: [
  {name: tell, use: telegram.send_message, connection: Telegram, input: {chat_id: "%d", text: Hello}}]}]`, telegram.PrivateChat))
}

func TestOnlyWorkingCredentialsAreSaved(t *testing.T) {
	each(t, func(_ *testing.T, r rig) {
		r.want(422, `"field":"bot_token"`, "POST /api/connections", bot("1:wrong"))
		r.bot.Set(sdkfake.Down(http.StatusServiceUnavailable))
		r.want(502, "unavailable", "POST /api/connections", bot(telegram.Token))
		r.bot.Heal()
		r.want(200, `"items":[]`, "GET /api/connections", nil)

		for _, name := range []string{"Telegram", "Telegram @" + telegram.Username, "Telegram 3"} {
			r.want(201, `"name":"`+name+`"`, "POST /api/connections", bot(telegram.Token))
		}
		r.want(422, `"field":"name"`, "POST /api/connections", sdk.Values{"connector": "webhook", "name": " Telegram "})
		r.want(200, `"nextCursor":"`, "GET /api/connections?limit=2", nil)
	})
}

func TestAHealthCheckFindsARevokedTokenWithNoRun(t *testing.T) {
	each(t, func(t *testing.T, r rig) {
		path := " /api/connections/" + string(r.want(201, telegram.Username, "POST /api/connections", bot(telegram.Token)).ID)
		r.addFlow()
		r.bot.Revoke()
		if err := r.Connect.CheckAll(t.Context(), 0); err != nil {
			t.Fatal(err)
		}
		r.Eventually("an alert", func() bool { return len(r.Alerts()) == 1 })
		r.want(200, `"health":"revoked"`, "GET"+path, nil)
		id := r.Send("lead", `{"a":1}`)
		if held := r.WaitRun(id, run.Held); len(held.Steps[0].Attempts) != 0 {
			t.Errorf("the dead token was tried: %+v", held.Steps[0].Attempts)
		}

		r.bot.Restore()
		r.want(200, "", "POST"+path+"/check", nil)
		r.WaitRun(id, run.Succeeded)
		if alerts := r.Alerts(); len(alerts) != 0 || r.bot.Messages.Len() != 1 {
			t.Errorf("got %d messages and the alerts %+v, want 1 and none", r.bot.Messages.Len(), alerts)
		}
	})
}

func TestAnotherAccountNeedsConsent(t *testing.T) {
	each(t, func(_ *testing.T, r rig) {
		path := " /api/connections/" + string(r.want(201, "", "POST /api/connections", bot(telegram.Token)).ID)
		r.bot.Set(sdkfake.Answer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, `{"ok":true,"result":{"id":8,"username":"other_bot"}}`)
		})))
		change := sdk.Values{"settings": sdk.Values{"bot_token": "8:other-secret"}}
		r.want(409, "@other_bot", "PATCH"+path, change)
		r.want(200, telegram.Username, "PATCH"+path, sdk.Values{"name": "Renamed"})
		change["otherAccount"] = true
		r.want(200, `"account":"@other_bot"`, "PATCH"+path, change)
	})
}

func TestASecretDoesNotFollowAConnectionToAnotherServer(t *testing.T) {
	each(t, func(_ *testing.T, r rig) {
		path := "PATCH /api/connections/" + string(r.want(201, "", "POST /api/connections", sdk.Values{
			"connector": "webhook", "settings": sdk.Values{"url": "https://a.example/1", "authorization": "Bearer secret"},
		}).ID)
		r.want(200, `"secrets":["url","authorization"]`, path, sdk.Values{"settings": sdk.Values{"url": "https://a.example/2"}})
		r.want(422, `"field":"authorization"`, path, sdk.Values{"settings": sdk.Values{"url": "https://b.example/"}})
		r.want(200, `"secrets":["url"]`, path, sdk.Values{"settings": sdk.Values{"url": "https://b.example/", "authorization": nil}})

		r.Apply(`flows: [{name: on, trigger: {use: webhook.received}, steps: [{name: s, use: webhook.send, connection: Webhook, input: {body: {a: 1}}}]}]`)
		r.want(422, "BREAKS_FLOW", path, sdk.Values{"settings": sdk.Values{"url": nil}})
	})
}

func TestAConnectionThatIsNeededCannotBeDeleted(t *testing.T) {
	each(t, func(t *testing.T, r rig) {
		path := " /api/connections/" + string(r.want(201, "", "POST /api/connections", bot(telegram.Token)).ID)
		r.want(201, "Telegram @", "POST /api/connections", bot(telegram.Token))
		r.addFlow()
		r.bot.Revoke()
		id := r.Send("lead", `{"a":1}`)
		r.WaitRun(id, run.Held)
		r.want(409, "lead", "DELETE"+path, nil)

		r.Apply(fmt.Sprintf(`flows: [{name: lead, trigger: {use: webhook.received}, steps: [
  {name: tell, use: telegram.send_message, connection: "Telegram @%s", input: {chat_id: "%d", text: Hello}}]}]`, telegram.Username, telegram.Group))
		r.want(409, "Unfinished runs", "DELETE"+path, nil)
		if got := r.owner.Call(fmt.Sprintf("POST /api/runs/%d/discard", id), sdk.Values{}, nil); got.Status >= 300 {
			t.Fatalf("discard: %+v", got)
		}
		r.want(204, "", "DELETE"+path, nil)
		r.want(404, "", "GET"+path, nil)

		r.bot.Restore()
		r.WaitRun(r.Send("lead", `{"a":2}`), run.Succeeded)
		r.Stop()
		if alerts := r.Alerts(); len(alerts) != 0 || strings.Contains(r.Logs(), "ERROR") {
			t.Errorf("the deleted connection left the alerts %+v, or its lane an error", alerts)
		}
	})
}

func TestAnUnfinishedFlowDoesNotStandInTheWayOfReconnecting(t *testing.T) {
	each(t, func(t *testing.T, r rig) {
		c := r.want(http.StatusCreated, "", "POST /api/connections", bot(telegram.Token))
		draft := flow.Draft{Definition: flow.Definition{Trigger: flow.TriggerDef{Use: "telegram.new_message", ConnectionID: c.ID.Int()}}}
		err := r.DB.Write(t.Context(), func(tx *db.Tx) error {
			_, err := r.Flows.Begin(tx, workspace.Command(workspace.Workspace{ID: r.Workspace()}), "later", flow.Origin{}, draft)
			return errors.Join(err, r.Engine.Checked(tx, r.Workspace(), c.ID.Int(), sdk.Errorf(sdk.KindAuth, "REVOKED", "Revoked.")))
		})
		if err != nil {
			t.Fatal(err)
		}
		r.want(http.StatusOK, "", "PATCH /api/connections/"+string(c.ID), sdk.Values{"settings": sdk.Values{"bot_token": telegram.Token}})
	})
}

func TestAnEditDoesNotUndoOneThatCameWhileItWasTried(t *testing.T) {
	bots := telegram.New()
	var meanwhile atomic.Pointer[func()]
	s := apptest.Start(t, dbtest.SQLite(t), apptest.Options{Hosts: map[string]http.Handler{
		"api.telegram.org": http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
			if edit := meanwhile.Swap(nil); edit != nil {
				(*edit)()
			}
			bots.ServeHTTP(w, req)
		}),
	}})
	r := rig{Server: s, t: t, owner: s.Owner()}
	token := func(token string) {
		s.Apply(`connections: [{name: bot, connector: telegram, settings: {bot_token: "` + token + `"}}]`)
	}
	token("1:first")
	c, err := s.Connections.Named(s.Read(), s.Workspace(), "bot")
	if err != nil {
		t.Fatal(err)
	}
	meanwhile.Store(new(func() { token("2:second") }))
	r.want(http.StatusConflict, "EDITED_MEANWHILE", fmt.Sprint("PATCH /api/connections/", c.ID), sdk.Values{"settings": sdk.Values{"bot_token": telegram.Token}})
}
