package study

import (
	"slices"
)

var conditionKeys = keys{required: []string{"teams", "players", "sessions"}, optional: []string{"debrief"}}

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
	if !t.players.doubtful && !slices.ContainsFunc(players, func(p *player) bool { return p.Agent == "" }) {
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
			c.checkAgent(p, c.trials.byName[trials[0].Trial.Name], nil) // so that no misspelling passes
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
