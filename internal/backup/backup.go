// Package backup copies a data folder into one ZIP file, and back.
package backup

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/drillhall/drillhall/internal/asset"
	"github.com/drillhall/drillhall/internal/draft"
	"github.com/drillhall/drillhall/internal/exercise"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/recording"
)

// A Summary counts what a backup holds.
type Summary struct {
	Studies    int `json:"studies"`
	Recordings int `json:"recordings"`

	// Missing lists the recordings that the database names and the folder lacks.
	Missing []string `json:"missing,omitempty"`
}

// Write backs up a folder, which may be in use. The databases are copied as of
// one moment, and then the recordings that they name, so the two agree. One that
// is still being written is copied as far as it goes.
func Write(ctx context.Context, live *store.Store, out string, progress func(done, total int)) (summary Summary, err error) {
	if _, err := os.Stat(out); err == nil {
		return summary, fmt.Errorf("%s exists already; choose another name, so that no backup is lost", out)
	}
	dir := live.Path(".")
	// Beside the backup, the copy is on a disk that is meant to take it.
	snapshot, err := os.MkdirTemp(filepath.Dir(out), ".snapshot-")
	if err != nil {
		return summary, err
	}
	defer os.RemoveAll(snapshot)
	if err := live.Snapshot(ctx, snapshot); err != nil {
		return summary, err
	}
	studies, attempts, err := recorded(ctx, snapshot)
	if err != nil {
		return summary, err
	}

	summary.Studies = studies
	err = store.WriteFile(out, func(f *os.File) error {
		archive := zip.NewWriter(f)
		if err := addTree(archive, snapshot, "."); err != nil {
			return err
		}
		for _, tree := range []string{draft.Dir, store.WithdrawalsDir, exercise.Dir, exercise.LibraryDir, asset.Dir} {
			if err := addTree(archive, dir, tree); err != nil {
				return err
			}
		}
		if err := addAnnexes(archive, live, attempts); err != nil {
			return err
		}
		for i, a := range attempts {
			switch err := add(archive, dir, a.Recording); {
			case ctx.Err() != nil:
				return context.Cause(ctx)
			case err == nil:
				summary.Recordings++
			case !errors.Is(err, fs.ErrNotExist):
				return err
			case a.Recorded():
				summary.Missing = append(summary.Missing, a.Recording)
			}
			progress(i+1, len(attempts))
		}
		return archive.Close()
	})
	return summary, err
}

// recorded checks a folder's database, and returns its attempts that name a recording.
func recorded(ctx context.Context, dir string) (studies int, attempts []*ledger.Attempt, err error) {
	st, err := store.OpenExisting(ctx, dir)
	if err != nil {
		return 0, nil, err
	}
	defer st.Close()
	if err := st.CheckIntegrity(ctx); err != nil {
		return 0, nil, err
	}
	all, err := st.AllRecords(ctx)
	for _, records := range all {
		for _, a := range records.Attempts {
			if a.Recording != "" {
				attempts = append(attempts, a)
			}
		}
	}
	return len(all), attempts, err
}

// addAnnexes adds the bookmarks, transcripts and branches of some attempts.
func addAnnexes(archive *zip.Writer, live *store.Store, attempts []*ledger.Attempt) (err error) {
	annexes := map[string]map[string][]string{} // by study
	for _, a := range attempts {
		study := path.Base(path.Dir(a.Recording))
		if _, listed := annexes[study]; !listed {
			if annexes[study], err = live.Annexes(study); err != nil {
				return err
			}
		}
		for _, name := range annexes[study][a.ID] {
			if err := addTree(archive, live.Path("."), name); err != nil {
				return err
			}
		}
	}
	return nil
}

func addTree(archive *zip.Writer, dir, root string) error {
	return fs.WalkDir(os.DirFS(dir), root, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			err = add(archive, dir, name)
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil // there is none, or it has just gone
		}
		return err
	})
}

func add(archive *zip.Writer, dir, name string) error {
	f, err := os.DirFS(dir).Open(name)
	if err != nil {
		return err
	}
	defer f.Close()
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()}
	if strings.HasSuffix(name, recording.Ext) {
		header.Method = zip.Store
	}
	w, err := archive.CreateHeader(header)
	if err == nil {
		_, err = io.Copy(w, f)
	}
	return err
}
