package demo

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
	"slices"
	"time"

	"go.yaml.in/yaml/v4"

	"patchbay/internal/account"
	"patchbay/internal/db"
	"patchbay/internal/inbox"
	"patchbay/internal/moderation"
)

//go:embed inbox.yaml
var sampleInbox []byte

// addMessages fills the user's inbox, as the built-in moderation would have.
func (d *demo) addMessages(tx *db.Tx) error {
	user, err := account.Find(tx.Reader, "demo")
	if err != nil {
		return err
	}
	var samples []inbox.Message
	if err := yaml.Unmarshal(sampleInbox, &samples); err != nil {
		return err
	}
	for i, m := range slices.Backward(samples) {
		verdict := moderation.Judge(m.Content)
		m.SentimentTag, m.IsQuarantined, m.QuarantineReason = verdict.Tag, verdict.Held(moderation.Balanced), verdict.Reason
		m.UserID, m.SenderHash = user.ID, fmt.Sprintf("%x", sha256.Sum256([]byte(m.Content)))
		m.CreatedAt = db.At(d.Now().Add(-time.Duration(1+7*i) * time.Hour))
		m.PublishedAt = db.At(m.CreatedAt.Add(time.Hour)) // It counts only where there is a reply.
		if _, err := inbox.Import(tx, &m); err != nil {
			return err
		}
	}
	return nil
}
