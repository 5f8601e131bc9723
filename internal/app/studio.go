package app

import "patchbay/internal/db"

// studioParts are what sets up connections and flows.
type studioParts struct{}

func (a *App) wireStudio() error { return nil }

func (a *App) routeStudio(Edges) {}

func (a *App) workStudio(*db.Jobs) {}
