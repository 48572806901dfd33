package fortress

import (
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// startParams say how the ship begins, at first and after each scene reset.
type startParams struct {
	StartX      *float64 `param:"start_x" range:"0..4000" unit:"px" doc:"where the ship starts, and returns after each explosion; between the hexagons at random if unset"`
	StartY      *float64 `param:"start_y" range:"0..4000" unit:"px" doc:"where the ship starts, and returns after each explosion; between the hexagons at random if unset"`
	StartAngle  *float64 `param:"start_angle" range:"0..360" unit:"degrees" doc:"heading at each start, clockwise from up; random if unset"`
	StartSpeed  float64  `param:"start_speed" range:"0..50" unit:"px/tick" doc:"speed at each start"`
	StartSpread float64  `param:"start_spread" range:"0..50" unit:"px/tick" doc:"up to this much is added to that speed, at random"`
	StartCourse *float64 `param:"start_course" range:"0..360" unit:"degrees" doc:"direction of that speed, clockwise from up; random if unset"`
}

func (p *startParams) random() bool {
	return p.StartX == nil || p.StartAngle == nil || p.StartCourse == nil || p.StartSpread > 0
}

// apothem is the distance from a hexagon's centre to a side, over that to a corner.
const apothem = 0.866

// ring returns how near to the centre a random start can be, and how far: the
// middle half of the clear space between the hexagons.
func (p *classicParams) ring() (near, far float64) {
	inner, outer := max(p.Hexagon.Small, p.Field.Reach), float64(apothem*p.Hexagon.Big)
	quarter := float64((outer - inner) / 4)
	return inner + quarter, outer - quarter
}

func (p *classicParams) checkStart() error {
	x, y := p.Ship.StartX, p.Ship.StartY
	near, far := p.ring()
	switch {
	case p.thrusts() && p.Ship.StartSpeed+p.Ship.StartSpread > p.Ship.MaxSpeed:
		return game.BadParam("ship.start_speed", "and ship.start_spread add up to more than ship.max_speed, which is %v", p.Ship.MaxSpeed)
	case x == nil && y != nil:
		return game.BadParam("ship.start_y", "needs ship.start_x too, since this preset otherwise starts at random")
	case x != nil && y == nil:
		return game.BadParam("ship.start_x", "needs ship.start_y too, since this preset otherwise starts at random")
	case x == nil && (near >= far || far > p.centre().X):
		return game.BadParam("hexagon.big", "leaves no room on the field for a random start; change it, or set ship.start_x and ship.start_y")
	case x == nil:
	case *x > p.Field.Size:
		return game.BadParam("ship.start_x", "is outside the field, which ends at %v", p.Field.Size)
	case *y > p.Field.Size:
		return game.BadParam("ship.start_y", "is outside the field, which ends at %v", p.Field.Size)
	case p.Fortress.Enabled && p.collide(dmath.Vec{X: *x, Y: *y}, p.centre()):
		return game.BadParam("ship.start_x", "and ship.start_y put the ship inside the fortress")
	}
	return nil
}

// launch puts the ship at its start, drawing whatever is not set.
func (s *classic) launch() {
	r, p, ship := s.rules, &s.rules.Ship.startParams, &s.Ship
	upTo := func(most float64) float64 { return float64(s.Starts.Float64() * most) }
	angle := func(fixed *float64) float64 {
		if fixed == nil {
			return dmath.Normal(upTo(360))
		}
		return dmath.Normal(*fixed)
	}

	if p.StartX != nil {
		ship.Pos = dmath.Vec{X: *p.StartX, Y: *p.StartY}
	} else {
		near, far := r.ring()
		ship.Pos = r.centre().Add(forward(angle(nil)).Scale(near + upTo(far-near)))
	}
	ship.Vel, ship.Angle, ship.Thrusting = dmath.Vec{}, angle(p.StartAngle), false
	speed := p.StartSpeed
	if p.StartSpread > 0 {
		speed += upTo(p.StartSpread)
	}
	if speed > 0 {
		ship.Vel = forward(angle(p.StartCourse)).Scale(speed)
	}
	s.autoturn()
	if r.Stop.Enabled {
		s.Stop.Launched, s.Stop.Still = s.Tick, 0
	}
}
