package spool

import (
	"io"
	"time"
)

// maxSilence is how long an upload may send nothing.
const maxSilence = time.Minute

type unhurried struct {
	io.Reader

	setDeadline func(time.Time) error
	ended       bool
}

// Unhurried lets a request's body take as long as it needs, while it keeps coming.
func Unhurried(body io.Reader, setDeadline func(time.Time) error) io.Reader {
	return &unhurried{Reader: body, setDeadline: setDeadline}
}

// Read sets no deadline after the end, where one would cancel the request.
func (u *unhurried) Read(p []byte) (int, error) {
	if !u.ended {
		_ = u.setDeadline(time.Now().Add(maxSilence)) // If it cannot be moved, the server's own limit holds.
	}
	n, err := u.Reader.Read(p)
	u.ended = u.ended || err != nil
	return n, err
}
