package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/signal"

	"patchbay/internal/moderation"
)

type moderateCommand struct{}

// Run answers each line before it reads the next, so that a pipe can converse.
func (moderateCommand) Run(s *shell) error {
	// Nothing needs tidying up, so an interrupt may end a blocked read at once.
	signal.Reset()
	in, out := bufio.NewReader(s.stdin), json.NewEncoder(s.stdout)
	for {
		line, readErr := in.ReadString('\n')
		if line != "" {
			if err := out.Encode(moderation.Judge(line)); err != nil {
				return fmt.Errorf("write a verdict: %w", err)
			}
		}
		if errors.Is(readErr, io.EOF) {
			return nil
		}
		if readErr != nil {
			return fmt.Errorf("read a message: %w", readErr)
		}
	}
}
