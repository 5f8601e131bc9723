package run

import (
	"patchbay/internal/db"
)

// Delete removes some of a workspace's runs, with their events, their steps, and
// all that the index and the counts hold of them. A run that is deleted any other
// way is never found either, but leaves the hashes of its words behind.
func Delete(tx *db.Tx, workspaceID int64, ids []int64) error {
	indexed, err := readMark(tx.Reader)
	if err != nil {
		return err
	}
	gone, counts := map[place]*runSet{}, map[place]int{}
	for _, id := range ids {
		var created []db.Time
		if err := tx.Select(&created, `DELETE FROM runs WHERE workspace_id = $1 AND id = $2 RETURNING created_at`, workspaceID, id); err != nil {
			return err
		}
		if len(created) == 0 || id > indexed.LastID {
			continue
		}
		counts[place{workspaceID, quarterOf(created[0].Time)}]--
		segment := place{workspaceID, segmentOf(id)}
		if gone[segment] == nil {
			gone[segment] = new(runSet)
		}
		gone[segment][offsetOf(id)] = true
	}
	for segment, offsets := range gone {
		if err := unindex(tx, segment, offsets); err != nil {
			return err
		}
	}
	if err := addCounts(tx, counts); err != nil {
		return err
	}
	return tx.Exec(`UPDATE run_index SET version = version + 1`)
}

func unindex(tx *db.Tx, segment place, offsets *runSet) error {
	rows, err := readBuckets(tx.Reader, segment)
	if err != nil {
		return err
	}
	var kept []bucketRow
	for _, row := range rows {
		if row.Postings = row.Postings.without(offsets); len(row.Postings) > 0 {
			kept = append(kept, row)
		}
	}
	if err := tx.Exec(`DELETE FROM run_terms WHERE segment = $1 AND workspace_id = $2`, segment.n, segment.workspaceID); err != nil {
		return err
	}
	return writeBuckets(tx, segment, kept)
}
