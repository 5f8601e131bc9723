package app

import (
	"patchbay/internal/agenda"
	"patchbay/internal/agenda/flows"
	"patchbay/internal/db"
	"patchbay/internal/web/agendapages"
)

// agendaParts are the activities and their sync.
type agendaParts struct {
	Agenda      *agenda.Service
	agendaFlows *flows.Service
}

func (a *App) wireAgenda() {
	a.Agenda = &agenda.Service{
		DB: a.DB, Vault: a.vault, Connections: a.Connections, Engine: a.Engine, Settings: a.Settings, Log: a.Log, Now: a.Now,
		Tick: a.Sources.Tick, Dir: a.Config.Data,
	}
	a.agendaFlows = &flows.Service{Service: a.Agenda, Flows: a.Flows}
	a.Agenda.OnChange, a.Connections.Equip, a.Files.Agenda = a.agendaFlows.Changed, a.agendaFlows.Equip, a.Agenda
	a.Workspaces.Forgetters = append(a.Workspaces.Forgetters, a.Agenda.Forget)
}

func (a *App) routeAgenda(e Edges) {
	(&agendapages.Pages{Agenda: a.Agenda, Catalog: a.Catalog}).Route(e.Site)
	e.API.Activities(a.Agenda)
	e.API.Calendars(a.Agenda)
}

func (a *App) workAgenda(jobs *db.Jobs) {
	a.Agenda.Register(jobs)
	a.agendaFlows.Register(jobs)
}
