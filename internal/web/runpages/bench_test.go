package runpages_test

import (
	"cmp"
	"fmt"
	"net/http"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
)

// seed stores n runs over two weeks: one in 50 failed, and the last 2,000 are held.
func seed(s *apptest.Server, tx *db.Tx, n int) error {
	f := s.Flow("Site leads")
	const first = 1000
	span := 14 * 24 * time.Hour.Milliseconds()
	steps := f.Definition.V.Steps
	for _, statement := range []string{
		fmt.Sprintf(`
			WITH RECURSIVE n(i) AS (SELECT CAST(0 AS BIGINT) UNION ALL SELECT i + 1 FROM n WHERE i < %[1]d - 1)
			INSERT INTO runs (id, workspace_id, flow_id, revision_id, trace_id, status, created_at)
			SELECT %d + i, %d, %d, %d, 'trace', CASE WHEN i >= %[1]d - 2000 THEN 'pending' WHEN i %% 50 = 0 THEN 'failed' ELSE 'succeeded' END,
				%[6]d + i * %d FROM n`, n, first, f.WorkspaceID, f.ID, f.RevisionID, s.Now().UnixMilli()-span, span/int64(n)),
		fmt.Sprintf(`
			INSERT INTO steps (run_id, position, name, revision_id, connection_id, needs, status)
			SELECT id, 0, 'deal', revision_id, %d, '', status FROM runs`, steps[1].ConnectionID),
		fmt.Sprintf(`INSERT INTO lanes (connection_id, health) VALUES (%d, 'revoked')`, steps[1].ConnectionID),
		fmt.Sprintf(`
			INSERT INTO alerts (id, workspace_id, kind, subject_id, run_id, occurrences, opened_at)
			VALUES (998, %d, 'connection_revoked', %d, 0, 1, 1), (999, %[1]d, 'run_failed', %[3]d, 0, 1, 1)`, f.WorkspaceID, steps[1].ConnectionID, f.ID),
		fmt.Sprintf(`UPDATE id_counter SET last_id = %d`, first+n),
	} {
		if err := tx.Exec(statement); err != nil {
			return err
		}
	}
	names := []string{"Анна Тестова", "João Exemplo", "Maria Sample", "Иван Примеров"}
	const atOnce = 100
	for i := 0; i < n; i += atOnce {
		var values []string
		var args []any
		for j := i; j < i+atOnce; j++ {
			values = append(values, fmt.Sprintf("($%d, $%d)", len(args)+1, len(args)+2))
			args = append(args, first+j, fmt.Appendf(nil,
				`{"name":%q,"phone":"+7900%07d","email":"lead%d@example.com","message":"Please call me back about the order"}`, names[j%4], j*7, j))
		}
		if err := tx.Exec(`INSERT INTO events (run_id, data) VALUES `+strings.Join(values, ", "), args...); err != nil {
			return err
		}
	}
	return nil
}

// BenchmarkPages times requests over 100,000 runs, or as many as the variable RUNS says.
func BenchmarkPages(b *testing.B) {
	n, _ := strconv.Atoi(cmp.Or(os.Getenv("RUNS"), "100000"))
	for name, database := range map[string]func(testing.TB) db.Config{"sqlite": dbtest.SQLite, "postgres": dbtest.Postgres} {
		b.Run(name, func(b *testing.B) {
			s := apptest.Start(b, database(b), apptest.Options{})
			owner := s.Owner()
			s.Apply(fmt.Sprintf(flows, "good-key", "phone"))
			s.Stop()
			if err := s.DB.Write(b.Context(), func(tx *db.Tx) error {
				if err := seed(s, tx, n); err != nil || name == "sqlite" {
					return err
				}
				return tx.Exec(`ANALYZE`) // PostgreSQL would soon have done this by itself.
			}); err != nil {
				b.Fatal(err)
			}
			began := time.Now()
			for indexed := 1; indexed > 0; {
				var err error
				if indexed, err = s.History.Index(b.Context()); err != nil {
					b.Fatal(err)
				}
			}
			b.Logf("indexing took %v a run", time.Since(began)/time.Duration(n))
			s.Restart()

			crm := strconv.FormatInt(s.Flow("Site leads").Definition.V.Steps[1].ConnectionID, 10)
			runs := owner.Base + "/runs"
			for _, page := range [][2]string{
				{"home", owner.Base}, {"runs", runs}, {"run", runs + "/1050"}, {"failed", runs + "?status=failed"},
				{"unknown", runs + "?status=unknown"}, {"pending", runs + "?status=pending"},
				{"held", runs + "?status=held&connection=" + crm}, {"connection", runs + "?connection=" + crm},
				{"phone", runs + "?q=8+900+000+00+70"}, {"last digits", runs + "?q=0070"}, {"email", runs + "?q=lead7777@example.com"},
				{"name", runs + "?q=anna"}, {"failed name", runs + "?q=anna&status=failed"}, {"two names", runs + "?q=anna+sample"},
				{"api list", "/api/runs"}, {"api days", "/api/runs/daily"},
			} {
				b.Run(page[0], func(b *testing.B) {
					for b.Loop() {
						if got := owner.Get(page[1]); got.Status != http.StatusOK {
							b.Fatal(got.Status, got.Body)
						}
					}
				})
			}
		})
	}
}
