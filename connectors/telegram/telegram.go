// Package telegram sends and receives messages through a Telegram bot.
package telegram

import (
	"context"
	_ "embed"
	"encoding/json"
	"net/http"

	"patchbay/sdk"
)

//go:embed icon.svg
var icon string

//go:embed locales.yaml
var translations string

type settings struct {
	BotToken string `json:"bot_token" field:"required,secret,max=83" pattern:"(?i:bot)?\\d+:[\\w-]+" placeholder:"123456789:AAH-example" help:"Send /newbot to @BotFather in Telegram, and paste the token from its answer."`
}

type conn = sdk.Conn[settings]

// New returns the connector.
func New() *sdk.Connector {
	return sdk.Define(sdk.Manifest{
		Key:           "telegram",
		Name:          "Telegram",
		Version:       "1.0.0",
		Category:      sdk.CategoryMessengers,
		Icon:          icon,
		Description:   "Send and receive messages in chats, groups and channels with your own bot.",
		DocsURL:       "https://core.telegram.org/bots/api",
		WebsiteURL:    "https://telegram.org",
		Auth:          sdk.Auth{Type: sdk.AuthBotToken},
		RateLimit:     &sdk.RateLimit{RequestsPerSecond: 30},
		AllowedHosts:  []string{host},
		SharedWebhook: true,
		Translations:  translations,
		Limits: []string{
			"Thirty messages a second for a bot, one a second in a chat, and twenty a minute in a group.",
			"Only one program can receive a bot's messages.",
			"In a group, a bot reads only commands and replies to itself, unless it is an administrator.",
		},
		Record: sdk.Record{APIVersion: "Bot API 10.1", DocsRead: "2027-01-02"},
		Guide: []string{
			"In Telegram, open @BotFather and send it /newbot.",
			"Answer its questions, then paste the token that it gives you here.",
			"Open your new bot and press Start, or add it to the group or channel that should get the messages.",
		},
		Healthcheck: &sdk.Healthcheck{Method: http.MethodGet, Path: "/bot{bot_token}/getMe", ExpectStatus: []int{http.StatusOK}},
	}, sdk.Behavior[settings]{
		Verify:   verify,
		Triggers: []sdk.TriggerOf[settings]{newMessage},
		Actions:  []sdk.ActionOf[settings]{sendMessage},
	})
}

func verify(ctx context.Context, c *conn) (sdk.Account, error) {
	bot, err := call[struct {
		ID       json.Number `json:"id"`
		Username string      `json:"username"`
	}](ctx, c, "getMe", nil)
	if err != nil {
		return sdk.Account{}, err
	}
	return sdk.Account{ID: bot.ID.String(), Name: "@" + bot.Username}, nil
}
