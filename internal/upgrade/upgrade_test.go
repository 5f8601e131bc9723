package upgrade_test

import (
	"context"
	"fmt"
	"net/url"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"patchbay/internal/api"
	"patchbay/internal/app/apptest"
	"patchbay/internal/bundle"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/run"
	"patchbay/internal/upgrade"
	"patchbay/internal/web/browsertest"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

type (
	oldInput struct {
		Body string `json:"body" field:"required"`
	}
	newInput struct {
		Text string `json:"text" field:"required"`
		To   string `json:"to"`
	}
	result struct {
		Got string `json:"got"`
	}
)

func pager[In any](version, action string, adjust func(*sdk.Manifest)) *sdk.Connector {
	m := sdk.Manifest{
		Key: "pager", Name: "Pager", Version: version, Category: sdk.CategoryOther, Icon: `<svg xmlns="http://www.w3.org/2000/svg"/>`, Description: "Pages.",
		WebsiteURL: "https://pager.example", AllowedHosts: []string{"pager.example"}, Auth: sdk.Auth{Type: sdk.AuthWebhook},
	}
	adjust(&m)
	return sdk.Define(m, sdk.Behavior[sdk.None]{Actions: []sdk.ActionOf[sdk.None]{sdk.ActionSpec[sdk.None, In, result]{
		Key: action, Name: "Page", Description: "Pages someone.",
		Run: func(_ context.Context, _ *sdk.Conn[sdk.None], in In) (result, error) {
			if strings.Contains(fmt.Sprint(in), "crash") {
				panic("a fault of its own")
			}
			return result{fmt.Sprint(version, " ", in)}, nil
		},
	}}})
}

const flowFile = `
connections: [{name: pager, connector: pager}]
flows: [{name: %s, trigger: {use: webhook.received}, steps: [{name: page, use: pager.%s, connection: pager, input: {%s: "{{ trigger.x }}"}}]}]`

// start leaves a flow on the first major, under a server that also has the second.
func start(t *testing.T, database db.Config) *apptest.Server {
	s := apptest.Start(t, database, apptest.Options{Connectors: []*sdk.Connector{pager[oldInput]("1.0.0", "beep", func(*sdk.Manifest) {})}})
	s.Apply(fmt.Sprintf(flowFile, "old", "beep", "body"))
	s.Release(
		pager[newInput]("2.0.0", "page", func(m *sdk.Manifest) { m.Renamed = map[string]string{"beep": "page", "beep.body": "text"} }),
		pager[oldInput]("1.1.0", "beep", func(m *sdk.Manifest) {
			m.Status, m.Deprecation = sdk.Deprecated, &sdk.Deprecation{Announced: "2027-01-01", SwitchOff: "2027-03-15"}
		}))
	return s
}

func output(s *apptest.Server, flow string) string {
	return string(s.WaitRun(s.Send(flow, `{"x":"hi"}`), run.Succeeded).Steps[0].Output)
}

func TestMajorsRunSideBySideUntilAFlowIsMigrated(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		s := start(t, database)
		owner, route := s.Owner(), fmt.Sprintf(" /api/flows/%d/upgrade", s.Flow("old").ID)
		s.Apply(fmt.Sprintf(flowFile, "old", "beep", "body"))
		s.Apply(fmt.Sprintf(flowFile, "new", "page", "text"))
		var preview api.Upgrade
		owner.Call("GET"+route, nil, &preview)
		if old, fresh := output(s, "old"), output(s, "new"); old != `{"got":"1.1.0 {hi}"}` || fresh != `{"got":"2.0.0 {hi }"}` || preview.Connectors["pager"] != "2.0.0" {
			t.Errorf("got %s and %s, with the preview %+v", old, fresh, preview)
		}
		owner.Call("POST"+route, nil, nil)
		if owner.Call("GET"+route, nil, &preview); output(s, "old") != `{"got":"2.0.0 {hi }"}` || preview.Available {
			t.Errorf("after the migration, got %s and the preview %+v", output(s, "old"), preview)
		}

		proven := func() bool {
			return strings.Contains(owner.Call("GET /api/server/connectors", nil, nil).Body, `"version":"2.0.0","status":"beta","proven":true`)
		}
		early := proven()
		s.Advance(15 * 24 * time.Hour)
		late := proven()
		s.WaitRun(s.Send("new", `{"x":"crash"}`), run.Failed)
		if early || !late || proven() {
			t.Errorf("proven at first %v, after two weeks %v, and after a crash %v", early, late, proven())
		}
	})
}

func TestMigratingInTheBrowser(t *testing.T) {
	s := start(t, dbtest.SQLite(t))
	b := browsertest.As(t, s, s.Owner())
	b.Go("/server")
	b.Click("Connector versions")
	b.See("Deprecated", "Switch-off from 2027-03-15.")
	b.Audit("connector-versions")
	b.Click("old")
	b.Click("See what changes")
	b.Click("What the service's new version changes")
	b.See("1.1.0 → 2.0.0", "- beep.input.body string")
	b.Audit("flow-upgrade")
	b.Click("Update the flow")
	b.See("The flow is up to date.")
	b.Miss("See what changes")
}

func TestAFlowIsEditedAndTriedWithTheMajorThatItRunsOn(t *testing.T) {
	s := start(t, dbtest.SQLite(t))
	owner, id := s.Owner(), s.Flow("old").ID
	var preview api.FlowPreview
	owner.Call(fmt.Sprintf("POST /api/flows/%d/preview", id), sdk.Values{"filter": "true", "event": sdk.Values{"x": "hi"}}, &preview)
	if len(preview.Mistakes) > 0 {
		t.Errorf("the preview found %+v", preview.Mistakes[0])
	}
	path := fmt.Sprintf("%s/flows/%d/edit/", owner.Base, id)
	owner.Submit(path+"step?step=page", url.Values{"do": {"next"}, "in.body": {"Edited"}})
	owner.Submit(path+"finish", url.Values{"name": {"old"}})
	if got := output(s, "old"); got != `{"got":"1.1.0 {Edited}"}` {
		t.Errorf("after an edit, got %s", got)
	}
}

func TestAFlowThatNoLongerCompilesKeepsItsEvents(t *testing.T) {
	s := start(t, dbtest.SQLite(t))
	s.Release(pager[newInput]("2.0.0", "page", func(*sdk.Manifest) {}))
	id := s.WaitRun(s.Send("old", `{"x":"hi"}`), run.Failed).ID
	s.Apply(fmt.Sprintf(flowFile, "old", "page", "text"))
	s.Owner().Call(fmt.Sprintf("POST /api/runs/%d/replay", id), sdk.Values{}, nil)
	s.WaitRun(id, run.Succeeded)
}

// updateBundle makes a flow that has its user's changes, and applies a newer bundle with the given input.
func updateBundle(t *testing.T, input string) (*apptest.Server, *upgrade.Upgrade) {
	t.Helper()
	s := start(t, dbtest.SQLite(t))
	s.Apply(`flows: [{name: mine, filter: trigger.x, trigger: {use: webhook.received}, steps: [
  {name: page, use: pager.page, connection: pager, if: trigger.x, resend_when_unsure: true, input: {text: Old words, to: me}},
  {name: extra, use: pager.page, connection: pager, input: {text: Mine}}]}]`)
	upgrades := newerBundle(t, s, "[{name: page, use: pager.page, input: "+input+"}]")
	u, err := upgrades.Apply(t.Context(), workspace.Command(workspace.Workspace{ID: s.Workspace()}), s.Flow("mine").ID, "ru")
	if err != nil {
		t.Fatal(err)
	}
	return s, u
}

func TestABundleUpdateKeepsWhatIsTheUsers(t *testing.T) {
	s, u := updateBundle(t, "{text: {en: New words, ru: Новые слова}}")
	if len(u.Changes) != 1 {
		t.Errorf("got %+v; want one change", u.Changes)
	}
	if f := s.Flow("mine"); output(s, "mine") != `{"got":"2.0.0 {Новые слова me}"}` || f.BundleVersion != "1.1.0" || len(f.Definition.V.Steps) != 2 {
		t.Errorf("the flow became %+v", f)
	}
}

func TestABundleUpdateThatIsFinishedByHandIsNotOfferedAgain(t *testing.T) {
	s, u := updateBundle(t, `{text: "{{ steps.gone.got }}"}`)
	owner := s.Owner()
	path := fmt.Sprintf("%s/flows/%d/edit/", owner.Base, u.Flow.ID)
	before := s.Flow("mine").BundleVersion
	owner.Submit(path+"step?step=page", url.Values{"do": {"next"}, "in.text": {"Mended"}})
	owner.Submit(path+"finish", url.Values{"name": {"mine"}})
	if after := s.Flow("mine").BundleVersion; u.Mistake == nil || before != "1.0.0" || after != "1.1.0" {
		t.Errorf("with the mistake %v, the version went from %s to %s", u.Mistake, before, after)
	}
}

func TestABundleUpdateFindsAStepUnderAnotherName(t *testing.T) {
	s := start(t, dbtest.SQLite(t))
	s.Apply(`flows: [{name: mine, trigger: {use: webhook.received}, steps: [{name: вызов, use: pager.page, connection: pager, input: {text: Old}}]}]`)
	id, in := s.Flow("mine").ID, workspace.Command(workspace.Workspace{ID: s.Workspace()})
	u, err := newerBundle(t, s, `[{name: page, use: pager.page, input: {text: New}}, {name: again, use: pager.page, input: {text: "{{ steps.page.got }}"}}]`).
		Preview(t.Context(), in, id, "ru")
	if err != nil {
		t.Fatal(err)
	}
	steps := u.Definition.Steps
	if len(steps) != 2 || steps[0].Name != "вызов" || steps[0].ConnectionID == 0 || steps[0].Input["text"] != "New" || steps[1].Input["text"] != "{{ steps.вызов.got }}" {
		t.Errorf("the steps would be %+v", steps)
	}
}

// newerBundle makes the flow "mine" one from a bundle whose next version has the given steps.
func newerBundle(t *testing.T, s *apptest.Server, steps string) *upgrade.Service {
	t.Helper()
	if err := s.DB.Write(t.Context(), func(tx *db.Tx) error {
		return tx.Exec(`UPDATE flows SET bundle = 'paging', bundle_version = '1.0.0' WHERE name = 'mine'`)
	}); err != nil {
		t.Fatal(err)
	}
	file := "version: 1.1.0\ntrigger: {use: webhook.received}\nsteps: " + steps
	return &upgrade.Service{DB: s.DB, Flows: s.Flows, Bundles: bundle.NewLibrary(fstest.MapFS{"paging.yaml": {Data: []byte(file)}})}
}
