// Package annex names the files that lie beside a recording and belong to it:
//
//	NAME.jsonl.zst
//	NAME.bookmarks.json
//	NAME.marks.json
//	NAME.typed.jsonl
//	NAME.talk.jsonl
//	NAME.voice-0.ogg
//	NAME.branch-1.jsonl.zst
//	NAME.branch-1.bookmarks.json
//	NAME.branch-1.branch-1.jsonl.zst
//
// A recording verifies without them.
package annex

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/drillhall/drillhall/recording"
)

const (
	bookmarksExt  = ".bookmarks.json"
	marksExt      = ".marks.json"
	transcriptExt = ".typed.jsonl"
)

// Stem returns a recording's path or name without its extension.
func Stem(path string) string { return strings.TrimSuffix(path, recording.Ext) }

// Bookmarks returns the file that has a recording's.
func Bookmarks(path string) string { return Stem(path) + bookmarksExt }

// Transcript returns the file that has what people typed in a recording's game.
func Transcript(path string) string { return Stem(path) + transcriptExt }

// Talk returns the log of who spoke when.
func Talk(path string) string { return Stem(path) + ".talk.jsonl" }

// Audio returns the file that has the voice of one seat, counted from 0.
func Audio(path string, seat int) string { return fmt.Sprintf("%s.voice-%d.ogg", Stem(path), seat) }

var wordsExt = regexp.MustCompile(`\.(bookmarks\.json|(typed|talk)\.jsonl|voice-\d+\.ogg)$`)

// HasWords reports whether a file is any of those, which hold what people have written or said.
func HasWords(path string) bool { return wordsExt.MatchString(path) }

// Marks returns the file that has the marks that staff have given a recording.
func Marks(path string) string { return Stem(path) + marksExt }

// Branch returns the stem of a branch, counted from 1, given its parent's.
func Branch(stem string, n int) string { return fmt.Sprintf("%s.branch-%d", stem, n) }

var lastBranch = regexp.MustCompile(`\.branch-[1-9]\d{0,5}$`)

// Parent undoes [Branch], and reports whether the stem was a branch's.
func Parent(stem string) (string, bool) {
	parent := lastBranch.ReplaceAllString(stem, "")
	return parent, parent != stem
}

// Root returns the stem of the recording that a file comes from in the end.
func Root(path string) string {
	return RootID(strings.TrimSuffix(wordsExt.ReplaceAllString(Stem(path), ""), marksExt))
}

// RootID is [Root] for a stem.
func RootID(stem string) string {
	for branch := true; branch; {
		stem, branch = Parent(stem)
	}
	return stem
}

// Is reports whether a file belongs to a recording other than itself.
func Is(path string) bool { return Root(path) != Stem(path) }

// List returns the names of those in a folder, by the stem of their root.
func List(dir string) (map[string][]string, error) {
	entries, err := os.ReadDir(filepath.Clean(dir))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	files := map[string][]string{}
	for _, entry := range entries {
		if name := entry.Name(); (strings.Contains(name, ".branch-") || HasWords(name) || strings.HasSuffix(name, marksExt)) && Is(name) {
			files[Root(name)] = append(files[Root(name)], name)
		}
	}
	return files, err
}
