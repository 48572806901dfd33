package fortress

import (
	"math"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// Agents implements [agent.Provider].
func (r *cmuRules) Agents() []agent.Kind {
	return experts(r.coach(), func() []skill {
		return []skill{newCMUPilot(r), newFoot(game.ToMillis(r.Tick), &r.Tapper)}
	})
}

// A cmuPilot keeps to an orbit and destroys the fortress as often as it can.
type cmuPilot struct {
	rules *cmuRules
	orbit
	siege
	trigger finger

	pace    float64 // of the orbit, in radians a tick
	returns int     // the tick when a destroyed fortress is back
}

const (
	// cmuPace is the orbit's angular speed over the least that escapes the lock.
	cmuPace = 2.5

	// Orbits are placed by their share of the way from the small hexagon's
	// corners to the big one's sides. A low one makes the fortress a wide
	// target, and outruns its lock at little speed.
	lowestOrbit, usualOrbit, highestOrbit = 0.15, 0.3, 0.8
)

func newCMUPilot(r *cmuRules) *cmuPilot {
	p := &cmuPilot{
		rules: r,
		orbit: orbit{centre: r.centre, acceleration: r.Ship.Acceleration},
		siege: newSiege(r.centre, r.Missile.Reach, r.doubleTicks, r.Fortress.Weak),
		pace:  float64(cmuPace * outrun(r.Fortress.Sector, r.lockTicks)),
	}
	p.radius = p.altitude(usualOrbit)
	p.speed = min(float64(p.pace*p.radius), sustainable(p.radius, p.acceleration, r.Ship.TurnRate))
	return p
}

func (p *cmuPilot) altitude(share float64) float64 {
	h := &p.rules.Hexagon
	return h.Small + float64(share*max(float64(apothem*h.Big)-h.Small, 0))
}

func (p *cmuPilot) play(f frame, h *agent.Hands) {
	p.watch(f)
	if f.heard("fortress-destroyed") {
		p.returns = f.seen() + p.rules.fortressGoneTicks
	}
	p.trigger.press(h, missileFire, f.Ship != nil && p.shouldFire(f))
	if f.Ship != nil {
		p.fly(f, h)
	}
}

// shouldFire goes by where the ship is now, because a missile leaves before
// the ship turns or moves.
func (p *cmuPilot) shouldFire(f frame) bool {
	missile := shot{f.Ship.Pos, dmath.Dir(f.Ship.Angle).Scale(p.rules.Missile.Speed)}
	moves, hits := impact(missile, &p.target, p.reach)
	arrival := f.tick + max(moves, 1)
	return hits && arrival >= p.returns && p.wants(f, arrival, false)
}

func (p *cmuPilot) fly(f frame, h *agent.Hands) {
	r, ship := p.rules, f.Ship
	in := p.centre.Sub(ship.Pos)
	if r.Ship.Autoturn {
		// Thrust toward the centre cannot change the angular momentum that the
		// ship was born with, so the orbit must be chosen to suit it.
		momentum := math.Abs(in.Cross(ship.Vel))
		p.radius = min(max(math.Sqrt(momentum/p.pace), p.altitude(lowestOrbit)), p.altitude(highestOrbit))
		p.speed = momentum / p.radius
	}
	correction, thrust := p.correction(ship), in.WithLen(p.acceleration)
	if !r.Ship.Autoturn {
		wanted := p.heading(f, correction, margin(p.reach, in.Len(), r.Missile.Speed, r.Ship.TurnRate))
		turn := steer(ship.Angle, wanted, r.Ship.TurnRate)
		h.Hold(shipTurn, turn)
		thrust = dmath.Dir(ship.Angle + float64(turn*r.Ship.TurnRate)).Scale(p.acceleration)
	}
	if helps(thrust, correction) {
		h.Hold(shipThrust, 1)
	}
}
