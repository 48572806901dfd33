package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"

	"github.com/drillhall/drillhall/internal/annex"
	"github.com/drillhall/drillhall/recording"
)

// RecordingsDir has a folder for each study.
const RecordingsDir = "recordings"

// RecordingPath returns where an attempt's recording goes, from the data folder.
func RecordingPath(study, attempt string) string {
	return path.Join(RecordingsDir, study, attempt+recording.Ext)
}

// ErrStray explains a recording that [Store.Strays] found.
var ErrStray = errors.New("the database has no such attempt; if the folder is a copy, it may lack " + FileName + "-wal")

// Strays lists the recordings that belong to no attempt, from the data folder.
// Each is a sign that the database has lost trials.
func (s *Store) Strays(ctx context.Context) ([]string, error) {
	// Files come first, since an attempt is stored before its file is made.
	files, err := fs.Glob(os.DirFS(s.dir), RecordingPath("*", "*"))
	if err != nil {
		return nil, err
	}
	ids, err := queryAll(ctx, s.db, func(id *string) []any { return []any{id} }, `SELECT id FROM attempts`)
	known := map[string]bool{}
	for _, id := range ids {
		known[*id] = true
	}
	return slices.DeleteFunc(files, func(file string) bool { return known[annex.Root(path.Base(file))] }), err
}

// Annexes lists the bookmarks, transcripts and branches of a study's attempts, by attempt,
// from the data folder.
func (s *Store) Annexes(study string) (map[string][]string, error) {
	dir := path.Join(RecordingsDir, study)
	files, err := annex.List(s.Path(dir))
	for _, names := range files {
		for i, name := range names {
			names[i] = path.Join(dir, name)
		}
	}
	return files, err
}
