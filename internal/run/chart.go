package run

import (
	"context"
	"fmt"
	"slices"
	"time"

	"patchbay/internal/db"
	"patchbay/sdk/calendar"
)

const quarter = 15 * time.Minute

func quarterOf(t time.Time) int64 { return t.UnixMilli() / quarter.Milliseconds() }

// Day is the runs whose events arrived on one day.
type Day struct {
	Start time.Time
	Runs  int
	// Stopped counts those of them that are now failed or of unknown outcome.
	Stopped int
}

// Days returns the figures of the last n days in a zone, ending with today.
func (h *History) Days(ctx context.Context, workspaceID int64, zone *time.Location, n int) ([]Day, error) {
	r, days := h.DB.Read(ctx), make([]Day, n+1)
	year, month, today := h.Now().In(zone).Date()
	for i := range days {
		days[i].Start = calendar.Midnight(time.Date(year, month, today-n+1+i, 0, 0, 0, 0, time.UTC), zone)
	}
	var counts []struct {
		Quarter int64 `db:"quarter"`
		Runs    int   `db:"runs"`
	}
	// One statement sees each run once, however the index moves meanwhile.
	err := r.Select(&counts, fmt.Sprintf(`
		SELECT quarter, runs FROM run_counts WHERE workspace_id = $1 AND quarter >= $2
		UNION ALL
		SELECT created_at / %d, COUNT(*) FROM runs WHERE workspace_id = $1 AND id > (SELECT last_id FROM run_index) GROUP BY 1`,
		quarter.Milliseconds()), workspaceID, quarterOf(days[0].Start))
	if err != nil {
		return nil, fmt.Errorf("count runs: %w", err)
	}
	for _, count := range counts {
		if next := slices.IndexFunc(days, func(d Day) bool { return quarterOf(d.Start) > count.Quarter }); next > 0 {
			days[next-1].Runs += count.Runs
		}
	}
	for i := range n {
		err := r.Get(&days[i].Stopped, `
			SELECT COUNT(*) FROM runs
			WHERE (status = 'failed' OR status = 'unknown') AND workspace_id = $1 AND created_at >= $2 AND created_at < $3`,
			workspaceID, db.At(days[i].Start), db.At(days[i+1].Start))
		if err != nil {
			return nil, fmt.Errorf("count stopped runs: %w", err)
		}
	}
	return days[:n], nil
}

func addCounts(tx *db.Tx, counts map[place]int) error {
	for at, runs := range counts {
		err := tx.Exec(`
			INSERT INTO run_counts (workspace_id, quarter, runs) VALUES ($1, $2, $3)
			ON CONFLICT (workspace_id, quarter) DO UPDATE SET runs = run_counts.runs + excluded.runs`, at.workspaceID, at.n, runs)
		if err != nil {
			return err
		}
	}
	return nil
}
