package web

import (
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"html/template"
	"io"
)

var (
	//go:embed results.gohtml
	savedText string

	saved = template.Must(template.New("").Parse(savedText))
)

// SavedResults writes the results page as one file, which holds its figures, its
// styles and its scripts, and may fetch nothing.
func SavedResults(w io.Writer, title string, figures any) error {
	var errs []error
	read := func(name string) []byte {
		content, err := dist.ReadFile("dist/" + name)
		errs = append(errs, err)
		return content
	}
	imports := map[string]string{}
	for _, name := range []string{"vendor.js", "vendor-plot.js"} {
		imports["./"+name] = "data:text/javascript;base64," + base64.StdEncoding.EncodeToString(read(name))
	}
	// The template does not know an import map for JSON, and would escape it as text.
	importMap, err := json.Marshal(map[string]any{"imports": imports})
	data := map[string]any{
		"Title": title, "Figures": figures, "Imports": template.HTML(importMap),
		"Script": template.JS(read("saved.js")), "Style": template.CSS(read("saved.css")),
	}
	if err := errors.Join(append(errs, err)...); err != nil {
		return err
	}
	return saved.Execute(w, data)
}
