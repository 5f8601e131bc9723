package agenda

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"strings"
	"time"
	"unicode/utf8"

	"patchbay/internal/db"
	"patchbay/internal/vault"
	"patchbay/sdk"
	"patchbay/sdk/calendar"
)

// NotificationPath is where providers announce that a calendar has changed.
const NotificationPath = "/hooks/calendars/changed"

const (
	// channelLife is what is asked for, what is assumed if the answer does not say, and the most that is believed.
	channelLife = 30 * day
	renewAhead  = 48 * time.Hour
	// minRenewal and channelRetry keep a provider's odd answers from causing a loop.
	minRenewal   = 5 * time.Second
	channelRetry = 10 * time.Minute
	// channelTimeout bounds how long the best effort holds up the next pass.
	channelTimeout = 10 * time.Second
	maxPushError   = 500
)

// Channel is a provider's promise to announce a calendar's changes.
type Channel struct {
	ID           string  `db:"id"`
	CalendarID   int64   `db:"calendar_id"`
	ConnectionID int64   `db:"connection_id"`
	Address      string  `db:"address"`
	TokenHash    []byte  `db:"token"`
	ResourceID   string  `db:"resource_id"`
	Heard        bool    `db:"heard"`
	OpenedAt     db.Time `db:"opened_at"`
	ExpiresAt    db.Time `db:"expires_at"`
}

const selectChannels = `SELECT id, calendar_id, connection_id, address, token, resource_id, heard, opened_at, expires_at FROM calendar_channels `

// channelInUse returns nil if there is none.
func channelInUse(r db.Reader, calendarID int64) (*Channel, error) {
	var found []*Channel
	if err := r.Select(&found, selectChannels+`WHERE calendar_id = $1 AND in_use`, calendarID); len(found) == 0 {
		return nil, err
	}
	return found[0], nil
}

// delivers reports whether notifications are known to get through.
func (ch *Channel) delivers(now time.Time) bool {
	return ch != nil && ch.Heard && ch.ExpiresAt.After(now)
}

func (ch *Channel) renewAt() time.Time {
	life := ch.ExpiresAt.Sub(ch.OpenedAt.Time)
	if life <= 0 {
		return ch.OpenedAt.Add(channelRetry)
	}
	return ch.OpenedAt.Add(max(life-renewAhead, life/2, minRenewal))
}

// expiry returns what is believed of a channel that was opened at a time.
func expiry(said, opened time.Time) db.Time {
	if longest := opened.Add(channelLife); said.IsZero() || said.After(longest) {
		return db.At(longest)
	}
	return db.At(said)
}

// keepChannel opens or renews the calendar's channel. A provider's failure is
// recorded beside the channel, and is no failure of the pass.
func (p *pass) keepChannel(ctx context.Context) error {
	base, err := p.Settings.BaseURL(ctx)
	if err != nil {
		return err
	}
	ch, err := channelInUse(p.DB.Read(ctx), p.ID)
	if err != nil {
		return err
	}
	address, now := base+NotificationPath, p.Now()
	switch {
	case ch != nil && ch.Address == address && ch.renewAt().After(now), p.PushRetryAt.After(now):
	case strings.HasPrefix(address, "https://"):
		err = p.openChannel(ctx, address)
	case ch != nil:
		err = p.write(ctx, func(tx *db.Tx) error {
			return tx.Exec(`UPDATE calendar_channels SET in_use = FALSE WHERE id = $1`, ch.ID)
		})
	}
	if err != nil {
		return err
	}
	return p.closeChannels(ctx)
}

// watcher hands fn the calendar, if its provider has channels.
func (p *pass) watcher(ctx context.Context, connectionID int64, fn func(context.Context, sdk.Watcher) error) error {
	ctx, cancel := context.WithTimeout(ctx, channelTimeout)
	defer cancel()
	return p.callThrough(ctx, connectionID, func(ctx context.Context, remote sdk.Calendar) error {
		if w, ok := remote.(sdk.Watcher); ok {
			return fn(ctx, w)
		}
		return nil
	})
}

func (p *pass) openChannel(ctx context.Context, address string) error {
	var granted calendar.Channel
	opened := p.Now()
	failure := p.watcher(ctx, p.ConnectionID, func(ctx context.Context, w sdk.Watcher) error {
		// The first notification may come before the answer does.
		ch := calendar.Channel{ID: sdk.NewID(), Token: rand.Text(), Address: address}
		err := p.write(ctx, func(tx *db.Tx) error {
			return tx.Exec(`INSERT INTO calendar_channels (id, calendar_id, connection_id, address, token, opened_at) VALUES ($1, $2, $3, $4, $5, $6)`,
				ch.ID, p.ID, p.ConnectionID, address, vault.Hash(ch.Token), db.At(opened))
		})
		if err == nil {
			granted, err = w.Watch(ctx, ch, channelLife)
			granted.ID = ch.ID
		}
		return err
	})
	if failure == nil && granted.ID == "" {
		return nil
	}
	return p.write(ctx, func(tx *db.Tx) error {
		touch(tx, p.ID)
		if failure != nil {
			return tx.Exec(`UPDATE calendars SET push_error = $2, push_retry_at = $3 WHERE id = $1`,
				p.ID, withCause(sdk.AsError(failure)), db.At(p.Now().Add(channelRetry)))
		}
		// A notification that has said when the channel ends is better than a guess.
		return errors.Join(
			tx.Exec(`UPDATE calendar_channels SET in_use = (id = $2) WHERE calendar_id = $1`, p.ID, granted.ID),
			tx.Exec(`UPDATE calendar_channels SET resource_id = $2, expires_at = CASE WHEN expires_at > 0 AND $4 THEN expires_at ELSE $3 END WHERE id = $1`,
				granted.ID, granted.ResourceID, expiry(granted.Expires, opened), granted.Expires.IsZero()),
			tx.Exec(`UPDATE calendars SET push_error = '', push_retry_at = 0 WHERE id = $1`, p.ID))
	})
}

// closeChannels stops and forgets those that are not needed. One that cannot be
// stopped runs out by itself, and its notifications start nothing.
func (p *pass) closeChannels(ctx context.Context) error {
	var unused []Channel
	err := p.DB.Read(ctx).Select(&unused, selectChannels+`WHERE calendar_id = $1 AND NOT (in_use AND $2)`, p.ID, p.syncing())
	for _, ch := range unused {
		if ch.ResourceID != "" {
			_ = p.watcher(ctx, ch.ConnectionID, func(ctx context.Context, w sdk.Watcher) error {
				return w.Stop(ctx, calendar.Channel{ID: ch.ID, ResourceID: ch.ResourceID})
			})
		}
		if err := p.write(ctx, func(tx *db.Tx) error { return tx.Exec(`DELETE FROM calendar_channels WHERE id = $1`, ch.ID) }); err != nil {
			return err
		}
	}
	return err
}

// withCause words a failure within the limit. The message gives way first, so that the cause survives.
func withCause(failure *sdk.Error) string {
	cut := func(text string, most int) string {
		runes := []rune(strings.ReplaceAll(text, "\x00", ""))
		return string(runes[:min(len(runes), most)])
	}
	cause := ""
	if failure.Details != "" {
		cause = " (cause: " + cut(failure.Details, maxPushError-100) + ")"
	}
	return cut(failure.Message, maxPushError-utf8.RuneCountInString(cause)) + cause
}

// Notified starts a pass for a provider's notification, whose Address is not
// needed. One that does not prove its channel is [db.ErrNotFound].
func (s *Service) Notified(ctx context.Context, n calendar.Channel) error {
	var ch Channel
	if !storable(n.ID) || !storable(n.ResourceID) {
		return db.ErrNotFound
	} else if err := s.DB.Read(ctx).Get(&ch, selectChannels+`WHERE id = $1`, n.ID); err != nil {
		return err
	} else if subtle.ConstantTimeCompare(ch.TokenHash, vault.Hash(n.Token)) == 0 || ch.ResourceID != "" && ch.ResourceID != n.ResourceID {
		return db.ErrNotFound
	}
	return s.DB.Write(ctx, func(tx *db.Tx) error {
		s.ask(tx, ch.CalendarID)
		if !ch.Heard {
			touch(tx, ch.CalendarID)
		}
		// The header drops the milliseconds of an expiry that is known.
		said := expiry(n.Expires, ch.OpenedAt.Time)
		return tx.Exec(`
			UPDATE calendar_channels SET heard = TRUE, resource_id = CASE WHEN resource_id = '' THEN $2 ELSE resource_id END,
				expires_at = CASE WHEN $4 AND ABS(expires_at - $3) >= 1000 THEN $3 ELSE expires_at END
			WHERE id = $1`, ch.ID, n.ResourceID, said, !n.Expires.IsZero())
	})
}
