package replay

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/internal/annex"
	"github.com/drillhall/drillhall/internal/asset"
	"github.com/drillhall/drillhall/recording"
)

// Files is a shelf of recordings anywhere on the disk. Their names are their IDs.
type Files struct {
	entries []Entry
	ids     map[string]string // of each root, by its stem
	paths   map[string]string // of each root, by its ID
}

// NewFiles shelves some recordings, and all those under some folders. It refuses
// a file that it is given and cannot open.
func NewFiles(paths []string) (*Files, error) {
	f := &Files{ids: map[string]string{}, paths: map[string]string{}}
	for _, root := range paths {
		before := len(f.entries)
		if info, err := os.Stat(root); err != nil {
			return nil, err
		} else if !info.IsDir() {
			r, err := recording.Open(root)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", root, err)
			}
			r.Close()
			f.add(root)
			continue
		}
		err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && strings.HasSuffix(name, recording.Ext) {
				f.add(filepath.Join(root, name))
			}
			return err
		})
		if err != nil {
			return nil, err
		} else if len(f.entries) == before {
			return nil, fmt.Errorf("%s holds no recordings, whose names end in %s", root, recording.Ext)
		}
	}
	return f, nil
}

func (f *Files) add(path string) {
	path = filepath.Clean(path)
	root := annex.Root(path)
	if f.ids[root] == "" {
		id := filepath.Base(root)
		for n := 2; f.paths[id] != ""; n++ { // another folder has a file of that name
			id = fmt.Sprintf("%s~%d", filepath.Base(root), n)
		}
		f.ids[root], f.paths[id] = id, root+recording.Ext
	}
	id := f.ids[root] + strings.TrimPrefix(annex.Stem(path), root)
	if id == f.ids[root] {
		f.paths[id] = path // whatever its extension
	}
	f.entries = append(f.entries, Entry{ID: id, Detail: path})
}

// List keeps the order in which they were given.
func (f *Files) List() []Entry { return f.entries }

// Name implements [Shelf].
func (f *Files) Name(id string) (string, bool) { return id, f.paths[annex.RootID(id)] != "" }

// Asset returns one that lies with any of the recordings, or nil.
func (f *Files) Asset(name string) []byte {
	var roots []string
	for _, path := range f.paths {
		roots = append(roots, asset.Roots(path)...)
	}
	slices.Sort(roots)
	return asset.Read(name, slices.Compact(roots)...)
}

// Path is for [Config.Path].
func (f *Files) Path(id string) string {
	root := annex.RootID(id)
	return cmp.Or(f.paths[id], annex.Stem(f.paths[root])+strings.TrimPrefix(id, root)+recording.Ext)
}
