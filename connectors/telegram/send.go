package telegram

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"patchbay/sdk"
	"patchbay/sdk/chat"
)

const (
	modeHTML = "HTML"
	// generalTopic is the id of a forum's first topic. Telegram refuses it, and
	// posts there when given none.
	generalTopic = 1
)

type message struct {
	ChatID              string `json:"chat_id" label:"Chat" field:"required,max=64" placeholder:"-1001234567890" help:"A chat's numeric id, or the @name of a public channel."`
	Text                string `json:"text" field:"required,type=text,markupFrom=parse_mode,semantic=message,max=100000" help:"A long text is sent as several messages."`
	ParseMode           string `json:"parse_mode,omitempty" label:"Formatting" options:"HTML,plain=Plain text" default:"HTML"`
	DisableNotification bool   `json:"disable_notification,omitempty" label:"Send silently"`
	MessageThreadID     int64  `json:"message_thread_id,omitempty" label:"Topic id" help:"Only for a group that has topics."`
}

// Telegram takes no idempotency key, and a bot cannot read a chat's history,
// so the outcome of a send that got no answer stays unknown.
var sendMessage = sdk.ActionSpec[settings, message, chat.Sent]{
	Key:         "send_message",
	Name:        "Send a message",
	Description: "Posts a text in a chat, a group or a channel.",
	Sample:      chat.Sent{MessageID: "58", ChatID: "-1001234567890"},
	Run:         send,
	Split:       split,
	Recipient:   recipient,
	Options:     map[string]sdk.OptionsFunc[settings, message]{"chat_id": listChats},
}

func recipient(m message) sdk.Recipient {
	limits := []sdk.Limit{{Count: 1, Per: time.Second}}
	// A person has a positive id, and cannot be addressed by name.
	if strings.HasPrefix(m.ChatID, "-") || strings.HasPrefix(m.ChatID, "@") {
		limits = append(limits, sdk.Limit{Count: 20, Per: time.Minute})
	}
	return sdk.Recipient{Key: strings.ToLower(m.ChatID), Limits: limits}
}

func split(m message) []message {
	var texts []string
	if m.ParseMode == modeHTML {
		texts = splitHTML(m.Text)
	} else {
		texts = splitPlain(m.Text)
	}
	parts := make([]message, len(texts))
	for i, text := range texts {
		parts[i] = m
		parts[i].Text = text
	}
	return parts
}

// send follows a group to its new id once, and remembers that id. It can do
// without its memory, since Telegram names the new id every time.
func send(ctx context.Context, c *conn, m message) (chat.Sent, error) {
	if m.ParseMode != modeHTML {
		m.ParseMode = ""
	}
	if m.MessageThreadID == generalTopic {
		m.MessageThreadID = 0
	}
	key := "moved:" + m.ChatID
	newID, err := c.Memory.Get(ctx, key)
	if err != nil {
		c.Log.WarnContext(ctx, "a chat's new id was not recalled", "error", err)
	}
	m.ChatID = cmp.Or(newID, m.ChatID)

	result, err := post(ctx, c, m)
	if moved, ok := errors.AsType[movedError](err); ok {
		if err := c.Memory.Set(ctx, key, moved.chatID); err != nil {
			c.Log.WarnContext(ctx, "a chat's new id was not saved", "error", err)
		}
		m.ChatID = moved.chatID
		return post(ctx, c, m)
	}
	return result, err
}

func post(ctx context.Context, c *conn, m message) (chat.Sent, error) {
	result, err := call[struct {
		MessageID json.Number `json:"message_id"`
		Chat      struct {
			ID json.Number `json:"id"`
		} `json:"chat"`
	}](ctx, c, "sendMessage", m)
	if err != nil {
		return chat.Sent{}, err
	}
	return chat.Sent{MessageID: result.MessageID.String(), ChatID: result.Chat.ID.String()}, nil
}
