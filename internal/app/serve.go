package app

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/riverqueue/river"

	"patchbay/internal/db"
	"patchbay/internal/run"
	"patchbay/internal/spool"
)

// requestGrace is how long requests may take to finish once the server is stopping.
const requestGrace = 10 * time.Second

// Serve answers requests and works jobs until ctx ends. It then finishes the
// requests and calls that are under way. It closes the listener and the ports.
func (a *App) Serve(ctx context.Context, listener net.Listener, ports ...Port) error {
	ports = append(ports, Port{Listener: listener})
	defer closePorts(ports)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if err := spool.Check(a.Config.Data); err != nil {
		return fmt.Errorf("PATCHBAY_DATA must be a folder that can be written, since large requests wait there: %w", err)
	}
	a.Config.Listen = listener.Addr().String() // The port may have been left to the system.
	a.Settings.LocalURL = a.Config.BaseURL()
	jobsStopped, err := a.startJobs(ctx)
	if err != nil {
		return err
	}
	handler, failed := a.handler(ctx), make(chan error, len(ports))
	servers := make([]*http.Server, len(ports))
	for i, port := range ports {
		servers[i] = port.server(handler, a.Log)
		go func() { failed <- servers[i].Serve(port) }()
		a.Log.InfoContext(ctx, "serving", "address", port.Addr().String())
	}

	select {
	case err = <-failed:
		stop()
	case <-ctx.Done():
	}
	a.Log.InfoContext(ctx, "stopping")
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), requestGrace)
	defer cancel()
	var stopping sync.WaitGroup
	for _, server := range servers {
		stopping.Go(func() {
			if server.Shutdown(grace) != nil {
				_ = server.Close()
			}
		})
	}
	stopping.Wait()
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
	a.Mailer.Register(&jobs)
	a.workAccounts(&jobs)
	a.Connect.Register(&jobs)
	a.Sources.Register(&jobs)
	a.Flows.Register(&jobs, run.Delete)
	a.workHistory(&jobs)
	a.workInbox(&jobs)
	a.workAgenda(&jobs)
	a.Monitor.Register(&jobs)
	return a.work(ctx, jobs)
}
