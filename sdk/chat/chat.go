// Package chat holds what the connectors for messengers have in common.
package chat

import (
	"context"
	"encoding/json"
	"net/url"
	"slices"
	"time"

	"patchbay/sdk"
)

// Message is an incoming message, under the same names for every messenger.
type Message struct {
	Text      string    `json:"text" field:"type=text,semantic=message"`
	Name      string    `json:"name" label:"Sender" field:"semantic=name"`
	SenderID  string    `json:"sender_id,omitempty" label:"Sender's id"`
	ChatID    string    `json:"chat_id" field:"required"`
	MessageID string    `json:"message_id" field:"required,semantic=id"`
	SentAt    time.Time `json:"sent_at" label:"Sent" field:"semantic=date"`
}

// Sample returns a typical message with a provider's kind of ids.
func Sample(senderID, chatID, messageID string) Message {
	return Message{
		Text: "Do you deliver on Sundays?", Name: "Anna", SenderID: senderID, ChatID: chatID, MessageID: messageID,
		SentAt: time.Date(2027, time.January, 15, 9, 30, 0, 0, time.UTC),
	}
}

// Ignored returns why the message starts nothing, or "".
func (m Message) Ignored() string {
	if m.Text == "" {
		return "The message has no text."
	}
	return ""
}

// Sent is the result of sending a message.
type Sent struct {
	MessageID string `json:"message_id" field:"required,semantic=id"`
	ChatID    string `json:"chat_id" field:"required"`
}

// SameHook reports whether two webhook addresses are one connection's. Its path
// stays the same when the server moves to another host.
func SameHook(a, b string) bool {
	first, errA := url.Parse(a)
	second, errB := url.Parse(b)
	return errA == nil && errB == nil && first.Path == second.Path
}

const (
	chatsKey = "chats"
	maxChats = 200
)

// Remember adds to the chats that a connection knows, and returns them all, the
// newest first. It is for a provider that keeps no such list.
func Remember(ctx context.Context, memory sdk.Store, seen ...sdk.Option) ([]sdk.Option, error) {
	var known []sdk.Option
	saved, err := memory.Get(ctx, chatsKey)
	if err == nil && saved != "" {
		err = json.Unmarshal([]byte(saved), &known)
	}
	chats := slices.Clone(known)
	for _, chat := range seen {
		if i := slices.IndexFunc(chats, func(o sdk.Option) bool { return o.Value == chat.Value }); i >= 0 {
			chats[i] = chat
		} else {
			chats = slices.Insert(chats[:min(len(chats), maxChats-1)], 0, chat)
		}
	}
	if err != nil || slices.Equal(chats, known) {
		return chats, err
	}
	raw, _ := json.Marshal(chats) // It holds only strings.
	return chats, memory.Set(ctx, chatsKey, string(raw))
}
