package study

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/internal/form"
	"github.com/drillhall/drillhall/internal/group"
)

var (
	sittingKeys = form.Keys{Required: []string{"session", "seats"}, Optional: []string{"repeat", "emphasis"}}
	squareKeys  = form.Keys{Required: []string{"counterbalance"}, Optional: []string{"repeat"}}
)

// A sitting is a session with players in its seats.
type sitting struct {
	*session
	seated   map[string]*player // by seat
	people   []*player          // those of them who are, in the condition's order
	emphasis *form.Node
	resolved map[*step]Step // what is the same in every repeat and order
}

// sittings reads a list of a condition's sessions, which is played so many
// times. It leaves out any that has no steps, or no room for them.
func (c *checker) sittings(t *team, n *form.Node, times int) outline[sitting] {
	items, ok := c.Items(c.Filled(n))
	var o outline[sitting]
	for _, item := range items {
		read := c.sitting
		if slices.ContainsFunc(item.Entries, func(e form.Entry) bool { return form.Slip(e.Key.Text, "counterbalance") }) {
			read = c.square
		}
		if r := read(t, item, times); r.item != nil || r.group != nil {
			o = append(o, r)
		}
	}
	t.doubtful = t.doubtful || !ok || len(o) < len(items)
	return o
}

// square reads sessions that are counterbalanced.
func (c *checker) square(t *team, n *form.Node, times int) run[sitting] {
	f := c.Fields(n, "a group of sessions", squareKeys)
	r := run[sitting]{repeat: c.repeat(f["repeat"]), balanced: c.canBalance(f["counterbalance"])}
	if r.balanced {
		t.orders = lcm(t.orders, squareRows(len(f["counterbalance"].Items)))
	}
	r.group = c.sittings(t, f["counterbalance"], min(times*r.repeat, maxSteps+1))
	r.balanced = r.balanced && len(r.group) == len(f["counterbalance"].Items)
	return r
}

func (c *checker) sitting(t *team, n *form.Node, times int) run[sitting] {
	f := c.Fields(n, "a condition's session", sittingKeys)
	r := run[sitting]{repeat: c.repeat(f["repeat"])}
	session, ok := c.sessions.Find(&c.Report, f["session"], "there is no session")
	if !ok {
		session = unknownSession()
	}
	s := c.seat(t, session, f["seats"])
	s.emphasis = cmp.Or(f["emphasis"], session.emphasis)
	if c.afford(t, session, min(times*r.repeat, maxSteps+1), n.Pos) && len(s.steps) > 0 {
		c.checkEmphasis(f["emphasis"], session, s.steps)
		c.resolve(s)
		r.item = s
	}
	return r
}

// unknownSession stands in for one, so that the players in its seats are checked.
func unknownSession() *session {
	return &session{seats: form.Table[*form.Node]{Doubtful: true}, doubtful: true}
}

// afford reports whether the limits leave a condition room to play a session
// so many times.
func (c *checker) afford(t *team, s *session, times int, at blame.Pos) bool {
	if t.tooLong || c.seatSteps > maxSeatSteps {
		return false
	}
	steps, orders := times*s.outline.length(), lcm(t.orders, s.outline.orders())
	if t.steps+steps > maxSteps/orders {
		c.Errorf(at, "with its repeats and orders written out, a condition can have up to %d steps", maxSteps)
		t.tooLong = true
		return false
	}
	t.orders, t.steps, t.seatSteps = orders, t.steps+steps, t.seatSteps+steps*max(len(s.seats.Names), 1)
	if c.seatSteps+t.seatSteps*orders > maxSeatSteps {
		c.Errorf(at, "with its repeats and orders written out, a study can have up to %d steps, counting each once for every seat", maxSeatSteps)
		t.tooLong = true
	}
	return !t.tooLong
}

// seat reads a mapping from seats to players.
func (c *checker) seat(t *team, session *session, n *form.Node) *sitting {
	s := &sitting{session: session, seated: map[string]*player{}}
	entries, complete := c.Entries(c.Filled(n))
	named, seatOf := map[string]bool{}, map[*player]string{}
	for _, e := range entries {
		seat := e.Key.Text
		_, isSeat := s.seats.Find(&c.Report, e.Key, fmt.Sprintf("session %q has no seat", s.name))
		p, isPlayer := t.players.Find(&c.Report, e.Value, "this condition has no player")
		if first, taken := seatOf[p]; taken {
			c.Errorf(e.Value.Pos, "player %q already has seat %q; to give one player several roles, cast one seat in them", p.Name, first)
		} else if isSeat && isPlayer {
			s.seated[seat], seatOf[p], p.seated = p, seat, true
		}
		named[seat], complete = true, complete && isSeat
	}
	for _, seat := range s.seats.Names {
		if complete && !named[seat] {
			c.Errorf(n.Pos, "seat %q of session %q has no player", seat, s.name)
		}
	}
	for _, p := range t.players.All() {
		if _, seated := seatOf[p]; seated && p.person {
			s.people = append(s.people, p)
		}
	}
	t.doubtful = t.doubtful || s.doubtful || !complete || len(s.seated) < len(s.seats.Names)
	return s
}

// writeOut returns the steps of a sitting, as the session with that number in
// one order.
func (s *sitting) writeOut(number, order int) []Step {
	var steps []Step
	trials := 0
	briefed := map[string]bool{} // people who have seen the session's instructions
	for _, st := range s.outline.writeOut(nil, order) {
		step, before := s.resolved[st], len(briefed)
		if step.Kind != Ask {
			trials++
		}
		step.Session, step.Number = number, trials
		for _, part := range slices.Concat(step.Plays...) {
			if part.Player.Agent == "" {
				briefed[part.Player.Name] = true
			}
		}
		if len(briefed) > before {
			step.Instructions = joinPages(s.instructions, step.Instructions)
		}
		steps = append(steps, step)
	}
	return steps
}

func (c *checker) resolve(s *sitting) {
	s.resolved = map[*step]Step{}
	for _, st := range s.steps {
		if st.kind == Ask {
			s.resolved[st] = s.askStep(st)
		} else {
			s.resolved[st] = c.trialStep(s, st)
		}
	}
}

func (s *sitting) askStep(st *step) Step {
	step := Step{SessionName: s.name, Kind: Ask, Questionnaire: st.questionnaire, Instructions: st.instructions}
	for _, p := range s.people {
		step.Plays = append(step.Plays, Play{{Player: p.Player}})
	}
	return step
}

func (c *checker) trialStep(s *sitting, st *step) Step {
	t := st.trial
	step := Step{
		SessionName: s.name, Kind: st.kind, Trial: t.Trial,
		Instructions: joinPages(st.instructions, t.instructions),
	}
	if goals, scheme := c.emphasis(cmp.Or(st.emphasis, t.emphasis, s.emphasis)); len(goals) > 0 {
		step.Emphasis, step.scheme = goalName(goals[0]), scheme
	}
	var coach *player
	if t.Coaching != nil {
		coach = s.seated[st.cast[coachRole.Name]]
	}
	if st.cast == nil || coach != nil && len(st.cast) == 1 {
		for _, p := range s.people {
			if p != coach {
				step.Plays = append(step.Plays, Play{c.part(p, t, t.Roles)})
			}
		}
		step.Plays = c.coached(coach, st, step.Plays)
		return step
	}

	var players []*player
	roles := map[*player][]*Role{}
	var copies Play
	for _, role := range t.Roles {
		seat, _ := group.Find(st.cast, role.Name)
		switch p := s.seated[seat]; {
		case p == nil:
		case st.cast[role.Name] == "" && !p.person && p.Yoke == nil: // an agent is copied for each role of a group
			part := c.part(p, t, []*Role{role})
			part.Player = part.Player.copyFor(role.Name)
			copies = append(copies, part)
		case roles[p] == nil:
			players, roles[p] = append(players, p), []*Role{role}
		default:
			roles[p] = append(roles[p], role)
		}
	}
	var play Play
	for _, p := range players {
		play = append(play, c.part(p, t, roles[p]))
	}
	play = append(play, copies...)
	c.checkYokes(players)
	if coach != nil && coach.person || slices.ContainsFunc(players, func(p *player) bool { return p.person }) {
		step.Plays = c.coached(coach, st, []Play{play})
	}
	return step
}

// part checks that a player can hold the roles.
func (c *checker) part(p *player, t *trial, roles []*Role) Part {
	p.plays = true
	if p.person {
		c.checkClashes(t, roles)
	} else {
		c.checkAgent(p, t, roles)
	}
	return Part{Player: p.Player, Roles: roles}
}
