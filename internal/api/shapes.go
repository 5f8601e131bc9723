package api

import (
	"net/http"
	"strconv"

	"patchbay/internal/fault"
)

// none is an input or output with nothing in it.
type none struct{}

// reply is an output that is only a body.
type reply[T any] struct{ Body T }

//nolint:unparam // It has the shape of a handler's results.
func ok[T any](body T) (*reply[T], error) { return &reply[T]{body}, nil }

// ID is an id as the API writes it.
type ID string

func idOf(id int64) ID {
	if id == 0 {
		return ""
	}
	return ID(strconv.FormatInt(id, 10))
}

// Int returns 0 for an empty id, and for a malformed one -1, which nothing has.
func (id ID) Int() int64 {
	n, err := strconv.ParseInt(string(id), 10, 64)
	if id != "" && (err != nil || n <= 0) {
		return -1
	}
	return n
}

// ByID is embedded by inputs whose path has an {id}.
type ByID struct {
	ID ID `path:"id"`
}

// Paging is embedded by the inputs of lists.
type Paging struct {
	Limit  int `query:"limit" default:"50" minimum:"1" maximum:"200"`
	Cursor ID  `query:"cursor" doc:"The nextCursor of the previous page."`
}

var errBadCursor = fault.New(http.StatusBadRequest, "BAD_CURSOR", "The cursor is not one that this list gave; start again without it.")

// after returns the id at which the previous page ended, or 0 for the first.
func (p Paging) after() (int64, error) {
	if p.Cursor.Int() < 0 {
		return 0, errBadCursor
	}
	return p.Cursor.Int(), nil
}

// List is one page of a list.
type List[T any] struct {
	Items      []T     `json:"items"`
	NextCursor *string `json:"nextCursor" doc:"Null on the last page."`
}

// page makes a list of up to limit rows. A caller fetches one row more than
// that, which shows whether there is another page.
func page[Row, T any](rows []Row, limit int, id func(Row) int64, item func(Row) T) (*reply[List[T]], error) {
	list := List[T]{Items: make([]T, 0, len(rows))}
	if len(rows) > limit {
		rows = rows[:limit]
		list.NextCursor = new(string(idOf(id(rows[limit-1]))))
	}
	for _, row := range rows {
		list.Items = append(list.Items, item(row))
	}
	return ok(list)
}

// wholeList makes a list that is short enough to need no paging.
func wholeList[Row, T any](rows []Row, item func(Row) T) *reply[List[T]] {
	list, _ := page(rows, len(rows), nil, item)
	return list
}
