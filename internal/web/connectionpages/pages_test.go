package connectionpages_test

import (
	"net/http"
	"strings"
	"testing"

	telegram "patchbay/connectors/telegram/fake"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/web/browsertest"
)

func TestConnectReconnectAndDelete(t *testing.T) {
	bot := telegram.New()
	s := apptest.Start(t, dbtest.SQLite(t), apptest.Options{Hosts: map[string]http.Handler{"api.telegram.org": bot}})
	owner := s.Owner()
	b := browsertest.As(t, s, owner)
	b.Go(owner.Base + "/connections")
	b.Click("Add a connection")
	b.Audit("connection-choose")
	b.Click("Telegram")
	b.Fill("Bot token", "@my_bot")
	b.Fill("Connection name", "Sales bot")
	b.Click("Connect")
	if b.Value("Connection name") != "Sales bot" || b.Value("Bot token") != "@my_bot" || b.Eval("document.activeElement.name") != `"settings.bot_token"` {
		t.Error("the form lost what was typed, or does not point at the field")
	}
	b.See(`"Bot token" must look like`, "@BotFather")
	b.Audit("connection-new")
	b.Fill("Bot token", telegram.Token)
	b.Click("Connect")
	b.See("Connected as @"+telegram.Username, "Working")

	bot.Revoke()
	b.Click("Check now")
	b.See("Needs reconnecting", "does not accept the bot token")
	if strings.Contains(b.Eval("document.documentElement.outerHTML"), telegram.Token) {
		t.Error("the page holds the stored token")
	}
	b.Audit("connection")
	bot.Restore()
	b.Click("Reconnect")
	b.See("Working")
	b.Go(owner.Base + "/connections")
	b.Audit("connections")
	b.Click("Sales bot")
	b.Click("Delete the connection")
	b.Click("Delete the connection")
	b.See("No connections yet")
}
