package clubhouse

import (
	"bytes"
	"embed"
	"errors"
	"html/template"
	"io"
	"log/slog"
	"net/http"
	"slices"
	texttemplate "text/template"

	"github.com/drillhall/drillhall/internal/tournament"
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
		Shut    string
		Edition *tournament.Edition // the latest, or nil
		Teams   []teacherRow
	}

	teacherRow struct {
		state
		Link     string
		Ungraded bool // its programs are not those that the latest round robin played
	}

	standingsPage struct {
		*tournament.Edition
		Rows     []*tournament.Standing
		Links    Links // or "" where the page is served
		Warnings []string
	}
)

func (h *House) home(w http.ResponseWriter, r *http.Request, v *visitor) error {
	latest, err := h.results()
	if err != nil {
		return err
	}
	club := v
	if v == h.teacher {
		i := slices.IndexFunc(h.clubs, func(club *visitor) bool { return club.team.ID == r.URL.Query().Get("team") })
		if i < 0 {
			h.show(w, http.StatusOK, v, "teacher", h.overview(latest.edition))
			return nil
		}
		club = h.clubs[i]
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

func (h *House) overview(latest *tournament.Edition) teacherPage {
	page := teacherPage{House: h, Shut: h.shut(), Edition: latest}
	for _, club := range h.clubs {
		row := teacherRow{state: club.now(), Link: h.Links.For(club.token)}
		row.Ungraded = latest != nil && !slices.ContainsFunc(latest.Entrants, row.Entrant.SameWork)
		page.Teams = append(page.Teams, row)
	}
	return page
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
