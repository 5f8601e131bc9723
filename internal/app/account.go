package app

import "patchbay/internal/db"

// accountParts are accounts, teams and the server's own settings.
type accountParts struct{}

func (a *App) wireAccounts() error { return nil }

func (a *App) routeAccounts(Edges) {}

func (a *App) workAccounts(*db.Jobs) {}
