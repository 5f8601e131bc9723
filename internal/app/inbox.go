package app

import (
	"patchbay/internal/db"
	"patchbay/internal/inbox"
	"patchbay/internal/web/inboxpages"
)

// inboxParts are the anonymous inbox.
type inboxParts struct {
	Inbox *inbox.Service
}

func (a *App) wireInbox() error {
	a.Inbox = &inbox.Service{DB: a.DB, Vault: a.vault, Instance: a.Settings, Limiter: a.Limiter, Now: a.Now}
	a.Accounts.BeforeDelete = append(a.Accounts.BeforeDelete, a.Inbox.Forget)
	return nil
}

func (a *App) routeInbox(e Edges) {
	(&inboxpages.Pages{Inbox: a.Inbox}).Route(e.Site)
	e.API.Inbox(a.Inbox)
}

func (a *App) workInbox(jobs *db.Jobs) { a.Inbox.Register(jobs) }
