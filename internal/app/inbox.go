package app

import (
	"patchbay/internal/db"
	"patchbay/internal/inbox"
	"patchbay/internal/inbox/alerts"
	"patchbay/internal/inbox/assistant"
	"patchbay/internal/inbox/forward"
	"patchbay/internal/inbox/webpush"
	"patchbay/internal/web/inboxpages"
)

// inboxParts are the anonymous inbox.
type inboxParts struct {
	Inbox       *inbox.Service
	InboxFlows  *forward.Service
	InboxAlerts *alerts.Service
	// assistant is nil unless the operator names an endpoint.
	assistant *assistant.Assistant
}

func (a *App) wireInbox() {
	a.Inbox = &inbox.Service{DB: a.DB, Vault: a.vault, Instance: a.Settings, Limiter: a.Limiter, Log: a.Log, Now: a.Now}
	if c := a.Config; c.AIURL != "" {
		a.assistant = assistant.New(assistant.Endpoint{URL: c.AIURL, Model: c.AIModel, Key: c.AIKey}, a.gateway, a.Log, a.Now)
		a.Inbox.SecondOpinion, a.Inbox.Suggester, a.Inbox.Drafter = a.assistant.SecondOpinion, a.assistant.Suggest, a.assistant.Draft
	}
	a.InboxFlows = &forward.Service{DB: a.DB, Flows: a.Flows, Engine: a.Engine, Instance: a.Settings, Now: a.Now}
	a.InboxAlerts = &alerts.Service{
		DB: a.DB, Vault: a.vault, Instance: a.Settings, Limiter: a.Limiter, Mailer: a.Mailer, Texts: a.Texts, Now: a.Now,
		Push: &webpush.Sender{Instance: a.Settings, Egress: a.gateway},
	}
	a.Inbox.Listeners = append(a.Inbox.Listeners, a.InboxFlows.Listener(), a.InboxAlerts.Listener())
	a.Connect.AfterCreate = forward.Adopt
	a.Accounts.ForgetUser, a.Accounts.AfterDelete = a.Inbox.Forget, a.Inbox.Abandon
}

func (a *App) routeInbox(e Edges) {
	(&inboxpages.Pages{Inbox: a.Inbox, Alerts: a.InboxAlerts, Flows: a.InboxFlows}).Route(e.Site)
	e.API.Inbox(a.Inbox)
	e.API.InboxAlerts(a.InboxAlerts)
}

func (a *App) workInbox(jobs *db.Jobs) {
	a.Inbox.Register(jobs)
	a.InboxAlerts.Register(jobs)
	if a.assistant != nil {
		a.assistant.Register(jobs)
	}
}
