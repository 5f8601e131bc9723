package main

import (
	"fmt"
	"net"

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
		return a.Serve(s.ctx, listener)
	})
}
