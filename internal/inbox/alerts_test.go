package inbox_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"patchbay/internal/account"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/i18n"
	"patchbay/internal/workspace"
)

const tryAlerts = "POST /api/user/notifications/test"

// mailed requires the recipient to have had exactly n mails, and returns the last.
func (r rig) mailed(mail *apptest.Mailpit, n int) string {
	r.t.Helper()
	r.settle()
	all := mail.Wait(r.me.User.Email, n)
	if len(all) != n {
		r.t.Fatalf("got %+v, want %d mails", all, n)
	} else if n == 0 {
		return ""
	}
	return all[n-1].Subject + "\n" + all[n-1].Text
}

func (r rig) has(text string, parts ...string) {
	r.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			r.t.Errorf("%q lacks %q", text, part)
		}
	}
}

func TestJ7_AlertsHideTheTextAndKeepQuietHours(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		mail := apptest.StartMailpit(t)
		r := start(t, cfg, mail.Configure)
		phone := r.subscribe()
		r.expect("PATCH /api/messages/"+r.send(threat).ID, `{"isQuarantined":false}`)
		m := r.send(kind)
		first := r.mailed(mail, 1)
		r.has(first, "1 new anonymous message\n", "/inbox/messages/"+m.ID, "/inbox/notifications")
		r.lacks("the mail", first, kind)

		r.expect(notifications, `{"hideMessageText":false,"quietHours":{"enabled":true,"timeZone":"Asia/Tokyo"}}`)
		r.moveTo(22, "Asia/Tokyo")
		r.send("The first of the night.")
		r.expect("DELETE /api/delete-message/"+r.send("This one is deleted.").ID, "")
		r.expect("PATCH /api/messages/"+r.send("This one is read.").ID, `{"isRead":true}`)
		r.moveTo(7, "Asia/Tokyo")
		r.send("The last of the night.")
		r.mailed(mail, 1)
		r.check(phone.pushes.Len() == 1, phone.pushes.Len())

		r.Restart()
		r.moveTo(8, "Asia/Tokyo")
		morning := r.mailed(mail, 2)
		r.has(morning, "2 new anonymous messages", "> The first of the night.", "> The last of the night.")
		r.lacks("the mail", morning, "This one", kind)
		r.expect(notifications, `{"emailAlerts":"off","webPushEnabled":false}`)
		r.send(kind)
		r.mailed(mail, 2)
		r.check(phone.pushes.Len() == 2 && r.rows("message_alerts") == 0, phone.pushes.Len())
	})
}

func TestTheDigestGoesOnceADayAndIsMarkedOnlyOnceSent(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		mail := apptest.StartMailpit(t)
		r := start(t, cfg, mail.Configure)
		const zone = "Europe/Moscow"
		r.me = r.Member(account.User{Username: "shop", Language: i18n.Russian, TimeZone: zone}, workspace.Default, workspace.Viewer)
		marked := func() db.Time {
			in, _ := r.Inbox.Get(t.Context(), r.me.User.ID)
			return in.LastDigestSentAt
		}
		r.expect(notifications, `{"emailAlerts":"daily"}`)
		r.moveTo(10, zone)
		r.send(kind)
		r.send(threat)
		r.moveTo(8, zone)
		r.send(kind)
		r.mailed(mail, 0)
		r.check(marked().IsZero(), marked())
		r.moveTo(9, zone)
		r.has(r.mailed(mail, 1), "Сводка за день: 2 новых анонимных сообщения")
		sent := marked()
		m := r.send(kind)
		r.moveTo(23, zone)
		r.expect("DELETE /api/delete-message/"+m.ID, "")
		r.moveTo(9, zone)
		r.mailed(mail, 1)
		r.check(!sent.IsZero() && marked() == sent, sent)

		r.expect(tryAlerts, "")
		r.mailed(mail, 2)
		r.write(func(tx *db.Tx) error { return tx.Exec(`UPDATE users SET unconfirmed = TRUE`) })
		r.send(kind)
		r.moveTo(9, zone)
		r.mailed(mail, 2)
	})
}

func TestPushesAreDecryptedByAnotherImplementation(t *testing.T) {
	r := start(t, dbtest.SQLite(t))
	phone := r.subscribe()
	m := r.send(kind)
	r.settle()
	hidden := r.read(phone)
	r.check(hidden.Title == "1 new anonymous message" && hidden.Path == "/inbox/messages/"+m.ID, hidden)
	r.lacks("the push", fmt.Sprint(hidden), kind)

	key := r.devices().PublicKey
	r.Restart()
	r.check(r.devices().PublicKey == key, "the key has changed")
	r.expect(notifications, `{"hideMessageText":false}`)
	r.expect(preferences, `{"safetySettings":{"quarantineEnabled":false}}`)
	for _, longest := range []string{strings.Repeat("🙂", 300), strings.Repeat("<", 300)} {
		r.send(longest)
		r.settle()
		r.check(r.read(phone).Body == longest, longest)
	}
}

func TestAFailedPushIsRetriedForItsDeviceAlone(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		r := start(t, cfg)
		r.status(r.call(tryAlerts, ""), http.StatusConflict)
		working, failing := r.subscribe(), r.subscribe()
		failing.answers <- http.StatusServiceUnavailable
		r.send(kind)
		r.settle()
		tries := failing.pushes.All()
		r.check(working.pushes.Len() == 1 && len(tries) == 2 && tries[0].header.Get("Topic") == tries[1].header.Get("Topic"), len(tries))

		failing.answers <- http.StatusForbidden
		r.status(r.call(tryAlerts, ""), http.StatusBadGateway)
		r.check(len(r.devices().Devices) == 2, "a refusal removed the device")
		r.lacks("the log", r.Logs(), strings.TrimPrefix(failing.Endpoint, "https://"+pushHost))
	})
}
