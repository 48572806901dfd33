package scenarios

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/figure"
	"github.com/drillhall/drillhall/games/scenario"
	"github.com/drillhall/drillhall/internal/cue"
	"github.com/drillhall/drillhall/internal/debrief"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/internal/typed"
	"github.com/drillhall/drillhall/recording"
)

// A reading is a recording, with what was typed put back in its events.
type reading struct {
	*recording.Reader
	words typed.Words
}

func open(path string) (*reading, error) {
	words, err := typed.Read(path)
	if err != nil {
		return nil, err
	}
	r, err := recording.Open(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, recording.ErrEmpty) {
		return nil, route.Invalidf("Nothing has been recorded of this run.")
	} else if err != nil {
		return nil, err
	}
	r.SkipStates = true
	return &reading{r, words}, nil
}

func (r *reading) events() []game.Event {
	f := agent.Frame{Events: r.Tick().Events}
	r.words.Restore(&f)
	return f.Events
}

// value returns the zero value for an event that holds something else.
func value[T any](e game.Event) (v T) {
	raw, _ := e.Value.(json.RawMessage)
	_ = json.Unmarshal(raw, &v)
	return v
}

// labels has what people call things, by ID.
type labels map[string]string

func (l labels) of(id string) string { return cmp.Or(l[id], strings.ReplaceAll(id, "_", " ")) }

// A chronicler turns events into a debrief.
type chronicler struct {
	debrief.Debrief
	things, actions, injects, layouts labels
	tasks                             map[string]*debrief.Criterion
}

// Debrief implements [exercise.World].
func (World) Debrief(path string) (*debrief.Debrief, error) {
	r, err := open(path)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	setup, err := game.Catalog{scenario.Game()}.Approximate(r.Header.Config)
	if err != nil {
		return nil, route.Invalidf("This recording has no debrief: %v.", err)
	}
	c := newChronicler(&r.Header, setup)
	came, undirected := map[string]bool{}, false
	for r.Next() {
		c.Length = r.Tick().Time
		for _, in := range r.Tick().Inputs {
			if in.Player == game.Director && in.Presence != "" {
				undirected = in.Presence == game.Left
			} else if in.Presence == game.Joined && in.Agent == "" {
				came[in.Player] = true
			}
		}
		for _, e := range r.events() {
			c.take(e)
		}
	}
	for i, a := range c.Cast {
		for _, seat := range r.Header.Cast {
			if slices.ContainsFunc(seat.Controls, func(control string) bool { return strings.HasPrefix(control, a.Role+".") }) {
				c.Cast[i].Name, c.Cast[i].Agent, c.Cast[i].Absent = seat.Participant, seat.Agent != "", !came[seat.Player]
			}
		}
	}

	switch result := r.Result(); {
	case r.Err() != nil:
		c.Warnings = append(c.Warnings, fmt.Sprintf("The recording is damaged, so this goes only as far as %s.", cue.Clock(c.Length)))
	case result == nil:
		c.Warnings = append(c.Warnings, fmt.Sprintf("This run has not been played to its end. It stands at %s.", cue.Clock(c.Length)))
	case result.Status != recording.Completed:
		c.Warnings = append(c.Warnings, fmt.Sprintf("This run ended early, at %s: %s.", cue.Clock(c.Length), result.Reason))
	default:
		c.Complete, undirected = true, result.Scores["undirected"] == 1
	}
	if undirected {
		c.Warnings = append(c.Warnings, "The director was away at the end, so automatic marks may be missing. Check the missed tasks against the timeline.")
	}
	if slices.ContainsFunc(c.Timeline, func(in debrief.Incident) bool { return in.Kind == debrief.Problem }) {
		c.Warnings = append(c.Warnings, "A script or a rule went wrong during play. The timeline lists each problem.")
	}
	return &c.Debrief, c.Settle(path)
}

func newChronicler(h *recording.Header, setup *game.Setup) *chronicler {
	scene, view := setup.Spec.Scene.(scenario.Scene), opening(setup)
	c := &chronicler{things: labels{"trainer": "Trainer"}, actions: labels{}, injects: labels{}, layouts: labels{}, tasks: map[string]*debrief.Criterion{}}
	c.Debrief = debrief.Debrief{
		ID: h.Attempt, Title: scene.Title, Began: h.Started, Warnings: []string{}, Sections: []debrief.Section{}, Timeline: []debrief.Incident{},
		Setting: view.Ground.Label + map[bool]string{true: ", on the plan", false: ", in 3D"}[scene.Plan] + map[bool]string{true: ", guided", false: ", assessed"}[scene.Guided],
	}
	var s scenario.Scenario
	_ = json.Unmarshal(h.Files["scenario"], &s) // as the setup has just done
	objects := s.Objects
	for _, l := range s.Layouts {
		objects = append(objects, l.Objects...)
		for _, z := range l.Zones {
			c.things[z.ID] = cmp.Or(c.things[z.ID], z.Label)
		}
	}
	for _, o := range objects {
		c.things[o.ID] = cmp.Or(c.things[o.ID], o.Label)
	}
	for _, list := range []struct {
		into    labels
		choices []scenario.Choice
	}{{c.things, scene.Items}, {c.actions, scene.Actions}, {c.injects, view.Desk.Injects}, {c.layouts, view.Desk.Layouts}} {
		for _, choice := range list.choices {
			list.into[choice.ID] = choice.Label
		}
	}
	for _, p := range scene.Cast {
		c.things[p.ID], c.Cast = p.Label, append(c.Cast, debrief.Actor{Role: p.ID, Label: p.Label, Trainee: p.Trainee})
	}
	for _, stage := range view.Desk.Checklist {
		tasks := make([]debrief.Criterion, len(stage.Tasks))
		for i, t := range stage.Tasks {
			tasks[i], c.tasks[t.ID] = debrief.Criterion{ID: t.ID, Text: t.Text, Marks: t.Marks, Manual: t.Manual}, &tasks[i]
		}
		c.Sections = append(c.Sections, debrief.Section{ID: stage.ID, Label: stage.Label, Tasks: tasks})
	}
	return c
}

func (c *chronicler) add(kind debrief.Kind, role, text, why string) {
	c.Timeline = append(c.Timeline, debrief.Incident{Time: c.Length, Kind: kind, Role: role, Who: c.things.of(role), Text: text, Why: why})
}

func (c *chronicler) take(e game.Event) {
	switch e.Name {
	case "said":
		line := value[scenario.Line](e)
		c.add(debrief.Talk, line.By, line.Text, map[string]string{"radio": "by radio"}[line.Channel])
	case "remarked":
		line := value[scenario.Line](e)
		c.add(debrief.Talk, line.By, line.Text, "in a pause")
	case "improvised":
		q := value[scenario.Question](e)
		c.add(debrief.Deed, q.By, "Improvised an answer to “"+q.Ask+"”", "")
	case "marked":
		if m := value[scenario.Mark](e); c.tasks[m.Item] != nil {
			c.tasks[m.Item].Recorded = &debrief.Recorded{Earned: m.Earned, Time: m.Time, Role: m.By, Hand: m.Hand}
			c.add(debrief.Mark, m.By, c.tasks[m.Item].Text, c.verdict(m))
		}
	case "noted":
		switch n := value[scenario.Note](e); n.Kind {
		case "inject":
			c.add(debrief.Inject, "", c.injects.of(n.Subject), because(n.Text))
		case "rule", "event":
			c.add(debrief.Rule, "", n.Subject, because(n.Text))
		case "error":
			c.add(debrief.Problem, "", n.Text, "")
		}
	case "planned":
		c.Plan = cmp.Or(c.Plan, value[string](e))
	case "bookmark":
		c.add(debrief.Bookmark, "", cmp.Or(value[string](e), "(no note)"), "")
	case cue.Loaded:
		c.add(debrief.Inject, "", "The scene changes to "+c.layouts.of(value[map[string]string](e)["layout"]), "")
	default:
		if d := value[scenario.Deed](e); c.deed(e.Name, d) != "" {
			c.add(debrief.Deed, d.By, c.deed(e.Name, d), "")
		}
	}
}

func because(reason string) string {
	if reason == "" {
		return ""
	}
	return "because " + reason
}

func (c *chronicler) verdict(m scenario.Mark) string {
	verb := map[bool]string{true: "earned", false: "withheld"}[m.Earned]
	switch {
	case m.Hand:
		return verb + " on the trainer's word"
	case m.By != "":
		return verb + " by " + c.things.of(m.By)
	}
	return verb
}

// deed returns "" for one that the talk shows, or that is not worth a line.
func (c *chronicler) deed(name string, d scenario.Deed) string {
	with := func(joint, id string) string {
		if id == "" {
			return ""
		}
		return joint + c.things.of(id)
	}
	switch name {
	case "examined":
		return "Examined" + with(": ", d.Object)
	case "acted":
		return c.actions.of(d.Action) + with(": ", d.Object)
	case "measured":
		if d.Other == d.Object {
			d.Other = ""
		}
		return fmt.Sprintf("Measured %.1f m", d.Metres) + with(": ", d.Object) + with(" to ", d.Other)
	case "photographed":
		return "Photographed" + with(": ", d.Object)
	case "placed":
		return "Placed" + with(": ", d.Item) + with(", in ", d.Zone)
	case "taken":
		return "Picked up" + with(": ", d.Item)
	case "entered":
		if c.things[d.Zone] != "" {
			return "Entered" + with(": ", d.Zone)
		}
	case "finished":
		return "Finished"
	}
	return ""
}

// Game returns the game scenario, with a table for exports that its debriefs fill.
func Game() game.Game {
	g := scenario.Game()
	g.Measures = &figure.Measures{Of: measure, Columns: []figure.Measure{
		{Name: "plan", Text: true, Doc: "the events that were planned, as the parameter plan takes them; missing if there was no plan"},
		{Name: "marks", Doc: "marks earned, once those that staff gave or withheld in the debrief are counted"},
		{Name: "marks_unjudged", Doc: "marks that need a person's judgement, which nobody has given or withheld"},
		{Name: "marks_by_stage", Text: true, Doc: "marks, for each stage, as in first=4; second=7"},
		{Name: "tasks_earned", Text: true, Doc: "the IDs of the tasks that earned those, with spaces between"},
	}}
	return g
}

func measure(plays []figure.Play) (rows [][]any, _ error) {
	for _, p := range plays {
		d, err := World{}.Debrief(p.Recording)
		if err != nil || !d.Complete { // with no path, since the export travels
			return nil, fmt.Errorf("the recording of %s, or its marks, cannot be read", p.Name)
		}
		var stages, earned []string
		for _, s := range d.Sections {
			stages = append(stages, fmt.Sprintf("%s=%d", s.ID, s.Earned))
			for _, t := range s.Tasks {
				if t.Earned {
					earned = append(earned, t.ID)
				}
			}
		}
		rows = append(rows, []any{d.Plan, float64(d.Earned), float64(d.Unjudged), strings.Join(stages, "; "), strings.Join(earned, " ")})
	}
	return rows, nil
}
