package agenda

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"strconv"
	"strings"

	"patchbay/internal/db"
	"patchbay/internal/vault"
	"patchbay/internal/workspace"
	"patchbay/sdk/ical"
)

// FeedPath is followed by a token to make the address of a calendar's feed.
const FeedPath = "/feeds/"

func feedPlace(calendarID int64) string { return "calendar_feeds/" + strconv.FormatInt(calendarID, 10) }

// SetFeed gives a calendar a new feed address, or none. Any earlier one stops working.
func (s *Service) SetFeed(ctx context.Context, in workspace.Access, name string, on bool) error {
	return s.onCalendar(ctx, in, name, func(tx *db.Tx, c *Calendar) error {
		if err := tx.Exec(`DELETE FROM calendar_feeds WHERE calendar_id = $1`, c.ID); err != nil {
			return err
		} else if !on {
			return in.Record(tx, s.Now(), "Revoked the feed link of the calendar %q.", c.Name)
		}
		token := strings.ToLower(rand.Text())
		sealed, err := s.Vault.Seal([]byte(token), feedPlace(c.ID))
		if err == nil {
			err = tx.Exec(`INSERT INTO calendar_feeds (calendar_id, hash, token) VALUES ($1, $2, $3)`, c.ID, vault.Hash(token), sealed)
		}
		if err != nil {
			return err
		}
		return in.Record(tx, s.Now(), "Made a new feed link for the calendar %q.", c.Name)
	})
}

// FeedURL returns the address at which anyone can read a calendar, or "" if it has none.
func (s *Service) FeedURL(ctx context.Context, c *Calendar) (string, error) {
	var sealed []byte
	if err := s.DB.Read(ctx).Get(&sealed, `SELECT token FROM calendar_feeds WHERE calendar_id = $1`, c.ID); errors.Is(err, db.ErrNotFound) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	token, err := s.Vault.Open(sealed, feedPlace(c.ID))
	if err != nil {
		return "", err
	}
	base, err := s.Settings.BaseURL(ctx)
	return base + FeedPath + string(token) + ".ics", err
}

// ByFeed returns the calendar of a feed, by the last part of its address.
func (s *Service) ByFeed(ctx context.Context, file string) (*Calendar, error) {
	c := &Calendar{}
	return c, s.DB.Read(ctx).Get(c, selectCalendars+`WHERE id = (SELECT calendar_id FROM calendar_feeds WHERE hash = $1)`,
		vault.Hash(strings.TrimSuffix(file, ".ics")))
}

// Export writes a calendar as an iCalendar file, without what is cancelled. It
// reads in pages, so that a slow reader holds no snapshot open.
func (s *Service) Export(ctx context.Context, w io.Writer, c *Calendar) error {
	out := ical.NewWriter(w, c.Name, s.Now())
	for last := (Activity{}); ; {
		var page []Activity
		err := s.DB.Read(ctx).Select(&page, selectActivities+`
			WHERE calendar_id = $1 AND uid >= $2 AND (uid > $2 OR id > $3) AND NOT is_cancelled ORDER BY uid, id LIMIT $4`,
			c.ID, last.UID, last.ID, 2*batchSize)
		if err != nil {
			return err
		} else if len(page) == 0 {
			return out.Close()
		}
		for _, a := range page {
			uid := a.UID
			if uid == last.UID { // Single dates of someone else's series share its UID.
				uid += "-" + strconv.FormatInt(a.ID, 10)
			}
			if err := out.Write(uid, a.Event.V); err != nil {
				return err
			}
			last = a
		}
	}
}
