package inbox

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"image"
	_ "image/jpeg" // Avatars may be JPEG.
	_ "image/png"  // Or PNG.
	"slices"
	"strings"

	_ "golang.org/x/image/webp" // Or WebP.

	"patchbay/internal/db"
	"patchbay/sdk"
)

const (
	maxAvatarURL  = 350_000
	maxAvatarSide = 2048
)

// Avatar is a recipient's picture. The zero value is no picture.
type Avatar struct {
	MediaType string `db:"media_type"`
	Image     []byte `db:"image"`
}

// URL returns a data URL, or "" for no picture.
func (a Avatar) URL() string {
	if a.Image == nil {
		return ""
	}
	return "data:" + a.MediaType + ";base64," + base64.StdEncoding.EncodeToString(a.Image)
}

// ParseAvatar reads a data URL, and decodes the whole picture to be sure that it
// is what it claims to be.
func ParseAvatar(url string) (Avatar, error) {
	if len(url) > maxAvatarURL {
		return Avatar{}, sdk.Invalid("avatarUrl", "is too large: the limit is about 250 KB")
	}
	errFalse := sdk.Invalid("avatarUrl", "must be a PNG, JPEG or WebP picture")
	head, encoded, _ := strings.Cut(url, ";base64,")
	raw, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return Avatar{}, errFalse
	}
	size, format, err := image.DecodeConfig(bytes.NewReader(raw))
	if err != nil || head != "data:image/"+format || !slices.Contains([]string{"png", "jpeg", "webp"}, format) {
		return Avatar{}, errFalse
	}
	if max(size.Width, size.Height) > maxAvatarSide {
		return Avatar{}, sdk.Invalid("avatarUrl", "must be at most %d pixels on each side", maxAvatarSide)
	}
	if _, _, err := image.Decode(bytes.NewReader(raw)); err != nil {
		return Avatar{}, errFalse
	}
	return Avatar{MediaType: "image/" + format, Image: raw}, nil
}

// Avatar returns a user's picture, which may be none.
func (s *Service) Avatar(ctx context.Context, userID int64) (a Avatar, err error) {
	err = s.DB.Read(ctx).Get(&a, `SELECT media_type, image FROM inbox_avatars WHERE user_id = $1`, userID)
	if errors.Is(err, db.ErrNotFound) {
		return Avatar{}, nil
	}
	return a, err
}

// SetAvatar stores a user's picture, or removes it.
func SetAvatar(tx *db.Tx, userID int64, a Avatar) error {
	if a.Image == nil {
		return tx.Exec(`DELETE FROM inbox_avatars WHERE user_id = $1`, userID)
	}
	if err := ensure(tx, userID); err != nil {
		return err
	}
	return tx.Exec(`
		INSERT INTO inbox_avatars (user_id, media_type, image) VALUES ($1, $2, $3)
		ON CONFLICT (user_id) DO UPDATE SET media_type = $2, image = $3`, userID, a.MediaType, a.Image)
}

// UpdateProfile edits the settings and, unless it is nil, replaces the avatar.
func (s *Service) UpdateProfile(ctx context.Context, userID int64, edit func(*Settings), avatar *Avatar) (in *Inbox, err error) {
	err = s.DB.Write(ctx, func(tx *db.Tx) (err error) {
		if in, err = Change(tx, userID, edit); err != nil || avatar == nil {
			return err
		}
		in.HasAvatar = avatar.Image != nil
		return SetAvatar(tx, userID, *avatar)
	})
	return in, err
}
