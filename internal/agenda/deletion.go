package agenda

import (
	"context"
	"maps"
	"slices"

	"patchbay/internal/alert"
	"patchbay/internal/db"
	"patchbay/internal/workspace"
	"patchbay/sdk/calendar"
)

// fewDeletions is how many events may vanish at once without question.
const fewDeletions = 10

// isMassive reports whether so many events have vanished that a person has to confirm it.
// Once that has been asked, it stays so however the calendar grows.
func (p *pass) isMassive(r db.Reader, vanished []match) (bool, error) {
	if slices.ContainsFunc(vanished, func(m match) bool { return m.Held }) {
		return true, nil
	}
	if len(vanished) <= fewDeletions {
		return false, nil
	}
	var live int
	err := r.Get(&live, `SELECT COUNT(*) FROM activity_links WHERE calendar_id = $1 AND is_live`, p.ID)
	return 2*len(vanished) > live, err
}

// settleDeletions cancels what is gone, or holds it. What is only missing from a
// listing is asked for by name first.
func (p *pass) settleDeletions(ctx context.Context, f findings) error {
	if f.massive {
		maps.Copy(f.deleted, f.missing)
		clear(f.missing)
	}
	for batch := range slices.Chunk(slices.Collect(maps.Values(f.deleted)), batchSize) {
		err := p.write(ctx, func(tx *db.Tx) (err error) {
			for _, m := range batch {
				if f.massive {
					err = p.holdDeletion(tx, m.ID)
				} else {
					err = p.absorb(tx, m.ID, calendar.Item{Ref: m.Ref, Gone: true}, false)
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	for _, m := range f.missing {
		// One that its series has just replaced would still be found, as a date of that.
		if _, l, err := p.linked(p.DB.Read(ctx), m.ID); err != nil {
			return err
		} else if !l.Live {
			continue
		}
		item, err := p.get(ctx, m.Ref)
		if err == nil {
			err = p.takeIn(ctx, []arrival{{item, m}})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *pass) holdDeletion(tx *db.Tx, id int64) error {
	changed, err := tx.Changed(`UPDATE activity_links SET state = 'held' WHERE activity_id = $1 AND state <> 'held'`, id)
	if changed {
		touch(tx, p.ID)
	}
	return err
}

// SettleHeld answers a mass deletion. If it is accepted the activities are
// cancelled here too, and otherwise they are put back at the provider.
func (s *Service) SettleHeld(ctx context.Context, in workspace.Access, name string, accept bool) (err error) {
	for more := true; more && err == nil; {
		err = s.onCalendar(ctx, in, name, func(tx *db.Tx, c *Calendar) error {
			var held []match
			err := tx.Select(&held, selectMatches+`WHERE l.calendar_id = $1 AND l.state <> 'synced' AND l.state = 'held' LIMIT $2`, c.ID, batchSize)
			for _, m := range held {
				if err == nil && accept {
					err = (&pass{Service: s, Calendar: c}).absorb(tx, m.ID, calendar.Item{Ref: m.Ref, Gone: true}, false)
				} else if err == nil {
					err = tx.Exec(`UPDATE activity_links SET is_live = FALSE, version = '', state = 'pending' WHERE activity_id = $1`, m.ID)
				}
			}
			if more = len(held) == batchSize; more || err != nil {
				return err
			}
			return s.settled(tx, in, c, accept)
		})
	}
	return err
}

// settled records the answer to a mass deletion, and has a pass act on it.
func (s *Service) settled(tx *db.Tx, in workspace.Access, c *Calendar, accepted bool) (err error) {
	touch(tx, c.ID)
	if accepted {
		err = in.Record(tx, s.Now(), "Confirmed the deletion of events in the calendar %q.", c.Name)
	} else {
		err = in.Record(tx, s.Now(), "Put back the deleted events of the calendar %q.", c.Name)
	}
	if err == nil && c.Problem.V == nil { // The pass would end it too, but only once it has sent all.
		err = alert.Resolve(tx, alert.CalendarPaused, c.ID, s.Now())
	}
	if err != nil {
		return err
	}
	return s.askNow(tx, c.ID)
}
