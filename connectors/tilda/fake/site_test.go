package fake_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"patchbay/connectors/tilda/fake"
)

func TestPost(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.WriteHeader(http.StatusAccepted)
		fmt.Fprint(w, r.PostFormValue("Name"), " ", r.PostFormValue("payment[products][0][amount]"), " ", r.Header.Get("X-Key"))
	}))
	defer server.Close()

	hook := fake.Site{ProductsAsArray: true, KeyName: "X-Key", Key: "k", KeyInHeader: true}.Webhook(fake.Submission{
		Fields: map[string]string{"Name": "Анна"},
		Order:  &fake.Order{Products: []fake.Product{{Name: "Mug", Quantity: 2, Price: 700}}},
	})
	status, reply, err := fake.Post(t.Context(), server.Client(), server.URL, hook)
	if want := "Анна 1400 k"; err != nil || status != http.StatusAccepted || reply != want {
		t.Errorf("Post() = %d, %q, %v; want 202, %q", status, reply, err, want)
	}
}
