package app

import "patchbay/internal/db"

// historyParts are what shows and repairs runs, and sends alerts.
type historyParts struct{}

func (a *App) wireHistory() error { return nil }

func (a *App) routeHistory(Edges) {}

func (a *App) workHistory(*db.Jobs) {}
