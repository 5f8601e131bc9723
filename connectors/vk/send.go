package vk

import (
	"cmp"
	"context"
	"encoding/json"
	"hash/crc32"
	"math"
	"regexp"
	"strconv"
	"time"

	"patchbay/sdk"
	"patchbay/sdk/chat"
)

// maxText is the lower of the two limits that VK has published.
const maxText = 4096

type message struct {
	ChatID string `json:"chat_id" label:"Chat" field:"required,max=100" placeholder:"1000000001" help:"A person's numeric id, or the chat id of a received message."`
	Text   string `json:"text" field:"required,type=text,semantic=message,max=100000" help:"A long text is sent as several messages."`
}

var numericID = regexp.MustCompile(`^(?i)(?:(?:https?://)?(?:m\.|www\.)?vk\.(?:com|ru)/|@)?(?:id)?(\d{1,18})/?$`)

// peer returns the id in a number or in a link such as vk.com/id1, or "".
func (m message) peer() string {
	if match := numericID.FindStringSubmatch(m.ChatID); match != nil {
		return match[1]
	}
	return ""
}

var sendMessage = sdk.ActionSpec[settings, message, chat.Sent]{
	Key:         "send_message",
	Name:        "Send a message",
	Description: "Writes to a person or a chat in the community's name.",
	Sample:      chat.Sent{MessageID: "58", ChatID: "1000000001"},
	Run:         send,
	// VK is said to remember a random_id for an hour, or for a chat's last
	// hundred messages. Half of that hour is relied on.
	Idempotent:  true,
	KeyLifetime: 30 * time.Minute,
	Recipient: func(m message) sdk.Recipient {
		return sdk.Recipient{Key: m.peer(), Limits: []sdk.Limit{{Count: 1, Per: time.Second}}}
	},
	Check: func(m message) error {
		if m.peer() == "" {
			return sdk.Invalid("chat_id", "must be a numeric id, not a short name")
		}
		return nil
	},
	Split: func(m message) []message {
		return sdk.SplitInput(m, func(m *message) *string { return &m.Text }, maxText, sdk.MarkupPlain)
	},
	Options: map[string]sdk.OptionsFunc[settings, message]{"chat_id": listChats},
}

func send(ctx context.Context, c *conn, m message) (chat.Sent, error) {
	// The id is a positive int32; zero would turn the check off.
	randomID := crc32.ChecksumIEEE([]byte(c.IdempotencyKey))%math.MaxInt32 + 1
	id, err := call[json.Number](ctx, c, "messages.send", params{
		"peer_id": m.peer(), "message": m.Text, "disable_mentions": "1", "random_id": strconv.FormatUint(uint64(randomID), 10),
	})
	return chat.Sent{MessageID: id.String(), ChatID: m.peer()}, err
}

func listChats(ctx context.Context, c *conn, _ message) ([]sdk.Option, error) {
	list, err := call[struct {
		Items []struct {
			Conversation struct {
				Peer struct {
					ID json.Number `json:"id"`
				} `json:"peer"`
				Settings struct {
					Title string `json:"title"`
				} `json:"chat_settings"`
			} `json:"conversation"`
		} `json:"items"`
		Profiles profiles `json:"profiles"`
	}](ctx, c, "messages.getConversations", params{"count": "200", "extended": "1"})
	var chats []sdk.Option
	for _, item := range list.Items {
		id := item.Conversation.Peer.ID.String()
		chats = append(chats, sdk.Option{Value: id, Label: cmp.Or(item.Conversation.Settings.Title, list.Profiles.name(id))})
	}
	return chats, err
}
