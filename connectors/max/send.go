package maxbot

import (
	"cmp"
	"context"
	"errors"
	"time"

	"patchbay/sdk"
	"patchbay/sdk/chat"
)

const maxText = 4000

type message struct {
	ChatID string `json:"chat_id" label:"Chat" field:"required" pattern:"-?\\d{1,19}" placeholder:"200300400" help:"A chat's id, which is not the same as a person's."`
	Text   string `json:"text" field:"required,type=text,semantic=message,max=100000" help:"A long text is sent as several messages."`
	Silent bool   `json:"disable_notification,omitempty" label:"Send silently"`
}

// MAX takes no idempotency key, so a send that got no answer stays in doubt.
var sendMessage = sdk.ActionSpec[settings, message, chat.Sent]{
	Key:         "send_message",
	Name:        "Send a message",
	Description: "Posts a text in a chat, a group or a channel.",
	Sample:      chat.Sent{MessageID: "mid.000000000bf0579001a0c45071b00002", ChatID: "200300400"},
	Run:         send,
	Options:     map[string]sdk.OptionsFunc[settings, message]{"chat_id": listChats},
	Split: func(m message) []message {
		return sdk.SplitInput(m, func(m *message) *string { return &m.Text }, maxText, sdk.MarkupPlain)
	},
	Recipient: func(m message) sdk.Recipient {
		return sdk.Recipient{Key: m.ChatID, Limits: []sdk.Limit{{Count: 2, Per: time.Second}}}
	},
}

func send(ctx context.Context, c *conn, m message) (chat.Sent, error) {
	reply, err := call[update](ctx, c, "/messages?chat_id="+m.ChatID, sdk.Request{JSON: struct {
		Text   string `json:"text"`
		Notify bool   `json:"notify"`
	}{m.Text, !m.Silent}})
	if err == nil && reply.Message.Body.ID == "" {
		return chat.Sent{}, c.BadReply(true)
	}
	return chat.Sent{MessageID: reply.Message.Body.ID, ChatID: m.ChatID}, err
}

// listChats offers the chats that the bot has heard from, since MAX lists none.
// Asking with no marker leaves the updates for whoever else reads them.
func listChats(ctx context.Context, c *conn, _ message) ([]sdk.Option, error) {
	waiting, err := latest(ctx, c)
	if err != nil && !errors.Is(err, errTaken) {
		return nil, err
	}
	chats, err := chat.Remember(ctx, c.Memory, places(waiting.Updates)...)
	if len(chats) > 0 || err != nil {
		return titled(ctx, c, chats), err
	}
	return nil, c.Errorf(sdk.KindValidation, "NO_CHATS", "No chat is known yet. Write to the bot and look again, or type the chat's id.")
}

// maxTitles bounds the requests that one list of chats costs.
const maxTitles = 20

// titled names the newest groups. One that the bot cannot read keeps its id for a name.
func titled(ctx context.Context, c *conn, chats []sdk.Option) []sdk.Option {
	for i, asked := 0, 0; i < len(chats) && asked < maxTitles; i++ {
		if id := chats[i].Value; isGroup(id) {
			group, _ := call[struct {
				Title string `json:"title"`
			}](ctx, c, "/chats/"+id, sdk.Request{})
			chats[i].Label, asked = cmp.Or(group.Title, id), asked+1
		}
	}
	return chats
}
