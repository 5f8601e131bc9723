package telegram_test

import (
	"errors"
	"net/http"
	"strconv"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"patchbay/connectors/telegram"
	"patchbay/connectors/telegram/fake"
	"patchbay/sdk"
	"patchbay/sdk/sdkfake"
	"patchbay/sdk/sdktest"
)

var (
	connector   = telegram.New()
	sendMessage = connector.Action("send_message")
	newMessage  = connector.Trigger("new_message")
	connection  = sdktest.Connection{Settings: sdk.Values{"bot_token": fake.Token}}
)

func id(n int64) string { return strconv.FormatInt(n, 10) }

func TestContract(t *testing.T) {
	sdktest.Suite[*fake.Server]{
		Connector: connector,
		Fake: func() *fake.Server {
			f := fake.New()
			f.Hear(fake.Forum, "Orders", "/start")
			return f
		},
		Connection: connection,
		Account:    sdk.Account{ID: id(fake.BotID), Name: "@" + fake.Username},
		Revoke:     (*fake.Server).Revoke,
		Quirks: sdktest.Quirks{
			sdktest.Forbidden: {Kind: sdk.KindValidation},
			sdktest.NotFound:  {Kind: sdk.KindAuth},
		},
		Triggers: map[string]sdktest.TriggerCase[*fake.Server]{
			"new_message": {
				Want: sdk.Values{"text": "Question 1", "name": "Anna", "username": "@anna_example", "chat_id": id(fake.Group), "chat_name": "Sales"},
				Webhook: func(f *fake.Server, n int) *sdk.Webhook {
					_, err := newMessage.Subscribe(t.Context(), sdktest.NewEnv(t, connector, connection, f), nil, ourHook)
					if err != nil {
						t.Error(err)
					}
					return ask(f, n)
				},
				Forged:      ask(fake.New(), 1),
				Happen:      func(f *fake.Server, n int) { ask(f, n) },
				Subscribers: func(f *fake.Server) []string { return []string{f.Webhook()} },
			},
		},
		Actions: map[string]sdktest.ActionCase[*fake.Server]{
			"send_message": {
				Input:   sdk.Values{"chat_id": id(fake.Forum), "text": "<b>New lead</b>"},
				Want:    sdk.Values{"message_id": "1", "chat_id": id(fake.Forum)},
				Effects: func(f *fake.Server) int { return f.Messages.Len() },
				Options: map[string][]sdk.Option{"chat_id": {{Value: id(fake.Forum), Label: "Orders"}}},
				Invalid: []sdk.Values{{"chat_id": "42"}, {"parse_mode": "Markdown"}, {"text": "<b>&nbsp;</b>"}},
			},
		},
	}.Run(t)
}

func TestPastedToken(t *testing.T) {
	for _, token := range []string{"bot" + fake.Token, "Bot" + fake.Token, " " + fake.Token + "\n"} {
		env := sdktest.NewEnv(t, connector, sdktest.Connection{Settings: sdk.Values{"bot_token": token}}, fake.New())
		if _, err := connector.Verify(t.Context(), env); err != nil {
			t.Errorf("Verify with %q: %v", token, err)
		}
	}
	for _, token := range []string{"@my_bot", fake.Token + "/getUpdates?"} {
		if _, err := connector.CleanSettings(connector.Auth, sdk.Values{"bot_token": token}); err == nil {
			t.Errorf("the token %q was accepted", token)
		}
	}
}

func TestSend(t *testing.T) {
	for _, tc := range []struct {
		name  string
		input sdk.Values
		want  fake.Message
	}{
		{
			"silently, to a topic",
			sdk.Values{"chat_id": id(fake.Forum), "text": "Hi", "message_thread_id": id(fake.Topic), "disable_notification": true},
			fake.Message{ID: 1, ChatID: fake.Forum, ThreadID: fake.Topic, Text: "Hi", Silent: true},
		},
		{
			"to the General topic",
			sdk.Values{"chat_id": id(fake.Forum), "text": "Hi", "message_thread_id": "1"},
			fake.Message{ID: 1, ChatID: fake.Forum, Text: "Hi"},
		},
		{
			"plain, to a channel by name",
			sdk.Values{"chat_id": fake.ChannelName, "text": "<b>&amp;", "parse_mode": "plain"},
			fake.Message{ID: 1, ChatID: fake.Channel, Text: "<b>&amp;"},
		},
	} {
		t.Run(tc.name, func(t *testing.T) {
			f := fake.New()
			output, err := sdktest.Call(t.Context(), sdktest.NewEnv(t, connector, connection, f), sendMessage, tc.input)
			if err != nil || output["chat_id"] != id(tc.want.ChatID) {
				t.Fatalf("got %v, %v", output, err)
			}
			if diff := cmp.Diff([]fake.Message{tc.want}, f.Messages.All()); diff != "" {
				t.Errorf("messages (-want +got):\n%s", diff)
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	for _, tc := range []struct {
		chat                 fake.Chat
		code, field, details string
	}{
		{fake.Chat{ID: 2}, "CHAT_NOT_FOUND", "chat_id", "Bad Request: chat not found"},
		{fake.Chat{ID: 1}, "TOPIC_NOT_FOUND", "message_thread_id", "Bad Request: message thread not found"},
		{fake.Chat{ID: 1, Forbidden: fake.Blocked}, "BOT_BLOCKED", "chat_id", "Forbidden: " + fake.Blocked},
		{fake.Chat{ID: 1, Forbidden: fake.NotStarted}, "CHAT_NOT_STARTED", "chat_id", "Forbidden: " + fake.NotStarted},
		{fake.Chat{ID: 1, Forbidden: fake.Kicked}, "BOT_NOT_IN_CHAT", "chat_id", "Forbidden: " + fake.Kicked},
		{fake.Chat{ID: 1, Forbidden: "some new reason"}, "REJECTED", "", "Forbidden: some new reason"},
		{fake.Chat{ID: 1, MigratedTo: 1}, "CHAT_MOVED", "chat_id", "Bad Request: group chat was upgraded to a supergroup chat"},
	} {
		t.Run(tc.code, func(t *testing.T) {
			f := fake.New()
			f.SetChat(tc.chat)
			input := sdk.Values{"chat_id": "1", "text": "Hi", "message_thread_id": "9"}
			_, err := sdktest.Call(t.Context(), sdktest.NewEnv(t, connector, connection, f), sendMessage, input)
			got := sdk.AsError(err)
			if got == nil || got.Kind != sdk.KindValidation || got.Code != "TELEGRAM_"+tc.code || got.Field != tc.field || got.Details != tc.details {
				t.Errorf("got %#v, want a validation error with %+v", got, tc)
			}
		})
	}
}

func TestWaitInBodyPausesTheConnection(t *testing.T) {
	f := fake.New()
	f.Set(sdkfake.Answer(sdktest.JSON(http.StatusTooManyRequests,
		`{"ok":false,"error_code":429,"description":"Too Many Requests: retry after 14","parameters":{"retry_after":14}}`)))
	_, err := sdktest.Call(t.Context(), sdktest.NewEnv(t, connector, connection, f), sendMessage, sdk.Values{"chat_id": "1", "text": "Hi"})
	if got := sdk.AsError(err); got == nil || got.RetryAfter != 14*time.Second || got.RecipientOnly {
		t.Errorf("got %#v, want the whole connection to wait 14 s", got)
	}
}

func TestFollowsMigratedGroup(t *testing.T) {
	const supergroup = -1009990001111
	f := fake.New()
	f.SetChat(fake.Chat{ID: fake.Group, MigratedTo: supergroup})
	env := sdktest.NewEnv(t, connector, connection, f)
	for i := range 2 {
		output, err := sdktest.Call(t.Context(), env, sendMessage, sdk.Values{"chat_id": id(fake.Group), "text": "Hi"})
		if err != nil || output["chat_id"] != id(supergroup) || f.Messages.Len() != i+1 {
			t.Fatalf("send %d: got %v, %v and %d messages", i+1, output, err, f.Messages.Len())
		}
		// The second send would fail if it tried the old id.
		f.SetChat(fake.Chat{ID: fake.Group, Forbidden: fake.Kicked})
	}
}

func TestRevokedTokenNamesTheSetting(t *testing.T) {
	f := fake.New()
	f.Revoke()
	_, err := connector.Verify(t.Context(), sdktest.NewEnv(t, connector, connection, f))
	if !errors.Is(err, &sdk.Error{Code: "TELEGRAM_UNAUTHORIZED"}) || sdk.AsError(err).Field != "bot_token" {
		t.Errorf("got %#v", err)
	}
}

func TestRecipient(t *testing.T) {
	person := []sdk.Limit{{Count: 1, Per: time.Second}}
	group := []sdk.Limit{{Count: 1, Per: time.Second}, {Count: 20, Per: time.Minute}}
	for chat, want := range map[string]sdk.Recipient{
		"42":    {Key: "42", Limits: person},
		"-42":   {Key: "-42", Limits: group},
		"@News": {Key: "@news", Limits: group},
	} {
		plan, err := sendMessage.Plan([]byte(`{"text":"Hi","chat_id":"` + chat + `"}`))
		if err != nil || !cmp.Equal(plan.Recipient, want) {
			t.Errorf("the recipient of %s is %v, %v; want %v", chat, plan.Recipient, err, want)
		}
	}
}

func TestChatsAreRememberedAndNoWebhookIsDisturbed(t *testing.T) {
	server, list := fake.New(), sendMessage.Options["chat_id"]
	env := sdktest.NewEnv(t, connector, connection, server)
	server.SetWebhook("https://other.example/hook")
	if _, err := list(t.Context(), env, nil); sdk.AsError(err) == nil || sdk.AsError(err).Code != "TELEGRAM_NO_CHATS" {
		t.Errorf("with another receiver and nothing remembered, got %v", err)
	}
	server.SetWebhook("")
	server.Hear(fake.Group, "Old name", "hello")
	server.Hear(fake.PrivateChat, "Anna", "/start")
	server.Hear(fake.Group, "Sales", "hello")
	want := []sdk.Option{{Value: id(fake.PrivateChat), Label: "Anna"}, {Value: id(fake.Group), Label: "Sales"}}
	for _, webhook := range []string{"", "https://other.example/hook"} {
		server.SetWebhook(webhook)
		if got, err := list(t.Context(), env, nil); err != nil || !cmp.Equal(got, want) {
			t.Errorf("with the webhook %q, got %v, %v; want %v", webhook, got, err, want)
		}
	}
}
