package accountpages

import (
	"net/http"
	"net/url"
	"time"

	"patchbay/internal/account"
	"patchbay/internal/fault"
	"patchbay/internal/instance"
	"patchbay/internal/web/gate"
	"patchbay/internal/web/ui"
)

const (
	tripCookie = "patchbay_google"
	// cookieLife is the longest that browsers allow. The server ends a session
	// that goes unused much sooner.
	cookieLife = 400 * 24 * time.Hour
)

var (
	signInPage = newPage("signin")

	errNoCookies = fault.New(http.StatusBadRequest, "NO_COOKIES",
		"Your browser did not keep the sign-in cookie. Allow cookies for this site, or open it by its https:// address, and sign in again.")
	errDeclined = fault.New(http.StatusBadRequest, "GOOGLE_DECLINED", "Signing in with Google was cancelled.")
)

func (p *Pages) routeSignIn(site *ui.Site) {
	site.Handle("GET /sign-in", gate.Public, func(r *ui.Request) error { return p.arrive(r, nil) })
	site.Handle("GET /sign-in/done", gate.Public, func(r *ui.Request) error { return p.arrive(r, errNoCookies) })
	site.Handle("POST /sign-in", gate.Public, p.signIn)
	site.Handle("POST /sign-out", gate.Public, p.signOut)
	site.Handle("GET /sign-in/google", gate.Public, p.leaveForGoogle)
	site.Handle("GET "+instance.GoogleCallbackPath, gate.Public, p.returnFromGoogle)
}

// door is what the pages that lead into an account have in common.
type door struct {
	NeedsSetup, CanSignUp bool
	// Google is the link that signs in with it, if the server offers that.
	Google string
}

func (p *Pages) door(r *ui.Request, invitation string) (d door, err error) {
	if d.NeedsSetup, err = p.Accounts.NeedsSetup(r.Context()); err != nil {
		return d, err
	}
	d.CanSignUp = p.Accounts.OpenSignUp && p.Mailer.Enabled()
	if p.Accounts.Google != nil {
		// The trip starts at the public address, since its cookie is needed there.
		d.Google, err = r.BaseURL()
		d.Google += "/sign-in/google?" + url.Values{"next": {r.FormValue("next")}, "invitation": {invitation}}.Encode()
	}
	return d, err
}

// arrive sends a user on their way, and shows a visitor the form.
func (p *Pages) arrive(r *ui.Request, problem error) error {
	if r.User != nil {
		return r.Redirect(r.Next("/"), "")
	}
	return p.showSignIn(r, problem)
}

func (p *Pages) showSignIn(r *ui.Request, problem error) error {
	d, err := p.door(r, "")
	if err != nil {
		return err
	}
	r.Form.Del("password")
	return r.Respond(signInPage, d, problem)
}

func (p *Pages) signIn(r *ui.Request) error {
	u, err := p.Accounts.SignIn(r.Context(), r.FormValue("login"), r.PostFormValue("password"), r.Peer.Network())
	if err != nil {
		return p.showSignIn(r, err)
	}
	return p.enter(r, u, r.FormValue("next"))
}

// enter starts a session. It goes on by way of a page that notices if the cookie
// did not stick, where any other would only show the form again.
func (p *Pages) enter(r *ui.Request, u *account.User, next string) error {
	secret, err := p.Accounts.StartSession(r.Context(), u.ID, r.UserAgent(), r.CookieValue(ui.SessionCookie))
	if err != nil {
		return err
	}
	r.SetCookie(ui.SessionCookie, secret, cookieLife)
	return r.Redirect("/sign-in/done?next="+url.QueryEscape(ui.LocalPath(next, "/")), "")
}

func (p *Pages) signOut(r *ui.Request) error {
	if r.User != nil {
		if err := p.Accounts.EndSession(r.Context(), r.CookieValue(ui.SessionCookie)); err != nil {
			return err
		}
	}
	r.SetCookie(ui.SessionCookie, "", -time.Second)
	return r.Redirect("/sign-in", "")
}

func (p *Pages) leaveForGoogle(r *ui.Request) error {
	address, luggage, err := p.Accounts.LeaveForGoogle(r.Context(), account.Trip{
		Next: r.FormValue("next"), Invitation: r.FormValue("invitation"), Language: r.Locale.Language, TimeZone: r.FormValue("timeZone"),
	})
	if err != nil {
		return p.showSignIn(r, err)
	}
	r.SetCookie(tripCookie, luggage, account.TripLife)
	return r.Redirect(address, "")
}

func (p *Pages) returnFromGoogle(r *ui.Request) error {
	r.SetCookie(tripCookie, "", -time.Second)
	if r.Form.Has("error") {
		return p.showSignIn(r, errDeclined)
	}
	u, next, err := p.Accounts.ReturnFromGoogle(r.Context(), r.CookieValue(tripCookie), r.FormValue("state"), r.FormValue("code"))
	if err != nil {
		return p.showSignIn(r, err)
	}
	return p.enter(r, u, next)
}
