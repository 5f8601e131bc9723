package telegram

import (
	"cmp"
	"context"
	"errors"

	"patchbay/sdk"
	"patchbay/sdk/chat"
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
	var seen []sdk.Option
	for _, u := range updates {
		if m := cmp.Or(u.Message, u.ChannelPost, u.MyChatMember); m != nil {
			seen = append(seen, sdk.Option{Value: m.Chat.ID.String(), Label: m.Chat.name()})
		}
	}
	return chat.Remember(ctx, c.Memory, seen...)
}
