package agenda

import (
	"context"

	"patchbay/internal/db"
	"patchbay/internal/grams"
	"patchbay/internal/typed"
)

var index = grams.New(grams.Source{
	Table: "activity_texts", Owner: "workspace_id", Rank: "activity_id", ID: "activity_id",
	Owners: "workspaces", Segments: "activity_segments", Pages: "activity_pages",
})

func positionOf(activityID int64) grams.Position {
	return grams.Position{Rank: activityID, ID: activityID}
}

// Search returns activities that hold a text in any letter case, the latest
// added first, from before the given id unless that is 0.
func (s *Service) Search(ctx context.Context, workspaceID int64, query string, before int64, limit int) (found []*Activity, err error) {
	q := grams.Query{Owner: workspaceID, Text: typed.Fold(typed.OneLine(query)), Before: positionOf(below(before)), Limit: limit}
	err = s.DB.Snapshot(ctx, func(view *db.Snapshot) error {
		var deleting bool
		if err := view.Get(&deleting, `SELECT EXISTS (SELECT 1 FROM calendars WHERE workspace_id = $1 AND deleted)`, workspaceID); err != nil {
			return err
		} else if deleting {
			q.Where = `(SELECT ` + kept + ` FROM activities WHERE activities.id = activity_id)`
		}
		ids, err := index.Search(view, q)
		if err != nil || len(ids) == 0 {
			return err
		}
		list, args := db.In(ids)
		return view.Select(&found, selectActivities+`WHERE id IN `+list+` ORDER BY id DESC`, args...)
	})
	return found, err
}

// index makes an activity's present text, and no other, findable.
func (a *Activity) index(tx *db.Tx, isNew bool) (err error) {
	const upsert = `
		INSERT INTO activity_texts (activity_id, workspace_id, folded) VALUES ($1, $2, $3)
		ON CONFLICT (activity_id) DO UPDATE SET folded = $3 WHERE activity_texts.folded <> $3`
	text, changed := searchable(a.Event.V), true
	if isNew { // Waiting for an answer would cost an import a round trip for each activity.
		err = tx.Exec(upsert, a.ID, a.WorkspaceID, text)
	} else {
		changed, err = tx.Changed(upsert, a.ID, a.WorkspaceID, text)
	}
	if changed {
		index.Touch(tx, a.WorkspaceID, positionOf(a.ID), len(text))
	}
	return err
}
