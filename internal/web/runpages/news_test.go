package runpages_test

import (
	"strings"
	"testing"

	"patchbay/internal/account"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/i18n"
	"patchbay/internal/run"
	"patchbay/internal/workspace"
)

func TestOwnersAreMailedInTheirLanguageWithNoCustomersData(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		mail := apptest.StartMailpit(t)
		r := start(t, database, mail)
		r.Member(account.User{Username: "partner", Language: i18n.Russian}, workspace.Default, workspace.Owner)
		r.Member(account.User{Username: "unconfirmed", Unconfirmed: true}, workspace.Default, workspace.Owner)
		r.apply("revoked-key", "contact")
		r.lead(1, "Private", "call me")
		r.await(1, run.Held)
		r.announce()
		contains(t, mail.Wait("partner@example.com", 1)[0].Subject, "«CRM» нужно переподключить")

		r.apply("good-key", "contact")
		r.await(1, run.Failed)
		r.announce()
		var all strings.Builder
		for _, m := range mail.Wait("owner@example.com", 3) {
			all.WriteString(m.Subject + m.Text)
		}
		contains(t, all.String(), "needs reconnecting", "works again", "have failed", "status=failed")
		lacks(t, all.String(), "Private", "555-01", "call me", "PHONE", "-key", "withdrawn")
		if got := mail.Wait("unconfirmed@example.com", 0); len(got) > 0 {
			t.Errorf("an address that may be a stranger's got %v", got)
		}
	})
}
