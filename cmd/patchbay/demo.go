package main

import (
	"fmt"
	"log/slog"
	"net"

	"patchbay/internal/app"
	"patchbay/internal/demo"
)

type demoCommand struct{}

func (demoCommand) Run(s *shell) error {
	listener, err := new(net.ListenConfig).Listen(s.ctx, "tcp", s.config.Listen)
	if err != nil {
		return fmt.Errorf("%w; choose another address with PATCHBAY_LISTEN", err)
	}
	log := (&app.Config{LogLevel: slog.LevelError}).Logger(s.stderr)
	return demo.Run(s.ctx, listener, log, func(address string) {
		fmt.Fprintf(s.stdout, "The demo is at %s\nIts services are simulated, and its data is deleted when it stops.\n", address)
	})
}
