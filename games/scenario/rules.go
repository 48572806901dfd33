package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/choice"
)

const (
	tick      game.Millis = 50
	trainerID             = "trainer"
)

// rules are a scenario with its parameters decided.
type rules struct {
	params
	plan     bool // it is played on a drawing
	lastTick int
	cast     []member
	tasks    []task
	grounds  map[string]*Ground // by layout
	spec     game.Spec

	// For the trainer's desk.
	stages           []Stage
	injects, layouts []Choice
}

// A member is one person in a role.
type member struct {
	*role
	id     string
	label  string
	number int // among those of the role, from 0
}

func (r *role) label() string { return cmp.Or(r.Label, strings.ReplaceAll(r.ID, "_", " ")) }

func (r *role) otherwise() string { return cmp.Or(r.Otherwise, "I can't remember.") }

func newRules(p params, plan bool) (game.Rules, error) {
	s := &p.Scenario.Content
	if p.Scenario.Name == "" {
		return nil, game.BadParam("scenario", "must name one; the built-in ones are %s", strings.Join(BuiltIn(), ", "))
	} else if err := s.checkBounds(); err != nil {
		return nil, game.BadParam("scenario", "%w", err)
	}
	r := &rules{params: p, plan: plan, tasks: s.tasks(), grounds: map[string]*Ground{}, stages: []Stage{}, injects: []Choice{}}
	r.Layout = cmp.Or(p.Layout, s.Layouts[0].ID)
	if _, err := choice.Find(s.Layouts, func(l layout) string { return l.ID }, r.Layout, "the scenario has no layout"); err != nil {
		return nil, &game.ParamError{Name: "layout", Err: err}
	} else if p.Plan != "" && s.Knowledge == nil {
		return nil, game.BadParam("plan", "needs a scenario with a knowledge base")
	} else if g := p.Generate; !r.generates() && (g.Length != nil || g.Difficulty != nil || g.Objectives != "") {
		return nil, game.BadParam("plan", "must be generate, or the parameters that begin with generate would have no effect")
	}
	r.lastTick = int(*cmp.Or(p.Duration, &s.Duration) / tick.Duration())

	firstTrainee := slices.IndexFunc(s.Roles, func(r role) bool { return r.Kind == trainee })
	for i := range s.Roles {
		role, count := &s.Roles[i], max(s.Roles[i].Count, 1)
		if i == firstTrainee && p.Trainees != nil {
			count = *p.Trainees
		}
		for n := range count {
			m := member{role, role.ID, role.label(), n}
			if role.Kind == trainee || count > 1 { // so that a trainee's name does not depend on their number
				m.id = fmt.Sprintf("%s.%d", role.ID, n+1)
			}
			if count > 1 {
				m.label = fmt.Sprintf("%s %d", m.label, n+1)
			}
			r.cast = append(r.cast, m)
		}
	}

	for i := range s.Layouts {
		l := &s.Layouts[i]
		r.grounds[l.ID] = l.ground()
		r.layouts = append(r.layouts, Choice{ID: l.ID, Label: r.grounds[l.ID].Label})
	}
	for _, stage := range s.Checklist {
		shown := Stage{stage.ID, stage.Label, []Task{}}
		for _, t := range stage.Tasks {
			shown.Tasks = append(shown.Tasks, Task{t.ID, t.Text, t.Marks, t.When == nil})
		}
		r.stages = append(r.stages, shown)
	}
	for _, in := range s.Injects {
		c := Choice{ID: in.ID, Label: in.Label}
		if in.At != nil {
			c.At = max(game.ToMillis(*in.At), tick)
		}
		r.injects = append(r.injects, c)
	}
	r.spec = r.newSpec()
	return r, nil
}

func (r *rules) generates() bool { return strings.EqualFold(r.Plan, "generate") }

// checkBounds guards against a scenario that comes from a recording, and was never loaded.
func (s *Scenario) checkBounds() error {
	people := 0
	for _, r := range s.Roles {
		people += min(max(r.Count, 1), maxPeople+1)
	}
	sound := people <= maxPeople && len(s.Layouts) > 0 && len(s.Layouts) <= maxLayouts
	for _, l := range s.Layouts {
		scenery := 0
		for _, row := range l.Scenery {
			scenery += min(max(row.Repeat, 1), maxScenery+1)
		}
		sound = sound && min(l.Size[0], l.Size[1]) >= 1 && max(l.Size[0], l.Size[1]) <= 200 && scenery <= maxScenery
	}
	if !sound {
		return errors.New("is beyond the limits on people, layouts or scenery")
	}
	return nil
}

func (l *layout) ground() *Ground {
	g := &Ground{l.ID, cmp.Or(l.Label, l.ID), l.Size, cmp.Or(l.Ground, "grass"), cmp.Or(l.Light, "day"), append([]Surface{}, l.Surfaces...), []Thing{}}
	for _, row := range l.Scenery {
		for i := range max(row.Repeat, 1) {
			t := Thing{X: row.At[0] + float64(float64(i)*row.Step[0]), Y: row.Above, Z: row.At[1] + float64(float64(i)*row.Step[1]), Heading: row.Heading}
			t.Look, t.Solid = dressed(row.Look, row.Solid)
			g.Scenery = append(g.Scenery, t)
		}
	}
	return g
}

func (r *rules) Spec() game.Spec { return r.spec }

func (r *rules) member(id string) *member {
	return find(r.cast, id, func(m *member) string { return m.id })
}

// person returns the ID of the first in a role, or else id itself.
func (r *rules) person(id string) string {
	if m := find(r.cast, id, func(m *member) string { return m.ID }); m != nil {
		return m.id
	}
	return id
}

// Checklist returns the stages of a setup of this game.
func Checklist(setup *game.Setup) []Stage { return setup.Rules.(*rules).stages }

// Listed reports whether a task's steps are all that it takes to earn it.
func Listed(setup *game.Setup, id string) bool {
	t := find(setup.Rules.(*rules).tasks, id, (*task).id)
	return t != nil && t.Earn != nil && t.If == nil
}
