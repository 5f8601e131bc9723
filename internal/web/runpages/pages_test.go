package runpages_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"patchbay/internal/account"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/i18n"
	"patchbay/internal/run"
	"patchbay/internal/web/browsertest"
	"patchbay/internal/workspace"
	"patchbay/sdk/sdkfake"
)

func TestARunsPageExplainsItself(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		r := start(t, database, nil)
		r.apply("good-key", "phone")
		r.lead(1, "Spam", "")
		contains(t, r.owner.Get(r.path(r.lead(1, "Spam", ""))).Body, "did not pass the filter", "trigger.name != ", "arrived 1 more time.")

		const markup = `<img src=x onerror="alert(1)">`
		r.bot.Set(sdkfake.ActThenDrop())
		id := r.lead(2, markup, markup)
		r.await(1, run.Unknown)
		viewer := r.Member(account.User{Username: "viewer", Language: i18n.Russian}, workspace.Default, workspace.Viewer)
		for _, path := range []string{r.owner.Base, r.owner.Base + "/runs?q=" + url.QueryEscape(markup), r.path(id)} {
			page := viewer.Get(path).Body
			contains(t, page, "&lt;img src=x", "Исход неизвестен")
			lacks(t, page, "<img src=x", "/settle", "/discard", "/bulk")
		}

		contains(t, r.owner.Get(r.path(id)).Body, "It arrived", "Send it again")
		settle := url.Values{"step": {"tell"}, "answer": {"delivered"}}
		if got := r.owner.Submit(r.path(id)+"/settle", settle); got.Status != http.StatusSeeOther {
			t.Fatalf("settling answered %d", got.Status)
		}
		r.WaitRun(id, run.Succeeded)
		contains(t, r.owner.Submit(r.path(id)+"/settle", settle).Body, "no such step of unknown outcome")
	})
}

func TestTheBulkDialogSaysWhenCountingStopped(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		r := start(t, database, nil)
		r.apply("key", "phone")
		const stopped = "Counting stopped there."
		dialog := func() string {
			return r.owner.Get(r.owner.Base + "/runs/bulk?action=replay&status=filtered&q=Spam").Body
		}
		for n := range run.MaxCountedFound {
			r.lead(n, "Spam", "")
		}
		contains(t, dialog(), strconv.Itoa(run.MaxCountedFound))
		lacks(t, dialog(), stopped)
		r.lead(run.MaxCountedFound, "Spam", "")
		contains(t, dialog(), stopped)
	})
}

func TestSettlingAsksForTheResultThatALaterStepUses(t *testing.T) {
	r := start(t, dbtest.SQLite(t), nil)
	r.Apply(strings.Replace(fmt.Sprintf(flows, "good-key", "phone"), `title: "{{ trigger.name }}"`, `title: "About {{ steps.tell.message_id }}"`, 1))
	r.bot.Set(sdkfake.ActThenDrop())
	id := r.WaitRun(r.lead(1, "Anna", ""), run.Unknown).ID
	b := browsertest.As(t, r.Server, r.owner)
	b.Go(r.path(id))
	b.Fill("Message id", "77")
	b.Audit("run-unknown-with-result")
	b.Click("It arrived")
	r.WaitRun(id, run.Succeeded)
	contains(t, r.crm.Deliveries.All()[0].Body, "About 77")
}
