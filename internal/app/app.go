// Package app wires Patchbay together, by hand.
package app

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"patchbay/connectors"
	"patchbay/internal/catalog"
	"patchbay/internal/connection"
	"patchbay/internal/db"
	"patchbay/internal/delivery"
	"patchbay/internal/egress"
	"patchbay/internal/flow"
	"patchbay/internal/flowfile"
	"patchbay/internal/vault"
	"patchbay/sdk"
)

// App is Patchbay on open data.
type App struct {
	Config      Config
	Log         *slog.Logger
	Now         func() time.Time
	DB          *db.DB
	Catalog     *catalog.Catalog
	Connections *connection.Store
	Flows       *flow.Store
	Engine      *delivery.Engine
	Files       *flowfile.Service

	gateway *egress.Gateway
}

// Options are the parts of an app that its caller, not the operator, chooses.
// All but Log may be left out.
type Options struct {
	Log *slog.Logger
	// Server says that [App.Serve] will be called.
	Server bool
	Now    func() time.Time
	Timing delivery.Timing
	// Extra connectors are offered beside the built-in ones.
	Extra []*sdk.Connector
}

// Open opens the data, which it creates if there is none.
func Open(ctx context.Context, cfg Config, opts Options) (*App, error) {
	a := &App{Config: cfg, Log: opts.Log, Now: opts.Now}
	if a.Now == nil {
		a.Now = time.Now
	}
	outgoing, err := cfg.egress()
	if err != nil {
		return nil, err
	}
	if a.Catalog, err = catalog.New(append(connectors.All(), opts.Extra...)...); err != nil {
		return nil, err
	}
	a.DB, err = db.Open(ctx, db.Config{
		URL: cfg.DatabaseURL, Dir: cfg.Data, Server: opts.Server, Log: a.Log,
		BeforeUpgrade: func(r db.Reader) error { return vault.Check(r, cfg.keyFile()) },
	})
	if err != nil {
		return nil, err
	}
	secrets, err := vault.Unlock(ctx, a.DB, cfg.keyFile())
	if err != nil {
		return nil, errors.Join(err, a.DB.Close())
	}
	a.gateway = egress.New(outgoing)
	a.Connections = &connection.Store{DB: a.DB, Vault: secrets, Catalog: a.Catalog, Egress: a.gateway, Log: a.Log, Now: a.Now}
	a.Flows = &flow.Store{DB: a.DB, Catalog: a.Catalog, Connections: a.Connections, Now: a.Now}
	a.Engine = &delivery.Engine{
		DB: a.DB, Flows: a.Flows, Connections: a.Connections, Log: a.Log, Now: a.Now,
		Timing: cmp.Or(opts.Timing, delivery.DefaultTiming),
	}
	a.Files = &flowfile.Service{DB: a.DB, Connections: a.Connections, Flows: a.Flows, Engine: a.Engine}
	return a, nil
}

// Close closes the data.
func (a *App) Close() error {
	a.gateway.Close()
	return a.DB.Close()
}
