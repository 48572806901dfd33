package scenarios

import (
	"context"
	_ "embed"
	"errors"
	"io/fs"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/drillhall/drillhall/examples"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/games/scenario"
	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/internal/cue"
	"github.com/drillhall/drillhall/internal/director"
	"github.com/drillhall/drillhall/internal/exercise"
	"github.com/drillhall/drillhall/internal/form"
)

// plansFile has those that the trainer has accepted. Only the console reads it.
const plansFile = "plans.yaml"

//go:embed blank.yaml
var blank []byte

// World is the game scenario as an [exercise.World], which says what each method does.
type World struct{}

// Files implements [exercise.World].
func (World) Files() (string, []byte, fs.FS) { return scenario.MainFile, blank, examples.Scenarios }

// CheckAsset implements [exercise.World].
func (World) CheckAsset(name string, data []byte) error { return scenario.CheckAsset(name, data) }

func configure(files fs.FS, t exercise.Terms) (*game.Setup, *cue.Announcement, error) {
	set := map[string]string{"layout": t.Layout, "plan": t.Plan, "guided": strconv.FormatBool(t.Guided)}
	if t.Trainees != 0 {
		set["trainees"] = strconv.Itoa(t.Trainees)
	}
	return loadAs(map[bool]string{true: "plan"}[t.Flat], files, scenario.MainFile, set)
}

func parts(setup *game.Setup) (all []exercise.Casting) {
	for _, p := range setup.Spec.Scene.(scenario.Scene).Cast {
		all = append(all, exercise.Casting{Named: exercise.Named{ID: p.ID, Label: p.Label}, Trainee: p.Trainee})
	}
	return all
}

// opening returns what the trainer sees before play.
func opening(setup *game.Setup) scenario.View {
	return setup.Rules.New(0).View(setup.Spec.Outsiders[0]).(scenario.View)
}

// Configure implements [exercise.World].
func (World) Configure(files fs.FS, t exercise.Terms) (*game.Setup, []exercise.Casting, error) {
	fresh := t.Plan == "generate"
	if fresh {
		t.Plan = ""
	}
	setup, a, err := configure(files, t)
	if err == nil && fresh {
		if t.Plan, err = draw(a, setup.Spec.Scene.(scenario.Scene).Duration.Duration()); err == nil {
			setup, _, err = configure(files, t)
		}
	}
	if err != nil {
		return nil, nil, err
	}
	return setup, parts(setup), nil
}

// draw generates a plan before play, while a failure can still be put right. It tries
// shorter ones if the knowledge base has too few events to fill the time.
func draw(a *cue.Announcement, limit time.Duration) (string, error) {
	for length := min(limit, 10*time.Minute); ; length = length * 2 / 3 {
		batch, err := director.Generate(a, director.Wish{Aim: cue.Aim{Length: length.Seconds()}, Count: 1, Seed: rand.Uint64(), Layout: a.Layout})
		if err == nil {
			return batch.Scenarios[0].Plan, nil
		} else if length < time.Minute {
			return "", err
		}
	}
}

// Outline implements [exercise.World].
func (World) Outline(files fs.FS, trainees int) exercise.Outline {
	o := exercise.Outline{Stock: scenario.InStock(), Layouts: []exercise.Named{}, Parts: []exercise.Casting{}, Plans: []exercise.Kept{}, Events: []string{}, Objectives: []string{}}
	setup, a, err := configure(files, exercise.Terms{Trainees: trainees})
	if err == nil {
		o.Title, o.Parts = setup.Spec.Scene.(scenario.Scene).Title, parts(setup)
		for _, l := range opening(setup).Desk.Layouts {
			o.Layouts = append(o.Layouts, exercise.Named{ID: l.ID, Label: l.Label})
		}
		batch, _ := director.Generate(a, director.Wish{}) // which makes none, and lists what it could use
		o.Events, o.Objectives = append(o.Events, batch.Events...), append(o.Objectives, batch.Objectives...)
		o.Plans, err = readPlans(files, setup)
	}
	o.Mistakes = mistakes(err)
	return o
}

// mistakes is never nil. An error that has no place is the main file's.
func mistakes(err error) blame.Mistakes {
	found, placed := errors.AsType[blame.Mistakes](err)
	if !placed && err != nil {
		return blame.Mistakes{{File: scenario.MainFile, Message: err.Error()}}
	}
	return append(blame.Mistakes{}, found...)
}

// optional reads a file that need not be there.
func optional(files fs.FS, report *form.Report, file string) string {
	data, err := fs.ReadFile(files, file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		report.Errorf(blame.Top(file), "this file cannot be read")
	}
	text, _ := report.Contents(file, data)
	return text
}

// readPlans returns those that can be played, and the mistakes in the rest.
func readPlans(files fs.FS, setup *game.Setup) ([]exercise.Kept, error) {
	d := form.Decoder{Report: new(form.Report)}
	var written []exercise.Kept
	if root := form.Parse(d.Report, plansFile, "a file of plans", optional(files, d.Report, plansFile)); d.Err() == nil && root.Shape != form.Empty {
		d.Decode(root, "a list of plans", &written)
	}
	sound := []exercise.Kept{}
	for i, p := range written {
		at := d.Node(&written[i].Plan)
		if !at.Given() {
			continue
		}
		config := setup.Config
		config.Params = map[string]string{"scenario": scenario.MainFile, "layout": p.Layout, "plan": p.Plan}
		planned, err := game.Catalog{scenario.Game()}.Load(config)
		if err == nil {
			_, err = announce(planned)
		}
		if err != nil {
			d.Errorf(at.Pos, "%s: %s", p.Name, mistakes(err)[0].Message)
		} else {
			sound = append(sound, p)
		}
	}
	return sound, d.Err()
}

// Generate implements [exercise.World].
func (World) Generate(files fs.FS, w director.Wish) (*director.Batch, error) {
	_, a, err := configure(files, exercise.Terms{})
	if err != nil {
		return &director.Batch{}, err
	}
	return director.Generate(a, w)
}

// Rehearse implements [exercise.World].
func (World) Rehearse(ctx context.Context, files fs.FS) ([]string, error) {
	s, err := check(ctx, files, scenario.MainFile)
	var lines []string
	if err != nil {
		lines = strings.Split(err.Error(), "\n")
	}
	if s != nil {
		lines = append(append(lines, s.Warnings...), s.sentences()...)
	}
	return lines, context.Cause(ctx)
}
