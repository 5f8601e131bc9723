// Package accountpages serves the pages for setting up, signing in, one's own
// account, a workspace's team and the server's settings.
package accountpages

import (
	"embed"

	"patchbay/internal/account"
	"patchbay/internal/i18n"
	"patchbay/internal/instance"
	"patchbay/internal/notify"
	"patchbay/internal/web/gate"
	"patchbay/internal/web/ui"
	"patchbay/internal/workspace"
)

//go:embed templates/*.html
var templates embed.FS

func newPage(name string) *ui.Page {
	return ui.NewPage(templates, "templates/parts.html", "templates/"+name+".html")
}

// Pages holds what the handlers need.
type Pages struct {
	Accounts   *account.Service
	Workspaces *workspace.Service
	Settings   *instance.Settings
	Mailer     *notify.Mailer
}

// Route adds the routes, and the reminder to save the key.
func (p *Pages) Route(site *ui.Site) {
	site.Handle("GET /{$}", gate.SignedIn, home)
	p.routeSignIn(site)
	p.routeSignUp(site)
	p.routeReset(site)
	p.routeAccount(site)
	p.routeEmail(site)
	p.routeTeam(site)
	p.routeServer(site)
}

func home(r *ui.Request) error {
	if r.Access.ID == 0 {
		return r.Redirect("/workspaces/new", "")
	}
	return r.Redirect(r.Base(), "")
}

// show serves a page that needs no data.
func show(page *ui.Page) ui.Handler {
	return func(r *ui.Request) error { return r.Render(page, nil) }
}

// view shows a page, with the problem of the form that was just sent, if any.
type view func(r *ui.Request, problem error) error

func (v view) get(r *ui.Request) error { return v(r, nil) }

// after shows the page again if an action failed, and otherwise moves on.
func (v view) after(r *ui.Request, problem error, path, notice string) error {
	if problem != nil {
		return v(r, problem)
	}
	return r.Redirect(path, notice)
}

func newcomer(r *ui.Request) account.Newcomer {
	n := account.Newcomer{
		Username: r.FormValue("username"), Email: r.FormValue("email"), Password: r.PostFormValue("password"),
		Language: i18n.Language(r.FormValue("language")), TimeZone: r.FormValue("timeZone"),
	}
	if n.Language == "" {
		n.Language = r.Locale.Language
	}
	return n
}
