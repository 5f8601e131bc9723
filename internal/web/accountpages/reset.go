package accountpages

import (
	"patchbay/internal/account"
	"patchbay/internal/web/gate"
	"patchbay/internal/web/ui"
)

var (
	forgotPage = newPage("forgot")
	resetPage  = newPage("reset")
)

func (p *Pages) routeReset(site *ui.Site) {
	site.Handle("GET /reset", gate.Public, view(p.showForgot).get)
	site.Handle("POST /reset", gate.Public, func(r *ui.Request) error {
		err := p.Accounts.RequestReset(r.Context(), r.FormValue("login"), r.Peer.Network())
		return view(p.showForgot).after(r, err, "/reset?sent=1", "")
	})
	site.Handle("GET "+account.ResetPath+"{token}", gate.Public, view(p.showReset).get)
	site.Handle("POST "+account.ResetPath+"{token}", gate.Public, p.reset)
}

func (p *Pages) showForgot(r *ui.Request, problem error) error {
	return r.Respond(forgotPage, struct{ CanMail, Sent bool }{p.Mailer.Enabled(), r.Form.Has("sent")}, problem)
}

func (p *Pages) showReset(r *ui.Request, problem error) error {
	u, err := p.Accounts.CheckReset(r.Context(), r.PathValue("token"))
	if err != nil {
		return p.showForgot(r, err)
	}
	return r.Respond(resetPage, u, problem)
}

func (p *Pages) reset(r *ui.Request) error {
	u, err := p.Accounts.Reset(r.Context(), r.PathValue("token"), r.PostFormValue("password"))
	if err != nil {
		return p.showReset(r, err)
	}
	return p.enter(r, u, "/")
}
