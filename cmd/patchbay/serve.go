package main

import (
	"errors"
	"fmt"
	"net"
	"runtime/debug"
	"time"

	"patchbay/internal/app"
)

type serveCommand struct{}

func (serveCommand) Run(s *shell) error {
	return s.open(app.Options{Server: true}, func(a *app.App) error {
		listener, err := new(net.ListenConfig).Listen(s.ctx, "tcp", a.Config.Listen)
		if err != nil {
			return fmt.Errorf("%w; choose another address with PATCHBAY_LISTEN", err)
		}
		fmt.Fprintf(s.stdout, "Patchbay is listening on http://%s\n", listener.Addr())
		link, err := a.SetupLink(s.ctx, listener.Addr())
		if err != nil {
			return errors.Join(err, listener.Close())
		} else if link != "" {
			fmt.Fprintf(s.stdout, "Open this link to create the first account. It works once:\n%s\n", link)
		}
		// An idle server would keep what starting up took for minutes.
		defer time.AfterFunc(time.Second, debug.FreeOSMemory).Stop()
		return a.Serve(s.ctx, listener)
	})
}
