package agenda

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"patchbay/internal/agenda/merge"
	"patchbay/internal/db"
	"patchbay/sdk"
	"patchbay/sdk/calendar"
)

// maxSkipped is how many unreadable events a calendar names.
const maxSkipped = 100

var errOutOfRange = sdk.Errorf(sdk.KindValidation, "UNREADABLE", "The event's dates or its name at the provider cannot be stored.")

// arrival is an item from the provider, and the activity that it is, if any.
type arrival struct {
	calendar.Item

	match match
}

// pull takes in what has changed at the provider. It concludes nothing from a
// listing that is not whole, and saves the cursor last.
func (p *pass) pull(ctx context.Context) error {
	var listing calendar.Listing
	if err := p.name(ctx); err != nil {
		return err
	}
	err := p.call(ctx, func(ctx context.Context, remote sdk.Calendar) (err error) {
		listing, err = remote.List(ctx, p.Cursor, p.versions(p.DB.Read(ctx)))
		return err
	})
	if err != nil {
		return err
	}
	for i, item := range listing.Items {
		// What changed in a series while it could not be read is in no later listing.
		if item.Partial && p.Skipped.V[item.Ref] != nil {
			if listing.Items[i], err = p.get(ctx, item.Ref); err != nil {
				return err
			}
		}
	}
	found, err := p.identify(p.DB.Read(ctx), listing)
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(found.arrivals, batchSize) {
		if err := p.takeIn(ctx, batch); err != nil {
			return err
		}
	}
	if len(found.missing) > 0 && found.massive {
		listing.Cursor = p.Cursor // The next pass lists again, in case this listing was wrong.
	}
	if err := p.settleDeletions(ctx, found); err != nil {
		return err
	}
	if listing.Cursor == p.Cursor && p.Listed && len(listing.Items) == 0 {
		return nil
	}
	err = p.write(ctx, func(tx *db.Tx) error {
		if len(found.skipped) != len(p.Skipped.V) {
			touch(tx, p.ID)
		}
		return tx.Exec(`UPDATE calendars SET sync_cursor = $2, listed = TRUE, skipped = $3 WHERE id = $1`, p.ID, listing.Cursor, db.Doc(found.skipped))
	})
	p.Listed = true
	return err
}

func (p *pass) takeIn(ctx context.Context, batch []arrival) (err error) {
	var strays []match
	for i, a := range batch {
		replaced, err := p.strays(ctx, a)
		if strays = append(strays, replaced...); err != nil {
			return err
		}
		// Changes alone do not say what else a series has when it comes back, or comes late.
		_, hasWhole := a.Versions[calendar.Whole]
		comesBack := a.match.ID != 0 && !a.match.Live && (!hasWhole || len(a.Event.Recurrence) > 0)
		if a.Partial && (comesBack || len(replaced) > 0) {
			if batch[i].Item, err = p.get(ctx, a.Ref); err != nil {
				return err
			}
		}
	}
	return p.write(ctx, func(tx *db.Tx) error {
		for _, a := range batch {
			if err := p.absorb(tx, a.match.ID, a.Item, false); err != nil {
				return err
			}
		}
		return p.retire(tx, strays)
	})
}

func (p *pass) get(ctx context.Context, ref string) (item calendar.Item, err error) {
	err = p.call(ctx, func(ctx context.Context, remote sdk.Calendar) error {
		item, err = remote.Get(ctx, ref)
		item.Ref = ref
		return err
	})
	return item, err
}

// absorb merges the provider's item into an activity, or into a new one if id is
// 0. Stored says that the item is the answer to our own write.
func (p *pass) absorb(tx *db.Tx, id int64, item calendar.Item, stored bool) (err error) {
	if item.Unreadable != nil {
		return nil //nolint:nilerr // It is left alone, and listed as skipped.
	}
	a, l := p.newActivity(storableUID(item.UID)), &link{Known: db.Doc(&known{Base: merge.Fresh()})}
	a.Event.V = merge.Absent()
	if id != 0 {
		a, l, err = p.linked(tx.Reader, id)
	} else if item.SplitFrom != "" && p.Listed {
		var earlier []match
		earlier, err = p.family(tx.Reader, item.SplitFrom)
		for _, m := range earlier {
			a.SplitFrom = append(a.SplitFrom, m.ID)
		}
	}
	if err != nil {
		return err
	}
	if item = item.Over(l.item()); item.Gone {
		item.Event, item.Versions = merge.Absent(), nil
	}
	merged := merge.Merge(l.Known.V.Base, a.Event.V, item.Event, stored)
	if err := p.accept(tx, a, merged, item.Event); err != nil {
		return err
	}
	if len(merged.Conflicts) > 0 || l.State != InStep {
		touch(tx, p.ID)
	}
	l.ActivityID, l.Ref, l.Live = a.ID, item.Ref, !item.Event.Cancelled
	l.Known.V.Base, l.Known.V.Versions = merged.Base, item.Versions
	if merge.Plan(merged.Base, merged.Event).Verb == merge.Nothing {
		l.State, l.Problem.V = InStep, nil
	} else if l.State != Refused {
		l.State = Pending
	}
	return l.store(tx, p.ID)
}

// accept saves what a merge with their event has made of an activity.
func (p *pass) accept(tx *db.Tx, a *Activity, merged merge.Result, theirs calendar.Event) error {
	before := a.Event.V
	heir, err := a.heir(tx.Reader)
	if err == nil {
		err = p.flag(tx, heir.ID, merged, before, theirs)
	}
	if err != nil || merged.Event.Equal(before) {
		return err
	}
	if heir != a && merged.Event.Cancelled {
		if err := p.forward(tx, heir, before, merged.Event); err != nil {
			return err
		}
	}
	return p.save(tx, p.Calendar, a, merged.Event, Author{Source: ByRemote})
}

// storableUID replaces a UID that a database would refuse with its hash.
func storableUID(uid string) string {
	if storable(uid) {
		return uid
	}
	sum := sha256.Sum256([]byte(uid))
	return hex.EncodeToString(sum[:])
}

func storable(name string) bool {
	return len(name) <= maxRef && !strings.Contains(name, "\x00") && utf8.ValidString(name)
}

// skip returns why an item is left alone, if it is, and keeps the list of such items.
func (f *findings) skip(item calendar.Item) bool {
	problem := sdk.AsError(item.Unreadable)
	_, hasWhole := item.Versions[calendar.Whole]
	if !storable(item.Ref) || problem == nil && hasWhole && !item.Unchanged && !item.Event.Cancelled && !inRange(item.Event) {
		problem = errOutOfRange
	}
	if problem == nil {
		delete(f.skipped, item.Ref)
	} else if len(f.skipped) < maxSkipped {
		f.skipped[item.Ref] = problem
	}
	return problem != nil
}

func (p *pass) stillSkipped(full bool) map[string]*sdk.Error {
	skipped := map[string]*sdk.Error{}
	if !full {
		maps.Copy(skipped, p.Skipped.V)
	}
	return skipped
}
