package agenda

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"patchbay/internal/agenda/merge"
	"patchbay/internal/db"
	"patchbay/internal/workspace"
	"patchbay/sdk"
	"patchbay/sdk/calendar"
)

const (
	// maxTries bounds the writes for one activity in one pass.
	maxTries = 6
	// maxFaults is how many activities may meet a fault of the provider's before the rest wait.
	maxFaults = 3
	// pushFor is how long a pass sends a backlog before it looks for news again.
	pushFor = 700 * time.Millisecond
)

var (
	errUIDTaken   = sdk.Errorf(sdk.KindValidation, "UID_TAKEN", "The linked calendar has this event under another name, and it cannot be read.")
	errUnwritable = sdk.Errorf(sdk.KindValidation, "UNWRITABLE", "The linked calendar keeps turning this change down, though the event has not changed there.")
)

// push sends what is pending, the latest edit first, so that none waits behind a backlog.
func (p *pass) push(ctx context.Context) error {
	var tried []int64
	var faults []error
	for began := time.Now(); len(faults) < maxFaults; {
		var ids []int64
		err := p.DB.Read(ctx).Select(&ids, `
			SELECT activity_id FROM activity_links WHERE calendar_id = $1 AND state <> 'synced' AND state = 'pending' AND ref <> ''
			ORDER BY changed_at DESC LIMIT $2`, p.ID, maxFaults+1)
		if err != nil {
			return err
		}
		ids = slices.DeleteFunc(ids, func(id int64) bool { return slices.Contains(tried, id) })
		if p.unfinished = len(ids) > 0 && time.Since(began) > pushFor; p.unfinished || len(ids) == 0 {
			break
		}
		fault := p.send(ctx, ids[0])
		if fault == nil {
			continue
		}
		kind := sdk.AsError(fault).Kind
		if kind == sdk.KindAuth || kind == sdk.KindRateLimit { // These say nothing of the activity.
			return fault
		}
		if err := p.sendLast(ctx, ids[0]); err != nil || kind != sdk.KindProvider {
			return errors.Join(fault, err)
		}
		tried, faults = append(tried, ids[0]), append(faults, fault)
	}
	return errors.Join(faults...)
}

// sendLast puts an activity behind all that are pending, so that one which
// always fails keeps no other from its turn.
func (p *pass) sendLast(ctx context.Context, id int64) error {
	return p.write(ctx, func(tx *db.Tx) error {
		return tx.Exec(`UPDATE activity_links SET changed_at = $2 WHERE activity_id = $1`, id, -p.Now().UnixMilli())
	})
}

// send brings one event at the provider up to date with its activity.
func (p *pass) send(ctx context.Context, id int64) error {
	for try := range maxTries {
		w, err := p.intend(ctx, id)
		if err != nil || w.Verb == merge.Nothing {
			return err
		}
		item, failure := p.perform(ctx, w)
		if errors.Is(failure, sdk.ErrStale) {
			if item, err = p.get(ctx, w.item.Ref); err != nil {
				return err
			}
			if try == maxTries-1 && maps.Equal(item.Versions, w.item.Versions) {
				failure = errUnwritable // It is no race, so later passes would fare no better.
			}
		} else if failure != nil && sdk.AsError(failure).Kind != sdk.KindValidation {
			return failure
		}
		var again bool // A newer edit starts afresh instead.
		err = p.write(context.WithoutCancel(ctx), func(tx *db.Tx) error {
			if err := p.conclude(tx, id, w, item, failure); err != nil {
				return err
			}
			return tx.Get(&again, `SELECT state = 'pending' AND changed_at = $2 FROM activity_links WHERE activity_id = $1`, id, w.changedAt)
		})
		if err != nil || !again {
			return err
		}
	}
	return sdk.ErrStale
}

// write is a planned write, with what is needed to make it.
type write struct {
	merge.Write

	item calendar.Item
	// repeat says that an earlier try may have arrived.
	repeat    bool
	changedAt int64
}

// intend plans an activity's next write, and stores what that will carry.
func (p *pass) intend(ctx context.Context, id int64) (w write, err error) {
	err = p.write(ctx, func(tx *db.Tx) error {
		a, l, err := p.linked(tx.Reader, id)
		if w = (write{}); err != nil || l.State != Pending {
			return err
		}
		k := l.Known.V
		if !l.Live && !k.Theirs.Cancelled { // It was there under an earlier link, or is being put back.
			k.Base, k.Versions = merge.Fresh(), nil
		}
		w = write{merge.Plan(k.Base, a.Event.V), l.item(), k.Sent != nil, l.ChangedAt}
		if w.item.UID, k.Base = l.uid(a), w.Base; w.Verb == merge.Nothing {
			l.State = InStep
			touch(tx, p.ID)
		}
		return l.store(tx, p.ID)
	})
	return w, err
}

func (p *pass) perform(ctx context.Context, w write) (item calendar.Item, err error) {
	err = p.call(ctx, func(ctx context.Context, remote sdk.Calendar) error {
		switch {
		case w.Verb == merge.Delete:
			item, err = calendar.Item{Gone: true}, remote.Delete(ctx, w.item)
		case w.Verb == merge.Update:
			item, err = remote.Update(ctx, w.item, w.Patch)
		case len(w.item.Versions) == 0:
			item, err = remote.Create(ctx, w.item.Ref, w.item.UID, w.Patch.To)
		default: // The provider keeps a cancelled event, and may keep its exceptions too.
			if _, err = remote.Update(ctx, w.item, w.Patch); err == nil {
				item, err = remote.Get(ctx, w.item.Ref)
			}
		}
		if item.Ref = w.item.Ref; errors.Is(err, sdk.ErrRefTaken) {
			item.UID = sdk.NewID()
			item.Ref = remote.Ref(item.UID)
		}
		return err
	})
	return item, err
}

// conclude stores what came of a write. After a stale one, item is what is there instead.
func (p *pass) conclude(tx *db.Tx, id int64, w write, item calendar.Item, failure error) error {
	if failure == nil && item.Unreadable == nil {
		return p.absorb(tx, id, item, true)
	}
	_, l, err := p.linked(tx.Reader, id)
	if err != nil {
		return err
	}
	k, stale := l.Known.V, errors.Is(failure, sdk.ErrStale)
	switch {
	case errors.Is(failure, sdk.ErrRefTaken):
		l.Ref, *k = item.Ref, known{Base: merge.Fresh(), UID: item.UID}
		return l.store(tx, p.ID)
	case item.Unreadable != nil:
		failure = item.Unreadable
	case stale && item.Gone && w.Verb == merge.Create && len(w.item.Versions) == 0:
		failure = errUIDTaken
	case stale:
		if w.Verb == merge.Create && !w.repeat { // What is there is not ours.
			k.Sent = nil
		}
		if err := l.store(tx, p.ID); err != nil {
			return err
		}
		return p.absorb(tx, id, item, false)
	}
	if w.Verb == merge.Create {
		k.Sent = nil
	}
	touch(tx, p.ID)
	l.State, l.Problem.V = Refused, sdk.AsError(failure)
	return l.store(tx, p.ID)
}

// RetryRefused sends again what the provider has refused of a calendar.
func (s *Service) RetryRefused(ctx context.Context, in workspace.Access, name string) error {
	return s.onCalendar(ctx, in, name, func(tx *db.Tx, c *Calendar) error {
		err := tx.Exec(`UPDATE activity_links SET state = 'pending', problem = NULL WHERE calendar_id = $1 AND state <> 'synced' AND state = 'refused'`, c.ID)
		if err != nil {
			return err
		}
		touch(tx, c.ID)
		return s.askNow(tx, c.ID)
	})
}
