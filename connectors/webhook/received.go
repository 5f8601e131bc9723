package webhook

import (
	"cmp"
	"context"
	"strings"

	"patchbay/sdk"
)

type receivedConfig struct {
	IDField string `json:"id_field" label:"ID field" placeholder:"order.id" help:"A request that repeats this field's value is dropped. Without it, the webhook-id or Idempotency-Key header is used."`
}

var received = sdk.TriggerSpec[settings, receivedConfig, sdk.Values]{
	Key:         "received",
	Name:        "Request received",
	Description: "JSON or a form arrives at the flow's address. With a connection, only signed requests are accepted.",
	Sample:      sdk.Values{"id": "1042", "name": "Anna", "phone": "+1 202 555 0142", "message": "Please call me back."},
	Dedup:       &sdk.Dedup{Strategy: sdk.DedupEventID},
	Anonymous:   true,
	Needs:       []string{"signing_secret"},
	Receive:     receive,
}

func receive(_ context.Context, c *conn, cfg receivedConfig, req *sdk.Webhook) (sdk.Receipt[sdk.Values], error) {
	if err := verify(c, req); err != nil {
		return sdk.Receipt[sdk.Values]{}, err
	}
	fields, err := req.Fields()
	if err != nil {
		return sdk.Receipt[sdk.Values]{}, err
	}
	key := cmp.Or(fieldKey(fields, cfg.IDField), headerKey(req))
	return sdk.Receipt[sdk.Values]{
		Events: []sdk.Event[sdk.Values]{{Key: key, Data: fields}},
		Reply:  sdk.Reply{ContentType: "application/json", Body: `{"ok":true}`},
	}, nil
}

// fieldKey returns the text of the value that path names, or "" if it is empty.
// A field whose own name has a dot outranks a nested one.
func fieldKey(fields sdk.Values, path string) string {
	if path == "" {
		return ""
	}
	value, found := fields[path]
	if !found {
		value = descend(fields, path)
	}
	if sdk.Blank(value) {
		return ""
	}
	if text, ok := sdk.Scalar(value); ok {
		return text
	}
	// An id in several parts, such as {"$oid": "..."}, counts as a whole.
	if whole, err := sdk.Encode(value); err == nil && len(whole) > len("{}") {
		return string(whole)
	}
	return ""
}

// descend follows a path such as "items.0.id", and returns nil at a dead end.
func descend(value any, path string) any {
	for step := range strings.SplitSeq(path, ".") {
		value = sdk.Member(value, step)
	}
	return value
}

// headerKey has a prefix so that a sender's count of its requests cannot match
// the id in another request's body.
func headerKey(req *sdk.Webhook) string {
	if id := cmp.Or(req.Header.Get(headerID), req.Header.Get("Idempotency-Key")); id != "" {
		return "header:" + id
	}
	return ""
}
