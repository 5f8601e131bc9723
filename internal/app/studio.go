package app

import (
	"patchbay/bundles"
	"patchbay/internal/bundle"
	"patchbay/internal/lifecycle"
	"patchbay/internal/studio"
	"patchbay/internal/upgrade"
	"patchbay/internal/web/catalogpages"
	"patchbay/internal/web/flowpages"
	"patchbay/internal/web/lifecyclepage"
)

// studioParts are what sets up flows.
type studioParts struct{ Studio *studio.Service }

func (a *App) wireStudio() {
	a.Studio = &studio.Service{
		DB: a.DB, Catalog: a.Catalog, Bundles: bundle.NewLibrary(bundles.Files), Connections: a.Connections, Flows: a.Flows,
		Sources: a.Sources, Connect: a.Connect,
	}
}

func (a *App) routeStudio(e Edges) {
	catalogpages.Route(e.Site, a.Studio)
	upgrades, versions := &upgrade.Service{DB: a.DB, Flows: a.Flows, Bundles: a.Studio.Bundles}, &lifecycle.Service{DB: a.DB, Flows: a.Flows, Now: a.Now}
	flowpages.Route(e.Site, a.Studio, a.Files, upgrades)
	lifecyclepage.Route(e.Site, versions)
	e.API.Upgrades(upgrades, versions)
	e.API.Flows(a.Studio, a.Files, a.Settings)
	e.API.Catalogue(a.Studio, a.Settings)
}
