package accountpages

import (
	"net/url"

	"patchbay/internal/account"
	"patchbay/internal/web/gate"
	"patchbay/internal/web/ui"
	"patchbay/internal/workspace"
)

var (
	setupPage  = newPage("setup")
	signUpPage = newPage("signup")
	verifyPage = newPage("verify")
)

func (p *Pages) routeSignUp(site *ui.Site) {
	site.Handle("GET "+account.SetupPath+"{token}", gate.Public, view(p.showSetup).get)
	site.Handle("POST "+account.SetupPath+"{token}", gate.Public, p.setUp)
	for _, path := range []string{"/sign-up", workspace.InvitationPath + "{token}"} {
		site.Handle("GET "+path, gate.Public, view(p.showSignUp).get)
		site.Handle("POST "+path, gate.Public, p.signUp)
	}
	site.Handle("POST "+workspace.InvitationPath+"{token}/accept", gate.SignedIn, p.accept)
	site.Handle("GET /verify/{ticket}", gate.Public, view(p.showVerify).get)
	site.Handle("POST /verify/{ticket}", gate.Public, p.verify)
	site.Handle("POST /verify/{ticket}/resend", gate.Public, p.resend)
}

func (p *Pages) showSetup(r *ui.Request, problem error) error {
	if err := p.Accounts.CheckSetup(r.Context(), r.PathValue("token")); err != nil {
		return err
	}
	r.Prefill(url.Values{"language": {string(r.Locale.Language)}})
	return r.Respond(setupPage, languageOptions(), problem)
}

func (p *Pages) setUp(r *ui.Request) error {
	u, err := p.Accounts.SetUp(r.Context(), r.PathValue("token"), newcomer(r))
	if err != nil {
		return p.showSetup(r, err)
	}
	return p.enter(r, u, "/welcome/address")
}

type signUpData struct {
	door

	// Invitation has no id for an open sign-up.
	Invitation workspace.Invitation
}

func (p *Pages) showSignUp(r *ui.Request, problem error) (err error) {
	var data signUpData
	switch token := r.PathValue("token"); {
	case token != "":
		data.Invitation, err = p.Workspaces.Invitation(r.Context(), token)
	case r.User != nil:
		return r.Redirect("/", "")
	default:
		_, err = p.Accounts.Admission(r.Context(), "")
	}
	if err != nil {
		return err
	}
	if data.door, err = p.door(r, r.PathValue("token")); err != nil {
		return err
	}
	return r.Respond(signUpPage, data, problem)
}

func (p *Pages) signUp(r *ui.Request) error {
	ticket, created, err := p.Accounts.SignUp(r.Context(), newcomer(r), r.PathValue("token"), r.Peer.Network())
	if err != nil {
		return p.showSignUp(r, err)
	} else if created != nil {
		return p.enter(r, created, "/")
	}
	return r.Redirect("/verify/"+ticket, "")
}

func (p *Pages) accept(r *ui.Request) error {
	access, err := p.Workspaces.Accept(r.Context(), r.PathValue("token"), r.User.ID)
	if err != nil {
		return err
	}
	return r.Redirect(ui.WorkspacePath(access.ID), "")
}

func (p *Pages) showVerify(r *ui.Request, problem error) error {
	email, err := p.Accounts.PendingEmail(r.Context(), r.PathValue("ticket"))
	if err != nil {
		return err
	}
	return r.Respond(verifyPage, email, problem)
}

func (p *Pages) verify(r *ui.Request) error {
	u, err := p.Accounts.Verify(r.Context(), account.Claim{Ticket: r.PathValue("ticket")}, r.FormValue("code"))
	if err != nil {
		return p.showVerify(r, err)
	}
	return p.enter(r, u, "/")
}

func (p *Pages) resend(r *ui.Request) error {
	ticket := r.PathValue("ticket")
	err := p.Accounts.Resend(r.Context(), account.Claim{Ticket: ticket})
	return view(p.showVerify).after(r, err, "/verify/"+ticket, r.T("A new code is on its way."))
}
