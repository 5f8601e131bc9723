package alerts

import (
	"context"
	"errors"
	"time"

	"github.com/riverqueue/river"

	"patchbay/internal/db"
	"patchbay/internal/inbox"
	"patchbay/internal/inbox/webpush"
	"patchbay/internal/notify"
)

const (
	sendTimeout = 30 * time.Second
	// quietPause is how often a retry that has run into quiet hours looks again.
	quietPause = 5 * time.Minute
)

var errQuiet = errors.New("it is quiet hours")

// notice is the job that sends one mail or push. Its id becomes the mail's
// Message-ID or the push's tag, by which a receiver knows a retry for a repeat.
type notice struct {
	ID       string `json:"id"`
	UserID   int64  `json:"userId"`
	DeviceID int64  `json:"deviceId"`
}

func (notice) Kind() string { return "inbox_notice" }

func (s *Service) work(ctx context.Context, job *river.Job[notice]) error {
	n := job.Args
	digested, err := s.send(ctx, n)
	switch {
	case errors.Is(err, errQuiet):
		return river.JobSnooze(quietPause)
	case errors.Is(err, db.ErrNotFound), errors.Is(err, webpush.ErrGone):
		err = nil // Nobody is left to tell.
	case errors.Is(err, notify.ErrRefused), errors.Is(err, webpush.ErrRefused):
	case err != nil && job.Attempt < notify.MaxAttempts:
		return err
	}
	closed := s.DB.Write(context.WithoutCancel(ctx), func(tx *db.Tx) error {
		if err := tx.Exec(`DELETE FROM message_alerts WHERE notice = $1`, n.ID); err != nil || !digested {
			return err
		}
		return inbox.SetLastDigest(tx, n.UserID, db.At(s.Now()))
	})
	// A notice that has gone out is not sent again for want of a record of it.
	if err = errors.Join(err, closed); err != nil {
		return river.JobCancel(err)
	}
	return nil
}

// send follows the settings as they are now, and reports whether a digest went out.
func (s *Service) send(ctx context.Context, n notice) (digested bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	to, err := loadRecipient(s.DB.Read(ctx), n.UserID)
	if err != nil || !to.wants(n.DeviceID) {
		return false, err
	} else if isQuiet(to.QuietHours, s.Now()) {
		return false, errQuiet
	}
	fresh, err := readNews(s.DB.Read(ctx), n, to.HideMessageText)
	if err != nil || fresh.count == 0 {
		return false, err
	}
	l := s.Texts.Locale(to.Language, to.Zone())
	if n.DeviceID != byMail {
		return false, s.push(ctx, n.DeviceID, fresh.notification(l, n.ID))
	}
	base, err := s.Instance.BaseURL(ctx)
	if err != nil {
		return false, err
	}
	digest := to.takesDigest(n.DeviceID)
	mail := fresh.mail(l, base, digest)
	mail.To, mail.MessageID = to.Email, n.ID
	err = s.Mailer.Send(ctx, mail)
	return digest && err == nil, err
}
