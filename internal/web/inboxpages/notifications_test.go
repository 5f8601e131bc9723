package inboxpages_test

import (
	"errors"
	"testing"

	"patchbay/internal/account"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/inbox"
	"patchbay/internal/web/browsertest"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

// fakeSubscribing stands in for the browser's prompt and its push service. The service worker is real.
const fakeSubscribing = `(() => {
	let made = null;
	Notification.requestPermission = async () => sessionStorage.permission;
	PushManager.prototype.getSubscription = async () => made;
	PushManager.prototype.subscribe = async ({ applicationServerKey }) => made = {
		toJSON: () => ({ endpoint: "https://fcm.googleapis.com/send/1", keys: { p256dh: applicationServerKey, auth: "A".repeat(22) } }),
	};
	return true;
})()`

func TestChoosingAlerts(t *testing.T) {
	s := apptest.Start(t, dbtest.SQLite(t), apptest.Options{})
	owner := s.Owner()
	s.Apply("connections: [{name: Feedback, connector: inbox}]")
	b := browsertest.As(t, s, owner)
	b.Go("/inbox")
	b.Click("Notifications")
	b.Click("Send a test")
	b.See("There is nowhere to send a test")

	b.Go("/inbox/notifications")
	b.Eval(fakeSubscribing)
	b.Click("Add this device")
	b.See("The browser did not subscribe")
	b.Eval(`sessionStorage.permission = "granted"`)
	b.Click("Add this device")
	b.See("Chrome", "Stop pushes")

	b.Click("Hide the text")
	b.Click("Feedback")
	b.Click("Hold alerts during these hours")
	b.Fill("Quiet from", "23:30")
	b.Click("Save the hours")
	b.Audit("inbox-notifications")
	want := inbox.NotificationSettings{
		EmailAlerts: inbox.EmailInstant, WebPushEnabled: true, QuietHours: inbox.QuietHours{Enabled: true, Start: "23:30", End: "08:00", TimeZone: "UTC"},
	}
	if in, err := s.Inbox.Get(t.Context(), owner.User.ID); err != nil || in.Notifications != want {
		t.Errorf("the settings are %+v, %v", in.Notifications, err)
	}
	if links, err := s.InboxFlows.Links(t.Context(), owner.User.ID); err != nil || !links[0].Linked {
		t.Errorf("the links are %+v, %v", links, err)
	}
	b.Click("Stop pushes")
	b.See("No devices yet")
}

func TestAddingAConnectionLinksTheInbox(t *testing.T) {
	s := apptest.Start(t, dbtest.SQLite(t), apptest.Options{})
	owner := s.Owner()
	b := browsertest.As(t, s, owner)
	b.Go(owner.Base + "/connections/new?connector=inbox")
	b.See("Everyone in this workspace can read")
	b.Audit("inbox-connection")
	b.Click("Connect")
	if links, err := s.InboxFlows.Links(t.Context(), owner.User.ID); err != nil || len(links) != 1 || !links[0].Linked {
		t.Errorf("the links are %+v, %v", links, err)
	}
}

func TestAMemberWhoLeavesFreesTheirInboxsConnection(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		s := apptest.Start(t, database, apptest.Options{})
		owner, member := s.Owner(), s.Member(account.User{Username: "member"}, workspace.Default, workspace.Editor)
		member.Call("POST /api/connections", sdk.Values{"connector": "inbox", "settings": sdk.Values{}}, nil)
		before, err := s.InboxFlows.Links(t.Context(), owner.User.ID)
		err = errors.Join(err, s.Workspaces.Remove(t.Context(), workspace.Command(workspace.Workspace{ID: s.Workspace()}), member.User.ID))
		after, readErr := s.InboxFlows.Links(t.Context(), owner.User.ID)
		if err := errors.Join(err, readErr); err != nil || len(before) != 0 || len(after) != 1 {
			t.Errorf("the owner could link %v, and now can link %v: %v", before, after, err)
		}
	})
}
