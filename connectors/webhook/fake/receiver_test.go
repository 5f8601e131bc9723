package fake_test

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"patchbay/connectors/webhook/fake"
)

func TestReceiver(t *testing.T) {
	signed := fake.Sender{Secret: fake.Secret}
	for _, tc := range []struct {
		name             string
		sender           fake.Sender
		id, body         string
		status, accepted int
	}{
		{"signed", signed, "a", "{}", http.StatusOK, 1},
		{"unsigned", fake.Sender{}, "a", "{}", http.StatusUnauthorized, 0},
		{"another secret", fake.Sender{Secret: "whsec_b3RoZXI="}, "a", "{}", http.StatusUnauthorized, 0},
		{"stale", fake.Sender{Secret: fake.Secret, At: time.Unix(1, 0)}, "a", "{}", http.StatusUnauthorized, 0},
		{"no id", signed, "", "{}", http.StatusBadRequest, 0},
		{"not JSON", signed, "a", "{", http.StatusBadRequest, 0},
	} {
		t.Run(tc.name, func(t *testing.T) {
			receiver := &fake.Receiver{Secret: fake.Secret}
			for range 2 {
				req, err := tc.sender.Request(t.Context(), "/hook", tc.id, tc.body)
				if err != nil {
					t.Fatal(err)
				}
				reply := httptest.NewRecorder()
				if receiver.ServeHTTP(reply, req); reply.Code != tc.status {
					t.Errorf("the status is %d, want %d", reply.Code, tc.status)
				}
			}
			if first, repeats := receiver.Deliveries.Len(), receiver.Repeats.Len(); first != tc.accepted || repeats != tc.accepted {
				t.Errorf("got %d deliveries and %d repeats, want %d of each", first, repeats, tc.accepted)
			}
		})
	}
}
