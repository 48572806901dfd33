package console

import (
	"encoding/json"
	"net/http"
	"strings"

	"github.com/drillhall/drillhall/internal/debrief"
	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/exercise"
	"github.com/drillhall/drillhall/internal/hub"
	"github.com/drillhall/drillhall/internal/replay"
	"github.com/drillhall/drillhall/internal/route"
)

// needHall has some endpoints say so in a program that has no exercises.
func (c *Console) needHall(all []endpoint) []endpoint {
	if c.hall != nil {
		return all
	}
	for i := range all {
		all[i].serve = func(call) (any, error) { return nil, route.Invalidf("This program has no game for exercises.") }
	}
	return all
}

func (c *Console) exerciseEndpoints() []endpoint {
	h := c.hall
	id := func(r call) string { return r.PathValue("exercise") }
	of := func(serve func(exercise.Exercise, call) (any, error)) func(call) (any, error) {
		return func(r call) (any, error) {
			x, err := h.Describe(id(r))
			if err != nil {
				return nil, err
			}
			return serve(x, r)
		}
	}
	all := []endpoint{
		{"GET /exercises", desk.Run, func(call) (any, error) { return h.List(), nil }},
		{"POST /exercises", desk.Run, with(func(r call, t exercise.Terms) (any, error) { return h.Add(t, r.by.Name) })},
		{"GET /exercises/{exercise}", desk.Run, func(r call) (any, error) { return h.Describe(id(r)) }},
		{"DELETE /exercises/{exercise}", desk.Manage, func(r call) (any, error) { return nothing, h.Delete(r.Context(), id(r)) }},
		{"POST /exercises/{exercise}/start", desk.Run, func(r call) (any, error) { return nothing, h.Start(r.Context(), id(r)) }},
		{"PUT /exercises/{exercise}/pause", desk.Run, func(r call) (any, error) { return nothing, h.Hold(r.Context(), id(r), true) }},
		{"DELETE /exercises/{exercise}/pause", desk.Run, func(r call) (any, error) { return nothing, h.Hold(r.Context(), id(r), false) }},
		{"POST /exercises/{exercise}/rewind", desk.Run, with(func(r call, to exercise.Rewind) (any, error) { return nothing, h.Rewind(r.Context(), id(r), to) })},
		{"POST /exercises/{exercise}/seat", desk.Run, func(r call) (any, error) { return h.Lead(id(r)) }},
	}
	theatre := &replay.Theatre{} // which lists the same routes
	if h != nil {
		theatre = h.Theatre
	}
	for _, r := range theatre.Routes() {
		all = append(all, endpoint{r.Method + " /exercises/{exercise}" + r.Path, desk.Run, of(func(x exercise.Exercise, call call) (any, error) {
			return r.Serve(replay.Call{Request: call.Request, Shelf: x})
		})})
	}

	// A study's trial is debriefed as a run is.
	for pattern, serve := range map[string]func(debriefing) (any, error){
		"GET /debrief": func(d debriefing) (any, error) { return route.Compressed(d.Debrief), nil },
		"GET /report":  func(d debriefing) (any, error) { return d.Report(d.call.URL.Query().Get("trainee")) },
		"GET /xapi":    debriefing.statements,
		"POST /marks":  c.review,
	} {
		method, path, _ := strings.Cut(pattern, " ")
		all = append(all,
			endpoint{method + " /exercises/{exercise}/recordings/{id}" + path, desk.Run, of(func(x exercise.Exercise, r call) (any, error) {
				if r.Method == http.MethodPost && x.CarriedOn(r.PathValue("id")) {
					return nil, route.Invalidf("This run has been carried on since. Reload the page, and give the mark again.")
				}
				d, err := c.debrief(x, x.Scenario, r)
				if err != nil {
					return nil, err
				}
				x.Annotate(d.Debrief)
				return serve(d)
			})},
			endpoint{method + " /studies/{study}/recordings/{id}" + path, desk.SeeConditions, c.at(func(study hub.Desk, r call) (any, error) {
				d, err := c.debrief(study.Shelf(), r.PathValue("study"), r)
				if err != nil {
					return nil, err
				}
				return serve(d)
			})})
	}
	return c.needHall(all)
}

// A debriefing is a call about one recording.
type debriefing struct {
	*debrief.Debrief
	call           call
	path, scenario string
}

func (c *Console) debrief(shelf replay.Shelf, scenario string, r call) (d debriefing, err error) {
	name, ok := shelf.Name(r.PathValue("id"))
	if !ok {
		return d, route.Invalidf("There is no such recording here.")
	}
	d = debriefing{call: r, path: c.Store.Path(name), scenario: scenario}
	d.Debrief, err = c.hall.World.Debrief(d.path)
	return d, err
}

func (c *Console) review(d debriefing) (any, error) {
	remark, err := route.Body[debrief.Remark](d.call.Request)
	if err != nil {
		return nil, err
	}
	remark.By, remark.At, remark.Until = d.call.by.Name, c.Now().UTC(), nil
	return d.Debrief, d.Review(d.path, remark)
}

func (d debriefing) statements() (any, error) {
	text, err := json.MarshalIndent(d.Statements(route.Home(d.call.Request), d.scenario), "", "  ")
	return route.File{Name: d.ID + "-xapi.json", Type: "application/json", Content: text}, err
}
