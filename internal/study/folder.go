package study

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/drillhall/drillhall/internal/form"
)

// A folder gives a study its files, and keeps each one for freezing.
type folder struct {
	fsys  fs.FS
	main  string // the study file
	typed string // its path as the user gave it
	files map[string][]byte
}

func newFolder(fsys fs.FS, main, typed string) *folder {
	return &folder{fsys: fsys, main: main, typed: typed, files: map[string][]byte{}}
}

var errTooLarge = errors.New("it is too large")

// read returns a file of up to limit bytes. Each is read once, so what is
// frozen is what was checked. The error does not repeat the name.
func (f *folder) read(name string, limit int) ([]byte, error) {
	data, ok := f.files[name]
	if !ok {
		var err error
		if data, err = readFile(f.fsys, name, int64(limit)); err != nil {
			return nil, cause(err)
		}
	}
	if len(data) > limit {
		return nil, errTooLarge
	}
	f.files[name] = data
	return data, nil
}

// readFile reads at most one byte more than limit.
func readFile(fsys fs.FS, name string, limit int64) ([]byte, error) {
	info, err := fs.Stat(fsys, name)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular(): // opening a pipe would wait for ever
		return nil, errors.New("it is not an ordinary file")
	case info.Size() > limit:
		return nil, errTooLarge
	}
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // only read
	return io.ReadAll(io.LimitReader(file, limit+1))
}

// cause strips the operation and path from a file system's error.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// locate returns the path in the folder of a file that is referred to from the
// subfolder dir, with either kind of slash.
func locate(dir, ref string) (string, error) {
	ref = strings.ReplaceAll(ref, `\`, "/")
	name := path.Join(dir, ref)
	if path.IsAbs(ref) || strings.Contains(ref, ":") || !fs.ValidPath(name) {
		return "", errors.New("it is outside the study's folder; copy it there, and give its relative path")
	}
	return name, nil
}

// shown returns the path of a file as the user would type it.
func (f *folder) shown(name string) string {
	return filepath.Join(filepath.Dir(f.typed), filepath.FromSlash(name))
}

// gameFiles is the folder as a game's parameters see it. What they open is frozen.
type gameFiles struct{ c *checker }

func (g gameFiles) Open(ref string) (fs.File, error) {
	name, err := locate(".", ref)
	if err != nil {
		return nil, err
	}
	_, again := g.c.folder.files[name]
	data, err := g.c.folder.read(name, maxMediaBytes)
	if !again {
		g.c.mediaBytes += len(data)
	}
	if errors.Is(err, errTooLarge) || g.c.mediaBytes > maxMediaBytes {
		return nil, fmt.Errorf("a study's images, videos and games' files can be up to %d MiB in all", maxMediaBytes>>20)
	} else if err != nil {
		return nil, err
	}
	return fstest.MapFS{name: {Data: data}}.Open(name)
}

func (g gameFiles) Stat(ref string) (fs.FileInfo, error) {
	name, err := locate(".", ref)
	if err != nil {
		return nil, err
	}
	return fs.Stat(g.c.folder.fsys, name)
}

func (g gameFiles) ReadDir(ref string) ([]fs.DirEntry, error) {
	name, err := locate(".", ref)
	if err != nil {
		return nil, err
	}
	return fs.ReadDir(g.c.folder.fsys, name)
}

// Hash sums the study file, and then the others with their paths. Recordings
// hold the result, so it must stay the same from one release to the next.
func Hash(files map[string][]byte, main string) string {
	h := sha256.New()
	add := func(name string, data []byte) {
		h.Write(fmt.Appendf(nil, "%d:%s%d:", len(name), name, len(data)))
		h.Write(data)
	}
	add("", files[main])
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if name != main {
			add(name, files[name])
		}
	}
	return hex.EncodeToString(h.Sum(nil))
}

// readText returns the path and contents of the text file that n names.
func (c *checker) readText(n *form.Node, limit int, tooLarge string) (name, text string, ok bool) {
	ref, ok := c.Text(n)
	if !ok {
		return "", "", false
	}
	var data []byte
	name, err := locate(".", ref)
	if err == nil {
		data, err = c.folder.read(name, limit)
	}
	if errors.Is(err, errTooLarge) {
		c.Errorf(n.Pos, "%s", tooLarge)
		return "", "", false
	} else if err != nil {
		c.Errorf(n.Pos, "cannot read %q: %v", ref, err)
		return "", "", false
	}
	if text, ok = c.Contents(c.folder.shown(name), data); ok && strings.TrimSpace(text) == "" {
		c.Errorf(n.Pos, "%q is empty", ref)
		return "", "", false
	}
	return name, text, ok
}
