package audit

import (
	"archive/zip"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/drillhall/drillhall/internal/manifest"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/recording"
)

// A survey finds what there is to check.
type survey struct {
	targets map[string]*target // by the path to show
	found   int                // counts a target each time that it is met
	notes   []string
	opened  []io.Closer
}

func (s *survey) close() {
	for _, c := range s.opened {
		_ = c.Close() // it was only read
	}
}

// A folder is on disk or in a ZIP file.
type folder struct {
	fs.FS
	path string // to show
}

func onDisk(path string) *target {
	return &target{fsys: os.DirFS(filepath.Dir(path)), name: filepath.Base(path)}
}

// at returns the one target for a file, however often it is named.
func (s *survey) at(dir folder, name string) *target {
	s.found++
	shown := filepath.Join(dir.path, name)
	if s.targets[shown] == nil {
		s.targets[shown] = &target{fsys: dir, name: name}
	}
	return s.targets[shown]
}

func (s *survey) add(ctx context.Context, root string) error {
	info, err := os.Stat(root)
	if err != nil {
		return err
	}
	dir := folder{os.DirFS(root), root}
	switch {
	case info.IsDir():
	case strings.EqualFold(filepath.Ext(root), ".zip"):
		archive, err := zip.OpenReader(root)
		if err != nil {
			return fmt.Errorf("%s is damaged, or was not copied whole: %w", root, err)
		}
		dir.FS, s.opened = archive, append(s.opened, archive)
	default:
		s.at(folder{os.DirFS(filepath.Dir(root)), filepath.Dir(root)}, filepath.Base(root))
		return nil
	}

	before := s.found
	err = fs.WalkDir(dir, ".", func(name string, entry fs.DirEntry, err error) error {
		switch above := path.Dir(name); {
		case err == nil && entry.Name() == store.RecordingsDir && lacksManifest(dir, above):
			return fmt.Errorf("%s is an archive that has lost its %s", filepath.Join(root, above), manifest.Name)
		case err != nil || entry.IsDir() || hidden(name):
			return err
		case strings.HasSuffix(name, recording.Ext):
			s.at(dir, name)
		case entry.Name() == store.FileName && !info.IsDir():
			return fmt.Errorf("%s is a backup; restore it, and verify the folder", root)
		case info.IsDir() && (entry.Name() == store.FileName || entry.Name() == store.PointerName):
			return s.addDataFolder(ctx, filepath.Join(root, above))
		case entry.Name() == manifest.Name:
			inner, _ := fs.Sub(dir.FS, above) // a name from a walk is valid
			return s.addManifest(folder{inner, filepath.Join(root, above)})
		}
		return nil
	})
	if err == nil && s.found == before {
		return fmt.Errorf("%s holds no recordings, whose names end in %s", root, recording.Ext)
	}
	return err
}

// hidden reports whether a file is one of those that macOS leaves beside others.
func hidden(name string) bool { return strings.HasPrefix(path.Base(name), "._") }

func (s *survey) addDataFolder(ctx context.Context, path string) error {
	st, err := store.OpenExisting(ctx, path)
	if err != nil {
		return err
	}
	defer st.Close()
	dir := folder{os.DirFS(path), path}
	strays, err := st.Strays(ctx)
	if err != nil {
		return err
	}
	for _, name := range strays {
		s.at(dir, name).fault = store.ErrStray
	}
	studies, err := st.AllRecords(ctx)
	for _, study := range studies {
		for _, a := range study.Attempts {
			if a.Recorded() {
				s.at(dir, a.Recording).expect(a, a.Result.Status, a.ID)
			} else if _, err := fs.Stat(dir, a.Recording); a.Recording != "" && err == nil {
				s.at(dir, a.Recording).running = true
			}
		}
	}
	return err
}
