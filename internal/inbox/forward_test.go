package inbox_test

import (
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"testing"
	"time"

	telegram "patchbay/connectors/telegram/fake"
	"patchbay/internal/account"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/run"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

// forwarded waits for the latest run, which must bring the chat a text in an event that fits its trigger.
func (r rig) forwarded(runs int, trigger, text string) {
	r.t.Helper()
	r.AdvanceUntil(time.Second, "the runs", func() bool { return len(r.Runs(run.Succeeded)) >= runs })
	all, posts := r.Runs(""), r.chat.Messages.All()
	r.check(len(all) == runs && posts[len(posts)-1].Text == text, posts)
	_, declared, _ := r.Catalog.Trigger(trigger)
	event, _ := sdk.DecodeValues(r.Run(slices.MaxFunc(all, func(a, b *run.Run) int { return int(a.ID - b.ID) }).ID).Event)
	r.check(slices.Equal(slices.Sorted(maps.Keys(event)), slices.Sorted(maps.Keys(declared.Sample))), event)
}

func TestJ7_FeedbackReachesAChatAndLeavesWithItsMessage(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		r := start(t, cfg)
		r.connect()
		r.another(t).send("This one is for somebody else.")
		held, m := r.send(threat), r.send(kind)
		r.forwarded(1, "inbox.message_received", kind)
		for range 2 {
			r.expect("PATCH /api/messages/"+held.ID, `{"isQuarantined":false}`)
		}
		r.forwarded(2, "inbox.message_received", threat)
		for _, reply := range []string{`{"text":"Private"}`, `{"text":"Come again","isPublished":true}`, `{"text":"Edited"}`} {
			r.expect("POST /api/messages/"+m.ID+"/reply", reply)
		}
		r.forwarded(3, "inbox.answer_published", "Come again")

		r.expect("DELETE /api/delete-message/"+m.ID, "")
		r.check(len(r.Runs("")) == 1, r.Runs(""))
		r.lacks("the rows", r.everyRow(cfg), kind, "Come again")
	})
}

func TestDeletingAMessageResolvesTheAlertOfItsRun(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		r := start(t, cfg)
		r.connect()
		r.chat.SetChat(telegram.Chat{ID: telegram.PrivateChat, Forbidden: telegram.Blocked})
		m := r.send(kind)
		r.Eventually("the alert", func() bool { return len(r.Alerts()) > 0 })
		r.expect("DELETE /api/delete-message/"+m.ID, "")
		r.check(len(r.Alerts()) == 0, r.Alerts())
	})
}

func TestOnlyItsOwnerConnectsAnInbox(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		owner := start(t, cfg)
		viewer, editor := owner.another(t), owner
		editor.me = owner.Member(account.User{Username: "editor"}, workspace.Default, workspace.Editor)
		owner.applyFlows()
		link := func(r rig, linked string, want int) {
			t.Helper()
			path := fmt.Sprint("/inbox/links/", r.Flow("messages").Definition.V.Trigger.ConnectionID)
			r.status(r.me.Submit(path, url.Values{"linked": {linked}}), want)
		}
		runsAfterSending := func(want int) {
			t.Helper()
			owner.send(kind)
			editor.send("A word for the editor.")
			owner.check(len(owner.Runs("")) == want, owner.Runs(""))
		}
		runsAfterSending(0)
		link(viewer, "true", http.StatusNotFound)
		link(editor, "true", http.StatusSeeOther)
		link(owner, "true", http.StatusNotFound)
		runsAfterSending(1)
		link(editor, "false", http.StatusSeeOther)
		runsAfterSending(1)
		link(editor, "true", http.StatusSeeOther)
		editor.expect("POST /api/workspace/leave", "")
		runsAfterSending(1)

		editor.expect("DELETE /api/user", field("username", "editor"))
		owner.lacks("the rows", owner.everyRow(cfg), "A word for the editor.")
	})
}
