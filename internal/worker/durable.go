package worker

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/drillhall/drillhall/internal/store"
)

const (
	// maxSyncing bounds the files that are being forced to disk, each of which takes a
	// thread. On a disk that cannot keep up, each is synced less often.
	maxSyncing = 8

	// syncPace is shared by all open files. Syncing hundreds each second would take time from ticks.
	syncPace = 20 * time.Millisecond
)

// A drive is what a worker's files share.
type drive struct {
	syncing chan struct{}
	open    atomic.Int64
}

// A durable file is on disk, and not only in the system's cache, once closed.
// An eager one also follows its writes there, as often as [syncPace] allows, so that
// a power cut loses only seconds. It syncs apart from its [writeBehind], since what
// waited there for a slow sync would be lost if the process were killed.
type durable struct {
	*drive
	file  *os.File
	eager bool
	asked time.Time // for the latest sync

	waiting atomic.Bool // a sync has yet to begin
	syncs   sync.WaitGroup
	failure atomic.Pointer[error] // the first, since a system may report a lost write only once
}

// create never overwrites: a file that exists is some attempt's data.
func (on *drive) create(path string, eager bool) (io.WriteCloser, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil, err
	}
	d := &durable{drive: on, file: f, eager: eager}
	on.open.Add(1)
	d.inTurn(func() error { store.SyncDir(filepath.Dir(path)); return nil })
	if eager {
		return &writeBehind{to: d}, nil
	}
	return d, nil
}

// inTurn syncs in the background.
func (d *durable) inTurn(sync func() error) {
	d.syncs.Go(func() {
		d.syncing <- struct{}{}
		defer func() { <-d.syncing }()
		if err := sync(); err != nil {
			d.failure.CompareAndSwap(nil, &err)
		}
	})
}

func (d *durable) Write(p []byte) (int, error) {
	n, err := d.file.Write(p)
	interval := time.Duration(d.open.Load()-1) * syncPace
	if d.eager && time.Since(d.asked) >= interval && !d.waiting.Swap(true) {
		d.asked = time.Now()
		d.inTurn(func() error { d.waiting.Store(false); return d.file.Sync() })
	}
	return n, err
}

func (d *durable) Close() error {
	d.open.Add(-1)
	d.inTurn(d.file.Sync)
	d.syncs.Wait()
	err := d.file.Close()
	if failure := d.failure.Load(); failure != nil {
		return errors.Join(*failure, err)
	}
	return err
}
