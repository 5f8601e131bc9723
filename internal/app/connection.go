package app

import (
	"patchbay/internal/connect"
	"patchbay/internal/source"
	"patchbay/internal/web/connectionpages"
	"patchbay/internal/web/regionpage"
	"patchbay/internal/workspace"
)

// connectionParts are what makes, checks and repairs connections.
type connectionParts struct {
	Connect *connect.Service
	Sources *source.Service
}

func (a *App) wireConnections() {
	a.Connect = &connect.Service{DB: a.DB, Connections: a.Connections, Flows: a.Flows, Engine: a.Engine, Vault: a.vault, Settings: a.Settings, Now: a.Now}
	a.Sources = &source.Service{
		DB: a.DB, Flows: a.Flows, Engine: a.Engine, Settings: a.Settings, Log: a.Log, Now: a.Now, Tick: 5 * a.Engine.Timing.Poll,
	}
}

func (a *App) routeConnections(e Edges) {
	(&connectionpages.Pages{Connect: a.Connect, Catalog: a.Catalog}).Route(e.Site)
	e.API.Connections(a.Connect)
	regions := workspace.Regions{DB: a.DB, Now: a.Now}
	regionpage.Route(e.Site, regions)
	e.API.Regions(regions)
}
