package retention

import (
	"context"
	"database/sql/driver"
	"slices"

	"patchbay/internal/db"
	"patchbay/internal/flow"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

// holders are the queries for all that runs in a range of ids have stored.
var holders = []string{
	`SELECT r.id, e.data AS a, r.problem AS b, NULL AS c, NULL AS d FROM runs r CROSS JOIN events e WHERE e.run_id = r.id`,
	`SELECT r.id, s.input AS a, s.output AS b, s.problem AS c, s.checkpoints AS d FROM runs r CROSS JOIN steps s WHERE s.run_id = r.id`,
	`SELECT r.id, t.problem AS a, NULL AS b, NULL AS c, NULL AS d FROM runs r CROSS JOIN attempts t WHERE t.run_id = r.id AND t.problem IS NOT NULL`,
}

// Count returns how many of a workspace's runs hold a phone or an e-mail address.
func (s *Service) Count(ctx context.Context, in workspace.Access, phoneOrAddress string) (runs int, err error) {
	_, err = s.find(ctx, in, phoneOrAddress, func(ids []int64) error {
		runs += len(ids)
		return nil
	})
	return runs, err
}

// Erase deletes those runs, whatever their status, and the copies of their data
// that alerts and drafts hold. It stores nothing of what it was asked for.
func (s *Service) Erase(ctx context.Context, in workspace.Access, phoneOrAddress string) (runs int, err error) {
	ctx = context.WithoutCancel(ctx)
	holds, err := s.find(ctx, in, phoneOrAddress, func(ids []int64) error {
		runs += len(ids)
		return s.inParts(ctx, ids, s.Engine.Erase)
	})
	if err == nil {
		err = s.DB.Write(ctx, func(tx *db.Tx) error {
			if err := eraseCopies(tx, in.ID, holds); err != nil {
				return err
			}
			return in.Record(tx, s.Now(), "Erased the runs that held one person's contact: %d.", runs)
		})
	}
	if err != nil {
		return runs, err
	}
	return runs, s.leaveNoTrace(ctx)
}

// find reads all of a workspace's runs, since the search index knows only their events.
func (s *Service) find(ctx context.Context, in workspace.Access, text string, found func(ids []int64) error) (contact, error) {
	r := s.DB.Read(ctx)
	home, err := workspace.RegionOf(r, in.ID)
	if err != nil {
		return nil, err
	}
	holds, err := readContact(text, home)
	for after, last := int64(0), int64(0); err == nil; after = last {
		err = r.Get(&last, `SELECT COALESCE(MAX(id), 0) FROM (SELECT id FROM runs WHERE workspace_id = $1 AND id > $2 ORDER BY id LIMIT $3) AS page`,
			in.ID, after, scanSize)
		if err != nil || last == 0 {
			break
		}
		var ids []int64
		if ids, err = scan(r, holds, in.ID, after, last); err == nil {
			err = found(ids)
		}
	}
	return holds, err
}

func scan(r db.Reader, holds contact, workspaceID, after, last int64) (ids []int64, err error) {
	type row struct {
		ID         int64
		A, B, C, D []byte
	}
	for _, query := range holders {
		for row, err := range db.Rows[row](r, query+` AND r.workspace_id = $1 AND r.id > $2 AND r.id <= $3`, workspaceID, after, last) {
			if err != nil {
				return nil, err
			} else if holds(row.A) || holds(row.B) || holds(row.C) || holds(row.D) {
				ids = append(ids, row.ID)
			}
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}

// eraseCopies drops what a provider has said about a run, and the results of tests.
func eraseCopies(tx *db.Tx, workspaceID int64, holds contact) error {
	quiet := func(raw []byte) (driver.Valuer, error) {
		problem, err := sdk.Decode[sdk.Error](raw)
		return db.Doc(sdk.Errorf(problem.Kind, problem.Code, "The details have been erased.")), err
	}
	untested := func(raw []byte) (driver.Valuer, error) {
		draft, err := sdk.Decode[flow.Draft](raw)
		draft.Outputs = nil
		return db.Doc(draft), err
	}
	for _, place := range []struct {
		read, write string
		clean       func([]byte) (driver.Valuer, error)
	}{
		{`SELECT id, problem AS data FROM alerts WHERE workspace_id = $1`, `UPDATE alerts SET problem = $2 WHERE id = $1`, quiet},
		{
			`SELECT c.id, l.problem AS data FROM lanes l JOIN connections c ON c.id = l.connection_id WHERE c.workspace_id = $1`,
			`UPDATE lanes SET problem = $2, epoch = epoch + 1 WHERE connection_id = $1`, quiet,
		},
		{
			`SELECT f.id, d.draft AS data FROM flow_drafts d JOIN flows f ON f.id = d.flow_id WHERE f.workspace_id = $1`,
			`UPDATE flow_drafts SET draft = $2 WHERE flow_id = $1`, untested,
		},
	} {
		var rows []struct {
			ID   int64
			Data []byte
		}
		if err := tx.Select(&rows, place.read, workspaceID); err != nil {
			return err
		}
		for _, row := range rows {
			if !holds(row.Data) {
				continue
			}
			cleaned, err := place.clean(row.Data)
			if err == nil {
				err = tx.Exec(place.write, row.ID, cleaned)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}
