package maxbot

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"
	"time"

	"patchbay/sdk"
	"patchbay/sdk/chat"
)

// wantedUpdates are the kinds to ask for. The last two only tell of a chat.
var wantedUpdates = []string{"message_created", "bot_started", "bot_added"}

type update struct {
	Type    string      `json:"update_type"`
	ChatID  json.Number `json:"chat_id"`
	User    user        `json:"user"`
	Message struct {
		Sender    user `json:"sender"`
		Recipient struct {
			ChatID json.Number `json:"chat_id"`
		} `json:"recipient"`
		Millis int64 `json:"timestamp"`
		Body   struct {
			ID   string `json:"mid"`
			Text string `json:"text"`
		} `json:"body"`
	} `json:"message"`
}

type user struct {
	ID        json.Number `json:"user_id"`
	FirstName string      `json:"first_name"`
	LastName  string      `json:"last_name"`
}

func (u user) name() string { return strings.TrimSpace(u.FirstName + " " + u.LastName) }

// places returns the chats in which updates happened. A group's id is negative,
// and its title is in no update.
func places(updates []update) (chats []sdk.Option) {
	for _, u := range updates {
		id := cmp.Or(u.Message.Recipient.ChatID, u.ChatID).String()
		if strings.HasPrefix(id, "-") {
			chats = append(chats, sdk.Option{Value: id, Label: id})
		} else if id != "" {
			chats = append(chats, sdk.Option{Value: id, Label: cmp.Or(u.Message.Sender.name(), u.User.name(), id)})
		}
	}
	return chats
}

// heard turns updates into events, and remembers their chats.
func heard(ctx context.Context, c *conn, updates ...update) (events []sdk.Event[chat.Message], err error) {
	for _, u := range updates {
		if m := u.Message; u.Type == "message_created" && m.Body.ID != "" {
			data := chat.Message{
				Text: m.Body.Text, Name: m.Sender.name(), SenderID: m.Sender.ID.String(),
				ChatID: m.Recipient.ChatID.String(), MessageID: m.Body.ID, SentAt: time.UnixMilli(m.Millis).UTC(),
			}
			events = append(events, sdk.Event[chat.Message]{Key: m.Body.ID, Data: data, Ignored: data.Ignored()})
		}
	}
	if len(updates) > 0 {
		_, err = chat.Remember(ctx, c.Memory, places(updates)...)
	}
	return events, err
}
