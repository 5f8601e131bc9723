package connectionpages_test

import (
	"net/http"
	"net/url"
	"path"
	"strings"
	"testing"

	telegram "patchbay/connectors/telegram/fake"
	"patchbay/internal/account"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/i18n"
	"patchbay/internal/web/browsertest"
	"patchbay/internal/workspace"
)

func TestOnlyAServiceWithCredentialsSpeaksOfThem(t *testing.T) {
	owner := apptest.Start(t, dbtest.SQLite(t), apptest.Options{}).Owner()
	for connector, want := range map[string]bool{"telegram": true, "inbox": false, "agenda": false} {
		page := owner.Get(owner.Base + "/connections/new?connector=" + connector).Body
		if strings.Contains(page, "Secrets are encrypted") != want || strings.Contains(page, "Where to get it") != want || strings.Contains(page, "Good to know") == want {
			t.Errorf("the page for %s is:\n%s", connector, page)
		}
	}
}

func TestAConnectionIsNamedInItsUsersLanguage(t *testing.T) {
	s := apptest.Start(t, dbtest.SQLite(t), apptest.Options{})
	p := s.Member(account.User{Username: "editor", Language: i18n.Russian}, workspace.Default, workspace.Editor)
	for _, want := range []string{"<h1>Вебхук</h1>", "<h1>Вебхук 2</h1>"} {
		made := p.Submit(p.Base+"/connections/new", url.Values{"connector": {"webhook"}}).Header.Get("Location")
		if page := p.Get(made).Body; !strings.Contains(page, want) {
			t.Errorf("no %s in:\n%s", want, page)
		}
	}
}

func TestAlertsAreAmongAConnectionsUses(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		owner := apptest.Start(t, database, apptest.Options{Hosts: map[string]http.Handler{"api.telegram.org": telegram.New()}}).Owner()
		bot := owner.Submit(owner.Base+"/connections/new", url.Values{"connector": {"telegram"}, "settings.bot_token": {telegram.Token}}).Header.Get("Location")
		const unused = "Nothing uses it yet."
		if !strings.Contains(owner.Get(bot).Body, unused) {
			t.Error("a new connection is said to be in use")
		}
		owner.Submit(owner.Base+"/alerts/channels", url.Values{"kind": {"telegram"}, "connectionId": {path.Base(bot)}, "address": {"5550001111"}, "language": {"en"}})
		if page := owner.Get(bot).Body; strings.Contains(page, unused) || !strings.Contains(page, `<p><a href="`+owner.Base+`/alerts">Alerts</a></p>`) {
			t.Errorf("the page is:\n%s", page)
		}
	})
}

func TestARefusalBelowAPhonesScreenIsScrolledTo(t *testing.T) {
	s := apptest.Start(t, dbtest.SQLite(t), apptest.Options{})
	owner := s.Owner()
	b := browsertest.As(t, s, owner)
	b.Phone()
	b.Go(owner.Base + "/connections/new?connector=bitrix24")
	b.Eval(`document.querySelector("[name='settings.webhook_url']").value = "https://demo.bitrix24.ru/rest/1/unanswered/"`)
	b.Click("Connect")
	b.See("Save without checking")
	const inView = `(box => scrollY > 0 && box.top >= 0 && box.bottom <= innerHeight)(document.querySelector("form [role=alert]").getBoundingClientRect())`
	if b.Eval(inView) != "true" {
		t.Errorf("the page stands at %s, which does not show the refusal", b.Eval("scrollY"))
	}
}
