package fake

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"patchbay/sdk/google/googlefake"
	"patchbay/sdk/sdkfake"
)

var notation = regexp.MustCompile(`^'((?:[^']|'')+)'(?:!([A-Z]*)(\d+)(?::[A-Z]*(\d+))?)?(:append)?$`)

// area is a parsed range. Its positions count from 0, and bottom is past its end.
type area struct {
	*tab

	left, top, bottom int
	appending         bool
}

func invalid(message string) (int, any) {
	return googlefake.Error(http.StatusBadRequest, "INVALID_ARGUMENT", message)
}

func (s *Server) within(serve func(*http.Request, area) (int, any)) sdkfake.Endpoint {
	return func(r *http.Request) (int, any) {
		parts := notation.FindStringSubmatch(r.PathValue("range"))
		var a area
		if parts != nil {
			a.tab = s.tab(strings.ReplaceAll(parts[1], "''", "'"))
		}
		if a.tab == nil {
			return invalid("Unable to parse range: " + r.PathValue("range"))
		}
		for _, letter := range parts[2] {
			a.left = a.left*26 + int(letter-'A') + 1
		}
		a.top, _ = strconv.Atoi(parts[3])
		a.left, a.top, a.bottom, a.appending = max(a.left-1, 0), max(a.top-1, 0), len(a.rows), parts[5] != ""
		if last, err := strconv.Atoi(parts[4]); err == nil {
			a.bottom = min(a.bottom, last)
		}
		if a.top >= a.height() {
			return invalid("Range exceeds grid limits.")
		}
		return serve(r, a)
	}
}

// trim drops the empty cells at the end of a row.
func trim(row Row) Row {
	for len(row) > 0 && row[len(row)-1] == "" {
		row = row[:len(row)-1]
	}
	return append(Row{}, row...)
}

// read gives ragged rows, only text unless asked otherwise, and no "values" for an empty range.
func (*Server) read(r *http.Request, a area) (int, any) {
	reply, formatted := sdkfake.Doc{"range": a.title, "majorDimension": "ROWS"}, r.FormValue("valueRenderOption") != "UNFORMATTED_VALUE"
	var rows []Row
	for _, row := range a.rows[a.top:a.bottom] {
		row = trim(row)
		for i := 0; formatted && i < len(row); i++ {
			row[i] = fmt.Sprint(row[i])
		}
		if rows = append(rows, row); len(row) > 0 {
			reply["values"] = rows
		}
	}
	return http.StatusOK, reply
}

func (s *Server) write(r *http.Request, a area) (int, any) {
	var body struct{ Values []Row }
	option := r.URL.Query().Get("valueInputOption")
	if !sdkfake.Bind(r, &body) || len(body.Values) != 1 || option == "" || a.appending != (r.Method == http.MethodPost) {
		return invalid("Invalid values, or 'valueInputOption' is not specified")
	}
	if a.appending {
		a.skipTable()
	}
	var before Row
	inserting := a.top == len(a.rows) || r.URL.Query().Get("insertDataOption") == "INSERT_ROWS"
	if !inserting {
		before = a.rows[a.top]
	}
	after, ok := overlay(before, a.left, body.Values[0], option == "RAW")
	if !ok {
		return invalid("Invalid values[0]: list_value")
	} else if inserting {
		a.rows = slices.Insert(a.rows, a.top, after)
	}
	if a.rows[a.top] = after; !slices.Equal(trim(before), after) {
		s.Received.Add(after)
	}
	updates := sdkfake.Doc{"updatedRange": fmt.Sprintf("%s!%c%d", a.title, 'A'+a.left, a.top+1)}
	if a.appending {
		return http.StatusOK, sdkfake.Doc{"updates": updates}
	}
	return http.StatusOK, updates
}

// skipTable moves to the first empty row below, and to the column in which the table starts.
func (a *area) skipTable() {
	for a.top < len(a.rows) && a.left < len(a.rows[a.top]) && a.rows[a.top][a.left] == "" {
		a.left++
	}
	for a.top < len(a.rows) && len(trim(a.rows[a.top])) > 0 {
		a.top++
	}
}

// overlay writes cells over a row, skipping nil. Unless raw, text is read as if typed.
func overlay(row Row, left int, cells Row, raw bool) (Row, bool) {
	row = slices.Clone(row)
	for len(row) < left+len(cells) {
		row = append(row, "")
	}
	for i, cell := range cells {
		switch cell := cell.(type) {
		case nil:
		case bool:
			row[left+i] = cell
		case json.Number:
			row[left+i], _ = cell.Float64()
		case string:
			row[left+i] = cell
			if number, err := strconv.ParseFloat(cell, 64); !raw && (err == nil || strings.HasPrefix(cell, "=")) {
				row[left+i] = number
			}
		default:
			return nil, false
		}
	}
	return trim(row), true
}
