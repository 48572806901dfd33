// Package draft keeps the studies that staff are writing, each as a folder of files.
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

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/form"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/wire"
)

// Dir is where drafts are, in a data folder.
const Dir = "drafts"

// Main is the study file of every draft. A study's hash does not depend on its name.
const Main = "study.yaml"

const (
	maxBytes = 300 << 20 // in a draft, which is a little more than a study can use
	maxFiles = 1000
)

// A Shelf holds the drafts. Its errors are fit to show.
type Shelf struct {
	Dir string
	mu  sync.Mutex
}

func refusal(format string, args ...any) error {
	return wire.Errorf(wire.CodeBadInput, format, args...)
}

// locate returns where one of a draft's files is, or would be. Nothing here makes
// a link, so a local path stays inside the draft.
func (s *Shelf) locate(name, file string) (string, error) {
	if err := study.CheckName(name); err != nil {
		return "", refusal("%v", err)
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
	all := []desk.Draft{}
	for _, entry := range entries {
		if d, err := s.Describe(entry.Name()); err == nil {
			all = append(all, d)
		}
	}
	return all, nil
}

// Describe lists a draft's files.
func (s *Shelf) Describe(name string) (desk.Draft, error) {
	d := desk.Draft{Name: name, Main: Main, Files: []desk.DraftFile{}}
	dir, err := s.locate(name, ".")
	if err != nil {
		return d, err
	}
	err = fs.WalkDir(os.DirFS(dir), ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(entry.Name(), ".") {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		text := slices.Contains([]string{".yaml", ".yml", ".md", ".markdown", ".txt", ".star", ".asl"}, strings.ToLower(path.Ext(file)))
		stamp := fmt.Sprintf("%d-%d", info.ModTime().UnixNano(), info.Size())
		d.Files = append(d.Files, desk.DraftFile{Path: file, Size: int(info.Size()), Text: text, Stamp: stamp})
		if info.ModTime().After(d.Saved) {
			d.Saved = info.ModTime()
		}
		return nil
	})
	if errors.Is(err, fs.ErrNotExist) {
		err = refusal("There is no draft %q. It may have been opened, or deleted.", name)
	}
	return d, err
}

// Create starts a draft from a study's files, or if it is nil from a template.
func (s *Shelf) Create(name, template string, from *study.Study) (desk.Draft, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, err := s.Describe(name); err == nil {
		return desk.Draft{}, wire.Errorf(wire.CodeTaken, "There is already a draft named %q.", name)
	}
	text, err := study.Start(name, template)
	if err != nil {
		return desk.Draft{}, refusal("%v", err)
	}
	files := map[string][]byte{Main: text}
	if from != nil {
		for file, content := range from.Files {
			if file != from.Main {
				files[file] = content
			}
		}
		files[Main] = from.Files[from.Main]
	}
	for file, content := range files {
		if err := store.WriteFile(filepath.Join(s.Dir, name, filepath.FromSlash(file)), func(f *os.File) error { _, err := f.Write(content); return err }); err != nil {
			return desk.Draft{}, errors.Join(err, os.RemoveAll(filepath.Join(s.Dir, name)))
		}
	}
	return s.Describe(name)
}

// Read returns a file.
func (s *Shelf) Read(name, file string) ([]byte, error) {
	where, err := s.locate(name, file)
	if err != nil {
		return nil, err
	}
	content, err := os.ReadFile(where)
	if err != nil {
		return nil, refusal("The draft %q has no file %q.", name, file)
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
			return refusal("A draft can have up to %d files, and %d MiB in all.", maxFiles, maxBytes>>20)
		}
		return err
	})
	if err != nil {
		return d, err
	}
	return s.Describe(name)
}

// RemoveFile deletes any but the study file.
func (s *Shelf) RemoveFile(name, file string) (desk.Draft, error) {
	where, err := s.locate(name, file)
	if err != nil {
		return desk.Draft{}, err
	}
	if file == Main || os.Remove(where) != nil {
		return desk.Draft{}, refusal("The draft %q has no file %q that can be deleted.", name, file)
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

// Load checks a draft. It returns a study or else some mistakes.
func (s *Shelf) Load(name string, games game.Catalog) (*study.Study, form.Mistakes, error) {
	if _, err := s.Describe(name); err != nil {
		return nil, nil, err
	}
	plan, err := study.Load(os.DirFS(filepath.Join(s.Dir, name)), Main, games)
	if mistakes, ok := errors.AsType[form.Mistakes](err); ok {
		return nil, mistakes, nil
	}
	return plan, nil, err
}
