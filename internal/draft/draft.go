// Package draft keeps the studies and scenarios that staff are writing, each as a folder of files.
package draft

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/wire"
)

const (
	maxBytes = 300 << 20 // in a draft, which is a little more than a study can use
	maxFiles = 1000
)

// A Shelf holds the drafts. Its errors are fit to show.
type Shelf struct {
	Dir        string
	Noun, Main string // what each is called, and the file that each must have

	// Base, if it is set, has a folder for each that is there from the start. A file
	// that is written covers the one of its name, and deleting it uncovers that again.
	Base fs.FS

	mu sync.Mutex
}

// layers are folders, each of which covers those after it. They cannot be listed as one.
type layers []fs.FS

func (l layers) Open(name string) (f fs.File, err error) {
	for _, layer := range l {
		if f, err = layer.Open(name); !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	return f, err
}

// IsBuiltIn reports whether one is in [Shelf.Base].
func (s *Shelf) IsBuiltIn(name string) bool { return len(s.layers(name)) > 1 }

func (s *Shelf) layers(name string) layers {
	all := layers{os.DirFS(filepath.Join(s.Dir, name))}
	if s.Base != nil {
		if _, err := fs.Stat(s.Base, path.Join(name, s.Main)); err == nil {
			base, _ := fs.Sub(s.Base, name) // whose name is valid
			all = append(all, base)
		}
	}
	return all
}

// FS returns a draft's files, and no others.
func (s *Shelf) FS(name string) (fs.FS, error) {
	if _, err := s.Describe(name); err != nil {
		return nil, err
	}
	return s.layers(name), nil
}

func refusal(format string, args ...any) error {
	return route.Invalidf(format, args...)
}

// locate returns where one of a draft's files is, or would be. Nothing here makes
// a link, so a local path stays inside the draft.
func (s *Shelf) locate(name, file string) (string, error) {
	if err := study.CheckName(name); err != nil {
		return "", refusal("%s", strings.Replace(err.Error(), "study", s.Noun, 1))
	}
	local, err := filepath.Localize(file)
	if err != nil || len(file) > 200 || file != "." && strings.Contains("/"+file, "/.") {
		return "", refusal("%.70q cannot be a file's name. Use a relative path, with no part that starts with a dot.", file)
	}
	return filepath.Join(s.Dir, name, local), nil
}

// List describes them all, by name.
func (s *Shelf) List() ([]desk.Draft, error) {
	entries, err := os.ReadDir(s.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if s.Base != nil {
		base, _ := fs.ReadDir(s.Base, ".") // which is embedded
		entries = append(entries, base...)
	}
	all := []desk.Draft{}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(choice.Names(entries, fs.DirEntry.Name)))) {
		if d, err := s.Describe(name); err == nil {
			all = append(all, d)
		}
	}
	return all, nil
}

// IsText reports whether a file is of a kind that can be edited.
func IsText(file string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".md", ".markdown", ".txt", ".star", ".asl"}, strings.ToLower(path.Ext(file)))
}

// Describe lists a draft's files.
func (s *Shelf) Describe(name string) (desk.Draft, error) {
	d := desk.Draft{Name: name, Main: s.Main, Files: []desk.DraftFile{}}
	if _, err := s.locate(name, "."); err != nil {
		return d, err
	}
	note := func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(entry.Name(), ".") || slices.ContainsFunc(d.Files, func(f desk.DraftFile) bool { return f.Path == file }) {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		stamp := fmt.Sprintf("%d-%d", info.ModTime().UnixNano(), info.Size())
		d.Files = append(d.Files, desk.DraftFile{Path: file, Size: int(info.Size()), Text: IsText(file), Stamp: stamp})
		if info.ModTime().After(d.Saved) {
			d.Saved = info.ModTime()
		}
		return nil
	}
	for _, layer := range s.layers(name) {
		if err := fs.WalkDir(layer, ".", note); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return d, err
		}
	}
	if len(d.Files) == 0 {
		return d, refusal("There is no %s %q now.", s.Noun, name)
	}
	return d, nil
}

// Add starts a draft with all of some files, or else with none.
func (s *Shelf) Add(name string, files map[string][]byte) (desk.Draft, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, err := s.locate(name, "."); err != nil {
		return desk.Draft{}, err
	} else if _, err := s.Describe(name); err == nil {
		return desk.Draft{}, wire.Errorf(wire.CodeTaken, "There is already a %s named %q. Choose another name, or open that one and change its files.", s.Noun, name)
	}
	for file, content := range files {
		where, err := s.locate(name, file)
		if err == nil {
			err = store.WriteFile(where, func(f *os.File) error { _, err := f.Write(content); return err })
		}
		if err != nil {
			return desk.Draft{}, errors.Join(err, os.RemoveAll(filepath.Join(s.Dir, name)))
		}
	}
	return s.Describe(name)
}

// Read returns a file.
func (s *Shelf) Read(name, file string) ([]byte, error) {
	if _, err := s.locate(name, file); err != nil {
		return nil, err
	}
	content, err := fs.ReadFile(s.layers(name), file)
	if err != nil {
		return nil, refusal("The %s %q has no file %q.", s.Noun, name, file)
	}
	return content, nil
}

// Write replaces a file, or adds one. If it fails, the old one is still there.
// With a stamp in over, it replaces only the file that has that stamp.
func (s *Shelf) Write(name, file, over string, content io.Reader) (desk.Draft, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	d, err := s.Describe(name)
	if err != nil {
		return d, err
	}
	where, err := s.locate(name, file)
	if err != nil {
		return d, err
	}
	if over != "" && !slices.ContainsFunc(d.Files, func(f desk.DraftFile) bool { return f.Path == file && f.Stamp == over }) {
		return d, wire.Errorf(wire.CodeTaken, "%s has been changed in another window. Download your text, then reload to see theirs.", file)
	}
	room, files := int64(maxBytes), 0
	for _, other := range d.Files {
		if strings.HasPrefix(other.Path, file+"/") || strings.HasPrefix(file, other.Path+"/") || file == "." {
			return d, refusal("%q cannot be both a file and a folder.", min(file, other.Path))
		} else if other.Path != file {
			room, files = room-int64(other.Size), files+1
		}
	}
	err = store.WriteFile(where, func(f *os.File) error {
		n, err := io.Copy(f, io.LimitReader(content, room+1))
		if n > room || files >= maxFiles {
			return refusal("A %s can have up to %d files, and %d MiB in all.", s.Noun, maxFiles, maxBytes>>20)
		}
		return err
	})
	if err != nil {
		return d, err
	}
	return s.Describe(name)
}

// RemoveFile deletes any but the main file.
func (s *Shelf) RemoveFile(name, file string) (desk.Draft, error) {
	where, err := s.locate(name, file)
	if err != nil {
		return desk.Draft{}, err
	}
	if file == s.Main || os.Remove(where) != nil {
		return desk.Draft{}, refusal("The %s %q has no file %q that can be deleted.", s.Noun, name, file)
	}
	return s.Describe(name)
}

// Remove deletes a whole draft.
func (s *Shelf) Remove(name string) error {
	dir, err := s.locate(name, ".")
	if err != nil {
		return err
	}
	return os.RemoveAll(dir)
}
