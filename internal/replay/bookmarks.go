package replay

import (
	"encoding/json"
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"github.com/drillhall/drillhall/internal/annex"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/wire"
)

const maxBookmarks = 1000

// bookmarkFile is an object, so that later formats can add to it.
type bookmarkFile struct {
	Bookmarks []Bookmark `json:"bookmarks"`
}

func readBookmarks(s subject) ([]Bookmark, error) {
	path, file := annex.Bookmarks(s.path), bookmarkFile{[]Bookmark{}}
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &file)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, route.Invalidf("%s cannot be read (%v). Mend it, or move it away.", filepath.Base(path), err)
	}
	return file.Bookmarks, nil
}

func (t *Theatre) annex(s subject) (any, error) {
	bookmarks, err := readBookmarks(s)
	return Annex{bookmarks, branches(s)}, err
}

// mark sets a tick's bookmark, or deletes it.
func (t *Theatre) mark(s subject) (any, error) {
	tape, err := t.tapes.get(s)
	if err != nil {
		return nil, err
	}
	mark, err := route.Body[Bookmark](s.Request)
	if err != nil {
		return nil, err
	} else if utf8.RuneCountInString(mark.Note) > wire.MaxText {
		return nil, route.Invalidf("A note can have up to %d characters.", wire.MaxText)
	}
	mark.By, mark.At = s.By, t.config.Now().UTC()
	if mark.Tick, err = whole("tick", s.PathValue("tick"), tape.last()); err != nil {
		return nil, err
	}

	t.mu.Lock()
	defer t.mu.Unlock()
	marks, err := readBookmarks(s)
	if err != nil {
		return nil, err
	}
	marks = slices.DeleteFunc(marks, func(b Bookmark) bool { return b.Tick == mark.Tick })
	if s.Method == http.MethodPut {
		if marks = append(marks, mark); len(marks) > maxBookmarks {
			return nil, route.Invalidf("A recording can have up to %d bookmarks.", maxBookmarks)
		}
		slices.SortFunc(marks, func(a, b Bookmark) int { return a.Tick - b.Tick })
	}
	if err := store.WriteJSON(annex.Bookmarks(s.path), bookmarkFile{marks}); err != nil {
		return nil, route.Invalidf("Bookmarks are kept beside the recording, and could not be saved there: %v.", err)
	}
	return marks, nil
}
