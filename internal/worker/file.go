package worker

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/drillhall/drillhall/internal/store"
)

// maxSyncing bounds the files that are being forced to disk, each of which takes a
// thread. On a disk that cannot keep up, each is synced less often.
const maxSyncing = 8

// A durable file is on disk, and not only in the system's cache, once closed.
// An eager one also follows each write there, so that a power cut loses little
// more than a crash does. It does so in the background, where no tick waits.
type durable struct {
	file    *os.File
	eager   bool
	syncing chan struct{} // the worker's
	written chan struct{}
	synced  chan error
}

// createDurable never overwrites: a file that exists is some attempt's data.
func (w *Worker) createDurable(path string, eager bool) (io.WriteCloser, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil, err
	}
	d := &durable{file: f, eager: eager, syncing: w.syncing, written: make(chan struct{}, 1), synced: make(chan error, 1)}
	go d.sync()
	return d, nil
}

func (d *durable) sync() {
	inTurn := func(f func() error) error {
		d.syncing <- struct{}{}
		defer func() { <-d.syncing }()
		return f()
	}
	// A system may report a lost write only once, so the first error is kept.
	err := inTurn(func() error { store.SyncDir(filepath.Dir(d.file.Name())); return nil })
	for range d.written {
		if err == nil {
			err = inTurn(d.file.Sync)
		}
	}
	d.synced <- errors.Join(err, inTurn(d.file.Sync))
}

func (d *durable) Write(p []byte) (int, error) {
	n, err := d.file.Write(p)
	if d.eager && len(d.written) == 0 {
		d.written <- struct{}{}
	}
	return n, err
}

func (d *durable) Close() error {
	close(d.written)
	return errors.Join(<-d.synced, d.file.Close())
}
