package db_test

import (
	"encoding/json"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
)

func TestColumnsKeepTheirValues(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		type row struct {
			At  db.Time
			Doc db.JSON[map[string]any]
		}
		d := dbtest.Open(t, cfg)
		exec(t, d, `CREATE TABLE samples (at BIGINT NOT NULL, doc BYTEA)`)
		for _, want := range []row{
			{},
			{
				db.At(time.UnixMilli(4102444800123)),
				db.Doc(map[string]any{"id": json.Number("12345678901234567890"), "price": json.Number("1.50"), "text": "a\x00б<"}),
			},
		} {
			exec(t, d, `DELETE FROM samples`)
			exec(t, d, `INSERT INTO samples VALUES ($1, $2)`, want.At, want.Doc)
			var got row
			must(t, d.Read(t.Context()).Get(&got, `SELECT at, doc FROM samples`))
			if !got.At.Equal(want.At.Time) || !cmp.Equal(got.Doc.V, want.Doc.V) {
				t.Errorf("read %v, want %v", got, want)
			}
		}
	})
}

func TestRows(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		d := dbtest.Open(t, cfg)
		for _, name := range []string{"a", "b", "c", "d"} {
			must(t, d.Write(t.Context(), note(name)))
		}
		r := d.Read(t.Context())
		list, args := db.In([]string{"b", "c", "d"})
		query := `SELECT name FROM settings WHERE name IN ` + list + ` ORDER BY name`

		// There are more loops than connections, so stopping early has to free one.
		for range 200 {
			var got []string
			for row, err := range db.Rows[struct{ Name string }](r, query, args...) {
				must(t, err)
				if got = append(got, row.Name); len(got) == 2 {
					break
				}
			}
			if !slices.Equal(got, []string{"b", "c"}) {
				t.Fatalf("read %q, want b and c", got)
			}
		}

		var errs []error
		for _, err := range db.Rows[struct{ Name int }](r, query, args...) {
			errs = append(errs, err)
		}
		if len(errs) != 1 || errs[0] == nil {
			t.Errorf("rows that cannot be scanned gave %v, want one error", errs)
		}
	})
}
