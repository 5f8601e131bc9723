package sdktest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"patchbay/sdk"
)

func (t triggerChecks[F]) addWebhook(list checklist[F]) {
	list.add("delivery", t.delivery)
	list.add("forged", t.forged)
	list.add("malformed", t.malformed)
	if t.c.Ping != nil {
		list.add("ping", t.ping)
	}
	if t.Dedup != nil {
		list.add("redelivery", t.redelivery)
	}
	if t.Confirm != nil {
		list.under("confirm").addFailures(t.quirks, func(ctx context.Context, r *rig[F]) error {
			_, _, err := t.deliver(ctx, r, t.c.Webhook(r.fake, 1))
			return err
		})
	}
}

// receive allows no outside call, since the provider awaits its reply.
func (t triggerChecks[F]) receive(ctx context.Context, r *rig[F], hook *sdk.Webhook) (sdk.Receipt[sdk.Values], error) {
	env := *r.env
	env.HTTP = nil
	receipt, err := t.Receive(ctx, &env, t.config(), &sdk.Webhook{
		Method: hook.Method, Query: hook.Query, Header: hook.Header.Clone(), Body: slices.Clone(hook.Body),
	})
	return receipt, r.show(receipt, err)
}

// deliver returns the reply to a webhook, and its events once confirmed.
func (t triggerChecks[F]) deliver(ctx context.Context, r *rig[F], hook *sdk.Webhook) (sdk.Reply, []event, error) {
	receipt, err := t.receive(ctx, r, hook)
	if err != nil || t.Confirm == nil {
		return receipt.Reply, receipt.Events, err
	}
	var confirmed []event
	for _, notice := range receipt.Events {
		events, err := t.Confirm(ctx, r.env, t.config(), notice)
		if r.show(events, err) != nil {
			return receipt.Reply, nil, err
		}
		confirmed = append(confirmed, events...)
	}
	return receipt.Reply, confirmed, nil
}

func (t triggerChecks[F]) delivery(ctx context.Context, r *rig[F]) error {
	reply, events, err := t.deliver(ctx, r, t.c.Webhook(r.fake, 1))
	if err != nil {
		return err
	}
	if reply != t.c.Reply {
		return fmt.Errorf("the reply is %+v, want %+v", reply, t.c.Reply)
	}
	_, err = t.only(events, t.c.Want)
	return err
}

func (t triggerChecks[F]) redelivery(ctx context.Context, r *rig[F]) error {
	first := t.c.Webhook(r.fake, 1)
	var keys [3]string
	for i, hook := range []*sdk.Webhook{first, first, t.c.Webhook(r.fake, 2)} {
		// The clock moves on, so that a key made from it is caught.
		r.env.Now = func() time.Time { return time.Now().Add(time.Duration(i) * time.Minute) }
		_, events, err := t.deliver(ctx, r, hook)
		if err != nil {
			return err
		}
		e, err := t.only(events, nil)
		if err != nil {
			return err
		}
		keys[i] = e.Key
	}
	if keys[1] != keys[0] {
		return fmt.Errorf("one event has the keys %q and %q", keys[0], keys[1])
	}
	if keys[2] == keys[0] {
		return fmt.Errorf("two events share the key %q", keys[0])
	}
	return nil
}

func (t triggerChecks[F]) ping(ctx context.Context, r *rig[F]) error {
	receipt, err := t.receive(ctx, r, t.c.Ping)
	if err == nil && (!receipt.Ping || len(receipt.Events) > 0 || receipt.Reply != t.c.PingReply) {
		return fmt.Errorf("got %+v, want a ping with no event and the reply %+v", receipt, t.c.PingReply)
	}
	return err
}

func (t triggerChecks[F]) forged(ctx context.Context, r *rig[F]) error {
	if t.c.Forged == nil {
		if t.Confirm != nil || r.suite.Connector.Auth.Secret {
			return errors.New("the case needs Forged")
		}
		return nil
	}
	if _, err := t.receive(ctx, r, t.c.Forged); err != nil || t.Confirm == nil {
		return wantKind(err, sdk.KindAuth)
	}
	_, events, err := t.deliver(ctx, r, t.c.Forged)
	if len(events) > 0 {
		return errors.New("a forged delivery was confirmed")
	}
	return err
}

func (t triggerChecks[F]) malformed(ctx context.Context, r *rig[F]) error {
	if t.c.Malformed != nil {
		_, err := t.receive(ctx, r, t.c.Malformed)
		if problem := wantKind(err, sdk.KindValidation); problem != nil {
			return problem
		}
	}
	// The body is neither JSON nor a form. It also breaks any signature.
	_, err := t.receive(ctx, r, &sdk.Webhook{Header: t.c.Webhook(r.fake, 1).Header, Body: []byte(`{"%zz`)})
	return wantKind(err, sdk.KindValidation, sdk.KindAuth)
}
