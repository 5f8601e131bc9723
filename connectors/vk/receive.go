package vk

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"patchbay/sdk"
	"patchbay/sdk/chat"
)

type event = sdk.Event[chat.Message]

var newMessage = sdk.TriggerSpec[settings, sdk.None, chat.Message]{
	Key:         "new_message",
	Name:        "New message",
	Description: "Someone writes to the community.",
	Sample:      chat.Sample("1000000001", "1000000001", "57"),
	Dedup:       &sdk.Dedup{Strategy: sdk.DedupEventID, Field: "message_id", WindowHours: 48},
	Receive:     receive,
	Confirm: func(ctx context.Context, c *conn, _ sdk.None, e event) ([]event, error) {
		e.Ignored = e.Data.Ignored()
		return named(ctx, c, []event{e})
	},
	Subscribe:   subscribe,
	Unsubscribe: unsubscribe,
	Poll:        poll,
	Polling:     &sdk.Polling{DefaultIntervalMinutes: 1, MinIntervalMinutes: 1, Continuous: true},
}

type update struct {
	Type   string `json:"type"`
	Secret string `json:"secret"`
	Object struct {
		// Before version 5.103, which a community's long poll may be set to, the object is the message.
		received

		Message received `json:"message"`
	} `json:"object"`
}

type received struct {
	ID json.Number `json:"id"`
	// InChat numbers the messages of one chat. In a group chat it is the only id.
	InChat json.Number `json:"conversation_message_id"`
	Date   int64       `json:"date"`
	From   json.Number `json:"from_id"`
	Peer   json.Number `json:"peer_id"`
	Text   string      `json:"text"`
	// Out is 1 in a message of the community's own.
	Out int `json:"out"`
}

func (u update) events() []event {
	m := cmp.Or(u.Object.Message, u.Object.received)
	if u.Type != "message_new" || m.Peer == "" {
		return nil
	}
	return []event{m.event()}
}

// event has a key that is the same in a callback, a long poll and a chat's history.
func (m received) event() event {
	if m.ID == "0" {
		m.ID = m.InChat
	}
	data := chat.Message{
		Text: m.Text, Name: m.From.String(), SenderID: m.From.String(), ChatID: m.Peer.String(),
		MessageID: m.ID.String(), SentAt: time.Unix(m.Date, 0).UTC(),
	}
	return event{Key: data.ChatID + " " + data.MessageID, Data: data, Ignored: data.Ignored()}
}

func receive(ctx context.Context, c *conn, _ sdk.None, req *sdk.Webhook) (receipt sdk.Receipt[chat.Message], err error) {
	var u update
	if err := req.Decode(&u); err != nil {
		return receipt, err
	}
	receipt.Reply = sdk.Reply{ContentType: "text/plain", Body: "ok"}
	switch {
	case u.Type == "confirmation": // It may come without the secret.
		receipt.Ping = true
		receipt.Reply.Body, err = c.Memory.Get(ctx, confirmationKey)
	case sdk.SameSecret(u.Secret, callbackSecret(c)):
		receipt.Events = u.events()
	default:
		err = c.BadSignature(0)
	}
	return receipt, err
}

type profiles []struct {
	ID        json.Number `json:"id"`
	FirstName string      `json:"first_name"`
	LastName  string      `json:"last_name"`
}

// name falls back on the id.
func (all profiles) name(id string) (name string) {
	for _, p := range all {
		if p.ID.String() == id {
			name = strings.TrimSpace(p.FirstName + " " + p.LastName)
		}
	}
	return cmp.Or(name, id)
}

// named fills in the senders' names, which VK's events lack.
func named(ctx context.Context, c *conn, events []event) ([]event, error) {
	var people []string
	for _, e := range events {
		if !strings.HasPrefix(e.Data.SenderID, "-") { // A community's id is negative.
			people = append(people, e.Data.SenderID)
		}
	}
	people = slices.Compact(slices.Sorted(slices.Values(people)))
	if len(people) == 0 {
		return events, nil
	}
	found, err := call[profiles](ctx, c, "users.get", params{"user_ids": strings.Join(people, ",")})
	if err != nil && sdk.AsError(err).Kind != sdk.KindValidation {
		return nil, err
	}
	for i := range events {
		events[i].Data.Name = found.name(events[i].Data.SenderID)
	}
	return events, nil
}
