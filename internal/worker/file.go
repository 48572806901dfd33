package worker

import (
	"errors"
	"io"
	"os"
	"path/filepath"
)

// A durable file is on disk, and not only in the system's cache, once closed.
type durable struct{ *os.File }

// createDurable never overwrites: a file that exists is some attempt's data.
func createDurable(path string) (io.WriteCloser, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil, err
	}
	return durable{f}, nil
}

func (d durable) Close() error {
	err := errors.Join(d.Sync(), d.File.Close())
	// The file's name lives in its folder, which not every system can sync.
	if dir, err := os.Open(filepath.Dir(d.Name())); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
	return err
}
