package study

import (
	"cmp"
	"fmt"
	"slices"
)

var (
	sessionKeys = keys{required: []string{"seats", "steps"}, optional: []string{"instructions", "emphasis"}}
	stepKeys    = keys{optional: []string{"practice", "test", "steps", "cast", "repeat", "instructions", "emphasis"}}
)

// A session is a list of steps for seats, which a condition fills with players.
type session struct {
	name         string
	seats        table[*node]
	instructions []*Instruction
	emphasis     *node

	outline outline
	steps   []*step // each once, however often it is repeated

	doubtful bool // a mistake hides who plays in some step
}

// A step is a trial with seats cast in its roles.
type step struct {
	kind  Kind
	trial *trial
	cast  map[string]string // seats by role; nil if everyone plays alone

	// These include what the step has from the groups around it.
	instructions []*Instruction
	emphasis     *node
}

// An outline is a list of steps and groups with its repeats not written out,
// since they could come to any number.
type outline []run

// A run is a step or a group, repeated.
type run struct {
	repeat int
	step   *step
	group  outline
}

// length returns the number of steps when written out, or one more than
// maxSteps if there are too many.
func (o outline) length() int {
	total := 0
	for _, r := range o {
		each := 1
		if r.step == nil {
			each = r.group.length()
		}
		total = min(total+r.repeat*each, maxSteps+1)
	}
	return total
}

// writeOut appends the steps in the order of play.
func (o outline) writeOut(steps []*step) []*step {
	for _, r := range o {
		for range r.repeat {
			if r.step != nil {
				steps = append(steps, r.step)
			}
			steps = r.group.writeOut(steps)
		}
	}
	return steps
}

func (c *checker) session(name string, n *node) *session {
	f := c.fields(n, "a session", sessionKeys)
	s := &session{name: name, seats: c.seats(f["seats"]), instructions: c.pages(f["instructions"]), emphasis: f["emphasis"]}
	s.outline = c.outline(s, f["steps"], step{})
	c.checkEmphasis(s.emphasis, s.steps)
	if s.outline.length() > maxSteps {
		c.errorf(f["steps"].pos, "with its repeats written out, this session has more than the %d steps that a condition can have", maxSteps)
		s.outline, s.steps, s.doubtful = nil, nil, true
	}
	return s
}

func (c *checker) seats(n *node) table[*node] {
	items, ok := c.items(c.filled(n))
	seats := table[*node]{doubtful: !ok}
	for _, item := range items {
		switch {
		case !c.is(item, scalar):
			seats.doubtful = true
		case seats.has(item.text):
			c.twice(item, seats.byName[item.text])
			seats.doubtful = true
		default:
			seats.add(c.name(item), item)
		}
	}
	return seats
}

// outline reads a list of steps, which inherit from outer. It leaves out any
// that has no trial, so every run holds at least one step.
func (c *checker) outline(s *session, n *node, outer step) outline {
	items, ok := c.items(c.filled(n))
	var o outline
	for _, item := range items {
		if r := c.run(s, item, outer); r.step != nil || r.group != nil {
			o = append(o, r)
		}
	}
	s.doubtful = s.doubtful || !ok || len(o) < len(items)
	return o
}

func (c *checker) run(s *session, n *node, outer step) run {
	f := c.fields(n, "a step", stepKeys)
	r := run{repeat: c.count(f["repeat"], maxSteps)}
	st := step{
		instructions: joinPages(outer.instructions, c.pages(f["instructions"])),
		emphasis:     cmp.Or(f["emphasis"], outer.emphasis),
	}
	first := len(s.steps)

	forms := slices.DeleteFunc([]string{"practice", "test", "steps"}, func(key string) bool {
		return f[key] == nil || f[key].shape == broken
	})
	switch {
	case len(forms) > 1:
		c.errorf(n.pos, "a step has one of practice, test and steps, not both %s and %s", forms[0], forms[1])
	case len(forms) == 0:
		if n.shape == mapping && !slices.ContainsFunc(n.entries, explainsMissingTrial) {
			c.errorf(n.pos, `a step needs the key "practice" or "test", or "steps" if it is a group`)
		}
	case forms[0] == "steps":
		if cast := f["cast"]; cast != nil && cast.shape != broken {
			c.errorf(cast.pos, "a group cannot have a cast; give one to each of its steps")
			s.doubtful = true
		}
		r.group = c.outline(s, f["steps"], st)
	default:
		t, ok := c.trials.find(&c.report, f[forms[0]], "there is no trial")
		if !ok {
			t = &trial{Trial: &Trial{}, roles: table[*Role]{doubtful: true}} // so that the seats are checked
		}
		st.kind, st.trial, st.cast = Kind(forms[0]), t, c.cast(s, t, f["cast"])
		if ok {
			r.step, s.steps = &st, append(s.steps, &st)
		}
	}
	c.checkEmphasis(f["emphasis"], s.steps[first:])
	return r
}

// explainsMissingTrial reports whether an entry of a step has been refused
// already, and may have been meant to name its trial.
func explainsMissingTrial(e entry) bool {
	_, known := spelling(e.key.text, stepKeys.all())
	return !known || e.value.shape == broken
}

func (c *checker) cast(s *session, t *trial, n *node) map[string]string {
	if n == nil {
		return nil
	}
	cast := map[string]string{}
	entries, complete := c.entries(c.filled(n))
	named := map[string]bool{}
	for _, e := range entries {
		_, isRole := t.roles.find(&c.report, e.key, fmt.Sprintf("trial %q has no role", t.Name))
		_, isSeat := s.seats.find(&c.report, e.value, fmt.Sprintf("session %q has no seat", s.name))
		if isRole && isSeat {
			cast[e.key.text] = e.value.text
		}
		named[e.key.text], complete = true, complete && isRole
	}
	for _, role := range t.roles.names {
		if complete && !named[role] && !t.roles.doubtful {
			c.errorf(n.pos, "the cast gives role %q of trial %q to no seat", role, t.Name)
		}
	}
	s.doubtful = s.doubtful || !complete || t.roles.doubtful || len(cast) < len(t.Roles)
	return cast
}
