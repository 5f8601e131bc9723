package whatsapp_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"patchbay/connectors/whatsapp"
	"patchbay/connectors/whatsapp/fake"
	"patchbay/sdk"
	"patchbay/sdk/sdkfake"
	"patchbay/sdk/sdktest"
)

const phone = "+15555550123"

type doc = sdkfake.Doc

var (
	connector = whatsapp.New()
	trigger   = connector.Trigger("new_message")
	number    = sdktest.Connection{Settings: fake.New().Settings()}
)

func handshake(token string) *sdk.Webhook {
	return &sdk.Webhook{Method: http.MethodGet, Query: url.Values{"hub.mode": {"subscribe"}, "hub.verify_token": {token}, "hub.challenge": {"1158"}}}
}

func TestContract(t *testing.T) {
	sent := func(f *fake.Server) int { return f.Messages.Len() }
	forged := fake.New().Hear(phone, "Ann", "Hello")
	forged.Body = append(forged.Body, ' ')
	sdktest.Suite[*fake.Server]{
		Connector: connector, Fake: fake.New, Connection: number,
		Account: sdk.Account{ID: fake.PhoneNumberID, Name: "Example Shop +1 555-555-0100"},
		Quirks: sdktest.Quirks{
			sdktest.Unauthorized: {Reply: sdktest.JSON(400, `{"error":{"code":190}}`)},
			sdktest.RateLimited:  {Reply: sdktest.JSON(400, `{"error":{"code":130429}}`), NoWait: true},
		},
		Actions: map[string]sdktest.ActionCase[*fake.Server]{
			"send_message": {
				Input: sdk.Values{"phone": phone, "text": "Yes"}, Want: sdk.Values{"message_id": "wamid.OUT1"}, Effects: sent,
				Invalid: []sdk.Values{{"phone": nil}, {"phone": "5555550123"}, {"chat_id": "Ann"}},
			},
			"send_template": {
				Input:   sdk.Values{"phone": phone, "template": "new_order", "language": "en_US", "variables": sdk.Values{"1": "Ann\n\tB", "2": ""}},
				Effects: sent, Invalid: []sdk.Values{{"language": "ru"}, {"variables": nil}, {"variables": "Ann"}},
				Options: map[string][]sdk.Option{
					"template":  {{Value: "new_order", Label: "new_order"}, {Value: "welcome", Label: "welcome"}},
					"language":  {{Value: "en_US", Label: "en_US"}},
					"variables": {{Value: "1", Label: "1"}, {Value: "2", Label: "2"}},
				},
			},
		},
		Triggers: map[string]sdktest.TriggerCase[*fake.Server]{"new_message": {
			Want:    sdk.Values{"text": "Olá 👋", "name": "Ann", "phone": phone, "chat_id": phone},
			Webhook: func(f *fake.Server, _ int) *sdk.Webhook { return f.Hear(phone, "Ann", "Olá 👋") },
			Ping:    handshake(fake.VerifyToken), PingReply: sdk.Reply{ContentType: "text/plain", Body: "1158"}, Forged: forged,
		}},
	}.Run(t)
}

func TestSignatureVectorAndWrongVerifyToken(t *testing.T) {
	env := sdktest.NewEnv(t, connector, number, nil)
	hook := sdkfake.Hook(nil)
	hook.Body = []byte(`{"object":"whatsapp_business_account","entry":[]}`)
	hook.Header.Set("X-Hub-Signature-256", "sha256=eb4b54cb68820a953c6ac314910c47e62f8e1b39bbda1006514617140c6d3870")
	if _, err := sdktest.Receive(t, env, trigger, hook); err != nil {
		t.Error(err)
	}
	if _, err := sdktest.Receive(t, env, trigger, handshake("other")); err == nil || sdk.AsError(err).Status != http.StatusForbidden {
		t.Errorf("a wrong verify token gave %v", err)
	}
}

func TestBatchWithAHiddenNumberAndStatuses(t *testing.T) {
	f := fake.New()
	env := sdktest.NewEnv(t, connector, number, f)
	batch := []doc{
		{"contacts": []doc{{"user_id": "US.42"}}, "messages": []doc{{"id": "a", "timestamp": "1798761600", "image": doc{"caption": "This one"}}}},
		{"statuses": []doc{{"id": "b", "status": "read"}, {"id": "c", "status": "failed", "recipient_id": phone[1:], "errors": []doc{{"code": 131047}}}}},
	}
	if events, err := sdktest.Receive(t, env, trigger, fake.Notify("999999", batch...)); err != nil || len(events) > 0 {
		t.Errorf("another number's batch gave %v, %v", events, err)
	}
	receipt, err := trigger.Receive(t.Context(), env, nil, fake.Notify(fake.PhoneNumberID, batch...))
	if e := receipt.Events; err != nil || len(e) != 2 || e[0].Data["text"] != "This one" || e[0].Data["phone"] != nil || !strings.Contains(e[1].Ignored, "24 hours") {
		t.Fatalf("got %+v, %v", e, err)
	}
	_, err = sdktest.Call(t.Context(), env, connector.Action("send_template"), sdk.Values{
		"chat_id": receipt.Events[0].Data["chat_id"], "template": "Welcome", "language": "en-US", "variables": sdk.Values{"name": "Ann"},
	})
	if got := f.Messages.All(); err != nil || got[0].String() != "US.42: Welcome, Ann!" {
		t.Errorf("the answer gave %v, %v", got, err)
	}
}
