package sdktest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"patchbay/sdk"
)

// TriggerCase is how a trigger's events come about. Events are numbered from 1,
// and each number is a different event.
type TriggerCase[F http.Handler] struct {
	// Config is the flow's settings for the trigger.
	Config sdk.Values
	// Want is values that event 1 must have, among others, once confirmed.
	Want sdk.Values

	// Webhook returns the provider's delivery of event n, having first made it
	// happen at the fake if Confirm will look there. Receive requires it.
	Webhook func(fake F, n int) *sdk.Webhook
	// Reply is the answer wanted for a delivery, and PingReply that for Ping.
	Reply, PingReply sdk.Reply
	// Ping is the provider's check that the address answers, if it has one.
	Ping *sdk.Webhook
	// Forged is a delivery that Receive must refuse as auth, or Confirm drop.
	// It is required if the trigger has Confirm, or the auth has Secret.
	Forged *sdk.Webhook
	// Malformed is a delivery that Receive must refuse as validation. The suite
	// itself also tries a good delivery's headers over a broken body.
	Malformed *sdk.Webhook

	// Happen makes event n happen at the fake. Poll requires it.
	Happen func(fake F, n int)
	// Subscribers lists the addresses that the fake would deliver to. Subscribe
	// requires it.
	Subscribers func(fake F) []string

	// Options is the choices wanted for each field that lists them.
	Options map[string][]sdk.Option
	Quirks  Quirks
}

type triggerChecks[F http.Handler] struct {
	c TriggerCase[F]
	*sdk.Trigger

	quirks Quirks
}

type event = sdk.Event[sdk.Values]

func (t triggerChecks[F]) addTo(list checklist[F]) {
	err := t.incomplete()
	list.add("case", func(context.Context, *rig[F]) error { return err })
	if err != nil {
		return
	}
	if t.Receive != nil {
		t.addWebhook(list)
	}
	if t.Poll != nil {
		t.addPoll(list.under("poll"))
	}
	if t.Subscribe != nil && t.Unsubscribe != nil {
		subscribe := list.under("subscribe")
		subscribe.add("success", t.subscription)
		subscribe.addFailures(t.quirks, func(ctx context.Context, r *rig[F]) error {
			return r.show(t.Subscribe(ctx, r.env, t.config(), hookURL))
		})
	}
	list.addOptions(t.quirks, t.Options, t.c.Config, t.c.Options)
}

func (t triggerChecks[F]) incomplete() error {
	switch {
	case t.Receive != nil && t.c.Webhook == nil:
		return errors.New("the case needs Webhook")
	case t.Poll != nil && t.c.Happen == nil:
		return errors.New("the case needs Happen")
	case t.Subscribe != nil && t.c.Subscribers == nil:
		return errors.New("the case needs Subscribers")
	case t.Type != sdk.TriggerSchedule && len(t.c.Want) == 0:
		return errors.New("the case needs Want")
	}
	_, err := t.SettingsSchema.Clean(t.c.Config)
	return err
}

// config may ignore errors, since no check is added for a case that has any.
func (t triggerChecks[F]) config() json.RawMessage {
	clean, _ := t.SettingsSchema.Clean(t.c.Config)
	raw, _ := sdk.Encode(clean)
	return raw
}

// only returns the one event that is wanted, which must fit the schema.
func (t triggerChecks[F]) only(events []event, want sdk.Values) (event, error) {
	if len(events) != 1 {
		return event{}, fmt.Errorf("got %d events, want 1", len(events))
	}
	if t.Dedup != nil && events[0].Key == "" {
		return event{}, errors.New("the trigger declares dedup, but its event has no key")
	}
	return events[0], fits(t.OutputSchema, events[0].Data, want)
}

const hookURL = "https://patchbay.example/hooks/sdktest"

func (t triggerChecks[F]) subscription(ctx context.Context, r *rig[F]) error {
	subscription, err := t.Subscribe(ctx, r.env, t.config(), hookURL)
	if r.show(subscription, err) != nil {
		return err
	}
	if got := t.c.Subscribers(r.fake); !slices.Contains(got, hookURL) {
		return fmt.Errorf("after Subscribe the fake delivers to %v, want %s", got, hookURL)
	}
	if err := r.show(t.Unsubscribe(ctx, r.env, t.config(), subscription)); err != nil {
		return err
	}
	if slices.Contains(t.c.Subscribers(r.fake), hookURL) {
		return errors.New("after Unsubscribe the fake still delivers")
	}
	return nil
}
