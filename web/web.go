// Package web serves the browser client, which is built from src into dist and
// embedded, so that Go alone builds the whole product.
package web

import (
	"bytes"
	"embed"
	"io/fs"
	"net/http"
	"strings"
)

var (
	//go:embed dist
	dist embed.FS

	//go:embed index.html
	page []byte
)

// Assets serves the scripts and styles under /assets/.
func Assets() http.Handler {
	files, _ := fs.Sub(dist, "dist") // fails only for an invalid name
	return http.StripPrefix("/assets/", http.FileServerFS(files))
}

// Page serves the one page that every address shows. Its base is the way back
// up to the root, so that the client needs to know no host or prefix.
func Page(w http.ResponseWriter, r *http.Request) {
	base := "./" + strings.Repeat("../", strings.Count(r.URL.EscapedPath(), "/")-1)
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = w.Write(bytes.Replace(page, []byte(`<base href="./"`), []byte(`<base href="`+base+`"`), 1)) // fails only if the client has gone
}
