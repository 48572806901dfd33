package debrief

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"net/http"
	"slices"
	"time"

	"github.com/drillhall/drillhall/internal/cue"
	"github.com/drillhall/drillhall/internal/route"
)

var (
	//go:embed report.gohtml
	reportText string

	//go:embed report.css
	reportStyle string

	report = template.Must(template.New("").Funcs(template.FuncMap{
		"clock": cue.Clock,
		"when":  func(t time.Time) string { return t.Local().Format("2 January 2006, 15:04 MST") },
	}).Parse(reportText))
)

// A sheet is what a report is made from.
type sheet struct {
	*Debrief
	Style     template.CSS
	Trainee   *Actor // or nil, for the whole exercise
	Incidents []Incident
}

// Trainees leaves out the role players.
func (s sheet) Trainees() []Actor {
	return slices.DeleteFunc(slices.Clone(s.Cast), func(a Actor) bool { return !a.Trainee })
}

// Who names the trainee in a role, unless there is no other.
func (s sheet) Who(role string) string {
	trainees := s.Trainees()
	if i := slices.IndexFunc(trainees, func(a Actor) bool { return a.Role == role }); i >= 0 && len(trainees) > 1 {
		return trainees[i].String()
	}
	return ""
}

func (a Actor) String() string {
	switch {
	case a.Agent:
		return a.Label + " (stand-in)"
	case a.Name != "":
		return a.Name + " (" + a.Label + ")"
	}
	return a.Label
}

// Missed returns the tasks that are known not to have been done.
func (s Section) Missed() []Criterion {
	return slices.DeleteFunc(slices.Clone(s.Tasks), func(t Criterion) bool { return t.Earned || t.Unjudged })
}

// Report returns a page to print, which needs no other file: for the trainee in a role, or with "" for everyone.
func (d *Debrief) Report(role string) (http.Handler, error) {
	s := sheet{Debrief: d, Style: template.CSS(reportStyle)}
	if i := slices.IndexFunc(d.Cast, func(a Actor) bool { return a.Role == role && a.Trainee }); i >= 0 {
		s.Trainee = &d.Cast[i]
	} else if role != "" {
		return nil, route.Invalidf("No trainee had the part %.60q.", role)
	}
	for _, in := range d.Timeline {
		// The trainer's own notes are not for trainees.
		if role == "" && (in.Kind == Inject || in.Kind == Bookmark) || role != "" && in.Role == role && (in.Kind == Deed || in.Kind == Talk) {
			s.Incidents = append(s.Incidents, in)
		}
	}
	var page bytes.Buffer
	err := report.Execute(&page, s)
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		sum := sha256.Sum256([]byte(reportStyle))
		w.Header().Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'; style-src 'sha256-"+base64.StdEncoding.EncodeToString(sum[:])+"'")
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = w.Write(page.Bytes()) // fails only if the client has gone
	}), err
}
