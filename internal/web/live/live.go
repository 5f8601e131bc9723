// Package live streams an inbox's new messages as server-sent events, for pages
// and the API alike.
package live

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"patchbay/internal/inbox"
)

const (
	// life ends a stream, so that the client has to show its credentials again.
	life = 10 * time.Minute
	// heartbeat keeps proxies from closing a quiet stream.
	heartbeat = 20 * time.Second
)

// Serve sends a new_message event, with the data that shape gives, for each
// message that arrives after the request's Last-Event-ID, its "after", or now. It
// returns an error only if it has written nothing.
func Serve[T any](w http.ResponseWriter, r *http.Request, s *inbox.Service, userID int64, shape func(*inbox.Message) T) error {
	ctx, cancel := context.WithTimeout(r.Context(), life)
	defer cancel()
	after, err := strconv.ParseInt(r.Header.Get("Last-Event-ID"), 10, 64)
	if err != nil {
		after, err = strconv.ParseInt(r.URL.Query().Get("after"), 10, 64)
	}
	if err != nil {
		if after, err = s.Latest(ctx); err != nil {
			return err
		}
	}
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no")
	fmt.Fprintf(w, "retry: 2000\nid: %d\n\n", after)
	control := http.NewResponseController(w)
	var flushed time.Time
	// However the stream ends, the client reconnects and misses nothing.
	_ = s.Watch(ctx, userID, after, func(arrived []*inbox.Message) error {
		if len(arrived) == 0 && time.Since(flushed) < heartbeat {
			return nil
		}
		flushed = time.Now()
		_ = control.SetWriteDeadline(flushed.Add(2 * heartbeat))
		fmt.Fprint(w, ":\n")
		for _, m := range arrived {
			data, err := json.Marshal(shape(m))
			if err != nil {
				return err
			}
			fmt.Fprintf(w, "event: new_message\nid: %d\ndata: %s\n\n", m.ID, data)
		}
		return control.Flush()
	})
	return nil
}
