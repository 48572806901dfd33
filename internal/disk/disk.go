// Package disk gives a game the files that the machine's owner names.
package disk

import (
	"io/fs"
	"os"
	"path/filepath"
)

// FS takes any path that a command line could give, from Dir or else the working folder.
// It is never for a name that came in a study or over the network.
type FS struct{ Dir string }

// Path returns a name's from the working folder.
func (f FS) Path(name string) string {
	if f.Dir == "" || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(f.Dir, name)
}

// Open implements [fs.FS].
func (f FS) Open(name string) (fs.File, error) { return os.Open(f.Path(name)) }

// Stat implements [fs.StatFS], since opening a pipe would wait for ever.
func (f FS) Stat(name string) (fs.FileInfo, error) { return os.Stat(f.Path(name)) }
