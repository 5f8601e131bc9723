package app

import (
	"patchbay/internal/alert"
	"patchbay/internal/channel"
	"patchbay/internal/db"
	"patchbay/internal/repair"
	"patchbay/internal/retention"
	"patchbay/internal/run"
	"patchbay/internal/web/datapage"
	"patchbay/internal/web/runpages"
)

// historyParts are what shows and repairs runs, and sends alerts.
type historyParts struct {
	History   *run.History
	Repairs   *repair.Service
	Board     *alert.Board
	Channels  *channel.Service
	Retention *retention.Service
}

func (a *App) wireHistory() {
	a.History = &run.History{DB: a.DB, Now: a.Now}
	a.Repairs = &repair.Service{DB: a.DB, Engine: a.Engine, Now: a.Now}
	a.Retention = &retention.Service{DB: a.DB, Engine: a.Engine, Now: a.Now}
	a.Board = &alert.Board{DB: a.DB, Flows: a.Flows}
	a.Channels = &channel.Service{
		DB: a.DB, Board: a.Board, Connections: a.Connections, Mailer: a.Mailer, Limiter: a.Limiter,
		Settings: a.Settings, Texts: a.Texts, Now: a.Now,
	}
}

func (a *App) routeHistory(e Edges) {
	pages := &runpages.Pages{
		History: a.History, Repairs: a.Repairs, Board: a.Board, Channels: a.Channels, Flows: a.Flows, Catalog: a.Catalog,
		Studio: a.Studio, Now: a.Now,
	}
	pages.Route(e.Site)
	datapage.Route(e.Site, a.Retention)
	e.API.Retention(a.Retention)
	e.API.Runs(a.History, a.Repairs)
	e.API.Alerts(a.Board, a.Channels)
}

func (a *App) workHistory(jobs *db.Jobs) {
	a.History.Register(jobs)
	a.Retention.Register(jobs)
	a.Repairs.Register(jobs)
	a.Channels.Register(jobs)
}
