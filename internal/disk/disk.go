// Package disk gives a game the files that the machine's owner names.
package disk

import (
	"io/fs"
	"os"
)

// FS takes any path that a command line could give, from the working folder.
// It is never for a name that came in a study or over the network.
type FS struct{}

// Open implements [fs.FS].
func (FS) Open(name string) (fs.File, error) { return os.Open(name) }

// Stat implements [fs.StatFS], since opening a pipe would wait for ever.
func (FS) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }
