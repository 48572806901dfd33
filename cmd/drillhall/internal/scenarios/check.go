// Package scenarios joins the game scenario to the director and to exercises: it checks and
// generates scenarios, and reads debriefs from their recordings.
package scenarios

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/games/scenario"
	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/internal/cue"
	"github.com/drillhall/drillhall/internal/director"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/form"
	"github.com/drillhall/drillhall/internal/trial"
	"github.com/drillhall/drillhall/recording"
)

// load reads a scenario, with any further parameters, and checks its logic without playing
// it. Mistakes in its files are [blame.Mistakes].
func load(fsys fs.FS, name string, set map[string]string) (*game.Setup, *cue.Announcement, error) {
	return loadAs("", fsys, name, set)
}

func loadAs(preset string, fsys fs.FS, name string, set map[string]string) (*game.Setup, *cue.Announcement, error) {
	all := map[string]string{"scenario": name}
	maps.Copy(all, set)
	setup, err := scenario.Game().ConfigureIn(fsys, preset, all)
	if err != nil {
		return nil, nil, err
	}
	a, err := announce(setup)
	return setup, a, err
}

func announce(setup *game.Setup) (*cue.Announcement, error) {
	a, err := director.Announce(setup.Spec.Direction, 0)
	if err == nil {
		err = director.Check(a)
	}
	return a, err
}

// A summary describes a scenario that has no mistakes.
type summary struct {
	Title     string    `json:"title"`
	People    int       `json:"people"`
	Stages    int       `json:"stages"`
	Marks     int       `json:"marks"`
	Automatic int       `json:"automatic"` // of those
	Layouts   []outcome `json:"layouts"`
	Warnings  []string  `json:"warnings,omitempty"`
}

// An outcome is how a scripted trainee did in one layout.
type outcome struct {
	Layout  string  `json:"layout"`
	Marks   float64 `json:"marks"`
	Seconds float64 `json:"seconds"`
}

func (s *summary) sentences() []string {
	all := []string{fmt.Sprintf("People: %d. Stages: %d. Marks: %d, of which %d score automatically.", s.People, s.Stages, s.Marks, s.Automatic)}
	for _, o := range s.Layouts {
		all = append(all, fmt.Sprintf("In %s, a scripted trainee earned %v in %s.", o.Layout, o.Marks, cue.Clock(game.Millis(1000*o.Seconds))))
	}
	return all
}

// check is [load], after which agents play each layout, taking every step that the
// checklist lists. That finds what is out of reach or never appears, and errors in scripts.
func check(ctx context.Context, fsys fs.FS, name string) (*summary, error) {
	setup, a, err := load(fsys, name, nil)
	if err != nil {
		return nil, err
	}
	bus, err := dispatch.EmbedDirector()
	if err != nil {
		return nil, err
	}
	defer bus.Close()

	s := &summary{Title: setup.Spec.Scene.(scenario.Scene).Title, People: len(setup.Spec.Roles)}
	var tasks []scenario.Task
	for _, stage := range scenario.Checklist(setup) {
		s.Stages, tasks = s.Stages+1, append(tasks, stage.Tasks...)
	}
	var faults []error
	var report form.Report
	missed := map[string][]string{} // the layouts, by task
	for _, layout := range a.Layouts {
		config := setup.Config
		config.Params = map[string]string{"scenario": name, "layout": layout.Name}
		w := &watcher{}
		scores, err := rehearse(ctx, bus, setup, config, w)
		if err != nil {
			return nil, err
		}
		s.Layouts = append(s.Layouts, outcome{layout.Name, scores[game.Total], scores["time"]})
		for _, fault := range w.faults {
			faults = append(faults, fmt.Errorf("%s (while the layout %s was played)", fault, layout.Name))
		}
		for _, t := range tasks {
			if !t.Manual && !w.marks[t.ID].Earned {
				missed[t.ID] = append(missed[t.ID], layout.Name)
			}
		}
	}

	for _, t := range tasks {
		if s.Marks += t.Marks; t.Manual {
			continue
		}
		s.Automatic += t.Marks
		code := a.Logic.Marks[slices.IndexFunc(a.Logic.Marks, func(m cue.Mark) bool { return m.Name == t.ID })].When
		switch at := (blame.Pos{File: code.File, Line: code.Line, Col: 1}); {
		case missed[t.ID] == nil:
		case len(missed[t.ID]) == len(a.Layouts) && scenario.Listed(setup, t.ID):
			report.Errorf(at, "the mark %q cannot be earned: a trainee who took its steps did not get it; perhaps something is out of reach, or never appears", t.ID)
		default: // it may be meant for another layout, or wait for the trainer
			s.Warnings = append(s.Warnings, fmt.Sprintf("%s:%d:%d: warning: a trainee who took every listed step did not earn %q in %v", at.File, at.Line, at.Col, t.ID, missed[t.ID]))
		}
	}
	return s, errors.Join(append(faults, report.Err())...)
}

func rehearse(ctx context.Context, bus *dispatch.Bus, setup *game.Setup, config game.Config, w *watcher) (game.Scores, error) {
	trainer := setup.Spec.Outsiders[0]
	spec := trial.Spec{Attempt: "check", Config: config, Lockstep: true, Seats: []trial.Seat{trial.AgentSeat(trainer, "idle")}}
	for _, role := range setup.Spec.Roles {
		spec.Seats = append(spec.Seats, trial.AgentSeat(role, "expert"))
	}
	t, err := trial.New(spec, game.Catalog{scenario.Game()}, trial.Options{Direct: bus.Direct, Agents: map[string]agent.Agent{trainer.Name: w}})
	if err != nil {
		return nil, err
	}
	result := t.Run(ctx)
	if result.Status != recording.Completed {
		return nil, errors.New(result.Reason)
	}
	return result.Scores, nil
}

// A watcher sits in the trainer's seat.
type watcher struct {
	marks  map[string]scenario.Mark
	faults []string // as the trainer is told them, which is with any file and line first
}

func (w *watcher) Act(f agent.Frame) []game.Input {
	w.marks = f.View.(scenario.View).Desk.Marks
	for _, e := range f.Events {
		if n, ok := e.Value.(scenario.Note); ok && n.Kind == "error" && len(w.faults) < form.MaxMistakes && !slices.Contains(w.faults, n.Text) {
			w.faults = append(w.faults, n.Text)
		}
	}
	return nil
}
