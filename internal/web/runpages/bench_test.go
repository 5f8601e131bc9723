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
	"patchbay/internal/run"
)

// seed stores n runs over two weeks: one in 50 failed, and the last 2,000 are held.
func seed(b *testing.B, s *apptest.Server, n int, analyze bool) {
	b.Helper()
	exec := func(statement string, args ...any) {
		if err := s.DB.Write(b.Context(), func(tx *db.Tx) error { return tx.Exec(statement, args...) }); err != nil {
			b.Fatal(err)
		}
	}
	const first, atOnce = 1000, 250
	f, span := s.Flow("Site leads"), 14*24*time.Hour.Milliseconds()
	crm := f.Definition.V.Steps[1].ConnectionID
	names := []string{"Анна Тестова", "João Exemplo", "Maria Sample", "Иван Примеров"}
	for from := 0; from < n; from += atOnce {
		var runs, events []string
		var data []any
		for i := from; i < from+atOnce; i++ {
			status := run.Succeeded
			if i >= n-2000 {
				status = run.Pending
			} else if i%50 == 0 {
				status = run.Failed
			}
			runs = append(runs, fmt.Sprintf("(%d, %d, %d, %d, 'trace', '%s', %d)",
				first+i, f.WorkspaceID, f.ID, f.RevisionID, status, s.Now().UnixMilli()-span+span/int64(n)*int64(i)))
			events = append(events, fmt.Sprintf("($%d, $%d)", len(data)+1, len(data)+2))
			data = append(data, first+i, fmt.Appendf(nil,
				`{"name":%q,"phone":"+7900%07d","email":"lead%d@example.com","message":"Please call me back about the order"}`, names[i%4], i*7, i))
		}
		exec(`INSERT INTO runs (id, workspace_id, flow_id, revision_id, trace_id, status, created_at) VALUES ` + strings.Join(runs, ", "))
		exec(`INSERT INTO events (run_id, data) VALUES `+strings.Join(events, ", "), data...)
		exec(`
			INSERT INTO steps (run_id, position, name, revision_id, connection_id, needs, status)
			SELECT id, 0, 'deal', revision_id, $1, '', status FROM runs WHERE id >= $2`, crm, first+from)
		if analyze && from%(n/10) < atOnce {
			exec(`ANALYZE`) // PostgreSQL would do this by itself as the tables grew.
		}
	}
	exec(`INSERT INTO lanes (connection_id, health) VALUES ($1, 'revoked')`, crm)
	exec(`
		INSERT INTO alerts (id, workspace_id, kind, subject_id, run_id, occurrences, opened_at)
		VALUES (998, $1, 'connection_revoked', $2, 0, 1, 1), (999, $1, 'run_failed', $3, 0, 1, 1)`, f.WorkspaceID, crm, f.ID)
	exec(`UPDATE id_counter SET last_id = $1`, first+n)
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
			seed(b, s, n, name == "postgres")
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
				{"home", owner.Base},
				{"runs", runs},
				{"run", runs + "/1050"},
				{"failed", runs + "?status=failed"},
				{"unknown", runs + "?status=unknown"},
				{"pending", runs + "?status=pending"},
				{"held", runs + "?status=held&connection=" + crm},
				{"connection", runs + "?connection=" + crm},
				{"phone", runs + "?q=8+900+000+00+70"},
				{"last digits", runs + "?q=0070"},
				{"email", runs + "?q=lead7777@example.com"},
				{"name", runs + "?q=anna"},
				{"failed name", runs + "?q=anna&status=failed"},
				{"two names", runs + "?q=anna+sample"},
				{"api list", "/api/runs"},
				{"api days", "/api/runs/daily"},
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
