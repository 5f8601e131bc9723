package sheets

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"

	"patchbay/sdk"
	"patchbay/sdk/google"
)

// sent is the checkpoint that is set just before an append.
const sent = "sent"

var firstRow = regexp.MustCompile(`![A-Z]+(\d+)[^!]*$`)

// Cells is the part of a form that says what to write.
type Cells struct {
	Values any `json:"values" field:"required" label:"Values by column"`
}

// byHeading may ignore the error, which the action's Check has reported.
func (c Cells) byHeading() sdk.Values {
	values, _ := sdk.Object("values", c.Values)
	return values
}

func (c Cells) check(p Place) error {
	values, err := sdk.Object("values", c.Values)
	if err != nil {
		return err
	}
	for _, value := range values {
		if !sdk.Blank(value) {
			return p.check()
		}
	}
	return sdk.Errorf(sdk.KindValidation, sdk.CodeMissingValue, "Every value is empty, so nothing was written.")
}

type written struct {
	Row int    `json:"row" label:"Row number"`
	URL string `json:"url" field:"type=url" label:"Link to the row"`
}

var sampleRow = written{Row: 42, URL: "https://docs.google.com/spreadsheets/d/example/edit#gid=0&range=A42"}

func (t *table) written(number int) written { return written{number, t.link(number)} }

type appendInput struct {
	Place
	Cells
	KeyColumn string `json:"key_column" field:"type=select" label:"Column that identifies a row" help:"One that is different in every row, such as an order number. With it Patchbay can tell whether a row arrived when Google's answer is lost."`
}

var appendRow = sdk.ActionSpec[google.Credentials, appendInput, written]{
	Key: "append_row", Name: "Add a row", Description: "Adds a row below a table, with each value under its heading.",
	Sample: sampleRow, Requests: 2, // Reads run out first, and writes have their own quota.
	Check:     func(in appendInput) error { return in.Cells.check(in.Place) },
	Recipient: func(in appendInput) sdk.Recipient { return sdk.Recipient{Key: in.fileID()} },
	Options:   optionsFor[appendInput]("values", "key_column"),
	Lookup:    lookup,
	Run: func(ctx context.Context, c *google.Conn, in appendInput) (written, error) {
		t, cells, err := prepare(ctx, c, in.Place, in.Cells, false)
		if err == nil {
			err = c.Checkpoints.Set(ctx, sent, "true")
		}
		if err != nil {
			return written{}, err
		}
		return t.append(ctx, cells)
	},
}

func prepare(ctx context.Context, c *google.Conn, p Place, values Cells, whole bool) (*table, row, error) {
	t, err := p.open(ctx, c, whole)
	if err != nil {
		return nil, nil, err
	}
	cells, err := t.lay(values.byHeading())
	return t, cells, err
}

// append anchors on the headings, or Google would start the row under whichever
// cells it took for a table. RAW keeps text such as =1+1 text, and without
// INSERT_ROWS appends that meet overwrite each other.
func (t *table) append(ctx context.Context, cells row) (written, error) {
	first := t.columns[0]
	for i := range cells {
		if cells[i] == nil {
			cells[i] = ""
		}
	}
	headings := fmt.Sprintf("%s%d:%s%[2]d", letters(first), t.header, letters(len(cells)-1))
	var reply struct{ Updates struct{ UpdatedRange string } }
	resp, err := call(ctx, t.conn, sdk.Request{
		URL: t.path(headings) + ":append?valueInputOption=RAW&insertDataOption=INSERT_ROWS", JSON: sdk.Values{"values": []row{cells[first:]}},
	}, &reply)
	if err != nil {
		return written{}, err
	}
	match := firstRow.FindStringSubmatch(reply.Updates.UpdatedRange)
	if match == nil {
		return written{}, resp.Failure()
	}
	number, err := strconv.Atoi(match[1])
	return t.written(number), err
}

// lookup is sure that a row is missing if none has its values. That a row which
// has them is this step's, and not a twin, it knows only from a key column.
func lookup(ctx context.Context, c *google.Conn, in appendInput) (written, error) {
	t, cells, err := prepare(ctx, c, in.Place, in.Cells, true)
	if err != nil {
		return written{}, err
	}
	if attempted, err := c.Checkpoints.Get(ctx, sent); err != nil {
		return written{}, err
	} else if attempted == "" {
		return written{}, sdk.ErrNotApplied
	}
	keyed := false
	if column, err := t.column(in.KeyColumn); err == nil && cells[column] != nil {
		cells, keyed = append(make(row, column), cells[column]), true
	}
	switch found := t.rowsWith(cells); {
	case len(found) == 0:
		return written{}, sdk.ErrNotApplied
	case len(found) == 1 && keyed:
		return t.written(found[0]), nil
	default:
		return written{}, c.Errorf(sdk.KindValidation, "UNSURE", "Row %d has these values, but may have been there before. Check the sheet.", found[len(found)-1])
	}
}

// rowsWith returns the numbers of the rows that have all the cells that are not nil.
func (t *table) rowsWith(cells row) (numbers []int) {
rows:
	for i, r := range t.rows {
		for column, cell := range cells {
			if cell != nil && !holds(r, column, cells.text(column)) {
				continue rows
			}
		}
		numbers = append(numbers, t.number(i))
	}
	return numbers
}

// holds compares a number by its value, since a sheet gives 5.00 back as 5.
func holds(r row, column int, text string) bool {
	if column < len(r) {
		if number, ok := r[column].(json.Number); ok {
			held, _ := number.Float64()
			wanted, err := strconv.ParseFloat(text, 64)
			return err == nil && held == wanted
		}
	}
	return strings.EqualFold(r.text(column), text)
}

type updateInput struct {
	Place
	KeyColumn string `json:"key_column" field:"required,type=select" label:"Column that identifies a row"`
	Key       string `json:"key" field:"required,semantic=id" label:"Value to look for"`
	Cells
	AddMissing bool `json:"add_if_missing" label:"Add a row if none is found"`
}

type updated struct {
	written
	Added bool `json:"added" label:"The row is new"`
}

var updateRow = sdk.ActionSpec[google.Credentials, updateInput, updated]{
	Key: "update_row", Name: "Update a row", Description: "Finds a row by the value in one column, and changes the cells that are given a value.",
	Sample: updated{written: sampleRow}, Requests: 2, Idempotent: true,
	Settle:    sdk.DefaultSettle, // A repeat that came before a slow append had landed would add the row again.
	Check:     func(in updateInput) error { return in.Cells.check(in.Place) },
	Recipient: func(in updateInput) sdk.Recipient { return sdk.Recipient{Key: in.fileID()} },
	Options:   optionsFor[updateInput]("values", "key_column"),
	Run:       update,
}

func update(ctx context.Context, c *google.Conn, in updateInput) (updated, error) {
	t, cells, err := prepare(ctx, c, in.Place, in.Cells, true)
	if err != nil {
		return updated{}, err
	}
	column, err := t.column(in.KeyColumn)
	if err != nil {
		return updated{}, err
	}
	key := append(make(row, column), in.Key)
	if cells[column] != nil && !holds(cells, column, in.Key) { // A repeat would not find the row.
		return updated{}, sdk.Invalid("values", "must not change the column %q, by which the row is found", in.KeyColumn)
	}
	found := t.rowsWith(key)
	switch {
	case len(found) > 1:
		return updated{}, c.Errorf(sdk.KindValidation, "MANY_ROWS", "Rows %d and %d both have this value under %q, so neither was changed.", found[0], found[1], in.KeyColumn)
	case len(found) == 0 && !in.AddMissing:
		return updated{}, c.Errorf(sdk.KindValidation, "NO_ROW", "No row has this value under %q.", in.KeyColumn)
	case len(found) == 0:
		if cells[column] == nil {
			cells[column] = in.Key
		}
		if err := c.Checkpoints.Set(ctx, sent, "true"); err != nil {
			return updated{}, err
		}
		added, err := t.append(ctx, cells)
		return updated{added, true}, err
	}
	appended, err := c.Checkpoints.Get(ctx, sent) // By an attempt whose answer was lost.
	if err != nil {
		return updated{}, err
	}
	var reply struct{ UpdatedRange string }
	resp, err := call(ctx, c, sdk.Request{
		Method: http.MethodPut, JSON: sdk.Values{"values": []row{cells}},
		URL: t.path(fmt.Sprintf("A%d:%s%[1]d", found[0], letters(len(cells)-1))) + "?valueInputOption=RAW",
	}, &reply)
	if err == nil && reply.UpdatedRange == "" {
		return updated{}, resp.Failure()
	}
	return updated{t.written(found[0]), appended != ""}, err
}
