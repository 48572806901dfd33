package clubhouse

import (
	"errors"
	"fmt"
	"html/template"
	"io"
	"net/http"
	"os"
	"slices"

	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/internal/tournament"
	"github.com/drillhall/drillhall/web"
)

// A document is a file that the teacher is given.
type document struct {
	name, mediaType string
	write           func(io.Writer) error
}

const csvType = "text/csv; charset=utf-8"

func tablesOf(e *tournament.Edition, links Links) []document {
	return []document{
		{"grades.csv", csvType, e.Grades().WriteCSV},
		{"grades.xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", e.Grades().WriteWorkbook},
		{"matches.csv", csvType, e.Results(links.Match).WriteCSV},
	}
}

func (c Config) invitations() document {
	return document{"tokens.csv", csvType, c.Tournament.Invitations(c.Tokens, c.Links.For).WriteCSV}
}

func (h *House) download(w http.ResponseWriter, r *http.Request, v *visitor) error {
	name, offered := r.URL.Query().Get("file"), []document{h.invitations()}
	if latest, err := h.played(v); err == nil {
		offered = append(offered, tablesOf(latest.edition, h.Links)...)
	} else if v != h.teacher || name != offered[0].name {
		return err
	}
	i := slices.IndexFunc(offered, func(d document) bool { return d.name == name })
	if i < 0 {
		return refuse(http.StatusNotFound, "There is no such file.")
	}
	route.Attach(w, name, offered[i].mediaType)
	return offered[i].write(w)
}

func (d document) save(t *tournament.Tournament) (path string, _ error) {
	path = t.Path(d.name)
	if err := store.WriteFile(path, func(f *os.File) error { return d.write(f) }); err != nil {
		return path, fmt.Errorf("cannot write %s, which a spreadsheet may have open: %w", path, err)
	}
	return path, nil
}

// SaveTokens writes the table of every team's link, and returns its path.
func (h *House) SaveTokens() (string, error) { return h.invitations().save(h.Tournament) }

// Save writes the standings, as a page that needs no other file, and the tables. It returns their paths.
func Save(t *tournament.Tournament, e *tournament.Edition, links Links) (paths []string, errs error) {
	page := document{name: "standings.html", write: func(w io.Writer) error {
		own, err := files.ReadFile(styleFile)
		f := frame{Title: e.Title, Style: web.Style() + template.CSS(own)}
		return errors.Join(err, f.write(w, "standings", standingsPage{e, e.Standings(), links, t.Warnings}))
	}}
	for _, d := range append([]document{page}, tablesOf(e, links)...) {
		path, err := d.save(t)
		paths, errs = append(paths, path), errors.Join(errs, err)
	}
	return paths, errs
}
