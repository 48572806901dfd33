package scenario

import (
	"fmt"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/internal/cue"
)

func (l *loader) readChecklist() {
	seen := map[string]bool{}
	for i := range l.Checklist {
		stage := &l.Checklist[i]
		l.checkID(&stage.ID)
		for j := range stage.Tasks {
			t := &stage.Tasks[j]
			l.checkID(&t.ID)
			if seen[t.ID] {
				l.blame(&t.ID, "another stage has a task called %s", t.ID)
			}
			seen[t.ID], t.Marks = true, max(t.Marks, 1)
			var parts []string
			for k := range t.Earn {
				parts = append(parts, l.readStep(&t.Earn[k]))
			}
			if t.If != nil {
				t.When = &cue.Code{File: t.If.File, Line: t.If.Line}
				parts = append(parts, "("+strings.TrimSpace(t.If.Text)+"\n)")
			} else if n := l.Node(&t.ID); parts != nil {
				t.When = &cue.Code{File: n.Pos.File, Line: n.Pos.Line}
			}
			if t.When != nil {
				t.When.Text = strings.Join(parts, " and ")
			}
		}
	}
}

// readStep returns the condition that a trainee has taken it.
func (l *loader) readStep(s *step) string {
	verbs := slices.DeleteFunc([]string{s.Examine, s.Photograph, strings.Join(s.Measure, ""), s.Ask, s.Act, s.Place, s.Enter, s.Say}, func(v string) bool { return v == "" })
	if len(verbs) != 1 {
		l.blame(s, "a step has one of the keys examine, photograph, measure, ask, act, place, enter and say; give each a line of its own, with a dash")
		return ""
	}
	for field, allowed := range map[any]bool{&s.About: s.Ask != "", &s.On: s.Act != "", &s.In: s.Place != "", &s.Count: s.Place != ""} {
		if !allowed {
			l.blame(field, "this step cannot have that key: about goes with ask, on with act, and in and count with place")
		}
	}

	var zones []string
	for _, here := range l.Scenario.Layouts {
		zones = append(zones, ids(here.Zones, (*Zone).id)...)
	}
	picked := func(id *string) {
		if l.among(id, "there is no object", l.targets(false)) && !l.labelled(*id) {
			l.blame(id, "trainees cannot pick out %s, since it has no label", *id)
		}
	}
	switch {
	case s.Examine != "":
		picked(&s.Examine)
		return question("examined", s.Examine)
	case s.Photograph != "":
		picked(&s.Photograph)
		return question("photographed", s.Photograph)
	case len(s.Measure) > 2:
		l.blame(&s.Measure, "a tape has two ends, so measure takes one object or two")
		return ""
	case s.Measure != nil:
		for i := range s.Measure {
			picked(&s.Measure[i])
		}
		return question("measured", s.Measure[0], s.Measure[len(s.Measure)-1])
	case s.Ask != "":
		l.checkAsk(s)
		return question("asked", s.Ask, s.About)
	case s.Act != "":
		picked(&s.On)
		if l.among(&s.Act, "there is no action", ids(l.Actions, (*action).id)) {
			l.checkAct(s)
		}
		return question("acted", s.Act, s.On)
	case s.Place != "":
		l.among(&s.In, "there is no zone", zones)
		if l.among(&s.Place, "there is no item", ids(l.source.Items, (*object).id)) && len(l.Mistakes) == 0 && l.carried(s.Place) < max(s.Count, 1) {
			l.blame(&s.Place, "this cannot be earned: the trainees carry only %d of %s", l.carried(s.Place), s.Place)
		}
		return fmt.Sprintf("%s - %s >= %d", question("placed", s.Place, s.In), question("taken", s.Place, s.In), max(s.Count, 1))
	case s.Enter != "":
		l.among(&s.Enter, "there is no zone", zones)
		return question("entered", s.Enter)
	}
	return question("said", s.Say)
}

// question asks the director whether a trainee has done something. An empty argument stands for any.
func question(relationship string, args ...string) string {
	var b strings.Builder
	for _, arg := range args {
		if arg != "" {
			fmt.Fprintf(&b, "%q, ", arg)
		}
	}
	return fmt.Sprintf("%s(%sby=%q)", relationship, &b, trainee)
}

func (l *loader) checkAsk(s *step) {
	parts := slices.DeleteFunc(slices.Clone(l.Scenario.Roles), func(r role) bool { return r.Kind != rolePlayer })
	if l.among(&s.Ask, "there is no role player", ids(parts, (*role).id)) {
		l.among(&s.About, s.Ask+" has no topic", ids(find(parts, s.Ask, (*role).id).Dialogue, (*Question).id))
	}
}

func (l *loader) checkAct(s *step) {
	a := find(l.Actions, s.Act, (*action).id)
	if s.On != "" && slices.Contains(l.targets(false), s.On) && !slices.ContainsFunc(l.everywhere(s.On), func(o object) bool { return a.suits(o.ID, o.Tags) }) {
		l.blame(&s.On, "this cannot be earned: %s cannot be done to %s; see that action's key on", s.Act, s.On)
	}
}

func (a *action) suits(id string, tags []string) bool {
	return slices.ContainsFunc(a.On, func(on string) bool { return on == id || slices.Contains(tags, on) })
}

// everywhere returns each form that an object or a role takes.
func (s *Scenario) everywhere(id string) (forms []object) {
	for _, l := range append([]layout{{Objects: slices.Concat(s.Objects, s.Items)}}, s.Layouts...) {
		if o := find(l.Objects, id, (*object).id); o != nil {
			forms = append(forms, *o)
		}
	}
	if r := find(s.Roles, id, (*role).id); r != nil {
		forms = append(forms, object{id, prop{Label: r.label(), Tags: r.Tags}})
	}
	return forms
}

func (s *Scenario) labelled(id string) bool {
	return slices.ContainsFunc(s.everywhere(id), func(o object) bool { return o.Label != "" })
}

func (s *Scenario) carried(item string) (count int) {
	for _, r := range s.Roles {
		for _, supply := range r.Carries {
			if supply.Item == item {
				count += supply.Count * max(r.Count, 1)
			}
		}
	}
	return count
}
