package accountpages

import (
	"net/url"

	"patchbay/internal/web/gate"
	"patchbay/internal/web/ui"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

const logPageSize = 50

var (
	newWorkspacePage = newPage("workspace")
	teamPage         = newPage("team")
	changesPage      = newPage("changes")
)

func (p *Pages) routeTeam(site *ui.Site) {
	site.Handle("GET /workspaces/new", gate.SignedIn, show(newWorkspacePage))
	site.Handle("POST /workspaces/new", gate.SignedIn, p.createWorkspace)
	const team = " /w/{workspace}/team"
	site.Handle("GET"+team, gate.Viewer, view(p.showTeam).get)
	site.Handle("GET"+team+"/changes", gate.Viewer, p.showChanges)
	site.Handle("POST"+team+"/leave", gate.Viewer, func(r *ui.Request) error {
		return view(p.showTeam).after(r, p.Workspaces.Remove(r.Context(), r.Access, r.User.ID), pathAfter(r), r.T("You have left the workspace."))
	})
	site.Handle("POST"+team+"/name", gate.Owner, func(r *ui.Request) error {
		return p.backToTeam(r, p.Workspaces.Rename(r.Context(), r.Access, r.FormValue("name")), r.T("The workspace is renamed."))
	})
	site.Handle("POST"+team+"/delete", gate.Owner, func(r *ui.Request) error {
		err := p.Workspaces.Delete(r.Context(), r.Access, r.FormValue("confirmation"), r.Locale)
		return view(p.showTeam).after(r, err, pathAfter(r), r.T("The workspace is deleted."))
	})
	site.Handle("POST"+team+"/members/{id}", gate.Owner, func(r *ui.Request) error {
		err := p.Workspaces.SetRole(r.Context(), r.Access, r.ID("id"), workspace.Role(r.FormValue("role")))
		return p.backToTeam(r, err, r.T("The role is changed."))
	})
	site.Handle("POST"+team+"/members/{id}/remove", gate.Owner, func(r *ui.Request) error {
		return p.backToTeam(r, p.Workspaces.Remove(r.Context(), r.Access, r.ID("id")), r.T("The member is removed."))
	})
	site.Handle("POST"+team+"/invitations", gate.Owner, p.invite)
	site.Handle("POST"+team+"/invitations/{id}/revoke", gate.Owner, func(r *ui.Request) error {
		return p.backToTeam(r, p.Workspaces.RevokeInvitation(r.Context(), r.Access, r.ID("id")), r.T("The invitation is revoked."))
	})
}

func (p *Pages) createWorkspace(r *ui.Request) error {
	access, err := p.Workspaces.Create(r.Context(), r.User.ID, r.FormValue("name"))
	if err != nil {
		return r.Reject(newWorkspacePage, nil, err)
	}
	return r.Redirect(ui.WorkspacePath(access.ID), "")
}

// pathAfter is where a person goes who has lost the request's workspace.
func pathAfter(r *ui.Request) string {
	for _, other := range r.Workspaces {
		if other.ID != r.Access.ID {
			return ui.WorkspacePath(other.ID)
		}
	}
	return "/workspaces/new"
}

func (p *Pages) backToTeam(r *ui.Request, problem error, notice string) error {
	return view(p.showTeam).after(r, problem, r.Base()+"/team", notice)
}

type teamData struct {
	Members     []workspace.Member
	Invitations []workspace.Invitation
	Roles       []sdk.Option
	// Link is that of an invitation that has just been made.
	Link string
}

func (p *Pages) showTeam(r *ui.Request, problem error) error { return p.renderTeam(r, "", problem) }

func (p *Pages) renderTeam(r *ui.Request, link string, problem error) (err error) {
	data := teamData{Link: link, Roles: []sdk.Option{
		{Value: string(workspace.Viewer), Label: r.T("Viewer")},
		{Value: string(workspace.Editor), Label: r.T("Editor")},
		{Value: string(workspace.Owner), Label: r.T("Owner")},
	}}
	if data.Members, err = p.Workspaces.Members(r.Context(), r.Access); err != nil {
		return err
	}
	if r.Access.Role == workspace.Owner {
		if data.Invitations, err = p.Workspaces.Invitations(r.Context(), r.Access); err != nil {
			return err
		}
	}
	r.Prefill(url.Values{"name": {r.Access.Name}})
	return r.Respond(teamPage, data, problem)
}

func (p *Pages) invite(r *ui.Request) error {
	base, err := r.BaseURL()
	if err != nil {
		return err
	}
	_, token, err := p.Workspaces.Invite(r.Context(), r.Access, workspace.Role(r.FormValue("role")))
	if err != nil {
		return p.showTeam(r, err)
	}
	return p.renderTeam(r, base+workspace.InvitationPath+token, nil)
}

func (p *Pages) showChanges(r *ui.Request) error {
	entries, err := p.Workspaces.Log(r.Context(), r.Access, r.Int("before"), logPageSize+1)
	if err != nil {
		return err
	}
	var older int64
	if len(entries) > logPageSize {
		entries, older = entries[:logPageSize], entries[logPageSize-1].ID
	}
	return r.Render(changesPage, struct {
		Entries []workspace.Entry
		Older   int64
	}{entries, older})
}
