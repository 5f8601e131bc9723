package accountpages

import (
	"errors"
	"io"
	"net/url"
	"strings"

	"patchbay/internal/egress"
	"patchbay/internal/instance"
	"patchbay/internal/web/gate"
	"patchbay/internal/web/ui"
	"patchbay/sdk"
)

var (
	serverPage         = ui.NewPage(templates, "templates/parts.html", "templates/settings.html", "templates/server.html")
	welcomeAddressPage = ui.NewPage(templates, "templates/parts.html", "templates/settings.html", "templates/welcome-address.html")
	welcomeKeyPage     = ui.NewPage(templates, "templates/parts.html", "templates/settings.html", "templates/welcome-key.html")
)

func (p *Pages) routeServer(site *ui.Site) {
	site.Banners = append(site.Banners, p.keyReminder)
	site.Handle("POST "+instance.ProofPath, gate.Public, p.prove)
	site.Handle("GET /server", gate.Admin, p.settings(serverPage, nil))
	site.Handle("POST /server", gate.Admin, p.settings(serverPage, p.checkAddress))
	site.Handle("POST /server/test-mail", gate.Admin, p.settings(serverPage, p.testMail))
	site.Handle("GET /server/key", gate.Admin, p.downloadKey)
	site.Handle("POST /server/key", gate.Admin, p.confirmKey)
	site.Handle("GET /welcome/address", gate.Admin, p.settings(welcomeAddressPage, nil))
	site.Handle("POST /welcome/address", gate.Admin, p.settings(welcomeAddressPage, p.checkAddress))
	site.Handle("GET /welcome/key", gate.Admin, p.settings(welcomeKeyPage, nil))
}

type serverData struct {
	// PublicURL is empty until one is set.
	PublicURL string
	Fixed     bool
	Check     instance.Check
	// Paused says that a restore keeps the address from being checked.
	Paused                               bool
	Hooks, OAuthCallback, GoogleCallback string
	KeySaved                             bool
	Mail, MailSent, Google, OpenSignUp   bool
	MailWaiting                          int
}

// settings shows one of the pages of settings, after an action if there is one.
func (p *Pages) settings(page *ui.Page, action func(*ui.Request, *serverData) error) ui.Handler {
	return func(r *ui.Request) error {
		data := serverData{
			Fixed: p.Settings.FixedURL != "", Mail: p.Mailer.Enabled(), Google: p.Accounts.Google != nil, OpenSignUp: p.Accounts.OpenSignUp,
		}
		var problem, urlErr, keyErr, mailErr error
		if action != nil {
			problem = action(r, &data)
		}
		data.PublicURL, urlErr = p.Settings.PublicURL(r.Context())
		data.KeySaved, keyErr = p.Settings.KeySaved(r.Context())
		data.MailWaiting, mailErr = p.Mailer.Waiting(r.Context())
		if err := errors.Join(urlErr, keyErr, mailErr); err != nil {
			return err
		}
		base := data.PublicURL
		data.Hooks, data.OAuthCallback, data.GoogleCallback = base+instance.HooksPath, base+instance.OAuthCallbackPath, base+instance.GoogleCallbackPath
		r.Prefill(url.Values{"publicUrl": {base}})
		return r.Respond(page, data, problem)
	}
}

func (p *Pages) checkAddress(r *ui.Request, data *serverData) (err error) {
	if !data.Fixed {
		if err := p.Settings.SetPublicURL(r.Context(), r.FormValue("publicUrl")); err != nil {
			return err
		}
		r.Form.Del("publicUrl") // The form then shows it as it was stored.
	}
	data.Check, err = p.Settings.CheckAddress(r.Context())
	if data.Paused = err != nil && sdk.AsError(err).Code == egress.CodePaused; data.Paused {
		return nil
	}
	return err
}

func (p *Pages) testMail(r *ui.Request, data *serverData) error {
	err := p.Accounts.SendTestMail(r.Context(), r.User.Email, r.Locale)
	data.MailSent = err == nil
	return err
}

func (p *Pages) prove(r *ui.Request) error {
	proof, err := p.Settings.Prove(r.FormValue("challenge"), r.Peer)
	if err == nil {
		_, _ = io.WriteString(r.W, proof)
	}
	return err
}

func (p *Pages) downloadKey(r *ui.Request) error {
	key, err := p.Settings.Key()
	if err == nil {
		r.Download("secret.key", "application/octet-stream")
		_, _ = r.W.Write(key)
	}
	return err
}

func (p *Pages) confirmKey(r *ui.Request) error {
	if err := p.Settings.ConfirmKey(r.Context()); err != nil {
		return err
	}
	return r.Redirect(r.Next("/"), "")
}

func (p *Pages) keyReminder(r *ui.Request) ([]ui.Banner, error) {
	if !r.User.Admin || strings.HasPrefix(r.URL.Path, "/server") {
		return nil, nil
	}
	if saved, err := p.Settings.KeySaved(r.Context()); err != nil || saved {
		return nil, err
	}
	return []ui.Banner{{
		Tone: "warning", Text: r.T("Keep a copy of the encryption key. Without it, a backup cannot be restored."),
		Link: "/server#key", Action: r.T("Save the key"),
	}}, nil
}
