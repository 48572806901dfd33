package study

import (
	"cmp"
	"fmt"

	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/internal/form"
	"github.com/drillhall/drillhall/internal/group"
)

var (
	sessionKeys = form.Keys{Required: []string{"seats", "steps"}, Optional: []string{"instructions", "emphasis"}}
	stepKeys    = form.Keys{Optional: []string{"practice", "test", "ask", "steps", "counterbalance", "cast", "repeat", "instructions", "emphasis"}}

	// A step has one of these keys.
	stepForms = stepKeys.Optional[:5]
)

// A session is a list of steps for seats, which a condition fills with players.
type session struct {
	name         string
	seats        form.Table[*form.Node]
	instructions []*Instruction
	emphasis     *form.Node

	outline outline[step]
	steps   []*step // each once, however often it is repeated

	intake   bool // so there are no seats, and no teams to take different orders
	doubtful bool // a mistake hides who plays in some step
}

// A step is a trial with seats cast in its roles, or a questionnaire.
type step struct {
	pos           blame.Pos
	kind          Kind
	trial         *trial
	questionnaire *Questionnaire
	cast          map[string]string // seats by role or group of roles; nil if everyone plays alone

	// These include what the step has from the groups around it.
	instructions []*Instruction
	emphasis     *form.Node
}

func (c *checker) session(name string, n *form.Node) *session {
	f := c.Fields(n, "a session", sessionKeys)
	s := &session{name: name, seats: c.seats(f["seats"]), instructions: c.pages(f["instructions"]), emphasis: f["emphasis"]}
	c.fill(s, f["steps"])
	c.checkEmphasis(s.emphasis, s, s.steps)
	return s
}

// intake writes out the steps that each person takes before they have a team.
func (c *checker) intake(n *form.Node) (steps []Step, sure bool) {
	if n == nil {
		return nil, true
	}
	s := &session{name: "intake", intake: true}
	c.fill(s, n)
	alone := &sitting{session: s, people: []*player{{Player: Player{Name: entrant}, person: true}}}
	c.resolve(alone)
	return alone.writeOut(0, 0), !s.doubtful
}

// fill gives a session the steps in the list n.
func (c *checker) fill(s *session, n *form.Node) {
	s.outline = c.outline(s, n, step{})
	if s.outline.length() > maxSteps {
		c.Errorf(n.Pos, "with its repeats written out, this session has more than the %d steps that a condition can have", maxSteps)
		s.outline, s.steps, s.doubtful = nil, nil, true
	}
}

func (c *checker) seats(n *form.Node) form.Table[*form.Node] {
	items, ok := c.Items(c.Filled(n))
	seats := form.Table[*form.Node]{Doubtful: !ok}
	for _, item := range items {
		switch {
		case !c.Is(item, form.Scalar):
			seats.Doubtful = true
		case seats.Has(item.Text):
			c.Twice(item, seats.ByName[item.Text])
			seats.Doubtful = true
		default:
			seats.Add(c.name(item), item)
		}
	}
	return seats
}

// outline reads a list of steps, which inherit from outer. It leaves out any
// that names nothing known, so every run holds at least one step.
func (c *checker) outline(s *session, n *form.Node, outer step) outline[step] {
	items, ok := c.Items(c.Filled(n))
	var o outline[step]
	for _, item := range items {
		if r := c.run(s, item, outer); r.item != nil || r.group != nil {
			o = append(o, r)
		}
	}
	s.doubtful = s.doubtful || !ok || len(o) < len(items)
	return o
}

func (c *checker) run(s *session, n *form.Node, outer step) run[step] {
	f := c.Fields(n, "a step", stepKeys)
	r := run[step]{repeat: c.repeat(f["repeat"])}
	st := step{
		pos:          n.Pos,
		instructions: joinPages(outer.instructions, c.pages(f["instructions"])),
		emphasis:     cmp.Or(f["emphasis"], outer.emphasis),
	}
	first := len(s.steps)

	var known bool
	switch kind := c.OneOf(n, "a step", f, stepForms); kind {
	case "":
	case "steps", "counterbalance":
		if c.Refuse(f["cast"], "a group cannot have a cast; give one to each of its steps") {
			s.doubtful = true
		}
		r.group = c.outline(s, f[kind], st)
		if s.intake {
			c.Refuse(f["counterbalance"], "the intake cannot be counterbalanced, since orders are given to teams; use steps")
		} else if kind == "counterbalance" {
			r.balanced = c.canBalance(f[kind])
		}
	case "ask":
		c.Refuse(f["cast"], "a questionnaire has no cast; every person in the session answers it")
		c.Refuse(f["emphasis"], "a questionnaire has no emphasis")
		delete(f, "emphasis")
		st.kind = Ask
		st.questionnaire, known = c.questionnaires.Find(&c.Report, f[kind], "there is no questionnaire")
	default:
		st.kind = Kind(kind)
		if st.trial, known = c.trials.Find(&c.Report, f[kind], "there is no trial"); !known {
			st.trial = &trial{Trial: &Trial{}, roles: form.Table[*Role]{Doubtful: true}} // so that the seats are checked
		}
		if s.intake {
			c.Refuse(f["cast"], "a step of the intake has no cast; each person plays it alone")
		} else {
			st.cast = c.cast(s, st.trial, f["cast"])
		}
		switch {
		case st.trial.Coaching == nil || f["cast"] != nil:
		case s.intake:
			c.Errorf(n.Pos, "trial %q has a coach, and the intake has no seat for one", st.trial.Name)
		default:
			c.Errorf(n.Pos, "trial %q has a coach, so this step needs at least cast: {coach: SEAT}", st.trial.Name)
			s.doubtful = true
		}
	}
	if known {
		r.item, s.steps = &st, append(s.steps, &st)
	}
	c.checkEmphasis(f["emphasis"], s, s.steps[first:])
	return r
}

func (c *checker) cast(s *session, t *trial, n *form.Node) map[string]string {
	if n == nil {
		return nil
	}
	cast := map[string]string{}
	entries, complete := c.Entries(c.Filled(n))
	named := map[string]bool{}
	for _, e := range entries {
		isRole := c.roleOrGroup(t, e.Key)
		_, isSeat := s.seats.Find(&c.Report, e.Value, fmt.Sprintf("session %q has no seat", s.name))
		if isRole && isSeat {
			cast[e.Key.Text] = e.Value.Text
		}
		named[e.Key.Text], complete = true, complete && isRole
	}
	if t.Coaching != nil && len(named) == 1 && cast[coachRole.Name] != "" {
		return cast
	}
	for _, role := range t.roles.Names {
		if _, given := group.Find(named, role); complete && !given && !t.roles.Doubtful {
			c.Errorf(n.Pos, "the cast gives role %q of trial %q to no seat", role, t.Name)
		}
		_, seated := group.Find(cast, role)
		s.doubtful = s.doubtful || !seated
	}
	s.doubtful = s.doubtful || !complete || t.roles.Doubtful
	return cast
}
