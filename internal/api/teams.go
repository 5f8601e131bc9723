package api

import (
	"context"
	"net/http"
	"time"

	"patchbay/internal/instance"
	"patchbay/internal/web/gate"
	"patchbay/internal/workspace"
)

// Workspace is a workspace, with the caller's role in it.
type Workspace struct {
	ID   ID             `json:"id"`
	Name string         `json:"name"`
	Role workspace.Role `json:"role" enum:"viewer,editor,owner"`
}

func workspaceOf(a workspace.Access) Workspace { return Workspace{idOf(a.ID), a.Name, a.Role} }

// WorkspaceName names a workspace.
type WorkspaceName struct {
	Name string `json:"name"`
}

// Member is a user in a workspace.
type Member struct {
	ID       ID             `json:"id" doc:"The user's id."`
	Username string         `json:"username"`
	Role     workspace.Role `json:"role" enum:"viewer,editor,owner"`
	JoinedAt time.Time      `json:"joinedAt"`
}

// RoleChoice is the role that someone is to have.
type RoleChoice struct {
	Role workspace.Role `json:"role" enum:"viewer,editor,owner"`
}

// Invitation lets one person join a workspace.
type Invitation struct {
	ID        ID             `json:"id"`
	Role      workspace.Role `json:"role" enum:"viewer,editor,owner"`
	Inviter   string         `json:"inviter"`
	ExpiresAt time.Time      `json:"expiresAt"`
	URL       string         `json:"url,omitempty" doc:"Given only when the invitation is made."`
}

func invitationOf(inv workspace.Invitation) Invitation {
	return Invitation{ID: idOf(inv.ID), Role: inv.Role, Inviter: inv.Inviter, ExpiresAt: inv.ExpiresAt.UTC()}
}

// InvitationToken is the last part of an invitation's link.
type InvitationToken struct {
	Token string `json:"token"`
}

// LogEntry says who changed what.
type LogEntry struct {
	ID        ID        `json:"id"`
	Username  string    `json:"username,omitempty" doc:"Left out for a command, and for a deleted user."`
	ByCommand bool      `json:"byCommand"`
	What      string    `json:"what"`
	CreatedAt time.Time `json:"createdAt"`
}

const teamTag = "Workspaces"

// Teams adds the operations on workspaces and their members.
func (a *API) Teams(teams *workspace.Service, settings *instance.Settings) {
	handle(a, operation{Route: "GET /api/workspaces", Need: gate.SignedIn, Tag: teamTag, Summary: "List workspaces"},
		func(_ context.Context, c *call, _ *none) (*reply[List[Workspace]], error) {
			return wholeList(c.Workspaces, workspaceOf), nil
		})
	handle(a, operation{Route: "POST /api/workspaces", Need: gate.SignedIn, Tag: teamTag, Summary: "Create a workspace", Status: http.StatusCreated},
		func(ctx context.Context, c *call, in *struct{ Body WorkspaceName }) (*reply[Workspace], error) {
			access, err := teams.Create(ctx, c.User.ID, in.Body.Name)
			return &reply[Workspace]{workspaceOf(access)}, err
		})
	handle(a, operation{Route: "PATCH /api/workspace", Need: gate.Owner, Tag: teamTag, Summary: "Rename a workspace"},
		func(ctx context.Context, c *call, in *struct{ Body WorkspaceName }) (*none, error) {
			return nil, teams.Rename(ctx, c.Access, in.Body.Name)
		})
	handle(a, operation{
		Route: "DELETE /api/workspace", Need: gate.Owner, Tag: teamTag, Summary: "Delete a workspace",
		Description: "The body repeats its name. Its flows, runs, connections and agenda are erased, and that cannot be undone.",
	}, func(ctx context.Context, c *call, in *struct{ Body WorkspaceName }) (*none, error) {
		return nil, teams.Delete(ctx, c.Access, in.Body.Name, c.Locale)
	})
	handle(a, operation{Route: "POST /api/workspace/leave", Need: gate.Viewer, Tag: teamTag, Summary: "Leave a workspace"},
		func(ctx context.Context, c *call, _ *none) (*none, error) {
			return nil, teams.Remove(ctx, c.Access, c.User.ID)
		})
	handle(a, operation{Route: "GET /api/changes", Need: gate.Viewer, Tag: teamTag, Summary: "List who changed what"},
		func(ctx context.Context, c *call, in *Paging) (*reply[List[LogEntry]], error) {
			before, err := in.after()
			if err != nil {
				return nil, err
			}
			entries, err := teams.Log(ctx, c.Access, before, in.Limit+1)
			if err != nil {
				return nil, err
			}
			return page(entries, in.Limit, func(e workspace.Entry) int64 { return e.ID }, func(e workspace.Entry) LogEntry {
				return LogEntry{idOf(e.ID), e.Username, e.ByCommand, c.Locale.Phrase(e.What.V), e.At.UTC()}
			})
		})
	a.members(teams)
	a.invitations(teams, settings)
}

func (a *API) members(teams *workspace.Service) {
	handle(a, operation{Route: "GET /api/members", Need: gate.Viewer, Tag: teamTag, Summary: "List members"},
		func(ctx context.Context, c *call, _ *none) (*reply[List[Member]], error) {
			members, err := teams.Members(ctx, c.Access)
			return wholeList(members, func(m workspace.Member) Member {
				return Member{idOf(m.UserID), m.Username, m.Role, m.JoinedAt.UTC()}
			}), err
		})
	type roleChange struct {
		ByID

		Body RoleChoice
	}
	handle(a, operation{Route: "PATCH /api/members/{id}", Need: gate.Owner, Tag: teamTag, Summary: "Change a role"},
		func(ctx context.Context, c *call, in *roleChange) (*none, error) {
			return nil, teams.SetRole(ctx, c.Access, in.ID.Int(), in.Body.Role)
		})
	handle(a, operation{Route: "DELETE /api/members/{id}", Need: gate.Owner, Tag: teamTag, Summary: "Remove a member"},
		func(ctx context.Context, c *call, in *ByID) (*none, error) {
			return nil, teams.Remove(ctx, c.Access, in.ID.Int())
		})
}

func (a *API) invitations(teams *workspace.Service, settings *instance.Settings) {
	handle(a, operation{Route: "GET /api/invitations", Need: gate.Owner, Tag: teamTag, Summary: "List invitations"},
		func(ctx context.Context, c *call, _ *none) (*reply[List[Invitation]], error) {
			all, err := teams.Invitations(ctx, c.Access)
			return wholeList(all, invitationOf), err
		})
	handle(a, operation{Route: "POST /api/invitations", Need: gate.Owner, Tag: teamTag, Summary: "Create an invitation", Status: http.StatusCreated},
		func(ctx context.Context, c *call, in *struct{ Body RoleChoice }) (*reply[Invitation], error) {
			base, err := settings.BaseURL(ctx)
			if err != nil {
				return nil, err
			}
			made, token, err := teams.Invite(ctx, c.Access, in.Body.Role)
			out := invitationOf(made)
			out.URL = base + workspace.InvitationPath + token
			return &reply[Invitation]{out}, err
		})
	handle(a, operation{Route: "DELETE /api/invitations/{id}", Need: gate.Owner, Tag: teamTag, Summary: "Revoke an invitation"},
		func(ctx context.Context, c *call, in *ByID) (*none, error) {
			return nil, teams.RevokeInvitation(ctx, c.Access, in.ID.Int())
		})
	handle(a, operation{Route: "POST /api/invitations/accept", Need: gate.SignedIn, Tag: teamTag, Summary: "Accept an invitation"},
		func(ctx context.Context, c *call, in *struct{ Body InvitationToken }) (*reply[Workspace], error) {
			access, err := teams.Accept(ctx, in.Body.Token, c.User.ID)
			return &reply[Workspace]{workspaceOf(access)}, err
		})
}
