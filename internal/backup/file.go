package backup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"patchbay/internal/spool"
)

// WriteFile is [Service.Write] to a file that only its owner can read, and that
// appears whole or not at all. Unless it is to replace one, a file of that name
// is an [fs.ErrExist].
func (s *Service) WriteFile(ctx context.Context, path string, replace bool, progress Progress) (h Header, err error) {
	free := func() error {
		if _, err := os.Lstat(path); err == nil && !replace {
			return fmt.Errorf("%s: %w", path, fs.ErrExist)
		}
		return nil
	}
	if err := free(); err != nil {
		return h, err
	}
	err = spool.Replace(path, func(file *os.File) (err error) {
		h, err = s.Write(ctx, &spool.Paced{File: file}, progress)
		return errors.Join(err, free())
	})
	return h, err
}
