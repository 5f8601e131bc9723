package demo

import (
	"context"
	"net/http"
	"strconv"
	"sync/atomic"

	telegram "patchbay/connectors/telegram/fake"
	webhook "patchbay/connectors/webhook/fake"
	"patchbay/internal/notify"
	"patchbay/sdk/sdkfake"
)

// world is everything outside Patchbay, simulated.
type world struct {
	providers []*provider
	mail      mailbox
}

// provider is one simulated service.
type provider struct {
	// Key is its connector's.
	Key string
	// Credentials are what to type to make another connection to it.
	Credentials string
	// Received returns what it has been sent, oldest first.
	Received func() []receipt

	hosts []string
	fake  interface {
		http.Handler
		Set(sdkfake.Fault)
	}
	state atomic.Value
}

// receipt is one thing that a provider was sent.
type receipt struct{ To, Text string }

// state is how a provider is behaving.
type state string

var faults = map[state]sdkfake.Fault{
	"up":      {},
	"down":    sdkfake.Down(http.StatusServiceUnavailable),
	"revoked": sdkfake.Revoked(),
	"mute":    sdkfake.ActThenDrop(),
}

// State returns how the provider is behaving.
func (p *provider) State() state {
	if s, ok := p.state.Load().(state); ok {
		return s
	}
	return "up"
}

func newWorld() *world {
	bot, receiver := telegram.New(), &webhook.Receiver{}
	chats := map[int64]string{telegram.Group: salesChat, telegram.PrivateChat: ownerChat}
	for id, name := range chats {
		bot.Hear(id, name, "/start")
	}
	return &world{providers: []*provider{
		{
			Key: "telegram", Credentials: telegram.Token, hosts: []string{"api.telegram.org"}, fake: bot,
			Received: receipts(&bot.Messages, func(m telegram.Message) receipt {
				if chats[m.ChatID] == "" {
					return receipt{strconv.FormatInt(m.ChatID, 10), m.Text}
				}
				return receipt{chats[m.ChatID], m.Text}
			}),
		},
		{
			Key: "webhook", Credentials: "https://" + officeHost + "/leads", hosts: []string{officeHost}, fake: receiver,
			Received: receipts(&receiver.Deliveries, func(d webhook.Delivery) receipt { return receipt{"POST " + d.Path, d.Body} }),
		},
	}}
}

func receipts[T any](log *sdkfake.Log[T], describe func(T) receipt) func() []receipt {
	return func() (all []receipt) {
		for _, item := range log.All() {
			all = append(all, describe(item))
		}
		return all
	}
}

// mailbox stands in for the mail server.
type mailbox struct{ sdkfake.Log[receipt] }

func (m *mailbox) Send(_ context.Context, mail notify.Mail) error {
	m.Add(receipt{mail.To, mail.Subject + "\n\n" + mail.Text})
	return nil
}
