package apptest_test

import (
	"strings"
	"testing"

	telegram "patchbay/connectors/telegram/fake"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db/dbtest"
)

func TestAHostWithoutAFakeIsRefusedByTheServersOwnProxy(t *testing.T) {
	s := apptest.Start(t, dbtest.SQLite(t), apptest.Options{})
	s.Apply(`
connections: [{name: bot, connector: telegram, settings: {bot_token: "` + telegram.Token + `"}}]
flows:
  - name: lead
    trigger: {use: webhook.received}
    steps: [{name: tell, use: telegram.send_message, connection: bot, input: {chat_id: "1", text: Hello}}]
`)
	id := s.Send("lead", `{"name":"Anna"}`)
	s.Eventually("an attempt", func() bool { return s.Run(id).Steps[0].Error != "" })

	if got := s.Run(id).Steps[0].Error; !strings.Contains(got, "the proxy answered HTTP 403") || strings.Contains(got, telegram.Token) {
		t.Errorf("the step's error is %q, want the proxy's refusal and no token", got)
	}
}
