// Package channel carries alerts to people, by e-mail or Telegram.
package channel

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/mail"
	"regexp"
	"slices"
	"strings"
	"time"

	"patchbay/internal/alert"
	"patchbay/internal/connection"
	"patchbay/internal/db"
	"patchbay/internal/fault"
	"patchbay/internal/i18n"
	"patchbay/internal/instance"
	"patchbay/internal/notify"
	"patchbay/internal/throttle"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

// Kind is a way of reaching someone.
type Kind string

// The kinds.
const (
	Email    Kind = "email"
	Telegram Kind = "telegram"
)

const maxChannels = 20

// Channel is one place to which a workspace's alerts go.
type Channel struct {
	ID          int64 `db:"id"`
	WorkspaceID int64 `db:"workspace_id"`
	Kind        Kind  `db:"kind"`
	// ConnectionID is the bot of a Telegram channel.
	ConnectionID int64 `db:"connection_id"`
	// Address is an e-mail address or a chat's id, and Label what people call it.
	Address  string        `db:"address"`
	Label    string        `db:"label"`
	Language i18n.Language `db:"language"`
	// Problem says why the latest message did not go.
	Problem db.JSON[*sdk.Error] `db:"problem"`
}

// Service keeps channels and sends through them.
type Service struct {
	DB          *db.DB
	Board       *alert.Board
	Connections *connection.Store
	Mailer      *notify.Mailer
	Limiter     *throttle.Limiter
	Settings    *instance.Settings
	Texts       *i18n.Catalog
	Now         func() time.Time
}

var (
	errNoMail = fault.New(http.StatusConflict, "NO_MAIL_SERVER", "This server cannot send e-mail until its operator sets PATCHBAY_SMTP_URL.")
	errKnown  = fault.New(http.StatusConflict, "CHANNEL_EXISTS", "Alerts already go there.")
	errFull   = fault.New(http.StatusConflict, "TOO_MANY_CHANNELS", "Alerts can go to at most %d places.", maxChannels)

	chatPattern = regexp.MustCompile(`^(-?\d{1,20}|@\w{4,32})$`)
)

const selectChannels = `
	SELECT id, workspace_id, kind, COALESCE(connection_id, 0) AS connection_id, address, label, language, problem
	FROM alert_channels WHERE workspace_id = $1 `

// List returns a workspace's channels, oldest first.
func (s *Service) List(ctx context.Context, workspaceID int64) ([]Channel, error) {
	return list(s.DB.Read(ctx), workspaceID)
}

func list(r db.Reader, workspaceID int64) (channels []Channel, err error) {
	err = r.Select(&channels, selectChannels+`ORDER BY id`, workspaceID)
	return channels, err
}

func get(r db.Reader, workspaceID, id int64) (c Channel, err error) {
	err = r.Get(&c, selectChannels+`AND id = $2`, workspaceID, id)
	return c, err
}

// Add stores a channel of the given kind, address, language and, for Telegram,
// connection.
func (s *Service) Add(ctx context.Context, who workspace.Access, c Channel) (Channel, error) {
	c.WorkspaceID = who.ID
	if err := s.clean(ctx, &c); err != nil {
		return c, err
	}
	err := s.DB.Write(ctx, func(tx *db.Tx) error {
		others, err := list(tx.Reader, who.ID)
		switch {
		case err != nil:
			return err
		case slices.ContainsFunc(others, func(o Channel) bool { return o.ConnectionID == c.ConnectionID && o.Address == c.Address }):
			return errKnown
		case len(others) >= maxChannels:
			return errFull
		}
		if c.ID, err = tx.NextID(); err != nil {
			return err
		}
		var connectionID *int64
		if c.ConnectionID != 0 {
			connectionID = &c.ConnectionID
		}
		err = tx.Exec(`
			INSERT INTO alert_channels (id, workspace_id, kind, connection_id, address, label, language, created_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
			c.ID, who.ID, c.Kind, connectionID, c.Address, c.Label, c.Language, db.At(s.Now()))
		if err != nil {
			return err
		}
		return who.Record(tx, s.Now(), "Started sending alerts to %s.", c.Label)
	})
	return c, err
}

func (s *Service) clean(ctx context.Context, c *Channel) error {
	c.Address, c.Language = strings.ToLower(strings.TrimSpace(c.Address)), i18n.Match(string(c.Language))
	switch c.Kind {
	case Email:
		parsed, err := mail.ParseAddress(c.Address)
		if err != nil || len(c.Address) > 254 {
			return sdk.Invalid("address", "must look like name@example.com")
		} else if !s.Mailer.Enabled() {
			return errNoMail
		}
		c.ConnectionID, c.Address, c.Label = 0, parsed.Address, parsed.Address
		return nil
	case Telegram:
		if _, _, err := s.bot(ctx, c.WorkspaceID, c.ConnectionID); err != nil {
			return err
		} else if !chatPattern.MatchString(c.Address) {
			return sdk.Invalid("address", "must be a chat's number, or the @name of a public channel")
		}
		// The chat's name is a nicety, which a bot that cannot be reached goes without.
		chats, _ := s.Chats(ctx, c.WorkspaceID, c.ConnectionID)
		c.Label = c.Address
		if i := slices.IndexFunc(chats, func(chat sdk.Option) bool { return chat.Value == c.Address }); i >= 0 {
			c.Label = cmp.Or(strings.ReplaceAll(chats[i].Label, "\x00", ""), c.Address)
		}
		return nil
	}
	return sdk.Invalid("kind", "must be one of %s", "email, telegram")
}

// Remove deletes a channel, and the messages that are waiting for it.
func (s *Service) Remove(ctx context.Context, who workspace.Access, id int64) error {
	return s.DB.Write(ctx, func(tx *db.Tx) error {
		c, err := get(tx.Reader, who.ID, id)
		if err != nil {
			return fmt.Errorf("channel %d: %w", id, err)
		}
		if err := tx.Exec(`DELETE FROM alert_channels WHERE id = $1`, id); err != nil {
			return err
		}
		if err := notify.Recall(tx, id); err != nil {
			return err
		}
		return who.Record(tx, s.Now(), "Stopped sending alerts to %s.", c.Label)
	})
}
