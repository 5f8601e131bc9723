package notify_test

import (
	"strings"
	"testing"

	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/notify"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

func TestQueuedMailSurvivesARestartUnlessItIsRecalled(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		mailpit := apptest.StartMailpit(t)
		s := apptest.Start(t, database, apptest.Options{Configure: mailpit.Configure})
		s.Stop()
		for _, write := range []func(*db.Tx) error{
			func(tx *db.Tx) error {
				return s.Mailer.Queue(tx, notify.Mail{To: "to@example.com", Subject: "Recalled", AboutID: 7})
			},
			func(tx *db.Tx) error {
				return s.Mailer.Queue(tx, notify.Mail{To: "to@example.com", Subject: "Код\r\nBcc: x@example.com", Text: "Olá 123456"})
			},
			func(tx *db.Tx) error { return notify.Recall(tx, 7) },
		} {
			if err := s.DB.Write(t.Context(), write); err != nil {
				t.Fatal(err)
			}
		}
		s.Restart()
		s.Eventually("an empty outbox", func() bool {
			var left int
			return s.Read().Get(&left, `SELECT COUNT(*) FROM outbox`) == nil && left == 0
		})
		mail := mailpit.Wait("to@example.com", 1)
		if len(mail) != 1 || mail[0].Subject != "Код Bcc: x@example.com" || strings.TrimSpace(mail[0].Text) != "Olá 123456" {
			t.Errorf("got %+v, want only the second mail, with its subject on one line", mail)
		}
	})
}
