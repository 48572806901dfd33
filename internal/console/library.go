package console

import (
	"net/http"
	"strconv"

	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/director"
	"github.com/drillhall/drillhall/internal/exercise"
	"github.com/drillhall/drillhall/internal/route"
)

func (c *Console) libraryEndpoints() []endpoint {
	h := c.hall
	name := func(r call) string { return r.PathValue("scenario") }
	return c.needHall([]endpoint{
		{"GET /scenarios", desk.Run, func(call) (any, error) { return h.Scenarios() }},
		{"PUT /scenarios/{scenario}", desk.Run, func(r call) (any, error) { return h.NewScenario(name(r), r.URL.Query().Get("from")) }},
		{"GET /scenarios/{scenario}", desk.Run, func(r call) (any, error) { return h.Library.Describe(name(r)) }},
		{"DELETE /scenarios/{scenario}", desk.Manage, func(r call) (any, error) { return nothing, h.Library.Remove(name(r)) }},
		{"GET /scenarios/{scenario}/zip", desk.Run, func(r call) (any, error) { return h.Download(name(r)) }},
		{"POST /scenarios/{scenario}/files", desk.Run, c.upload},
		{"GET /scenarios/{scenario}/files/{path...}", desk.Run, func(r call) (any, error) { return readFile(h.Library, name(r), r) }},
		{"PUT /scenarios/{scenario}/files/{path...}", desk.Run, func(r call) (any, error) {
			return h.Write(name(r), r.PathValue("path"), r.URL.Query().Get("over"), r.Body)
		}},
		{"DELETE /scenarios/{scenario}/files/{path...}", desk.Run, func(r call) (any, error) { return h.Library.RemoveFile(name(r), r.PathValue("path")) }},
		{"POST /scenarios/{scenario}/check", desk.Run, c.outline},
		{"POST /scenarios/{scenario}/preview", desk.Run, func(r call) (any, error) { return h.Preview(name(r), r.URL.Query().Get("layout")) }},
		{"POST /scenarios/{scenario}/generate", desk.Run, with(func(r call, w director.Wish) (any, error) { return h.Generate(name(r), w) })},
		{"POST /scenarios/{scenario}/rehearse", desk.Run, c.rehearse},
	})
}

func (c *Console) upload(r call) (any, error) {
	const most = 200 << 20 // with what is passed over
	r.Body = http.MaxBytesReader(nil, r.Body, most)
	form, err := r.MultipartReader()
	if err != nil {
		return nil, route.Invalidf("The body is a form of files, each in a field that is named by its path.")
	}
	intent := exercise.Intent{Fresh: r.has("new"), Whole: r.has("replace"), Keep: r.URL.Query().Get("keep")}
	return c.hall.Upload(r.PathValue("scenario"), intent, form)
}

func (c *Console) outline(r call) (any, error) {
	files, err := c.hall.Library.FS(r.PathValue("scenario"))
	if err != nil {
		return nil, err
	}
	trainees, err := strconv.Atoi(r.URL.Query().Get("trainees"))
	if err != nil && r.has("trainees") {
		return nil, route.Invalidf("The number of trainees is a whole number.")
	}
	return c.hall.World.Outline(files, trainees), nil
}

func (c *Console) rehearse(r call) (any, error) {
	files, err := c.hall.Library.FS(r.PathValue("scenario"))
	if err != nil {
		return nil, err
	}
	return c.hall.World.Rehearse(r.Context(), files)
}
