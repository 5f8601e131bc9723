package spool

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
)

// Replace puts at path a file that only its owner can read. It appears whole or
// not at all, and is on disk when this returns.
func Replace(path string, write func(*os.File) error) error {
	dir := filepath.Dir(path)
	file, err := os.CreateTemp(dir, "."+filepath.Base(path)+".partial-*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(write(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Rename(file.Name(), path); err != nil || runtime.GOOS == "windows" { // Windows cannot sync a folder.
		return err
	}
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
