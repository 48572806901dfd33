// Package web serves the browser client, which is built from src into dist and
// embedded, so that Go alone builds the whole product.
package web

import (
	"embed"
	"html/template"
	"io/fs"
	"net/http"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/phrase"
)

var (
	//go:embed dist
	dist embed.FS

	//go:embed page.gohtml
	pageText string

	page = template.Must(template.New("").Parse(pageText))
)

// Assets serves the scripts and styles under /assets/, with the views that games carry.
func Assets(games game.Catalog) http.Handler {
	files, _ := fs.Sub(dist, "dist") // fails only for an invalid name
	mux := http.NewServeMux()
	mux.Handle("/assets/", http.StripPrefix("/assets/", http.FileServerFS(files)))
	for _, g := range games {
		if g.View != nil {
			folder := "/" + folderOf(g)
			mux.Handle(folder, http.StripPrefix(folder, http.FileServerFS(g.View)))
		}
	}
	return mux
}

func folderOf(g game.Game) string { return "assets/games/" + g.Name + "/" }

// A listing tells the client of a view that a game carries.
type listing struct {
	Folder  string            `json:"folder"`
	Styled  bool              `json:"styled"`
	Phrases map[string]string `json:"phrases,omitempty"`
}

// Page serves the one page that every address shows, in a study's words. Its
// base is the way back up to the root, so that the client needs to know no host
// or prefix.
func Page(w http.ResponseWriter, r *http.Request, games game.Catalog, book phrase.Book) {
	writePage(w, r, games, book, "")
}

// Subpage is [Page] for a server whose root is a page of its own. It links there with the words back.
func Subpage(w http.ResponseWriter, r *http.Request, games game.Catalog, back string) {
	writePage(w, r, games, phrase.Book{}, back)
}

func writePage(w http.ResponseWriter, r *http.Request, games game.Catalog, book phrase.Book, back string) {
	views := map[string]listing{}
	for _, g := range games {
		if g.View != nil {
			_, err := fs.Stat(g.View, "view.css")
			views[g.Name] = listing{folderOf(g), err == nil, g.Phrases}
		}
	}
	base := "./" + strings.Repeat("../", strings.Count(r.URL.EscapedPath(), "/")-1)
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_ = page.Execute(w, map[string]any{"Base": base, "Back": back, "Book": book, "Views": views}) // fails only if the client has gone
}

// Style returns what every page's styles begin from, for a page that must hold its own.
func Style() template.CSS {
	text, _ := dist.ReadFile("dist/main.css") // which is embedded
	return template.CSS(text)
}
