package exercise

import (
	"archive/zip"
	"bytes"
	"cmp"
	"io/fs"
	"strings"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/director"
	"github.com/drillhall/drillhall/internal/form"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/wire"
)

// maxGenerated is for one request.
const maxGenerated = 20

// Scenarios lists the library's.
func (h *Hall) Scenarios() ([]Listed, error) {
	drafts, err := h.Library.List()
	all := []Listed{}
	for _, d := range drafts {
		if files, err := h.Library.FS(d.Name); err == nil {
			l := h.title(d.Name, files)
			l.BuiltIn, l.Saved = h.Library.IsBuiltIn(d.Name), d.Saved
			all = append(all, l)
		}
	}
	return all, err
}

// title makes do with the name of a scenario that cannot be read, whose mistakes its editor shows.
func (h *Hall) title(name string, files fs.FS) Listed {
	listed := Listed{Name: name, Title: name}
	text, _ := game.NewFolder(files).ReadText(h.Library.Main, maxTextBytes)
	for _, e := range form.Parse(new(form.Report), h.Library.Main, "a scenario", text).Entries {
		switch strings.ToLower(e.Key.Text) {
		case "title":
			listed.Title = cmp.Or(e.Value.Text, name)
		case "about":
			listed.About = e.Value.Text
		}
	}
	return listed
}

// NewScenario copies one, or with "" starts a blank one.
func (h *Hall) NewScenario(name, from string) (desk.Draft, error) {
	main, blank, _ := h.World.Files()
	files := map[string][]byte{main: blank}
	if from != "" {
		if err := h.each(from, func(file string, content []byte) error { files[file] = content; return nil }); err != nil {
			return desk.Draft{}, err
		}
	}
	return h.Library.Add(name, files)
}

func (h *Hall) each(name string, take func(file string, content []byte) error) error {
	d, err := h.Library.Describe(name)
	for i := 0; i < len(d.Files) && err == nil; i++ {
		var content []byte
		if content, err = h.Library.Read(name, d.Files[i].Path); err == nil {
			err = take(d.Files[i].Path, content)
		}
	}
	return err
}

// Download returns a scenario's folder as a ZIP file.
func (h *Hall) Download(name string) (route.File, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	err := h.each(name, func(file string, content []byte) error {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name + "/" + file, Method: zip.Deflate, Modified: time.Now()})
		if err == nil {
			_, err = w.Write(content)
		}
		return err
	})
	if err == nil {
		err = archive.Close()
	}
	return route.File{Name: name + ".zip", Type: "application/zip", Content: packed.Bytes()}, err
}

// Preview returns what the trainer would see of a layout before play.
func (h *Hall) Preview(name, layout string) (*wire.Welcome, error) {
	setup, _, err := h.configure(Terms{Scenario: name, Layout: layout})
	if err != nil {
		return nil, err
	}
	return opening(setup, 0, setup.Spec.Outsiders[0]), nil
}

// Generate makes plans of events for a scenario.
func (h *Hall) Generate(name string, w director.Wish) (Generated, error) {
	files, err := h.Library.FS(name)
	if err != nil {
		return Generated{}, err
	} else if w.Count < 1 || w.Count > maxGenerated {
		return Generated{}, route.Invalidf("Ask for from 1 to %d at a time.", maxGenerated)
	}
	batch, err := h.World.Generate(files, w)
	g := Generated{Batch: *batch}
	g.Scenarios, g.Rejected = append([]director.Storyline{}, g.Scenarios...), append([]director.Rejection{}, g.Rejected...)
	if err != nil {
		g.Obstacle = err.Error()
	}
	return g, nil
}
