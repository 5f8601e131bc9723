package webhook_test

import (
	"fmt"
	"testing"
	"time"

	"patchbay/connectors/webhook"
	"patchbay/connectors/webhook/fake"
	"patchbay/sdk"
	"patchbay/sdk/sdktest"
)

const (
	address     = "https://receiver.example/hooks/3f9c2b7a51d84e06"
	otherSecret = "whsec_YS1kaWZmZXJlbnQta2V5LW9mLXRoaXJ0eS10d28tYnk="
)

// A signature under fake.Secret, computed independently of this code.
const (
	vectorID        = "msg_example01"
	vectorBody      = `{"type":"lead.created","timestamp":"2027-01-01T00:00:00Z","data":{"name":"Zoë"}}`
	vectorTimestamp = "1798761600"
	vectorSignature = "v1,fqJhmSm8vzpB0i1Xtuk31ez3OSUTVRI0p68PpniQNEE="
)

var (
	vectorTime = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	connector  = webhook.New()
)

func codeOf(err error) string {
	if err == nil {
		return ""
	}
	return sdk.AsError(err).Code
}

func TestContract(t *testing.T) {
	const authorization = "Bearer 8d1f6c0e2b794a35"
	sender := fake.Sender{Secret: fake.Secret}
	sdktest.Suite[*fake.Receiver]{
		Connector: connector,
		Fake:      func() *fake.Receiver { return &fake.Receiver{Secret: fake.Secret, Authorization: authorization} },
		Connection: sdktest.Connection{
			Settings: sdk.Values{"url": address, "signing_secret": fake.Secret, "authorization": authorization},
		},
		Triggers: map[string]sdktest.TriggerCase[*fake.Receiver]{"received": {
			Webhook: func(_ *fake.Receiver, n int) *sdk.Webhook {
				return sender.Webhook(fmt.Sprint("msg_", n), `{"name":"Anna","id":12345678901234567890}`)
			},
			Want:      sdk.Values{"name": "Anna", "id": uint64(12345678901234567890)},
			Reply:     sdk.Reply{ContentType: "application/json", Body: `{"ok":true}`},
			Forged:    fake.Sender{Secret: otherSecret}.Webhook("msg_1", `{}`),
			Malformed: sender.Webhook("msg_1", `{"name":`),
		}},
		Actions: map[string]sdktest.ActionCase[*fake.Receiver]{"send": {
			Input:   sdk.Values{"body": sdk.Values{"name": "Anna"}},
			Want:    sdk.Values{"status": 200, "body": sdk.Values{"received": true}},
			Effects: func(f *fake.Receiver) int { return f.Deliveries.Len() },
			Quirks:  sdktest.Quirks{sdktest.Garbage: {Harmless: true}},
		}},
	}.Run(t)
}

func TestSettingsAreChecked(t *testing.T) {
	for _, tc := range []struct{ name, field, value string }{
		{"secret that is not base64", "signing_secret", "whsec_not base64"},
		{"secret with no key", "signing_secret", "whsec_"},
		{"header of two lines", "authorization", "Bearer a\nb"},
		{"address with another scheme", "url", "ftp://receiver.example/hooks"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			_, err := connector.CleanSettings(connector.Auth, sdk.Values{tc.field: tc.value})
			if e := sdk.AsError(err); e == nil || e.Field != tc.field {
				t.Errorf("CleanSettings() error = %v, want one about %s", err, tc.field)
			}
		})
	}
}
