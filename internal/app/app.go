// Package app wires Patchbay together, by hand.
package app

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"time"

	"patchbay/connectors"
	"patchbay/internal/account"
	"patchbay/internal/catalog"
	"patchbay/internal/connection"
	"patchbay/internal/db"
	"patchbay/internal/delivery"
	"patchbay/internal/egress"
	"patchbay/internal/flow"
	"patchbay/internal/flowfile"
	"patchbay/internal/i18n"
	"patchbay/internal/instance"
	"patchbay/internal/monitor"
	"patchbay/internal/notify"
	"patchbay/internal/pause"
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
	Accounts    *account.Service
	Settings    *instance.Settings
	Mailer      *notify.Mailer
	Texts       *i18n.Catalog

	accountParts
	connectionParts
	studioParts
	historyParts
	inboxParts
	agendaParts
	backupParts
	monitoringParts

	options Options
	vault   *vault.Vault
	gateway *egress.Gateway
}

// Options are the parts of an app that its caller, not the operator, chooses.
// All but Log may be left out.
type Options struct {
	Log *slog.Logger
	// Version is the program's, as monitoring shows it.
	Version string
	// Server says that [App.Serve] will be called.
	Server bool
	// Exclusive is as in [db.Config].
	Exclusive bool
	// Existing refuses to create the data, for work that would seem to succeed on none.
	Existing bool
	Now      func() time.Time
	Timing   delivery.Timing
	// Extra connectors are offered beside the built-in ones.
	Extra []*sdk.Connector
	// StandIns, unless nil, are the only servers that a connection can dial.
	StandIns map[string]sdk.Dialer
	// Routes adds to the routes, and Wrap stands in front of them all.
	Routes func(Edges)
	Wrap   func(http.Handler) http.Handler

	// restoring is the key of the backup that is to replace the data.
	restoring *vault.Vault
}

// Connectors returns every connector that a server offers.
func Connectors() []*sdk.Connector { return connectors.All() }

// Open opens the data, which it creates if there is none.
func Open(ctx context.Context, cfg Config, opts Options) (*App, error) {
	a := &App{Config: cfg, Log: opts.Log, Now: opts.Now, options: opts}
	if a.Now == nil {
		a.Now = time.Now
	}
	outgoing, err := cfg.egress()
	if err != nil {
		return nil, err
	}
	if a.Catalog, err = catalog.New(append(Connectors(), opts.Extra...)...); err != nil {
		return nil, err
	}
	a.meter = monitor.NewMeter(a.Now)
	data := db.Config{
		URL: cfg.DatabaseURL, Dir: cfg.Data, Server: opts.Server, Log: a.Log, OnCommit: a.meter.Commit,
		Exclusive: opts.Exclusive, BeforeUpgrade: a.beforeUpgrade,
	}
	if opts.Existing {
		if err := db.Exists(ctx, data); err != nil {
			return nil, err
		}
	}
	if a.DB, err = db.Open(ctx, data); err != nil {
		return nil, err
	}
	a.Pause = &pause.Switch{DB: a.DB, Now: a.Now}
	outgoing.StandIns, outgoing.Hold = opts.StandIns, a.Pause.Check
	a.gateway = egress.New(outgoing)
	if a.vault, err = a.unlock(ctx); err == nil {
		err = a.wire()
	}
	if err != nil {
		return nil, errors.Join(err, a.Close())
	}
	return a, nil
}

func (a *App) wire() (err error) {
	a.Connections = &connection.Store{DB: a.DB, Vault: a.vault, Catalog: a.Catalog, Egress: a.gateway, Log: a.Log, Now: a.Now, Getenv: a.Config.getenv}
	a.Flows = &flow.Store{DB: a.DB, Catalog: a.Catalog, Connections: a.Connections, Now: a.Now}
	a.Engine = &delivery.Engine{
		DB: a.DB, Flows: a.Flows, Connections: a.Connections, Log: a.Log, Now: a.Now,
		Timing: cmp.Or(a.options.Timing, delivery.DefaultTiming),
	}
	a.Files = &flowfile.Service{DB: a.DB, Connections: a.Connections, Flows: a.Flows, Engine: a.Engine}
	a.Settings = &instance.Settings{DB: a.DB, FixedURL: a.Config.fixedURL(), LocalURL: a.Config.BaseURL()}

	a.Texts = i18n.For(a.Catalog.Versions())

	a.Mailer = &notify.Mailer{DB: a.DB, Vault: a.vault}
	if a.Config.SMTPURL != "" {
		if a.Mailer.Sender, err = notify.NewSMTP(a.Config.SMTPURL, a.Config.SMTPFrom); err != nil {
			return err
		}
	}
	a.wireConnections()
	a.wireAccounts()
	a.wireStudio()
	a.wireHistory()
	a.wireInbox()
	a.wireAgenda()
	a.wireBackups()
	a.wireMonitoring()
	return nil
}

// Close closes the data.
func (a *App) Close() error {
	a.gateway.Close()
	return a.DB.Close()
}
