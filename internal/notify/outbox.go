// Package notify sends the server's own mail, through the durable queue.
package notify

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/riverqueue/river"

	"patchbay/internal/db"
	"patchbay/internal/vault"
)

// Mail is a plain-text message.
type Mail struct {
	To      string `json:"to"`
	Subject string `json:"subject"`
	Text    string `json:"text"`
	// AboutID is a row whose deletion should take unsent mail with it; see [Recall].
	AboutID int64 `json:"-"`
	// MessageID stays the same if the mail has to be sent again.
	MessageID string `json:"messageId"`
}

// Sender hands mail to a server.
type Sender interface {
	Send(ctx context.Context, m Mail) error
}

// Held is a [Sender] that asks Hold before each message, which its error refuses.
type Held struct {
	Sender Sender
	Hold   func(context.Context) error
}

// Send implements [Sender].
func (h Held) Send(ctx context.Context, m Mail) error {
	if err := h.Hold(ctx); err != nil {
		return err
	}
	return h.Sender.Send(ctx, m)
}

// Mailer queues mail and sends it.
type Mailer struct {
	DB    *db.DB
	Vault *vault.Vault
	// Sender is nil if the operator has set no mail server.
	Sender Sender
}

// Enabled reports whether mail can be sent.
func (m *Mailer) Enabled() bool { return m.Sender != nil }

// mailJob holds only an id, since mail may carry a code or a link that signs in.
type mailJob struct {
	ID int64 `json:"id"`
}

func (mailJob) Kind() string { return "mail" }

func place(id int64) string { return fmt.Sprint("outbox ", id) }

// Queue sends mail once the transaction commits, retrying for about a day.
// Without a mail server it does nothing.
func (m *Mailer) Queue(tx *db.Tx, mail Mail) error {
	if !m.Enabled() {
		return nil
	}
	id, err := tx.NextID()
	if err != nil {
		return err
	}
	mail.MessageID = rand.Text()
	sealed, err := vault.SealJSON(m.Vault, mail, place(id))
	if err != nil {
		return err
	}
	if err := tx.Exec(`INSERT INTO outbox (id, about_id, mail) VALUES ($1, $2, $3)`, id, mail.AboutID, sealed); err != nil {
		return err
	}
	return tx.Enqueue(mailJob{id}, 0)
}

// Recall deletes the unsent mail about a row.
func Recall(tx *db.Tx, aboutID int64) error {
	return tx.Exec(`DELETE FROM outbox WHERE about_id = $1`, aboutID)
}

// MaxAttempts is how often any notification is tried. It spans about a day under River's backoff.
const MaxAttempts = 14

// Register adds the sending of mail to a server's jobs.
func (m *Mailer) Register(jobs *db.Jobs) {
	river.AddWorker(jobs.Workers, river.WorkFunc(func(ctx context.Context, job *river.Job[mailJob]) error {
		err := m.send(ctx, job.Args.ID)
		if err != nil && job.Attempt < MaxAttempts && !errors.Is(err, ErrRefused) {
			return err
		}
		forget := m.DB.Write(context.WithoutCancel(ctx), func(tx *db.Tx) error {
			return tx.Exec(`DELETE FROM outbox WHERE id = $1`, job.Args.ID)
		})
		if err = errors.Join(err, forget); err != nil {
			return river.JobCancel(err)
		}
		return nil
	}))
}

func (m *Mailer) send(ctx context.Context, id int64) error {
	var sealed []byte
	if err := m.DB.Read(ctx).Get(&sealed, `SELECT mail FROM outbox WHERE id = $1`, id); errors.Is(err, db.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	mail, err := vault.OpenJSON[Mail](m.Vault, sealed, place(id))
	if err != nil {
		return err
	}
	return m.Send(ctx, mail)
}

// Send hands mail to the server at once, and does not try again.
func (m *Mailer) Send(ctx context.Context, mail Mail) error {
	if !m.Enabled() {
		return errors.New("no mail server is set")
	}
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	return m.Sender.Send(ctx, mail)
}

// Waiting counts the mail that is still to be sent, up to a thousand.
func (m *Mailer) Waiting(ctx context.Context) (n int, err error) {
	err = m.DB.Read(ctx).Get(&n, `SELECT COUNT(*) FROM (SELECT 1 FROM outbox LIMIT 1000) AS waiting`)
	return n, err
}

// Forget deletes the mail that came with a backup, which the old server may have sent.
func Forget(tx *db.Tx) error { return tx.Exec(`DELETE FROM outbox`) }
