package study

import (
	"slices"
)

var (
	conditionKeys = keys{required: []string{"teams", "players", "sessions"}, optional: []string{"debrief"}}
	agentKeys     = keys{required: []string{"agent"}}
)

// A team is a [Condition] while it is resolved.
type team struct {
	*Condition
	players  table[*player]
	sessions int

	// These grow as its sessions are read. Steps are counted in one order.
	orders, steps, seatSteps int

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

func (c *checker) condition(name string, n *node) *team {
	f := c.fields(n, "a condition", conditionKeys)
	t := &team{Condition: &Condition{Name: name, Teams: c.count(f["teams"], maxTeams), Orders: [][]Step{nil}}, orders: 1}
	t.Debrief = c.debrief(f["debrief"])
	t.players = define(c, c.filled(f["players"]), c.player)
	players := t.players.all()
	if len(players) > maxPlayers {
		c.errorf(f["players"].pos, "a team can have up to %d players", maxPlayers)
		t.doubtful = true
		return t
	}
	if !t.players.doubtful && !slices.ContainsFunc(players, func(p *player) bool { return p.agent == nil }) {
		c.errorf(f["players"].pos, "at least one player must be human")
	}

	t.writeOut(c.sittings(t, f["sessions"], 1))
	c.seatSteps += t.seatSteps * t.orders
	trials := trialsOf(t.Orders[0])
	if len(trials) == 0 && !t.doubtful {
		c.errorf(f["sessions"].pos, "a condition needs at least one trial, and these sessions have only questionnaires")
		t.doubtful = true
	}
	for _, p := range players {
		switch {
		case t.doubtful:
		case !p.seated:
			c.errorf(p.pos, "player %q has no seat in any session", p.Name)
		case p.person && !p.plays:
			c.errorf(p.pos, "player %q never plays, because no step casts their seat", p.Name)
		case !p.plays:
			c.checkAgent(p, c.trials.byName[trials[0].Trial.Name]) // so that no misspelling passes
		}
		t.Players = append(t.Players, p.Player)
	}
	return t
}

// trialsOf leaves out the questionnaires.
func trialsOf(steps []Step) []Step {
	return slices.DeleteFunc(slices.Clone(steps), func(s Step) bool { return s.Kind == Ask })
}

func (t *team) writeOut(o outline[sitting]) {
	t.Orders = make([][]Step, t.orders)
	for order := range t.Orders {
		for i, s := range o.writeOut(nil, order) {
			t.sessions = i + 1
			t.Orders[order] = append(t.Orders[order], s.writeOut(t.sessions, order)...)
		}
	}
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
