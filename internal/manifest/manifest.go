// Package manifest lists the files of an export or an archive with their sizes
// and checksums, so that one that is short, changed or missing can be named.
package manifest

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/drillhall/drillhall/internal/format"
	"github.com/drillhall/drillhall/internal/ledger"
)

// Name is the manifest's, at the top of its folder.
const Name = "manifest.json"

const latest = 1

// A Manifest is stored, so a member's name and meaning must never change.
type Manifest struct {
	Format int    `json:"drillhall_manifest"`
	Files  []File `json:"files"`

	// Omitted says what could not be written, and Withheld what was left out on purpose.
	Omitted  []string `json:"omitted"`
	Withheld []string `json:"withheld,omitempty"`

	// Versions are in an archive, and not in an export.
	Versions []Version `json:"versions,omitempty"`
}

// A File is any but the manifest.
type File struct {
	Path   string `json:"path"` // slash-separated, from the manifest's folder
	Table  string `json:"table,omitempty"`
	Rows   *int   `json:"rows,omitempty"` // of a table, apart from its header
	Bytes  int64  `json:"bytes"`
	SHA256 string `json:"sha256"`
}

// A Version of a study has its files in a folder.
type Version struct {
	Study string `json:"study"`
	ledger.Version
	Folder string `json:"folder"`
	Main   string `json:"main"` // the study file, from Folder
}

// Measure sets its size and its checksum.
func (f *File) Measure(content io.Reader) (err error) {
	sum := sha256.New()
	f.Bytes, err = io.Copy(sum, content)
	f.SHA256 = hex.EncodeToString(sum.Sum(nil))
	return err
}

// Describe returns the entry for a file.
func Describe(fsys fs.FS, path string) (File, error) {
	file := File{Path: path}
	content, err := fsys.Open(path)
	if err != nil {
		return file, err
	}
	defer content.Close()
	err = file.Measure(content)
	return file, err
}

// Check reports whether a file is as it was listed.
func (f *File) Check(fsys fs.FS) error {
	switch now, err := Describe(fsys, f.Path); {
	case errors.Is(err, fs.ErrNotExist):
		return errors.New("the manifest lists it, but it is missing")
	case err != nil:
		return err
	case now.Bytes != f.Bytes:
		return fmt.Errorf("it has %d bytes, and the manifest says %d", now.Bytes, f.Bytes)
	case now.SHA256 != f.SHA256:
		return errors.New("its checksum differs from the manifest's")
	}
	return nil
}

// Encode returns the manifest's text.
func (m Manifest) Encode() []byte {
	m.Format, m.Omitted = latest, append([]string{}, m.Omitted...)
	text, _ := json.MarshalIndent(m, "", "  ") // its types always encode
	return append(text, '\n')
}

// ErrForeign reports a file that only has a manifest's name.
var ErrForeign = errors.New("it is not a manifest that drillhall wrote")

// Read reads the manifest at the top of a folder.
func Read(fsys fs.FS) (*Manifest, error) {
	const limit = 256 << 20 // a million recordings
	f, err := fsys.Open(Name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	m := &Manifest{}
	err = json.NewDecoder(io.LimitReader(f, limit)).Decode(m)
	if err := format.Check("it", m.Format, latest); err != nil {
		return nil, err
	}
	switch {
	case m.Format == 0 && !errors.As(err, new(*json.SyntaxError)) && !errors.Is(err, io.ErrUnexpectedEOF) && !errors.Is(err, io.EOF):
		return nil, ErrForeign
	case err != nil:
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	return m, nil
}
