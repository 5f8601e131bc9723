package app

import (
	"context"
	"net"

	"patchbay/internal/account"
	"patchbay/internal/db"
	"patchbay/internal/throttle"
	"patchbay/internal/web/accountpages"
	"patchbay/internal/workspace"
)

// accountParts are accounts, teams and the server's own settings.
type accountParts struct {
	Workspaces *workspace.Service
	Limiter    *throttle.Limiter
}

func (a *App) wireAccounts() {
	a.Settings.Vault, a.Settings.Egress, a.Settings.KeyFile = a.vault, a.gateway, a.Config.keyFile()
	a.Workspaces = &workspace.Service{DB: a.DB, Now: a.Now, Forgetters: []workspace.Forgetter{a.Flows.Forget}}
	a.Limiter = &throttle.Limiter{DB: a.DB, Settings: a.Settings, Now: a.Now}
	a.Accounts = &account.Service{
		DB: a.DB, Now: a.Now, Vault: a.vault, Settings: a.Settings, Limiter: a.Limiter, Mailer: a.Mailer, Texts: a.Texts,
		Workspaces: a.Workspaces, OpenSignUp: a.Config.Signup == "open",
	}
	if cfg := a.Config; cfg.GoogleClientID != "" {
		a.Accounts.Google = account.NewGoogle(a.gateway, cfg.GoogleIssuer, cfg.GoogleClientID, cfg.GoogleClientSecret)
	}
}

func (a *App) routeAccounts(e Edges) {
	(&accountpages.Pages{Accounts: a.Accounts, Workspaces: a.Workspaces, Settings: a.Settings, Mailer: a.Mailer}).Route(e.Site)
	e.API.SignUp(a.Accounts)
	e.API.Users(a.Accounts)
	e.API.Teams(a.Workspaces, a.Settings)
	e.API.Server(a.Accounts, a.Settings, a.Mailer)
}

func (a *App) workAccounts(jobs *db.Jobs) {
	a.Accounts.Register(jobs)
	a.Workspaces.Register(jobs)
}

// SetupLink returns the link that creates the first user of a server about to
// serve on an address, or "" if there is a user.
func (a *App) SetupLink(ctx context.Context, listening net.Addr) (string, error) {
	token, err := a.Accounts.SetupToken(ctx)
	if token == "" {
		return "", err
	}
	cfg := a.Config
	cfg.Listen = listening.String()
	return cfg.BaseURL() + account.SetupPath + token, err
}
