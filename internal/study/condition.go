package study

import (
	"slices"

	"github.com/drillhall/drillhall/internal/form"
	"github.com/drillhall/drillhall/wire"
)

var conditionKeys = form.Keys{Required: []string{"teams", "players", "sessions"}, Optional: []string{"debrief", "voice"}}

// A team is a [Condition] while it is resolved.
type team struct {
	*Condition
	players  form.Table[*player]
	sessions int

	// These grow as its sessions are read. Steps are counted in one order.
	orders, steps, seatSteps int

	doubtful bool // a mistake hides who sits or plays somewhere
	tooLong  bool
}

func (c *checker) condition(name string, n *form.Node) *team {
	f := c.Fields(n, "a condition", conditionKeys)
	t := &team{Condition: &Condition{Name: name, Teams: c.Count(f["teams"], maxTeams), Orders: [][]Step{nil}}, orders: 1}
	t.Debrief = c.debrief(f["debrief"])
	t.Voice = c.Yes(f["voice"])
	t.players = define(c, c.Filled(f["players"]), c.player)
	players := t.players.All()
	if len(players) > maxPlayers {
		c.Errorf(f["players"].Pos, "a team can have up to %d players", maxPlayers)
		t.doubtful = true
		return t
	}
	if !t.players.Doubtful && !slices.ContainsFunc(players, func(p *player) bool { return p.Agent == "" }) {
		c.Errorf(f["players"].Pos, "at least one player must be human")
	}

	if people := slices.DeleteFunc(slices.Clone(players), func(p *player) bool { return p.Agent != "" }); t.Voice && !t.players.Doubtful {
		if len(people) < 2 || len(people) > wire.MaxTalkers {
			c.Errorf(f["voice"].Pos, "voice is for teams of 2 to %d people, and this one has %d", wire.MaxTalkers, len(people))
		}
	}

	t.writeOut(c.sittings(t, f["sessions"], 1))
	c.seatSteps += t.seatSteps * t.orders
	trials := trialsOf(t.Orders[0])
	if len(trials) == 0 && !t.doubtful {
		c.Errorf(f["sessions"].Pos, "a condition needs at least one trial, and these sessions have only questionnaires")
		t.doubtful = true
	}
	for _, p := range players {
		switch {
		case t.doubtful:
		case !p.seated:
			c.Errorf(p.pos, "player %q has no seat in any session", p.Name)
		case p.person && !p.plays:
			c.Errorf(p.pos, "player %q never plays, because no step casts their seat", p.Name)
		case !p.plays:
			c.checkAgent(p, c.trials.ByName[trials[0].Trial.Name], nil) // so that no misspelling passes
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
