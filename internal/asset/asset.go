// Package asset stores and serves what games' views need beyond a recording, such
// as a map's pictures. Each is named by its hash, and lies in a folder named media:
// beside a loose recording, or at the top of a data folder or an archive.
package asset

import (
	"bytes"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/store"
)

// Dir is the name of that folder.
const Dir = "media"

// Pattern is the route of [Handler].
const Pattern = "GET /" + game.AssetPath + "{name}"

// Write stores those that a folder lacks.
func Write(root string, assets map[string][]byte) error {
	for name, data := range assets {
		if Read(name, root) != nil {
			continue
		}
		err := store.WriteFile(filepath.Join(root, Dir, name), func(f *os.File) error {
			_, err := f.Write(data)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

var form = regexp.MustCompile(`^[0-9a-f]+\.[a-z0-9]+$`)

// Read returns one from the first folder that has it whole, or nil.
func Read(name string, roots ...string) []byte {
	if !form.MatchString(name) {
		return nil
	}
	for _, root := range roots {
		data, err := os.ReadFile(filepath.Join(root, Dir, name))
		if err == nil && game.AssetName(data, filepath.Ext(name)) == name {
			return data
		}
	}
	return nil
}

// Roots lists the folders in which a recording's may be.
func Roots(recording string) []string {
	dir := filepath.Dir(recording)
	return []string{dir, filepath.Join(dir, "..", "..")} // above recordings/STUDY
}

// Handler serves what find returns, unless that is nil. A name can be known only
// from whatever shows the file, so it asks for no other right.
func Handler(find func(name string) []byte) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := r.PathValue("name")
		content := find(name)
		if content == nil {
			http.NotFound(w, r)
			return
		}
		w.Header().Add("Content-Security-Policy", "sandbox") // an SVG file can hold scripts
		w.Header().Set("Cache-Control", Immutable)
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	})
}

// Immutable is the Cache-Control of whatever is named by its hash.
const Immutable = "private, max-age=31536000, immutable"
