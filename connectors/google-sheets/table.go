package sheets

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"patchbay/sdk"
	"patchbay/sdk/google"
)

const (
	// topRows is how many rows are searched for the headings.
	topRows      = 20
	maxHeaderRow = 1000
	maxCell      = 50_000
	// maxDigits is how many digits a sheet keeps of a number.
	maxDigits = 15
)

// row holds strings, numbers and booleans. It ends at its last cell that has a value.
type row []any

func (r row) text(column int) string {
	if column >= len(r) {
		return ""
	}
	text, _ := sdk.Scalar(r[column])
	return strings.TrimSpace(text)
}

func (r row) filled() (count int) {
	for _, cell := range r {
		if !sdk.Blank(cell) {
			count++
		}
	}
	return count
}

// table is a tab as people keep it: headings somewhere near the top, and rows below.
type table struct {
	tab

	// header is the number of the row with the headings, counting from 1.
	header int
	// headings names the columns that have one, and columns gives their positions.
	headings []sdk.Option
	columns  []int
	rows     []row
}

// open reads the whole table, or only as much as shows its headings.
func (p Place) open(ctx context.Context, c *google.Conn, whole bool) (*table, error) {
	found, err := p.find(ctx, c)
	if err != nil {
		return nil, err
	}
	var cells string
	if !whole {
		cells = fmt.Sprint("1:", min(max(topRows, p.HeaderRow), max(found.Grid.RowCount, 1)))
	}
	rows, err := found.read(ctx, cells)
	if err != nil {
		return nil, err
	}
	t := &table{tab: found, header: cmp.Or(p.HeaderRow, headerOf(rows))}
	if t.header <= len(rows) {
		t.name(rows[t.header-1])
		t.rows = rows[t.header:]
	}
	if len(t.headings) == 0 {
		return nil, c.Errorf(sdk.KindValidation, "NO_HEADINGS", "The tab %q has no headings. Name the columns in its first row.", found.Title)
	}
	return t, nil
}

// headerOf takes the first row that is more than half as full as the fullest,
// which passes over a title and empty rows, or that heads most of those below it,
// whatever notes stand beside the rest.
func headerOf(rows []row) int {
	top, fullest := rows[:min(len(rows), topRows)], 0
	for _, r := range top {
		fullest = max(fullest, r.filled())
	}
	for i, r := range top {
		if 2*r.filled() > fullest || r.heads(top[i+1:]) {
			return i + 1
		}
	}
	return 1
}

// heads reports whether this row has two cells or more and no gap, and at least half of some
// rows end within it. If the first goes beyond and so does another, this is a title.
func (r row) heads(below []row) bool {
	below = slices.DeleteFunc(slices.Clone(below), func(other row) bool { return other.filled() < 2 })
	beyond := 0
	for _, other := range below {
		if len(other) > len(r) {
			beyond++
		}
	}
	return len(r) > 1 && r.filled() == len(r) && len(below) >= max(1, 2*beyond) && (beyond < 2 || len(below[0]) <= len(r))
}

// name calls the second column under a repeated heading "Heading (2)".
func (t *table) name(header row) {
	taken := map[string]bool{}
	for column := range header {
		heading := strings.Join(strings.Fields(header.text(column)), " ")
		if heading == "" {
			continue
		}
		name := heading
		for n := 2; taken[sdk.Fold(name)]; n++ {
			name = fmt.Sprintf("%s (%d)", heading, n)
		}
		taken[sdk.Fold(name)] = true
		t.headings, t.columns = append(t.headings, sdk.Option{Value: name, Label: name}), append(t.columns, column)
	}
}

func (t *table) column(heading string) (int, error) {
	if i := sdk.Pick(t.headings, heading); i >= 0 {
		return t.columns[i], nil
	}
	return 0, t.conn.Errorf(sdk.KindValidation, "NO_COLUMN", "The tab %q has no column %q. Its headings are: %s.", t.Title, heading, sdk.Labels(t.headings))
}

// number returns the sheet's own number for one of the table's rows.
func (t *table) number(i int) int { return t.header + 1 + i }

// lay puts values under their headings. The other cells are nil, which a write skips.
func (t *table) lay(values sdk.Values) (row, error) {
	laid := make(row, slices.Max(t.columns)+1)
	for _, heading := range slices.Sorted(maps.Keys(values)) {
		column, err := t.column(heading)
		switch {
		case err != nil:
			return nil, err
		case sdk.Blank(values[heading]):
			continue
		case laid[column] != nil:
			return nil, sdk.Invalid("values", "names the column %q twice", heading)
		}
		if laid[column], err = cellOf(heading, values[heading]); err != nil {
			return nil, err
		}
	}
	return laid, nil
}

// cellOf keeps a value's type, unless a cell could not hold it as such.
func cellOf(heading string, value any) (any, error) {
	text, scalar := sdk.Scalar(value)
	if !scalar {
		raw, err := sdk.Encode(value)
		if err != nil {
			return nil, err
		}
		text = string(raw)
	}
	if utf8.RuneCountInString(text) > maxCell {
		return nil, sdk.Invalid(heading, "is longer than %d characters", maxCell)
	}
	_, isNumber := value.(json.Number)
	if longID := isNumber && len(text) > maxDigits && !strings.ContainsAny(text, ".eE"); longID || !scalar {
		return text, nil
	}
	return value, nil
}

// letters returns a column's name, as in A, Z or AA.
func letters(column int) string {
	if column < 0 {
		return ""
	}
	return letters(column/26-1) + string(rune('A'+column%26))
}

// optionsFor lists the tabs, and the headings for each of the given fields.
func optionsFor[In interface{ place() Place }](fields ...string) map[string]sdk.OptionsFunc[google.Credentials, In] {
	listers := map[string]sdk.OptionsFunc[google.Credentials, In]{
		"tab": func(ctx context.Context, c *google.Conn, in In) ([]sdk.Option, error) {
			_, options, err := in.place().tabs(ctx, c)
			return options, err
		},
	}
	for _, field := range fields {
		listers[field] = func(ctx context.Context, c *google.Conn, in In) ([]sdk.Option, error) {
			t, err := in.place().open(ctx, c, false)
			if err != nil {
				return nil, err
			}
			return t.headings, nil
		}
	}
	return listers
}
