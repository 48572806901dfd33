package dispatch

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// Files pass through an object store, which checks each against its sum. It is never
// their only home: the worker keeps its own until the hub has stored them.
const filesBucket = "drillhall-files"

const transferLimit = 10 * time.Minute // for one file

// Upload sends a report's files from a folder, each in place of any that was sent before.
func (b *Bus) Upload(ctx context.Context, r Report, dir string) error {
	for _, name := range r.Files {
		f, err := os.Open(filepath.Join(dir, name))
		if err != nil {
			return err
		}
		err = b.withFiles(ctx, func(ctx context.Context, files jetstream.ObjectStore) error {
			_, err := files.Put(ctx, jetstream.ObjectMeta{Name: r.Stamp + "/" + name}, f)
			return err
		})
		if err := errors.Join(err, f.Close()); err != nil {
			return err
		}
	}
	return nil
}

// Download reads one of a report's files. It returns [ErrNoFiles] if it must be sent again.
func (b *Bus) Download(ctx context.Context, r Report, name string, to io.Writer) error {
	err := b.withFiles(ctx, func(ctx context.Context, files jetstream.ObjectStore) error {
		from, err := files.Get(ctx, r.Stamp+"/"+name)
		if err != nil {
			return err
		}
		_, err = io.Copy(to, from)
		return errors.Join(err, from.Close())
	})
	if errors.Is(err, jetstream.ErrObjectNotFound) || errors.Is(err, jetstream.ErrDigestMismatch) || errors.Is(err, context.DeadlineExceeded) {
		return ErrNoFiles
	}
	return err
}

// Discard deletes a report's files from the bus. Any that it cannot are deleted within a day.
func (b *Bus) Discard(ctx context.Context, r Report) {
	for _, name := range r.Files {
		_ = b.withFiles(ctx, func(ctx context.Context, files jetstream.ObjectStore) error {
			return files.Delete(ctx, r.Stamp+"/"+name)
		})
	}
}

func (b *Bus) withFiles(ctx context.Context, f func(context.Context, jetstream.ObjectStore) error) error {
	ctx, cancel := b.whileConnected(ctx, transferLimit)
	defer cancel()
	opening, opened := context.WithTimeout(ctx, offerPatience)
	defer opened()
	files, err := b.js.ObjectStore(opening, filesBucket)
	if err != nil {
		return err
	}
	return f(ctx, files)
}
