// Package spool handles files that are not the database: an upload that is too large
// for memory and has to be read twice, and a file that has to appear whole.
package spool

import (
	"errors"
	"io"
	"os"
)

// File is a temporary file that only this process can reach.
type File struct{ *os.File }

// New makes an empty one in dir, or in the system's folder if dir is empty.
func New(dir string) (*File, error) {
	if dir != "" {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return nil, err
		}
	}
	file, err := os.CreateTemp(dir, ".upload-*")
	if err != nil {
		return nil, err
	}
	_ = os.Remove(file.Name()) // Where an open file can lose its name, a crash leaves nothing.
	return &File{file}, nil
}

// Check returns why no file can be made in dir, if none can.
func Check(dir string) error {
	f, err := New(dir)
	if err != nil {
		return err
	}
	return f.Close()
}

// Close deletes the file.
func (f *File) Close() error {
	defer os.Remove(f.Name())
	return f.File.Close()
}

// Stream is all that a reader gave.
type Stream struct {
	*io.SectionReader
	io.Closer
}

// Copy reads r to its end, into a [File].
func Copy(dir string, r io.Reader) (*Stream, error) {
	f, err := New(dir)
	if err != nil {
		return nil, err
	}
	size, err := io.Copy(&Paced{File: f.File}, r)
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return &Stream{io.NewSectionReader(f, 0, size), f}, nil
}

// syncEvery is as much as a disk writes in a few milliseconds.
const syncEvery = 2 << 20

// Paced writes a large file to disk as it goes. Left to the system, it would be
// written all at once, and the database's commits would wait behind it.
type Paced struct {
	File interface {
		io.Writer
		Sync() error
	}

	unsynced int
}

func (p *Paced) Write(data []byte) (int, error) {
	n, err := p.File.Write(data)
	if p.unsynced += n; err != nil || p.unsynced < syncEvery {
		return n, err
	}
	p.unsynced = 0
	return n, p.File.Sync()
}
