package sdkfake

import (
	"context"
	"encoding/json"
	"net/http"
	"time"

	"patchbay/sdk"
)

// ChatMessage is a message that a messenger's fake was asked to deliver.
type ChatMessage struct{ To, Text string }

func (m ChatMessage) String() string { return m.To + ": " + m.Text }

// Hook returns a webhook whose body is a document as JSON.
func Hook(doc Doc) *sdk.Webhook {
	body, _ := json.Marshal(doc) // A fake's document holds only plain values.
	return &sdk.Webhook{Header: http.Header{"Content-Type": {"application/json"}}, Body: body}
}

// Since serves a long poll: it returns the items after the first n, having
// waited for one if there are none, and the log's length.
func (l *Log[T]) Since(ctx context.Context, n int, wait time.Duration) (items []T, length int) {
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	all, _ := l.Wait(ctx, n+1) // A poll may well end with nothing.
	return all[min(n, len(all)):], len(all)
}
