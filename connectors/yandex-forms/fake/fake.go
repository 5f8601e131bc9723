// Package fake sends answers as Yandex Forms does.
package fake

import (
	"fmt"
	"net/http"

	"patchbay/sdk"
)

// Secret is what the form's owner has put in a header.
const Secret = "example-form-secret"

// Settings returns a connection that works.
func Settings() map[string]any { return map[string]any{"secret": Secret} }

// Answer returns answer n as a JSON-RPC call, with its several-answers variable
// quoted twice, as it has been seen to come.
func Answer(n int) *sdk.Webhook {
	return &sdk.Webhook{
		Header: http.Header{
			"Content-Type": {"application/json"}, "X-Patchbay-Secret": {Secret}, "X-Form-Id": {"66aa00112233445566778899"},
			"X-Delivery-Id": {fmt.Sprint("delivery-", n)}, "X-Form-Answer-Id": {fmt.Sprint(1900000000 + n)},
		},
		Body: []byte(`{"jsonrpc":"2.0","method":"submit","id":7,"params":{"phone":"+7 900 000-00-00","email":"anna@example.com",` +
			`"answers":"{\\\"Ваше имя \\\": \\\"Анна\\\", \\\"Комментарий\\\": \\\"Перезвоните\\\"}"}}`),
	}
}
