package yandexforms_test

import (
	"net/http"
	"testing"

	yandexforms "patchbay/connectors/yandex-forms"
	"patchbay/connectors/yandex-forms/fake"
	"patchbay/sdk"
	"patchbay/sdk/sdktest"
)

func TestContract(t *testing.T) {
	sdktest.Suite[http.Handler]{
		Connector: yandexforms.New(), Connection: sdktest.Connection{Settings: fake.Settings()},
		Triggers: map[string]sdktest.TriggerCase[http.Handler]{"form_submitted": {
			Webhook: func(_ http.Handler, n int) *sdk.Webhook { return fake.Answer(n) },
			Want:    sdk.Values{"id": "1900000001", "name": "Анна", "Ваше имя": "Анна", "phone": "+7 900 000-00-00", "message": "Перезвоните"},
			Reply:   sdk.Reply{ContentType: "application/json", Body: `{"id":7,"jsonrpc":"2.0","result":"ok"}`},
			Forged:  &sdk.Webhook{Body: fake.Answer(1).Body},
		}},
	}.Run(t)
}
