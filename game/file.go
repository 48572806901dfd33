package game

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"reflect"
	"strings"

	"github.com/drillhall/drillhall/internal/text"
)

// A File is a parameter that names a file or a folder, such as a map. T is what
// the game makes of it, and *T must be a [Loader].
//
// The files are read once, where the user names them. From then on Content
// travels as JSON in the [Config], so that a worker can play the trial and anyone
// can verify its recording without them. It should therefore be small and hold
// nothing private, and the rules must check it, since it may come from any recording.
type File[T any] struct {
	Name    string // as it was typed; if it is empty, nothing is loaded
	Content T
}

// A Loader fills itself from what a [File] names. It may also know some names by
// heart. Its errors should begin with the file and line.
type Loader interface {
	Load(from *Folder, name string) error
}

// anyFile is a pointer to a [File] of any type.
type anyFile interface {
	parts() (name *string, content Loader)
}

func (f *File[T]) parts() (*string, Loader) { return &f.Name, any(&f.Content).(Loader) }

func isFile(t reflect.Type) bool { return reflect.PointerTo(t).Implements(reflect.TypeFor[anyFile]()) }

// A Folder is where the names of files start from: the working folder of a
// command, or the folder of a study. Names may have either kind of slash.
type Folder struct {
	fsys   fs.FS
	assets map[string][]byte
}

// NewFolder returns a folder with the files of fsys, or with none if that is nil.
// It leaves fsys to refuse a name that is absolute or leads upwards.
func NewFolder(fsys fs.FS) *Folder { return &Folder{fsys: fsys} }

// Stat describes a file or folder.
func (f *Folder) Stat(name string) (fs.FileInfo, error) {
	if f.fsys == nil {
		return nil, fileError(name, fs.ErrNotExist)
	}
	info, err := fs.Stat(f.fsys, tidyPath(name))
	return info, fileError(name, err)
}

// ReadDir lists a folder, in order of name.
func (f *Folder) ReadDir(name string) ([]fs.DirEntry, error) {
	if _, err := f.Stat(name); err != nil {
		return nil, err
	}
	entries, err := fs.ReadDir(f.fsys, tidyPath(name))
	return entries, fileError(name, err)
}

// ReadFile returns an ordinary file of up to limit bytes.
func (f *Folder) ReadFile(name string, limit int) ([]byte, error) {
	switch info, err := f.Stat(name); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular(): // opening a pipe would wait for ever
		return nil, fileError(name, errors.New("it is not an ordinary file"))
	case info.Size() > int64(limit):
		return nil, fileError(name, fmt.Errorf("it is larger than %d KiB", limit>>10))
	}
	file, err := f.fsys.Open(tidyPath(name))
	if err != nil {
		return nil, fileError(name, err)
	}
	defer func() { _ = file.Close() }() // only read
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)))
	return data, fileError(name, err)
}

// ReadText is [Folder.ReadFile] for text, whatever its byte order mark and line ends.
func (f *Folder) ReadText(name string, limit int) (string, error) {
	data, err := f.ReadFile(name, limit)
	return text.Decode(data), err
}

// AssetPath begins the address of every asset.
const AssetPath = "media/"

// AssetName returns the end of an asset's address.
func AssetName(data []byte, ext string) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:16]) + strings.ToLower(ext)
}

// Keep makes an asset of a file, as it was read, that only a view needs: say a
// picture, with the extension ".png". It returns its address from the base of the
// page. Assets are stored once, by hash, and not in recordings, so a view must
// manage without them.
func (f *Folder) Keep(data []byte, ext string) (address string) {
	name := AssetName(data, ext)
	if f.assets == nil {
		f.assets = map[string][]byte{}
	}
	f.assets[name] = data
	return AssetPath + name
}

func tidyPath(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

// fileError names the file once, as it was given.
func fileError(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
