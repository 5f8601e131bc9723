package fake

import (
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"patchbay/sdk/sdkfake"
)

// Receiver takes JSON at any path, and acts once on each webhook-id. The zero
// Receiver is ready, and asks for no credentials.
type Receiver struct {
	// Switch makes the receiver misbehave.
	sdkfake.Switch

	// Secret and Authorization, where set, are required of every request.
	Secret, Authorization string
	// Deliveries holds the first request with each id, and Repeats the others.
	Deliveries, Repeats sdkfake.Log[Delivery]

	seen sync.Map
}

// Delivery is a request that the receiver accepted.
type Delivery struct {
	ID     string
	Path   string
	Header http.Header
	Body   string
}

func (rc *Receiver) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	rc.Serve(w, r, http.HandlerFunc(rc.receive))
}

func (rc *Receiver) receive(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	d := Delivery{ID: r.Header.Get("Webhook-Id"), Path: r.URL.Path, Header: r.Header.Clone(), Body: string(body)}
	switch {
	case r.Method != http.MethodPost:
		http.Error(w, "only POST is accepted", http.StatusMethodNotAllowed)
	case rc.Authorization != "" && r.Header.Get("Authorization") != rc.Authorization:
		http.Error(w, "wrong credentials", http.StatusUnauthorized)
	case rc.Secret != "" && !rc.signed(d):
		http.Error(w, "wrong or stale signature", http.StatusUnauthorized)
	case r.Header.Get("Content-Type") != "application/json":
		http.Error(w, "only JSON is accepted", http.StatusUnsupportedMediaType)
	case err != nil, d.ID == "", !json.Valid(body):
		http.Error(w, "an id and well-formed JSON are required", http.StatusBadRequest)
	default:
		log := &rc.Deliveries
		if _, repeat := rc.seen.LoadOrStore(d.ID, true); repeat {
			log = &rc.Repeats
		}
		log.Add(d)
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, `{"received":true}`) // The caller may have left.
	}
}

func (rc *Receiver) signed(d Delivery) bool {
	timestamp := d.Header.Get("Webhook-Timestamp")
	seconds, err := strconv.ParseInt(timestamp, 10, 64)
	return err == nil && time.Since(time.Unix(seconds, 0)).Abs() <= 5*time.Minute &&
		slices.Contains(strings.Fields(d.Header.Get("Webhook-Signature")), sign(rc.Secret, d.ID, timestamp, d.Body))
}
