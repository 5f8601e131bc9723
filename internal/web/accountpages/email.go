package accountpages

import (
	"patchbay/internal/account"
	"patchbay/internal/web/gate"
	"patchbay/internal/web/ui"
)

var (
	emailPage        = newPage("email")
	confirmEmailPage = newPage("confirm-email")
)

func (p *Pages) routeEmail(site *ui.Site) {
	site.Handle("GET /account/email", gate.SignedIn, func(r *ui.Request) error { return p.showEmail(r, false, nil) })
	site.Handle("POST /account/email", gate.SignedIn, p.changeEmail)
	site.Handle("GET "+account.EmailPath+"{token}", gate.SignedIn, view(p.showNewEmail).get)
	site.Handle("POST "+account.EmailPath+"{token}", gate.SignedIn, func(r *ui.Request) error {
		err := p.Accounts.ConfirmEmail(r.Context(), r.User, r.PathValue("token"))
		return view(p.showNewEmail).after(r, err, "/account", r.T("Your account is updated."))
	})
}

func (p *Pages) showEmail(r *ui.Request, mailed bool, problem error) error {
	return r.Respond(emailPage, struct{ CanMail, Mailed bool }{p.Mailer.Enabled(), mailed}, problem)
}

func (p *Pages) changeEmail(r *ui.Request) error {
	mailed, err := p.Accounts.ChangeEmail(r.Context(), r.User, r.FormValue("email"), r.PostFormValue("currentPassword"))
	if err != nil || mailed {
		return p.showEmail(r, err == nil, err)
	}
	return r.Redirect("/account", r.T("Your account is updated."))
}

func (p *Pages) showNewEmail(r *ui.Request, problem error) error {
	address, err := p.Accounts.NewEmail(r.Context(), r.User.ID, r.PathValue("token"))
	if err != nil {
		return err
	}
	return r.Respond(confirmEmailPage, address, problem)
}
