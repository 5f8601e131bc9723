package workspace_test

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"patchbay/internal/account"
	"patchbay/internal/api"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/workspace"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

func TestATeam(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		s := apptest.Start(t, cfg, apptest.Options{})
		owner, guest := s.Owner(), s.Member(account.User{Username: "guest"}, "Own", workspace.Owner)
		// expect calls a route on the default workspace.
		expect := func(p *apptest.Person, status int, route string, in any) {
			t.Helper()
			if got := p.Call(route+"?workspace="+path.Base(owner.Base), in, nil); got.Status != status {
				t.Fatalf("%s by %s: %d %s, want %d", route, p.User.Username, got.Status, got.Body, status)
			}
		}
		invite := func(role workspace.Role) (api.ID, api.InvitationToken) {
			var made api.Invitation
			owner.Call("POST /api/invitations", api.RoleChoice{Role: role}, &made)
			return made.ID, api.InvitationToken{Token: path.Base(made.URL)}
		}
		const accept = "POST /api/invitations/accept"
		ownerPath, guestPath := fmt.Sprint(" /api/members/", owner.User.ID), fmt.Sprint(" /api/members/", guest.User.ID)

		_, expired := invite(workspace.Viewer)
		s.Clock.Advance(7 * 24 * time.Hour)
		id, revoked := invite(workspace.Editor)
		if got := guest.Call("DELETE /api/invitations/"+string(id), nil, nil); got.Status != 404 {
			t.Errorf("revoking another workspace's invitation: %d", got.Status)
		}
		expect(owner, 204, "DELETE /api/invitations/"+string(id), nil)
		expect(guest, 410, accept, expired)
		expect(guest, 410, accept, revoked)
		expect(guest, 404, "GET /api/members", nil)

		_, link := invite(workspace.Viewer)
		expect(owner, 200, accept, link) // A member does not use it up.
		expect(guest, 200, accept, link)
		expect(guest, 410, accept, link)
		expect(guest, 403, "PATCH"+guestPath, api.RoleChoice{Role: workspace.Owner})
		expect(owner, 409, "PATCH"+ownerPath, api.RoleChoice{Role: workspace.Editor})
		expect(owner, 409, "POST /api/workspace/leave", nil)

		_, wayBack := invite(workspace.Owner)
		expect(owner, 204, "PATCH"+guestPath, api.RoleChoice{Role: workspace.Owner})
		expect(guest, 204, "DELETE"+ownerPath, nil)
		expect(owner, 410, accept, wayBack)
		expect(guest, 422, "PATCH /api/workspace", api.WorkspaceName{Name: "Own"})
		expect(guest, 204, "PATCH /api/workspace", api.WorkspaceName{Name: " Shop "})
		expect(owner, 422, "POST /api/workspaces", api.WorkspaceName{Name: workspace.Default})
		expect(owner, 201, "POST /api/workspaces", api.WorkspaceName{Name: "Another"})

		var log []string
		for cursor := new(""); cursor != nil; {
			var list api.List[api.LogEntry]
			guest.Call("GET /api/changes?workspace=Shop&limit=4&cursor="+*cursor, nil, &list)
			for _, entry := range list.Items {
				log = append(log, entry.Username+": "+entry.What)
			}
			cursor = list.NextCursor
		}
		want := []string{
			`guest: Renamed the workspace from "default" to "Shop".`, "guest: Removed owner from the workspace.",
			"owner: Made guest an owner.", "owner: Invited an owner.", "guest: Joined as a viewer.", "owner: Invited a viewer.",
			"owner: Revoked an invitation.", "owner: Invited an editor.", "owner: Invited a viewer.",
		}
		if !slices.Equal(log, want) {
			t.Errorf("the log is:\n%s", strings.Join(log, "\n"))
		}
	})
}
