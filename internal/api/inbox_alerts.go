package api

import (
	"cmp"
	"context"
	"time"

	"patchbay/internal/inbox/alerts"
	"patchbay/internal/inbox/webpush"
)

// PushSubscription is what a browser's PushSubscription.toJSON() gives.
type PushSubscription struct {
	webpush.Subscription

	ExpirationTime *float64 `json:"expirationTime" required:"false" doc:"Ignored."`
}

// PushEndpoint names a device.
type PushEndpoint struct {
	Endpoint string `json:"endpoint"`
}

// PushDevices are the browsers that take a recipient's alerts.
type PushDevices struct {
	PublicKey string       `json:"publicKey" doc:"The applicationServerKey with which to subscribe."`
	Devices   []PushDevice `json:"devices"`
}

// PushDevice is a subscription without its endpoint and keys.
type PushDevice struct {
	Hash      string    `json:"hash" doc:"The SHA-256 of its endpoint, in hex."`
	Service   string    `json:"service"`
	CreatedAt time.Time `json:"createdAt"`
}

// InboxAlerts adds the operations on push subscriptions.
func (a *API) InboxAlerts(s *alerts.Service) {
	list := func(ctx context.Context, c *call, _ *none) (*reply[PushDevices], error) {
		key, err := s.Push.PublicKey(ctx)
		if err != nil {
			return nil, err
		}
		all, err := s.Devices(ctx, c.User.ID)
		devices := make([]PushDevice, len(all))
		for i, d := range all {
			devices[i] = PushDevice{d.Hash, d.Service, d.CreatedAt.UTC()}
		}
		return &reply[PushDevices]{PushDevices{key, devices}}, err
	}
	handle(a, ownInbox("GET /api/user/push-subscription", "List the devices that take pushes"), list)
	handle(a, ownInbox("POST /api/user/push-subscription", "Add a device, and switch pushes on"),
		func(ctx context.Context, c *call, in *struct{ Body PushSubscription }) (*reply[PushDevices], error) {
			if err := s.Subscribe(ctx, c.User.ID, in.Body.Subscription); err != nil {
				return nil, err
			}
			return list(ctx, c, nil)
		})

	type removal struct {
		Hash string `query:"hash" doc:"A listed device's hash, in place of the body."`
		Body *PushEndpoint
	}
	handle(a, ownInbox("DELETE /api/user/push-subscription", "Remove a device"),
		func(ctx context.Context, c *call, in *removal) (*reply[PushDevices], error) {
			if err := s.Unsubscribe(ctx, c.User.ID, cmp.Or(in.Hash, alerts.HashOf(cmp.Or(in.Body, new(PushEndpoint)).Endpoint))); err != nil {
				return nil, err
			}
			return list(ctx, c, nil)
		})
	handle(a, ownInbox("POST /api/user/notifications/test", "Test the inbox alerts"),
		func(ctx context.Context, c *call, _ *none) (*none, error) { return nil, s.Try(ctx, c.User.ID) })
}
