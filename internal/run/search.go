package run

import (
	"maps"
	"slices"

	"patchbay/internal/db"
	"patchbay/sdk"
)

// checkAtOnce is how many candidates one statement reads.
const checkAtOnce = 128

// search takes candidates from the index, or for the newest runs, which are not
// in it yet, from the filter alone. It checks each against its event. The filter
// and the index take turns to skip ahead, so whichever is rarer sets the cost.
func search(r db.Reader, f filter, before int64) (found []int64, err error) {
	wanted := parseSearch(f.Search)
	mark, err := readMark(r)
	if err != nil || len(wanted) == 0 {
		return nil, err
	}
	index := newCursor(f.WorkspaceID, wanted)
	for len(found) < f.Limit {
		peek := 1
		if before-1 > mark.LastID {
			peek = checkAtOnce
		}
		candidates, err := f.newest(r, before, peek)
		if err != nil || len(candidates) == 0 {
			return found, err
		}
		if candidates[0] <= mark.LastID {
			if candidates, err = index.next(r, candidates[0], checkAtOnce); err != nil || len(candidates) == 0 {
				return found, err
			}
		}
		matches, err := f.check(r, candidates, wanted)
		if err != nil {
			return nil, err
		}
		found, before = append(found, matches...), candidates[len(candidates)-1]
	}
	return found[:f.Limit], nil
}

// check returns the candidates that pass the filter and hold all that is wanted.
func (f filter) check(r db.Reader, candidates []int64, wanted []token) (ids []int64, err error) {
	list, args := db.In(candidates)
	c := conditions{[]string{`r.id IN ` + list}, args}
	f.refine(&c)
	// The other conditions are tested here, or a planner might start from their indexes.
	type row struct {
		ID     int64               `db:"id"`
		FlowID int64               `db:"flow_id"`
		Status Status              `db:"status"`
		Event  db.JSON[sdk.Values] `db:"data"`
	}
	for row, err := range db.Rows[row](r, `
		SELECT r.id, r.flow_id, r.status, (SELECT data FROM events WHERE run_id = r.id) AS data
		FROM runs r WHERE `+c.String()+` ORDER BY r.id DESC`, c.args...) {
		if err != nil {
			return nil, err
		}
		if f.FlowID != 0 && row.FlowID != f.FlowID || f.Status != "" && !f.Status.Unfinished() && row.Status != f.Status {
			continue
		}
		tokens := eventTokens(row.Event.V)
		if !slices.ContainsFunc(wanted, func(w token) bool { return !slices.ContainsFunc(tokens, w.finds) }) {
			ids = append(ids, row.ID)
		}
	}
	return ids, nil
}

// cursor walks down the runs that the index lists under every one of some terms.
type cursor struct {
	workspaceID int64
	terms       []term
	// ahead is ids that have been read and not yet returned, newest first.
	ahead []int64
	// below is the segment under those that have been read, or -1 at the end.
	below int64
}

func newCursor(workspaceID int64, wanted []token) *cursor {
	const maxTerms = 6 // More would rule out little, and every candidate is checked.
	c := &cursor{workspaceID: workspaceID, below: 1 << 62}
	for _, w := range wanted {
		if t := w.key(); len(c.terms) < maxTerms && !slices.Contains(c.terms, t) {
			c.terms = append(c.terms, t)
		}
	}
	return c
}

// next returns up to limit more ids, none above from, and none at all at the end.
func (c *cursor) next(r db.Reader, from int64, limit int) ([]int64, error) {
	c.below = min(c.below, segmentOf(from))
	for {
		for len(c.ahead) > 0 && c.ahead[0] > from {
			c.ahead = c.ahead[1:]
		}
		if len(c.ahead) > 0 || c.below < 0 {
			ids := c.ahead[:min(limit, len(c.ahead))]
			c.ahead = c.ahead[len(ids):]
			return ids, nil
		}
		if err := c.read(r); err != nil {
			return nil, err
		}
	}
}

// read intersects the terms' runs in the next few segments. Once a segment has
// none left, no other term is read for it.
func (c *cursor) read(r db.Reader) error {
	const segmentsAtOnce = 16
	low, high := max(c.below-segmentsAtOnce+1, 0), c.below
	c.below = low - 1
	var sets map[int64]*runSet
	for i, t := range c.terms {
		var rows []bucketRow
		err := r.Select(&rows, `
			SELECT segment, postings FROM run_terms WHERE workspace_id = $1 AND bucket = $2 AND segment BETWEEN $3 AND $4`,
			c.workspaceID, t.bucket(), low, high)
		if err != nil {
			return err
		}
		left := map[int64]*runSet{}
		for _, row := range rows {
			if i > 0 && sets[row.Segment] == nil {
				continue
			}
			if set := row.Postings.runs(t, sets[row.Segment]); set != nil {
				left[row.Segment] = set
			}
		}
		if sets = left; len(sets) == 0 {
			// This term is likely to rule out the next segments too.
			c.terms[0], c.terms[i] = t, c.terms[0]
			return nil
		}
		segments := slices.Sorted(maps.Keys(sets))
		low, high = segments[0], segments[len(segments)-1]
	}
	for segment := high; segment >= low; segment-- {
		if set := sets[segment]; set != nil {
			c.ahead = set.appendIDs(c.ahead, segment)
		}
	}
	return nil
}
