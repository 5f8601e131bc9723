package webhook_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"patchbay/connectors/webhook/fake"
	"patchbay/sdk"
	"patchbay/sdk/sdktest"
)

func TestReceivedKey(t *testing.T) {
	for _, tc := range []struct {
		name, idField, body string
		header              http.Header
		want                string
	}{
		{"number", "id", `{"id":7}`, nil, "7"},
		{"the same as text", "id", `{"id":"7"}`, nil, "7"},
		{"long number", "id", `{"id":12345678901234567891}`, nil, "12345678901234567891"},
		{"zero", "id", `{"id":0}`, nil, "0"},
		{"false", "id", `{"id":false}`, nil, "false"},
		{"object", "id", `{"id":{"b":2,"a":1}}`, nil, `{"a":1,"b":2}`},
		{"path", "order.id", `{"order":{"id":7}}`, nil, "7"},
		{"path into a list", "items.1.id", `[{"id":6},{"id":7}]`, nil, "7"},
		{"path into a form", "order.id", `order[id]=7`, http.Header{"Content-Type": {"application/x-www-form-urlencoded"}}, "7"},
		{"name with a dot", "order.id", `{"order.id":7,"order":{"id":8}}`, nil, "7"},
		{"blank", "id", `{"id":" "}`, nil, ""},
		{"null", "id", `{"id":null}`, nil, ""},
		{"empty list", "id", `{"id":[]}`, nil, ""},
		{"path past a list", "items.2", `[1]`, nil, ""},
		{"path past a value", "id.x", `{"id":7}`, nil, ""},
		{"no setting", "", `{"id":7,"":8}`, nil, ""},
		{"field before header", "id", `{"id":7}`, http.Header{"Webhook-Id": {"a"}}, "7"},
		{"webhook-id", "id", `{}`, http.Header{"Webhook-Id": {"a"}, "Idempotency-Key": {"b"}}, "header:a"},
		{"Idempotency-Key", "", `{}`, http.Header{"Idempotency-Key": {"b"}}, "header:b"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			env := sdktest.NewEnv(t, connector, sdktest.Connection{}, nil)
			cfg := fmt.Appendf(nil, `{"id_field":%q}`, tc.idField)
			receipt, err := connector.Trigger("received").Receive(t.Context(), env, cfg, &sdk.Webhook{Header: tc.header, Body: []byte(tc.body)})
			if err != nil || len(receipt.Events) != 1 || receipt.Events[0].Key != tc.want {
				t.Errorf("Receive() = %+v, %v; want one event with the key %q", receipt.Events, err, tc.want)
			}
		})
	}
}

func TestReceivedSignature(t *testing.T) {
	vector := func(timestamp, signature, body string) *sdk.Webhook {
		header := http.Header{"Webhook-Id": {vectorID}, "Webhook-Timestamp": {timestamp}, "Webhook-Signature": {signature}}
		return &sdk.Webhook{Header: header, Body: []byte(body)}
	}
	signedAt := func(offset time.Duration) *sdk.Webhook {
		return fake.Sender{Secret: fake.Secret, At: vectorTime.Add(offset)}.Webhook(vectorID, vectorBody)
	}
	for _, tc := range []struct {
		name string
		hook *sdk.Webhook
		code string
	}{
		{"known vector", vector(vectorTimestamp, vectorSignature, vectorBody), ""},
		{"one of several, as secrets rotate", vector(vectorTimestamp, "v1a,AAAA v1,AAAA "+vectorSignature, vectorBody), ""},
		{"five minutes old", signedAt(-5 * time.Minute), ""},
		{"older", signedAt(-5*time.Minute - time.Second), "WEBHOOK_STALE"},
		{"from the future", signedAt(5*time.Minute + time.Second), "WEBHOOK_STALE"},
		{"unsigned", fake.Sender{At: vectorTime}.Webhook(vectorID, vectorBody), "WEBHOOK_UNSIGNED"},
		{"time as a date", vector("2027-01-01T00:00:00Z", vectorSignature, vectorBody), "WEBHOOK_BAD_TIMESTAMP"},
		{"time changed", vector("1798761601", vectorSignature, vectorBody), "WEBHOOK_BAD_SIGNATURE"},
		{"same JSON in other bytes", vector(vectorTimestamp, vectorSignature, vectorBody+"\n"), "WEBHOOK_BAD_SIGNATURE"},
		{"checked before parsing", vector(vectorTimestamp, vectorSignature, "{"), "WEBHOOK_BAD_SIGNATURE"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			env := sdktest.NewEnv(t, connector, sdktest.Connection{Settings: sdk.Values{"signing_secret": fake.Secret}}, nil)
			env.Now = func() time.Time { return vectorTime }
			_, err := connector.Trigger("received").Receive(t.Context(), env, nil, tc.hook)
			if codeOf(err) != tc.code || err != nil && sdk.AsError(err).Kind != sdk.KindAuth {
				t.Errorf("Receive() error = %#v, want the auth code %q", err, tc.code)
			}
		})
	}
}
