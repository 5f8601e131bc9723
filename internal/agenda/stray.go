package agenda

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"patchbay/internal/db"
	"patchbay/sdk/calendar"
)

// strays returns the activities that stood in for single dates of a series that has
// only now arrived, as when an invitation to one meeting is followed by one to all.
// The ref of such a date is its series', "_" and its slot.
func (p *pass) strays(ctx context.Context, a arrival) (strays []match, err error) {
	if a.match.ID != 0 || !p.Listed || len(a.Event.Recurrence) == 0 {
		return nil, nil
	}
	root := cmp.Or(a.SplitFrom, a.Ref)
	found, err := p.family(p.DB.Read(ctx), root)
	for _, m := range found {
		if slot, single := strings.CutPrefix(m.Ref, root+"_"); single && m.Live && a.Event.Has(calendar.Slot(slot)) {
			strays = append(strays, m)
		}
	}
	return strays, err
}

// family returns the links of a series, of its single dates and of the series that were
// split from it. What follows its ref in theirs, "_" and a digit or "R", is before "z" in any collation.
func (p *pass) family(r db.Reader, ref string) (found []match, err error) {
	err = r.Select(&found, selectMatches+`WHERE l.calendar_id = $1 AND l.ref >= $2 AND l.ref < $3`, p.ID, ref, ref+"z")
	return slices.DeleteFunc(found, func(m match) bool { return m.Ref != ref && !strings.HasPrefix(m.Ref, ref+"_") }), err
}

// retire cancels strays here alone. It starts no flow, since their dates still stand.
func (p *pass) retire(tx *db.Tx, strays []match) error {
	quiet := *p.Calendar
	quiet.Listed = false
	for _, m := range strays {
		if err := (&pass{Service: p.Service, Calendar: &quiet}).absorb(tx, m.ID, calendar.Item{Ref: m.Ref, Gone: true}, false); err != nil {
			return err
		}
	}
	return nil
}
