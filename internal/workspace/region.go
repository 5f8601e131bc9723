package workspace

import (
	"context"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/region"
)

// RegionOf returns a workspace's conventions for phones, amounts and dates.
func RegionOf(r db.Reader, workspaceID int64) (found region.Region, err error) {
	err = r.Get(&found, `SELECT country, time_zone, language FROM workspaces WHERE id = $1`, workspaceID)
	return found, err
}

// SetRegion changes them, for steps that have yet to be mapped.
func (a Access) SetRegion(tx *db.Tx, to region.Region, now time.Time) error {
	to, err := to.Clean()
	if err != nil {
		return err
	}
	changed, err := tx.Changed(`
		UPDATE workspaces SET country = $2, time_zone = $3, language = $4
		WHERE id = $1 AND (country <> $2 OR time_zone <> $3 OR language <> $4)`, a.ID, to.Country, to.TimeZone, to.Language)
	if !changed || err != nil {
		return err
	}
	return a.Record(tx, now, "Changed the workspace's country, time zone or language.")
}

// adoptRegion gives a workspace that has no conventions yet those of its owner.
func adoptRegion(tx *db.Tx, workspaceID, userID int64) error {
	var owner region.Region
	if err := tx.Get(&owner, `SELECT time_zone, language FROM users WHERE id = $1`, userID); err != nil {
		return err
	}
	owner = region.Guess(owner.TimeZone, owner.Language)
	return tx.Exec(`UPDATE workspaces SET country = $2, time_zone = $3, language = $4 WHERE id = $1 AND country || time_zone || language = ''`,
		workspaceID, owner.Country, owner.TimeZone, owner.Language)
}

// Regions is how the edges read and change regions.
type Regions struct {
	DB  *db.DB
	Now func() time.Time
}

// Get returns the region of the caller's workspace.
func (s Regions) Get(ctx context.Context, in Access) (region.Region, error) {
	return RegionOf(s.DB.Read(ctx), in.ID)
}

// Set replaces it.
func (s Regions) Set(ctx context.Context, in Access, to region.Region) error {
	return s.DB.Write(ctx, func(tx *db.Tx) error { return in.SetRegion(tx, to, s.Now()) })
}
