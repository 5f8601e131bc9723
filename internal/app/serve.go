package app

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/riverqueue/river"

	"patchbay/internal/db"
	"patchbay/internal/web"
)

// requestGrace is how long requests may take to finish once the server is stopping.
const requestGrace = 10 * time.Second

// Serve answers requests and works jobs until ctx ends. It then finishes the
// requests and calls that are under way.
func (a *App) Serve(ctx context.Context, listener net.Listener) error {
	defer listener.Close()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	jobsStopped, err := a.startJobs(ctx)
	if err != nil {
		return err
	}
	edge := &web.Server{Flows: a.Flows, Engine: a.Engine, Log: a.Log, Ready: func(request context.Context) error {
		return errors.Join(ctx.Err(), a.DB.Ping(request))
	}}
	server := &http.Server{
		Handler:           edge.Handler(),
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(a.Log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	a.Log.InfoContext(ctx, "serving", "address", listener.Addr().String())

	select {
	case err = <-failed:
		stop()
	case <-ctx.Done():
	}
	a.Log.InfoContext(ctx, "stopping")
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), requestGrace)
	defer cancel()
	if server.Shutdown(grace) != nil {
		_ = server.Close()
	}
	<-jobsStopped
	return err
}

func (a *App) startJobs(ctx context.Context) (stopped <-chan struct{}, err error) {
	if err := a.Catalog.Record(ctx, a.DB, a.Now()); err != nil {
		return nil, err
	}
	if err := a.Engine.Recover(ctx); err != nil {
		return nil, err
	}
	jobs := db.Jobs{Workers: river.NewWorkers()}
	a.Engine.Register(&jobs)
	return a.DB.Work(ctx, jobs)
}
