package study

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/internal/choice"
)

var (
	conditionKeys = keys{required: []string{"teams", "players", "sessions"}}
	agentKeys     = keys{required: []string{"agent"}}
	sittingKeys   = keys{required: []string{"session", "seats"}, optional: []string{"repeat", "emphasis"}}
)

// A team is a [Condition] while it is resolved.
type team struct {
	*Condition
	players  table[*player]
	sessions int // so far

	doubtful bool // a mistake hides who sits or plays somewhere
	tooLong  bool
}

type player struct {
	Player
	pos    pos
	person bool
	agent  *node // names its kind; nil for a person, or once it is found mistaken

	seated, plays bool
}

// A sitting is a session with players in its seats.
type sitting struct {
	*session
	seated   map[string]*player // by seat
	people   []*player          // those of them who are, in the condition's order
	emphasis *node
}

func (c *checker) condition(name string, n *node) *Condition {
	f := c.fields(n, "a condition", conditionKeys)
	t := &team{Condition: &Condition{Name: name, Teams: c.count(f["teams"], maxTeams), Orders: [][]Step{nil}}}
	t.players = define(c, c.filled(f["players"]), c.player)
	players := t.players.all()
	if len(players) > maxPlayers {
		c.errorf(f["players"].pos, "a team can have up to %d players", maxPlayers)
		return t.Condition
	}
	if !t.players.doubtful && !slices.ContainsFunc(players, func(p *player) bool { return p.agent == nil }) {
		c.errorf(f["players"].pos, "at least one player must be human")
	}

	items, ok := c.items(c.filled(f["sessions"]))
	t.doubtful = !ok
	for _, item := range items {
		c.sitting(t, item)
	}
	for _, p := range players {
		switch {
		case t.doubtful:
		case !p.seated:
			c.errorf(p.pos, "player %q has no seat in any session", p.Name)
		case p.person && !p.plays:
			c.errorf(p.pos, "player %q never plays, because no step casts their seat", p.Name)
		case !p.plays && len(t.Orders[0]) > 0:
			c.checkAgent(p, c.trials.byName[t.Orders[0][0].Trial.Name]) // so that no misspelling passes
		}
		t.Players = append(t.Players, p.Player)
	}
	return t.Condition
}

func (c *checker) player(name string, n *node) *player {
	p := &player{Player: Player{Name: name}, pos: n.pos}
	switch {
	case n.shape == mapping:
		kind := c.fields(n, "an agent player", agentKeys)["agent"]
		if text, ok := c.text(kind); ok {
			p.Agent, p.agent = text, kind
		}
	case n.shape != list && !c.is(n, scalar):
	case sameWord(n.text, "human"):
		p.person = true
	default:
		c.errorf(n.pos, "a player must be human or {agent: NAME}, not %s", n.describe())
	}
	return p
}

// sitting reads one of a condition's sessions, and adds its steps to the team's.
func (c *checker) sitting(t *team, n *node) {
	f := c.fields(n, "a condition's session", sittingKeys)
	repeat := c.count(f["repeat"], maxSteps)
	session, ok := c.sessions.find(&c.report, f["session"], "there is no session")
	if !ok {
		session = unknownSession()
	}
	s := c.seat(t, session, f["seats"])
	s.emphasis = cmp.Or(f["emphasis"], session.emphasis)
	if !c.afford(t, repeat*s.outline.length(), len(s.seats.names), n.pos) {
		t.doubtful = true
		return
	}
	c.checkEmphasis(f["emphasis"], s.steps)

	steps := c.steps(s)
	for range repeat {
		t.sessions++
		for _, step := range steps {
			step.Session = t.sessions
			t.Orders[0] = append(t.Orders[0], step)
		}
	}
}

// unknownSession stands in for one, so that the players in its seats are checked.
func unknownSession() *session {
	return &session{seats: table[*node]{doubtful: true}, doubtful: true}
}

// afford reports whether the limits leave room for more steps in a condition.
func (c *checker) afford(t *team, steps, seats int, at pos) bool {
	if t.tooLong || c.seatSteps > maxSeatSteps {
		return false
	}
	if len(t.Orders[0])+steps > maxSteps {
		c.errorf(at, "with its repeats written out, a condition can have up to %d steps", maxSteps)
		t.tooLong = true
		return false
	}
	if c.seatSteps += steps * max(seats, 1); c.seatSteps > maxSeatSteps {
		c.errorf(at, "with its repeats written out, a study can have up to %d steps, counting each once for every seat", maxSeatSteps)
		return false
	}
	return true
}

// seat reads a mapping from seats to players.
func (c *checker) seat(t *team, session *session, n *node) sitting {
	s := sitting{session: session, seated: map[string]*player{}}
	entries, complete := c.entries(c.filled(n))
	named, seatOf := map[string]bool{}, map[*player]string{}
	for _, e := range entries {
		seat := e.key.text
		_, isSeat := s.seats.find(&c.report, e.key, fmt.Sprintf("session %q has no seat", s.name))
		p, isPlayer := t.players.find(&c.report, e.value, "this condition has no player")
		if first, taken := seatOf[p]; taken {
			c.errorf(e.value.pos, "player %q already has seat %q; to give one player several roles, cast one seat in them", p.Name, first)
		} else if isSeat && isPlayer {
			s.seated[seat], seatOf[p], p.seated = p, seat, true
		}
		named[seat], complete = true, complete && isSeat
	}
	for _, seat := range s.seats.names {
		if complete && !named[seat] {
			c.errorf(n.pos, "seat %q of session %q has no player", seat, s.name)
		}
	}
	for _, p := range t.players.all() {
		if _, seated := seatOf[p]; seated && p.person {
			s.people = append(s.people, p)
		}
	}
	t.doubtful = t.doubtful || s.doubtful || !complete || len(s.seated) < len(s.seats.names)
	return s
}

// steps writes out one session, leaving its number for the caller.
func (c *checker) steps(s sitting) []Step {
	resolved := map[*step]Step{}
	for _, st := range s.steps {
		resolved[st] = c.resolve(s, st)
	}
	var steps []Step
	briefed := map[string]bool{} // people who have seen the session's instructions
	for i, st := range s.outline.writeOut(nil) {
		step, before := resolved[st], len(briefed)
		step.Number = i + 1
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

// resolve returns what is the same in every repeat of a step.
func (c *checker) resolve(s sitting, st *step) Step {
	t := st.trial
	step := Step{
		SessionName: s.name, Kind: st.kind, Trial: t.Trial,
		Instructions: joinPages(st.instructions, t.instructions),
	}
	if n := cmp.Or(st.emphasis, t.emphasis, s.emphasis); n != nil && t.Setup != nil {
		step.Emphasis, _ = spelling(strings.TrimSpace(n.text), t.goals())
	}
	if st.cast == nil {
		for _, p := range s.people {
			step.Plays = append(step.Plays, Play{c.part(p, t, t.Roles)})
		}
		return step
	}

	var players []*player
	roles := map[*player][]*Role{}
	for _, role := range t.Roles {
		if p := s.seated[st.cast[role.Name]]; p != nil {
			if roles[p] == nil {
				players = append(players, p)
			}
			roles[p] = append(roles[p], role)
		}
	}
	var play Play
	for _, p := range players {
		play = append(play, c.part(p, t, roles[p]))
	}
	if slices.ContainsFunc(players, func(p *player) bool { return p.person }) {
		step.Plays = []Play{play}
	}
	return step
}

// part checks that a player can hold the roles.
func (c *checker) part(p *player, t *trial, roles []*Role) Part {
	p.plays = true
	if p.person {
		c.checkClashes(t, roles)
	} else {
		c.checkAgent(p, t)
	}
	return Part{Player: p.Player, Roles: roles}
}

// checkAgent checks that the game of t has the kind of agent that p is.
func (c *checker) checkAgent(p *player, t *trial) {
	if p.agent == nil || t.Setup == nil {
		return
	}
	kinds := choice.Names(agent.Kinds(t.Setup), func(k agent.Kind) string { return k.Name })
	var ok bool
	if p.Agent, ok = c.word(p.agent, t.rules()+" has no agent", kinds); !ok {
		p.agent = nil
	}
}
