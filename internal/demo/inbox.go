package demo

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"patchbay/internal/account"
	"patchbay/internal/db"
	"patchbay/internal/inbox"
	"patchbay/internal/moderation"
)

// The samples are model-written, and the newest comes first.
var sampleInbox = []inbox.Message{
	{Content: "Could you open an hour earlier on Saturdays?"},
	{Content: "Спасибо за быструю доставку, всё пришло целым!"},
	{Content: "Buy cheap followers now!!! Click the link in my bio: followers.example"},
	{Content: "Honestly, the new booking form is confusing and slow. The old one was better.", IsRead: true, IsPinned: true},
	{Content: "Vocês pretendem oferecer aulas à noite?", IsRead: true, Reply: "Sim, a partir do mês que vem, às terças e quintas."},
	{Content: "You should put the prices on the front page.", IsRead: true, Reply: "Good idea. They are there now."},
	{Content: "Is there parking near the workshop?", IsRead: true, IsArchived: true},
}

// addMessages fills the user's inbox, as the built-in moderation would have.
func (d *demo) addMessages(tx *db.Tx) error {
	user, err := account.Find(tx.Reader, "demo")
	if err != nil {
		return err
	}
	for i, m := range slices.Backward(sampleInbox) {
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
