package sdktest

import (
	"context"
	"fmt"
	"slices"

	"patchbay/sdk"
)

// pollRounds is how many polls a trigger gets to notice an event. Some wait
// until they have seen it unchanged.
const pollRounds = 3

func (t triggerChecks[F]) addPoll(list checklist[F]) {
	list.add("success", t.polling)
	list.addFailures(t.quirks, func(ctx context.Context, r *rig[F]) error {
		return r.show(t.Poll(ctx, r.env, t.config(), ""))
	})
}

// drain polls from a cursor, and returns the events whose keys are not known.
func (t triggerChecks[F]) drain(ctx context.Context, r *rig[F], cursor string, known []string) ([]event, string, error) {
	var events []event
	known = slices.Clone(known)
	for range pollRounds {
		page, err := t.Poll(ctx, r.env, t.config(), cursor)
		if r.show(page, err) != nil {
			return nil, "", err
		}
		for _, e := range page.Events {
			if !slices.Contains(known, e.Key) {
				events, known = append(events, e), append(known, e.Key)
			}
		}
		cursor = page.Cursor
	}
	return events, cursor, nil
}

func (t triggerChecks[F]) polling(ctx context.Context, r *rig[F]) error {
	history, start, err := t.drain(ctx, r, "", nil)
	if err != nil {
		return err
	}
	var known []string
	for _, e := range history {
		known = append(known, e.Key)
	}
	next := func(cursor string, want sdk.Values) (key, after string, err error) {
		events, after, err := t.drain(ctx, r, cursor, known)
		if err != nil {
			return "", "", err
		}
		e, err := t.only(events, want)
		return e.Key, after, err
	}

	t.c.Happen(r.fake, 1)
	first, cursor, err := next(start, t.c.Want)
	if err != nil {
		return fmt.Errorf("after event 1: %w", err)
	}
	known = append(known, first)
	// A crash before the cursor is saved makes the platform poll from the old
	// one. A provider may have forgotten the event by then, but not renamed it.
	again, _, err := t.drain(ctx, r, start, known)
	if err != nil {
		return err
	}
	if len(again) > 0 {
		return fmt.Errorf("one event has the keys %q and %q", first, again[0].Key)
	}

	t.c.Happen(r.fake, 2)
	if _, _, err := next(cursor, nil); err != nil {
		return fmt.Errorf("after event 2, which needs a key of its own: %w", err)
	}
	return nil
}
