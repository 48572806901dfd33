package backup

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/store"
)

// Restore makes a data folder from a backup, checking it before it touches
// anything. A folder that has files is refused unless replace is set. It is then
// kept under another name, which is returned, and its withdrawals are made again.
func Restore(ctx context.Context, archive, dir string, replace bool) (summary Summary, kept string, err error) {
	if dir, err = filepath.Abs(dir); err != nil {
		return summary, "", err
	}
	old, err := os.ReadDir(dir)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return summary, "", err
	case len(old) > 0 && !replace:
		return summary, "", fmt.Errorf("%s is not empty; choose another folder, or add --replace to set it aside", dir)
	case len(old) > 0:
		lock, err := store.Lock(dir)
		if err != nil {
			return summary, "", err
		}
		defer lock.Close()
	}

	if err := os.MkdirAll(filepath.Dir(dir), 0o700); err != nil {
		return summary, "", err
	}
	fresh, err := os.MkdirTemp(filepath.Dir(dir), ".restoring-")
	if err != nil {
		return summary, "", err
	}
	defer os.RemoveAll(fresh)
	if err := unpack(archive, fresh); errors.Is(err, errNoRoom) {
		return summary, "", fmt.Errorf("%s: %w; make room, or choose a folder on another", archive, err)
	} else if err != nil {
		return summary, "", fmt.Errorf("%s is not a whole backup: %w", archive, err)
	}
	if _, err := os.Stat(filepath.Join(dir, store.WithdrawalsDir)); err == nil {
		if err := copyFiles(os.DirFS(dir), store.WithdrawalsDir, fresh); err != nil {
			return summary, "", err
		}
	}
	var copies []*ledger.Copy
	if len(old) > 0 {
		kept = dir + time.Now().Format(".before-20060102-150405")
		copies = append(copiesOf(ctx, dir), &ledger.Copy{At: time.Now(), By: "a restore", What: "the folder " + filepath.Base(kept)})
	}
	if summary, err = inspect(ctx, fresh, copies); err != nil {
		return summary, "", err
	}

	if len(old) > 0 {
		err = os.Rename(dir, kept)
	} else if err = os.Remove(dir); errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	if err != nil {
		return summary, "", err
	}
	return summary, kept, os.Rename(fresh, dir)
}

var errNoRoom = errors.New("unpacked, it is larger than the free space on the disk")

// unpack checks each file against its sum as it goes.
func unpack(archive, dir string) error {
	files, err := zip.OpenReader(archive)
	if err != nil {
		return err
	}
	defer files.Close()
	if _, err := fs.Stat(files, store.FileName); err != nil {
		return errors.New("it has no " + store.FileName)
	}
	room, err := store.Free(dir)
	if err != nil {
		return err
	}
	for _, f := range files.File { // each of which is held to the size that it states
		if f.UncompressedSize64 > room {
			return errNoRoom
		}
		room -= f.UncompressedSize64
	}
	return copyFiles(files, ".", dir)
}

// copyFiles makes nothing but folders and ordinary files, whatever it is given.
func copyFiles(from fs.FS, root, dir string) error {
	return fs.WalkDir(from, root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		local, err := filepath.Localize(name)
		if err != nil {
			return err
		}
		source, err := from.Open(name)
		if err != nil {
			return err
		}
		defer source.Close()
		return store.WriteFile(filepath.Join(dir, local), func(f *os.File) error { _, err := io.Copy(f, source); return err })
	})
}

// copiesOf returns those that a folder knows of, as far as it can still be read.
func copiesOf(ctx context.Context, dir string) []*ledger.Copy {
	st, err := store.OpenExisting(ctx, dir)
	if err != nil {
		return nil
	}
	defer st.Close()
	copies, _ := st.Copies(ctx, 0)
	return copies
}

// inspect opens a folder as a server would, which carries out its withdrawals,
// and tells it of any copies that were made after the backup.
func inspect(ctx context.Context, dir string, copies []*ledger.Copy) (summary Summary, err error) {
	st, err := store.Open(ctx, dir)
	if err != nil {
		return summary, err
	}
	known, err := st.Copies(ctx, 0)
	for _, c := range copies {
		if !slices.ContainsFunc(known, func(k *ledger.Copy) bool { return k.At.Equal(c.At) && k.What == c.What }) {
			err = errors.Join(err, st.NoteCopy(ctx, 0, *c))
		}
	}
	if err := errors.Join(err, st.Close()); err != nil {
		return summary, err
	}
	studies, attempts, err := recorded(ctx, dir)
	summary.Studies = studies
	for _, a := range attempts {
		if _, err := fs.Stat(os.DirFS(dir), a.Recording); err == nil {
			summary.Recordings++
		} else if a.Recorded() {
			summary.Missing = append(summary.Missing, a.Recording)
		}
	}
	return summary, err
}
