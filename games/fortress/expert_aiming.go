package fortress

import (
	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// Agents implements [agent.Provider].
func (r *aimingRules) Agents() []agent.Kind {
	return experts(r.coach(), func() []skill {
		return []skill{&marksman{rules: r}, newFoot(game.ToMillis(r.Tick), &r.Tapper)}
	})
}

// A marksman turns the short way to each mine, and fires on the first tick
// that would hit it.
type marksman struct {
	rules   *aimingRules
	trigger finger
}

func (m *marksman) play(f frame, h *agent.Hands) {
	r, fire := m.rules, false
	if f.Mine != nil && !doomed(f.Mine, f.Missiles, r.Field.Reach) {
		turn := steer(f.Ship.Angle, f.Mine.Pos.Sub(f.Ship.Pos).Angle(), r.Ship.TurnRate)
		h.Hold(shipTurn, turn)
		aim := dmath.Dir(f.Ship.Angle + float64(turn*r.Ship.TurnRate))
		_, fire = impact(shot{f.Ship.Pos, aim.Scale(r.Missile.Speed)}, f.Mine, r.Field.Reach)
	}
	m.trigger.press(h, missileFire, fire)
}
