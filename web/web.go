// Package web serves the browser client, which is built from src into dist and
// embedded, so that Go alone builds the whole product.
package web

import (
	"embed"
	"html/template"
	"io/fs"
	"net/http"
	"strings"

	"github.com/drillhall/drillhall/internal/phrase"
)

var (
	//go:embed dist
	dist embed.FS

	//go:embed page.gohtml
	pageText string

	page = template.Must(template.New("").Parse(pageText))
)

// Assets serves the scripts and styles under /assets/.
func Assets() http.Handler {
	files, _ := fs.Sub(dist, "dist") // fails only for an invalid name
	return http.StripPrefix("/assets/", http.FileServerFS(files))
}

// Page serves the one page that every address shows, in a study's words. Its
// base is the way back up to the root, so that the client needs to know no host
// or prefix.
func Page(w http.ResponseWriter, r *http.Request, book phrase.Book) {
	base := "./" + strings.Repeat("../", strings.Count(r.URL.EscapedPath(), "/")-1)
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_ = page.Execute(w, map[string]any{"Base": base, "Book": book}) // fails only if the client has gone
}
