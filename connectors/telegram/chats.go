package telegram

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"patchbay/sdk"
)

const (
	chatsKey = "chats"
	maxChats = 200
)

var errUpdatesTaken = sdk.Errorf(sdk.KindValidation, "TELEGRAM_UPDATES_TAKEN",
	"Another program receives this bot's messages, so its chats cannot be listed. Type the chat's id.")

type chat struct {
	ID        json.Number `json:"id"`
	Title     string      `json:"title"`
	FirstName string      `json:"first_name"`
	LastName  string      `json:"last_name"`
}

// sighting is any part of an update that happened in a chat.
type sighting struct {
	Chat chat `json:"chat"`
}

// listChats offers the chats that the bot has heard from, the latest first.
// Telegram keeps no such list, and an update for only a day, so the list is
// remembered. Asking with no offset leaves the updates for whoever else reads them.
func listChats(ctx context.Context, c *conn, _ message) ([]sdk.Option, error) {
	saved, err := c.Memory.Get(ctx, chatsKey)
	if err != nil {
		return nil, err
	}
	var chats []sdk.Option
	if err := json.Unmarshal([]byte(cmp.Or(saved, "[]")), &chats); err != nil {
		return nil, err
	}
	updates, err := call[[]struct {
		Message      sighting `json:"message"`
		ChannelPost  sighting `json:"channel_post"`
		MyChatMember sighting `json:"my_chat_member"`
	}](ctx, c, "getUpdates", nil)
	if errors.Is(err, errUpdatesTaken) && len(chats) > 0 {
		return chats, nil
	} else if err != nil {
		return nil, err
	}
	for _, update := range *updates {
		if seen := cmp.Or(update.Message, update.ChannelPost, update.MyChatMember).Chat; seen.ID != "" {
			name := cmp.Or(seen.Title, strings.TrimSpace(seen.FirstName+" "+seen.LastName), seen.ID.String())
			chats = slices.DeleteFunc(chats, func(o sdk.Option) bool { return o.Value == seen.ID.String() })
			chats = slices.Insert(chats, 0, sdk.Option{Value: seen.ID.String(), Label: name})
		}
	}
	chats = chats[:min(len(chats), maxChats)]
	raw, err := json.Marshal(chats)
	if err == nil && string(raw) != saved {
		err = c.Memory.Set(ctx, chatsKey, string(raw))
	}
	return chats, err
}
