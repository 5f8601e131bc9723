package telegram

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"patchbay/sdk"
)

const (
	chatsKey = "chats"
	maxChats = 200
)

// listChats offers the chats that the bot has heard from. Asking with no offset
// leaves the updates for whoever else reads them.
func listChats(ctx context.Context, c *conn, _ message) ([]sdk.Option, error) {
	updates, failure := call[[]update](ctx, c, "getUpdates", nil)
	if failure == nil {
		return rememberChats(ctx, c, *updates)
	} else if !errors.Is(failure, errUpdatesTaken) {
		return nil, failure
	}
	chats, err := rememberChats(ctx, c, nil)
	if err == nil && len(chats) == 0 {
		return nil, c.Errorf(sdk.KindValidation, "NO_CHATS", "No chat is known yet. Write to the bot and look again, or type the chat's id.")
	}
	return chats, err
}

// rememberChats returns the known chats, the newest first, having added those of
// some updates. Telegram keeps no such list, and an update for only a day.
func rememberChats(ctx context.Context, c *conn, updates []update) ([]sdk.Option, error) {
	saved, err := c.Memory.Get(ctx, chatsKey)
	if err != nil {
		return nil, err
	}
	var chats []sdk.Option
	if err := json.Unmarshal([]byte(cmp.Or(saved, "[]")), &chats); err != nil {
		return nil, err
	}
	for _, u := range updates {
		p := cmp.Or(u.Message, u.ChannelPost, u.MyChatMember)
		if p == nil {
			continue
		}
		seen := sdk.Option{Value: p.Chat.ID.String(), Label: p.Chat.name()}
		if i := slices.IndexFunc(chats, func(o sdk.Option) bool { return o.Value == seen.Value }); i >= 0 {
			chats[i] = seen
		} else {
			chats = slices.Insert(chats, 0, seen)
		}
	}
	chats = chats[:min(len(chats), maxChats)]
	raw, err := json.Marshal(chats)
	if err == nil && len(chats) > 0 && string(raw) != saved {
		err = c.Memory.Set(ctx, chatsKey, string(raw))
	}
	return chats, err
}
