package webhook_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"patchbay/connectors/webhook/fake"
	"patchbay/sdk"
	"patchbay/sdk/sdktest"
)

func TestSendHeadersAndBytes(t *testing.T) {
	for _, tc := range []struct {
		name, secret string
		signature    []string
	}{
		{"known vector", fake.Secret, []string{vectorSignature}},
		{"no secret", "", nil},
	} {
		t.Run(tc.name, func(t *testing.T) {
			receiver := new(fake.Receiver)
			env := sdktest.NewEnv(t, connector, sdktest.Connection{Settings: sdk.Values{"url": address, "signing_secret": tc.secret}}, receiver)
			env.IdempotencyKey, env.Now = vectorID, func() time.Time { return vectorTime }
			if _, err := connector.Action("send").Run(t.Context(), env, []byte(`{"body":`+vectorBody+`}`)); err != nil {
				t.Fatal(err)
			}
			got := receiver.Deliveries.All()[0]
			if got.Body != vectorBody {
				t.Errorf("the body is %s, want %s", got.Body, vectorBody)
			}
			for name, want := range (http.Header{
				"Webhook-Id": {vectorID}, "Webhook-Timestamp": {vectorTimestamp}, "Webhook-Signature": tc.signature, "Authorization": nil,
			}) {
				if diff := cmp.Diff(want, got.Header[name]); diff != "" {
					t.Errorf("the header %s differs (-want +got):\n%s", name, diff)
				}
			}
		})
	}
}

func TestSendReply(t *testing.T) {
	long := `["` + strings.Repeat("x", 100_000) + `"]`
	for _, tc := range []struct {
		name       string
		status     int
		body, want string
	}{
		{"JSON", 201, `{"id":12345678901234567890}`, `{"body":{"id":12345678901234567890},"status":201}`},
		{"text", 202, "200 OK", `{"body":"200 OK","status":202}`},
		{"nothing", 204, "", `{"body":"","status":204}`},
		{"not text", 200, "\xff", `{"body":"�","status":200}`},
		{"cut to 64 kB", 200, long, `{"body":"[\"` + long[2:64<<10] + `","status":200}`},
	} {
		t.Run(tc.name, func(t *testing.T) {
			env := sdktest.NewEnv(t, connector, sdktest.Connection{Settings: sdk.Values{"url": address}}, sdktest.JSON(tc.status, tc.body))
			output, err := sdktest.Call(t.Context(), env, connector.Action("send"), sdk.Values{"body": false})
			if err != nil {
				t.Fatal(err)
			}
			if got, err := sdk.Encode(output); err != nil || string(got) != tc.want {
				t.Errorf("the output is %.200s, %v; want %.200s", got, err, tc.want)
			}
		})
	}
}

func TestARedirectMayFollowTheWork(t *testing.T) {
	for _, tc := range []struct {
		status            int
		to                string
		delivered, unsure bool
	}{
		{http.StatusFound, "https://script.googleusercontent.com/macros/echo", true, false},
		{http.StatusFound, "https://accounts.example/sign-in", false, true},
		{http.StatusSeeOther, "/thanks", false, true},
		{http.StatusMovedPermanently, "/new", false, false},
		{http.StatusTemporaryRedirect, "/new", false, false},
	} {
		env := sdktest.NewEnv(t, connector, sdktest.Connection{Settings: sdk.Values{"url": address}}, http.RedirectHandler(tc.to, tc.status))
		_, err := sdktest.Call(t.Context(), env, connector.Action("send"), sdk.Values{"body": false})
		if (err == nil) != tc.delivered || err != nil && sdk.AsError(err).MayHaveActed != tc.unsure {
			t.Errorf("%d to %s gave %#v", tc.status, tc.to, err)
		}
	}
}
