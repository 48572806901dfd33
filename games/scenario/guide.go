package scenario

import (
	"cmp"
	"slices"
)

// guide points to the first task that is still open and can score by itself.
func (s *state) guide() *Guide {
	var g *Guide
	for i, stage := range s.Scenario.Content.Checklist {
		g = &Guide{Stage: s.stages[i], Done: map[string]bool{}}
		for _, t := range stage.Tasks {
			if mark, judged := s.Marks[t.ID]; mark.Earned {
				g.Done[t.ID] = true
			} else if g.Next == "" && t.When != nil && !judged && (t.If == nil || !s.overtaken(t.ID)) {
				g.Next, g.Prompt, g.Where = t.ID, cmp.Or(t.Prompt, t.Text), s.whereFor(t)
			}
		}
		if g.Next != "" {
			break
		}
	}
	return g
}

// overtaken reports whether a later task has been earned. One with a condition of its
// own may by then be past earning, and must not hold up the guide.
func (s *state) overtaken(id string) bool {
	i := slices.Index(ids(s.tasks, (*task).id), id)
	return slices.ContainsFunc(s.tasks[i+1:], func(t task) bool { return s.Marks[t.ID].Earned })
}

func (s *state) whereFor(t task) *Point {
	for _, step := range t.Earn {
		if z := find(s.layout().Zones, cmp.Or(step.Enter, step.In), (*Zone).id); z != nil {
			return &Point{z.At[0], z.At[1]}
		} else if thing := s.seen(s.person(step.object())); thing != nil {
			return &Point{thing.X, thing.Z}
		} else if step.Act == "" || step.On != "" {
			continue
		}
		for _, thing := range s.everyThing { // an action that names no object may still need one
			if slices.Contains(thing.Actions, step.Act) {
				return &Point{thing.X, thing.Z}
			}
		}
	}
	return nil
}

// object returns the first that a step concerns, or "".
func (s *step) object() string {
	return cmp.Or(append([]string{s.Examine, s.Photograph, s.Ask, s.On}, s.Measure...)...)
}
