package vk_test

import (
	"slices"
	"testing"

	"patchbay/connectors/vk"
	"patchbay/connectors/vk/fake"
	"patchbay/sdk"
	"patchbay/sdk/sdkfake"
	"patchbay/sdk/sdktest"
)

var (
	connector  = vk.New()
	trigger    = connector.Trigger("new_message")
	connection = sdktest.Connection{Settings: fake.New().Settings()}
)

func newFake() *fake.Server {
	f := fake.New()
	f.MaxWait = 0
	return f
}

func TestContract(t *testing.T) {
	sdktest.Suite[*fake.Server]{
		Connector: connector, Fake: newFake, Connection: connection,
		Account: sdk.Account{ID: "100200300", Name: "Example Shop"},
		Quirks: sdktest.Quirks{
			sdktest.Unauthorized: {Reply: sdktest.JSON(200, `{"error":{"error_code":5}}`)},
			sdktest.RateLimited:  {Reply: sdktest.JSON(200, `{"error":{"error_code":6}}`), NoWait: true},
			sdktest.ServerError:  {Reply: sdktest.JSON(200, `{"error":{"error_code":10}}`)},
		},
		Actions: map[string]sdktest.ActionCase[*fake.Server]{"send_message": {
			Input:   sdk.Values{"chat_id": "https://vk.com/id1000000001", "text": "New order"},
			Want:    sdk.Values{"chat_id": "1000000001", "message_id": "1"},
			Effects: func(f *fake.Server) int { return f.Messages.Len() },
			Invalid: []sdk.Values{{"chat_id": "short_name"}, {"chat_id": "42"}},
			Options: map[string][]sdk.Option{"chat_id": {{Value: "1000000001", Label: "Anna"}}},
		}},
		Triggers: map[string]sdktest.TriggerCase[*fake.Server]{"new_message": {
			Want: sdk.Values{"text": "Open today?", "name": "Anna", "chat_id": "1000000001"},
			Webhook: func(f *fake.Server, _ int) *sdk.Webhook {
				subscribe(t, f, "https://patchbay.example/hooks/one")
				return f.Hear(fake.Person, "Anna", "Open today?")
			},
			Reply:       sdk.Reply{ContentType: "text/plain", Body: "ok"},
			Forged:      newFake().Hear(fake.Person, "Anna", "No secret"),
			Happen:      func(f *fake.Server, _ int) { f.ExpireKey(); f.Hear(fake.Person, "Anna", "Open today?") },
			Subscribers: (*fake.Server).Subscribers,
		}},
	}.Run(t)
}

func subscribe(t *testing.T, f *fake.Server, address string) *sdk.Env {
	t.Helper()
	env := sdktest.NewEnv(t, connector, connection, f)
	if _, err := trigger.Subscribe(t.Context(), env, nil, address); err != nil {
		t.Error(err)
	}
	return env
}

func TestCallbackServerMovesAndLeavesOthersAlone(t *testing.T) {
	f := newFake()
	subscribe(t, f, "https://other.example/bot")
	subscribe(t, f, "https://old.example/hooks/one")
	env := subscribe(t, f, "https://new.example/hooks/one")
	if got := slices.Sorted(slices.Values(f.Subscribers())); !slices.Equal(got, []string{"https://new.example/hooks/one", "https://other.example/bot"}) {
		t.Errorf("VK delivers to %v", got)
	}
	receipt, err := trigger.Receive(t.Context(), env, nil, sdkfake.Hook(sdkfake.Doc{"type": "confirmation", "group_id": fake.Group}))
	if err != nil || !receipt.Ping || receipt.Reply.Body != fake.Confirmation {
		t.Errorf("the check of the address gave %+v, %v", receipt, err)
	}
}
