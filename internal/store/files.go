package store

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"github.com/shirou/gopsutil/v4/disk"
)

// WriteFile makes a private file, which is whole and on disk or else not there.
func WriteFile(path string, fill func(*os.File) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	f, err := os.CreateTemp(filepath.Dir(path), ".partial-")
	if err != nil {
		return err
	}
	defer os.Remove(f.Name())
	if err := errors.Join(fill(f), f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), path)
}

// SyncDir puts the names of a folder's files on disk, on a system that can.
func SyncDir(path string) {
	if dir, err := os.Open(path); err == nil {
		_, _ = dir.Sync(), dir.Close()
	}
}

// WriteJSON is [WriteFile] for a value that people may want to read.
func WriteJSON(path string, value any) error {
	return WriteFile(path, func(f *os.File) error {
		w := json.NewEncoder(f)
		w.SetIndent("", "  ")
		return w.Encode(value)
	})
}

// Free returns how many more bytes the folder's disk takes.
func (s *Store) Free() (uint64, error) { return Free(s.dir) }

// Free is [Store.Free] for any folder.
func Free(dir string) (uint64, error) {
	usage, err := disk.Usage(dir)
	if err != nil {
		return 0, err
	}
	return usage.Free, nil
}
