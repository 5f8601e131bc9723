package spool_test

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"patchbay/internal/spool"
)

func TestAnUploadsDeadlineMovesUntilItsEnd(t *testing.T) {
	moves := 0
	body := spool.Unhurried(iotest.DataErrReader(iotest.OneByteReader(strings.NewReader("abc"))), func(time.Time) error {
		moves++
		return nil
	})
	got, err := io.ReadAll(body)
	if _, end := body.Read(make([]byte, 1)); string(got) != "abc" || err != nil || end == nil || moves != 3 {
		t.Errorf("read %q, %v, with %d moves; want one for each byte", got, err, moves)
	}
}
