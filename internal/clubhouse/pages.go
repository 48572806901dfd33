package clubhouse

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"io"
	"log/slog"
	"net/http"
	"os"
	"slices"
	texttemplate "text/template"

	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/internal/tournament"
	"github.com/drillhall/drillhall/web"
)

//go:embed pages
var files embed.FS

const styleFile = "pages/style.css"

var pages = template.Must(template.New("").Funcs(wording).ParseFS(files, "pages/*.gohtml"))

// A frame is what every page has round its content.
type frame struct {
	Title   string
	Who     string       // is signed in, or ""
	Teacher bool         // is
	Style   template.CSS // of a page that is saved
	Content template.HTML
}

func (f frame) write(w io.Writer, page string, data any) error {
	var content bytes.Buffer
	if err := pages.ExecuteTemplate(&content, page, data); err != nil {
		return err
	}
	f.Content = template.HTML(content.String()) // which the template has escaped
	return pages.ExecuteTemplate(w, "frame", f)
}

func (h *House) show(w http.ResponseWriter, status int, v *visitor, page string, data any) {
	f := frame{Title: h.Tournament.Title, Teacher: v == h.teacher}
	if f.Teacher {
		f.Who = "Teacher"
	} else if v != nil {
		f.Who = v.team.Name
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	if err := f.write(w, page, data); errors.As(err, new(texttemplate.ExecError)) { // any other says that the client has gone
		slog.Error("a page could not be made", "error", err)
	}
}

// The data of each page.
type (
	door struct {
		Wrong bool
		Match string // that the caller was going to
	}

	teamPage struct {
		state
		*House
		Visiting    bool   // it is the teacher who looks
		Shut        string // why no upload is taken
		CanPractise bool

		Edition  *tournament.Edition // the latest, if the team was in it
		Standing *tournament.Standing
		Ranked   int // teams in that
	}

	teacherPage struct {
		*House
		Shut  string
		Teams []teacherRow
	}

	teacherRow struct {
		state
		Link string
	}

	standingsPage struct {
		*tournament.Edition
		Rows     []*tournament.Standing
		Links    Links // or "" where the page is served
		Warnings []string
	}
)

func (h *House) home(w http.ResponseWriter, r *http.Request, v *visitor) error {
	club := v
	if v == h.teacher {
		i := slices.IndexFunc(h.clubs, func(club *visitor) bool { return club.team.ID == r.URL.Query().Get("team") })
		if i < 0 {
			page := teacherPage{House: h, Shut: h.shut()}
			for _, club := range h.clubs {
				page.Teams = append(page.Teams, teacherRow{club.now(), h.Links.For(club.token)})
			}
			h.show(w, http.StatusOK, v, "teacher", page)
			return nil
		}
		club = h.clubs[i]
	}

	latest, err := h.results()
	if err != nil {
		return err
	}
	page := teamPage{state: club.now(), House: h, Visiting: club != v, Shut: h.shut()}
	page.CanPractise = canPlay(h.Tournament.DrawPractice(page.Entrant, h.Tournament.Venues[0], 0))
	for _, s := range latest.standings {
		if s.ID == club.team.ID {
			page.Edition, page.Standing = latest.edition, s
		}
		page.Ranked += min(s.Place, 1)
	}
	if page.Busy != "" {
		w.Header().Set("Refresh", "2")
	}
	h.show(w, http.StatusOK, v, "team", page)
	return nil
}

// played returns the latest results, to the teacher.
func (h *House) played(v *visitor) (results, error) {
	if v != h.teacher {
		return results{}, refuse(http.StatusForbidden, "That is for the teacher. Your team's own results are on its page.")
	}
	latest, err := h.results()
	if latest.edition == nil && err == nil {
		err = refuse(http.StatusNotFound, "The round robin has not been played yet. Give the same command without --serve or --uploads, which you can do while this server runs.")
	}
	return latest, err
}

func (h *House) standings(w http.ResponseWriter, _ *http.Request, v *visitor) error {
	latest, err := h.played(v)
	if err == nil {
		h.show(w, http.StatusOK, v, "standings", standingsPage{latest.edition, latest.standings, "", h.Tournament.Warnings})
	}
	return err
}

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
