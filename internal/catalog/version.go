package catalog

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"patchbay/internal/db"
	"patchbay/sdk"
)

// Versions returns every major of every connector.
func (c *Catalog) Versions() []*sdk.Connector { return c.versions }

// Pinned returns the catalogue as a flow sees it that was saved with the given
// versions, by key: with their majors in place of the newest. Where a major has
// been dropped, the newest stands in.
func (c *Catalog) Pinned(versions map[string]string) *Catalog {
	pinned := c
	for _, old := range c.versions {
		if old != c.byKey[old.Key] && sdk.Major(versions[old.Key]) == sdk.Major(old.Version) {
			if pinned == c {
				pinned = &Catalog{all: slices.Clone(c.all), byKey: maps.Clone(c.byKey), versions: c.versions}
			}
			pinned.all[slices.Index(pinned.all, pinned.byKey[old.Key])], pinned.byKey[old.Key] = old, old
		}
	}
	return pinned
}

// Record keeps the manifest of each connector version that has run on this data.
func (c *Catalog) Record(ctx context.Context, d *db.DB, now time.Time) error {
	return d.Write(ctx, func(tx *db.Tx) error {
		for _, connector := range c.versions {
			err := tx.Exec(`
				INSERT INTO service_versions (connector, version, manifest, created_at) VALUES ($1, $2, $3, $4)
				ON CONFLICT DO NOTHING`,
				connector.Key, connector.Version, db.Doc(connector.Manifest), db.At(now))
			if err != nil {
				return fmt.Errorf("record connector %s: %w", connector.Key, err)
			}
		}
		return nil
	})
}

// NoteIncident records that a connector's own code has failed.
func NoteIncident(tx *db.Tx, connector *sdk.Connector, now time.Time) error {
	return tx.Exec(`UPDATE service_versions SET incident_at = $3 WHERE connector = $1 AND version = $2`, connector.Key, connector.Version, db.At(now))
}
