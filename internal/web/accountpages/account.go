package accountpages

import (
	"net/url"
	"time"

	"patchbay/internal/account"
	"patchbay/internal/i18n"
	"patchbay/internal/web/gate"
	"patchbay/internal/web/ui"
	"patchbay/sdk"
)

var (
	profilePage  = newPage("profile")
	securityPage = newPage("security")
	tokensPage   = newPage("tokens")
)

func (p *Pages) routeAccount(site *ui.Site) {
	site.Handle("GET /account", gate.SignedIn, view(showProfile).get)
	site.Handle("POST /account", gate.SignedIn, p.saveProfile)
	site.Handle("POST /account/delete", gate.SignedIn, p.deleteAccount)
	site.Handle("GET /account/security", gate.SignedIn, view(p.showSecurity).get)
	site.Handle("POST /account/security", gate.SignedIn, p.changePassword)
	site.Handle("POST /account/sessions/{id}/revoke", gate.SignedIn, func(r *ui.Request) error {
		err := p.Accounts.Revoke(r.Context(), r.User.ID, account.Session, r.ID("id"))
		return view(p.showSecurity).after(r, err, "/account/security", r.T("The device is signed out."))
	})
	site.Handle("GET /account/tokens", gate.SignedIn, func(r *ui.Request) error { return p.showTokens(r, "", nil) })
	site.Handle("POST /account/tokens", gate.SignedIn, func(r *ui.Request) error {
		secret, err := p.Accounts.CreateToken(r.Context(), r.User.ID, r.FormValue("name"))
		return p.showTokens(r, secret, err)
	})
	site.Handle("POST /account/tokens/{id}/revoke", gate.SignedIn, func(r *ui.Request) error {
		if err := p.Accounts.Revoke(r.Context(), r.User.ID, account.APIToken, r.ID("id")); err != nil {
			return err
		}
		return r.Redirect("/account/tokens", r.T("The token is revoked."))
	})
}

func languageOptions() (options []sdk.Option) {
	for _, language := range i18n.Languages {
		options = append(options, sdk.Option{Value: string(language), Label: language.Name()})
	}
	return options
}

func showProfile(r *ui.Request, problem error) error {
	r.Prefill(url.Values{"username": {r.User.Username}, "language": {string(r.User.Language)}, "timeZone": {r.User.TimeZone}})
	return r.Respond(profilePage, languageOptions(), problem)
}

func (p *Pages) saveProfile(r *ui.Request) error {
	typed := newcomer(r)
	u, err := p.Accounts.Update(r.Context(), r.User.ID, account.Edit{Username: &typed.Username, Language: &typed.Language, TimeZone: &typed.TimeZone})
	if err != nil {
		return showProfile(r, err)
	}
	r.Locale.Language = u.Language
	return r.Redirect("/account", r.T("Your account is updated."))
}

func (p *Pages) deleteAccount(r *ui.Request) error {
	if err := p.Accounts.Delete(r.Context(), r.User, r.FormValue("confirmation")); err != nil {
		return showProfile(r, err)
	}
	r.SetCookie(ui.SessionCookie, "", -time.Second)
	return r.Redirect("/sign-in", r.T("Your account is deleted."))
}

func (p *Pages) showSecurity(r *ui.Request, problem error) error {
	sessions, err := p.Accounts.Credentials(r.Context(), r.User.ID, account.Session, r.CookieValue(ui.SessionCookie))
	if err != nil {
		return err
	}
	return r.Respond(securityPage, sessions, problem)
}

func (p *Pages) changePassword(r *ui.Request) error {
	err := p.Accounts.ChangePassword(r.Context(), r.User,
		r.PostFormValue("currentPassword"), r.PostFormValue("password"), r.CookieValue(ui.SessionCookie))
	return view(p.showSecurity).after(r, err, "/account/security", r.T("Your password is changed, and your other devices are signed out."))
}

// showTokens shows the secret of a token that has just been made, if one has.
func (p *Pages) showTokens(r *ui.Request, secret string, problem error) error {
	tokens, err := p.Accounts.Credentials(r.Context(), r.User.ID, account.APIToken, "")
	if err != nil {
		return err
	}
	if problem != nil {
		secret = ""
	} else {
		r.Form.Del("name")
	}
	return r.Respond(tokensPage, struct {
		Tokens []account.Credential
		Secret string
	}{tokens, secret}, problem)
}
