package tournament

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/drillhall/drillhall/internal/actor"
	"github.com/drillhall/drillhall/internal/text"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// Limits on one team's files, of the kinds that are read.
const (
	maxFiles = 200
	maxBytes = 2 << 20

	maxArchive  = 64 << 20 // of all its zip files, which may hold a report or a video
	maxArchives = 10
	maxEntries  = 20_000 // in those, or in its folder
	maxPath     = 400
)

var (
	programExts = []string{".asl", ".star", ".py"}
	unreadExts  = []string{".rar", ".7z", ".gz", ".tgz", ".tar"}
	clutter     = []string{"__MACOSX", "__pycache__", "venv", "site-packages", "node_modules"}
)

func extOf(name string) string { return strings.ToLower(path.Ext(name)) }

func isClutter(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains(clutter, name)
}

// A Bundle gathers a team's files in memory. Nothing is ever unpacked onto the
// disk, so no name in an archive can lead anywhere. Its zero value is empty.
type Bundle struct {
	files                  map[string]string
	paths                  map[string]string // on the disk, of Python files
	unread                 []string          // archives of other kinds
	size, zipped           int
	archives, entriesGiven int
}

// Add takes a file, or those in it if it is a zip file. It passes over any that no team needs.
func (b *Bundle) Add(name string, open func() (io.ReadCloser, error)) error {
	name, wanted := tidyName(name)
	ext := extOf(name)
	switch b.entriesGiven++; {
	case b.entriesGiven > maxEntries:
		return fmt.Errorf("there are more than %d files", maxEntries)
	case !wanted:
		return nil
	case len(name) > maxPath:
		return fmt.Errorf("the path %.60s… is longer than %d letters", name, maxPath)
	case slices.Contains(unreadExts, ext):
		b.unread = append(b.unread, name)
		return nil
	case ext == ".zip":
		return b.addArchive(name, open)
	case ext != ".json" && !slices.Contains(programExts, ext):
		return nil
	}
	data, err := readUpTo(open, actor.MaxScript)
	if errors.Is(err, errTooLarge) && !actor.IsScript(name) {
		b.zipped += actor.MaxScript // it is no game file, but has cost that much
		return b.checkZipped()
	} else if errors.Is(err, errTooLarge) {
		return fmt.Errorf("%s is larger than %d KiB", name, actor.MaxScript>>10)
	} else if err != nil {
		return fmt.Errorf("%s cannot be read: %w", name, err)
	} else if _, again := b.files[name]; again {
		return fmt.Errorf("there are two files named %s; put them in one .zip file, each in its folder", name)
	}
	if b.size += len(data); len(b.files) == maxFiles || b.size > maxBytes {
		return fmt.Errorf("a team has up to %d programs and game files, of %d MiB in all", maxFiles, maxBytes>>20)
	} else if b.files == nil {
		b.files, b.paths = map[string]string{}, map[string]string{}
	}
	b.files[name] = textOf(data)
	return nil
}

// tidyName returns a path that leads only downwards.
func tidyName(name string) (tidy string, wanted bool) {
	name = path.Clean("/" + strings.ReplaceAll(actor.Tidy(textOf([]byte(name))), `\`, "/"))[1:]
	return norm.NFC.String(name), !slices.ContainsFunc(strings.Split(name, "/"), isClutter)
}

var errTooLarge = errors.New("it is too large")

func readUpTo(open func() (io.ReadCloser, error), most int) ([]byte, error) {
	f, err := open()
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, int64(most)+1))
	if len(data) > most {
		return nil, errTooLarge
	}
	return data, err
}

// textOf marks what is not Unicode, and does not refuse it, so an old accent in a comment costs no team a match.
func textOf(data []byte) string { return strings.ToValidUTF8(text.Decode(data), "\uFFFD") }

func (b *Bundle) checkZipped() error {
	if b.zipped > maxArchive || b.archives > maxArchives {
		return fmt.Errorf("a team has up to %d .zip files, and %d MiB of those and of data; leave out all but the programs", maxArchives, maxArchive>>20)
	}
	return nil
}

func (b *Bundle) addArchive(name string, open func() (io.ReadCloser, error)) error {
	data, err := readUpTo(open, maxArchive-b.zipped)
	if b.archives, b.zipped = b.archives+1, b.zipped+len(data); errors.Is(err, errTooLarge) {
		b.zipped = maxArchive + 1
	}
	if err := b.checkZipped(); err != nil {
		return err
	}
	var archive *zip.Reader
	if err == nil {
		archive, err = zip.NewReader(bytes.NewReader(data), int64(len(data)))
	}
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return fmt.Errorf("%s cannot be opened: %w", name, err)
	}
	for _, f := range archive.File {
		if inner, _ := tidyName(zipName(f)); f.Mode().IsRegular() {
			if err := b.Add(path.Join(strings.TrimSuffix(name, path.Ext(name)), inner), f.Open); err != nil {
				return err
			}
		}
	}
	return nil
}

// zipName reads the old encoding that Windows still uses there.
func zipName(f *zip.File) string {
	if utf8.ValidString(f.Name) {
		return f.Name
	}
	name, _ := charmap.CodePage850.NewDecoder().String(f.Name) // which has every byte
	return name
}

// A source is a folder on the disk, or else the inside of a zip file.
type source struct {
	fs.FS
	dir string // or ""
}

// addFrom takes a file or a whole folder, under another name. It follows no link.
func (b *Bundle) addFrom(from source, root, as string) error {
	return fs.WalkDir(from, root, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && name != root && isClutter(entry.Name()) {
			return fs.SkipDir
		} else if err != nil || !entry.Type().IsRegular() {
			return err
		}
		known, _ := tidyName(as + "/" + strings.TrimPrefix(name, root))
		if err := b.Add(known, func() (io.ReadCloser, error) { return from.Open(name) }); err != nil {
			return err
		}
		if _, kept := b.files[known]; kept && from.dir != "" && extOf(name) == ".py" {
			b.paths[known] = filepath.Join(from.dir, name)
		}
		return nil
	})
}

// fill gives a team the files, without the folders that all of them are in.
func (b *Bundle) fill(team *Team) {
	names, common := slices.Sorted(maps.Keys(b.files)), ""
	switch {
	case len(names) == 0 && len(b.unread) > 0:
		team.Unread = fmt.Sprintf("%s cannot be opened here; unpack it, or make it a .zip file", b.unread[0])
	case len(names) == 0:
		team.Unread = "there is no .asl, .star or Python file"
	default:
		for common = path.Dir(names[0]); common != "." && !strings.HasPrefix(names[len(names)-1], common+"/"); {
			common = path.Dir(common)
		}
	}
	team.Files, team.Paths = map[string]string{}, map[string]string{}
	for _, name := range names {
		short := strings.TrimPrefix(name, common+"/")
		if team.Files[short] = b.files[name]; b.paths[name] != "" {
			team.Paths[short] = b.paths[name]
		}
	}
}
