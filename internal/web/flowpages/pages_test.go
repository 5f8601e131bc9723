package flowpages_test

import (
	"context"
	"fmt"
	"html"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"patchbay/connectors/webhook"
	"patchbay/internal/account"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

type sheetRow struct {
	Sheet string            `json:"sheet" field:"required"`
	Cells map[string]string `json:"cells"`
	Phone string            `json:"phone" field:"semantic=phone"`
}

// sheets is a connector that no page knows, whose columns depend on its sheet.
func sheets() *sdk.Connector {
	manifest := webhook.New().Manifest
	manifest.Key, manifest.Name, manifest.AllowedHosts = "sheets", "Sheets", []string{"sheets.invalid"}
	return sdk.Define(manifest, sdk.Behavior[sdk.None]{Actions: []sdk.ActionOf[sdk.None]{sdk.ActionSpec[sdk.None, sheetRow, sheetRow]{
		Key: "append", Name: "Add a row", Description: "Adds a row.", Sample: sheetRow{Sheet: "Leads"},
		Run: func(_ context.Context, _ *sdk.Conn[sdk.None], in sheetRow) (sheetRow, error) { return in, nil },
		Options: map[string]sdk.OptionsFunc[sdk.None, sheetRow]{
			"cells": func(_ context.Context, _ *sdk.Conn[sdk.None], in sheetRow) ([]sdk.Option, error) {
				return []sdk.Option{{Value: "who", Label: "Who in " + in.Sheet}}, nil
			},
		},
	}}})
}

const site = `
connections:
  - {name: book, connector: sheets}
  - {name: bot, connector: telegram, settings: {bot_token: "1:very-secret"}}
flows:
  - name: site
    trigger: {use: webhook.received}
    filter: trigger.total>=10
    steps:
      - {name: notify, use: telegram.send_message, connection: bot, input: {chat_id: 42, text: "Hi\n{{ trigger.name }}"}}
`

func start(t *testing.T, cfg db.Config) (s *apptest.Server, owner *apptest.Person, path string) {
	t.Helper()
	s = apptest.Start(t, cfg, apptest.Options{Connectors: []*sdk.Connector{sheets()}})
	s.Apply(site)
	owner = s.Owner()
	return s, owner, fmt.Sprint(owner.Base, "/flows/", s.Flow("site").ID)
}

func expect(t *testing.T, got apptest.Answer, status int, texts ...string) {
	t.Helper()
	if got.Status != status {
		t.Fatalf("status %d, want %d:\n%s", got.Status, status, got.Body)
	}
	for _, text := range texts {
		if !strings.Contains(html.UnescapeString(got.Body), text) {
			t.Errorf("no %q in:\n%s", text, got.Body)
		}
	}
}

func TestAThresholdWithAThousandsSeparatorIsANumber(t *testing.T) {
	s, owner, path := start(t, dbtest.SQLite(t))
	owner.Submit(path+"/edit/filter", url.Values{"rule.field": {"trigger.total"}, "rule.test": {"above"}, "rule.value": {"5,000"}})
	owner.Submit(path+"/edit/finish", url.Values{"name": {"site"}})
	if got := s.Flow("site").Definition.V.Filter; got != "trigger.total > 5000" {
		t.Errorf("the filter is %s", got)
	}
}

func TestOnlyAFlowThatKeepsItsEventsWhileOffSaysSo(t *testing.T) {
	s, owner, _ := start(t, dbtest.SQLite(t))
	for trigger, keeps := range map[string]bool{"activity_created": true, "starting_soon": false} {
		s.Apply(`
connections: [{name: agenda, connector: agenda}]
flows: [{name: idle, enabled: false, trigger: {use: agenda.` + trigger + `}, steps: [{name: s, use: agenda.list_day, connection: agenda}]}]`)
		for _, page := range []string{"", "/edit"} {
			got := owner.Get(fmt.Sprint(owner.Base, "/flows/", s.Flow("idle").ID, page))
			if got.Status != http.StatusOK || strings.Contains(got.Body, "kept as skipped runs") != keeps {
				t.Errorf("%s%s: status %d, want the promise %t", trigger, page, got.Status, keeps)
			}
		}
	}
}

func TestAMistakeKeepsWhatWasTypedAndTheLiveFlowAsItWas(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		s, owner, path := start(t, cfg)
		step, revision := path+"/edit/step?step=notify", s.Flow("site").RevisionID
		form := url.Values{"do": {"next"}, "in.chat_id": {"42"}, "in.text": {"Hi\r\n{{ trigger.name }}"}, "in.parse_mode": {"HTML"}}
		expect(t, owner.Submit(step, form), http.StatusSeeOther)
		rules := url.Values{"rule.field": {"trigger.total"}, "rule.test": {"at_least"}, "rule.value": {"10"}}
		expect(t, owner.Submit(path+"/edit/filter", rules), http.StatusSeeOther)
		expect(t, owner.Get(path+"/edit/finish"), http.StatusOK, "Nothing differs")

		form.Set("in.text", "Hello {{ nmae }}")
		expect(t, owner.Submit(step, form), http.StatusUnprocessableEntity,
			`aria-describedby="field-in-text-note" aria-invalid="true"`, "Hello {{ nmae }}</textarea>", "Unknown name nmae")
		expect(t, owner.Get(step), http.StatusOK, "Hello {{ nmae }}")
		expect(t, owner.Submit(path+"/edit/finish", url.Values{"name": {"other"}}), http.StatusUnprocessableEntity, `value="other"`)
		if s.Flow("site").RevisionID != revision {
			t.Error("a draft changed the live flow")
		}
		expect(t, owner.Get(owner.Base+"/flows"), http.StatusOK, "Unsaved changes")
		expect(t, owner.Submit(path+"/edit/discard", nil), http.StatusSeeOther)
		expect(t, owner.Get(path+"/edit/finish"), http.StatusOK, "Nothing differs")
	})
}

func TestStepsOfAnyConnectorAreAddedMappedAndOrdered(t *testing.T) {
	s, owner, path := start(t, dbtest.SQLite(t))
	s.Send("site", `{"Телефон": "0050", "name": "<script>x</script>"}`)
	step := owner.Submit(path+"/edit/add", url.Values{"action": {"sheets.append"}}).Header.Get("Location")
	page := owner.Get(step)
	expect(t, page, http.StatusOK, `value="{{ trigger.Телефон }}"`, `data-insert="{{ steps.notify.message_id }}"`)
	if strings.Contains(page.Body+owner.Get(path+"/edit/finish").Body, "<script>x") {
		t.Error("an event's value became markup")
	}

	form := url.Values{"in.sheet": {"Leads"}, "in.cells.key": {"who", ""}, "in.cells.value": {"{{ steps.notify.message_id }}", ""}}
	expect(t, owner.Submit(path+"/edit/options?step=append&key=cells", form), http.StatusOK, "Who in Leads", "{{ steps.notify.message_id }}")
	expect(t, owner.Submit(path+"/edit/test?step=append", form), http.StatusOK, "send a test of that one first")
	form.Set("do", "up")
	expect(t, owner.Submit(step, form), http.StatusSeeOther)
	expect(t, owner.Get(path+"/edit/finish"), http.StatusOK, "move that step up")
	expect(t, owner.Submit(path+"/edit/step?step=notify", url.Values{"do": {"remove"}}), http.StatusSeeOther)
	expect(t, owner.Submit(step, url.Values{"do": {"remove"}}), http.StatusUnprocessableEntity, "at least one step")

	form["in.cells.value"][0] = "{{ trigger.name }}"
	expect(t, owner.Submit(path+"/edit/test?step=append", form), http.StatusOK, "The test was delivered.", `"who": "<script>x</script>"`)
	expect(t, owner.Submit(path+"/edit/finish", url.Values{"name": {"site"}}), http.StatusSeeOther)
	expect(t, owner.Get(path), http.StatusOK, `Removed the step "notify".`, `Added the step "append".`, "From the command line")
}

func TestAFlowMovesToAnotherWorkspaceWithoutItsSecrets(t *testing.T) {
	s, _, path := start(t, dbtest.SQLite(t))
	viewer := s.Member(account.User{Username: "viewer"}, workspace.Default, workspace.Viewer)
	file := viewer.Get(path + "/export").Body
	if page := viewer.Get(path).Body; strings.Contains(file+page, "very-secret") || strings.Contains(page, "/hooks/") {
		t.Error("a viewer was shown a secret")
	}
	client := s.Member(account.User{Username: "client", Language: "ru"}, "client", workspace.Editor)
	expect(t, client.Submit(client.Base+"/flows/import", url.Values{"text": {strings.Replace(file, "filter:", "filtre:", 1)}}),
		http.StatusUnprocessableEntity, "Строка 10: Ключа \"filtre\" здесь нет", "filtre: trigger.total", `aria-invalid="true"`)
	wizard := client.Submit(client.Base+"/flows/import", url.Values{"text": {file}}).Header.Get("Location")
	expect(t, client.Get(wizard+"/finish"), http.StatusOK, "Здесь нужно подключение к Telegram")
}

func TestAChangedFieldIsCalledByItsLabel(t *testing.T) {
	_, owner, path := start(t, dbtest.SQLite(t))
	form := url.Values{"do": {"next"}, "in.chat_id": {"43"}, "in.text": {"Hi"}}
	expect(t, owner.Submit(path+"/edit/step?step=notify", form), http.StatusSeeOther)
	const change = `Changed "Chat" in the step "notify".`
	expect(t, owner.Get(path+"/edit/finish"), http.StatusOK, change)
	expect(t, owner.Submit(path+"/edit/finish", url.Values{"name": {"site"}}), http.StatusSeeOther)
	expect(t, owner.Get(path), http.StatusOK, change)
}

func TestARenamedStepIsFollowedByThoseThatUseIt(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		s, owner, path := start(t, cfg)
		s.Apply(site + `
      - {name: notify_2, use: sheets.append, connection: book, input: {sheet: Leads}}
      - name: row
        use: sheets.append
        connection: book
        if: steps["notify"].message_id > 0
        input: {sheet: "steps.notify {{ steps.notify_2.sheet }}", cells: {who: "{{ steps.notify.message_id }}"}}
`)
		rename := func(from, to string) apptest.Answer {
			form := url.Values{"do": {"stay"}, "in.chat_id": {"42"}, "in.text": {"Hi"}, "step-name": {to}}
			return owner.Submit(path+"/edit/step?step="+url.QueryEscape(from), form)
		}
		expect(t, rename("notify", "row"), http.StatusUnprocessableEntity, `Another step is named "row"`, `value="row"`)
		expect(t, rename("notify", "a.b"), http.StatusUnprocessableEntity, "A step needs a name")
		expect(t, owner.Get(rename("notify", " в чат ").Header.Get("Location")), http.StatusOK, `value="в_чат"`)
		expect(t, owner.Submit(path+"/edit/finish", url.Values{"name": {"site"}}), http.StatusSeeOther)
		row := s.Flow("site").Definition.V.Steps[2]
		const want = "steps.в_чат.message_id > 0 map[cells:map[who:{{ steps.в_чат.message_id }}] sheet:steps.notify {{ steps.notify_2.sheet }}]"
		if got := fmt.Sprint(row.If, " ", row.Input); got != want {
			t.Errorf("the last step is %s, want %s", got, want)
		}
	})
}
