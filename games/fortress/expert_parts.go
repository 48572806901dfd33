package fortress

import (
	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game/dmath"
)

// pilot returns the skill that suits what the ship can do and what it is for.
func (r *classicRules) pilot(l *lookout) skill {
	switch {
	case r.Stop.Enabled:
		return brake{r}
	case r.Track.Enabled:
		return racer{r}
	}
	p := newClassicPilot(r, l)
	if !r.thrusts() { // there is no orbit to keep, or to turn aside for
		p.speed, p.acceleration, p.unheeded = 0, 0, heedTicks
	}
	return p
}

// burn turns the ship along a change of velocity, and thrusts when that helps.
func (r *classicRules) burn(ship *Body, change dmath.Vec, h *agent.Hands) {
	turn := steer(ship.Angle, change.Angle(), r.Ship.TurnRate)
	h.Hold(shipTurn, turn)
	if helps(dmath.Dir(ship.Angle+float64(turn*r.Ship.TurnRate)).Scale(r.Ship.Acceleration), change) {
		h.Hold(shipThrust, 1)
	}
}

// A brake thrusts against the ship's motion until it is still.
type brake struct{ rules *classicRules }

func (b brake) play(f frame, h *agent.Hands) {
	if f.Ship.Vel.Len() >= b.rules.Stop.Below {
		b.rules.burn(f.Ship, f.Ship.Vel.Scale(-1), h)
	}
}

// A racer chases a point that runs ahead of it, on the circle that is furthest
// from both sides of the track.
type racer struct{ rules *classicRules }

const (
	racerPace = 0.9 // its share of the top speed
	racerLead = 30  // in degrees
)

func (c racer) play(f frame, h *agent.Hands) {
	r := c.rules
	radius := float64((r.Hexagon.Small + float64(apothem*r.Hexagon.Big)) / 2)
	out := f.Ship.Pos.Sub(r.centre())
	ahead := dmath.Dir(out.Angle() + racerLead).Scale(radius)
	r.burn(f.Ship, ahead.Sub(out).WithLen(float64(racerPace*r.Ship.MaxSpeed)).Sub(f.Ship.Vel), h)
}
