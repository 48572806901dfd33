package ctf

import (
	"math"

	"github.com/drillhall/drillhall/game/dmath"
)

// face turns a troop along a direction, unless that is zero.
func (t *troop) face(d dmath.Vec) {
	if d != (dmath.Vec{}) {
		t.turnTo(d.Angle())
	}
}

func (t *troop) turnTo(degrees float64) {
	t.Heading = dmath.Normal(dmath.Round(dmath.Normal(degrees), 100))
	t.facing = dmath.Dir(t.Heading)
}

// move takes a troop's step: by hand if its axes are worked, or else along its route.
func (s *state) move(t *troop) {
	forwards, right := t.Hands[walk].Take(), t.Hands[turn].Take()
	if !t.alive() {
		return
	}
	if t.going {
		t.Route = []Point{t.goal}
		if t.routed {
			t.Route = s.r.field.Route(t.Point, t.goal)
		}
		if t.Route == nil {
			s.tell(t, "blocked", t.goal)
		}
	}
	from, stride := t.Point, float64(t.rank.Speed*s.r.seconds)
	switch {
	case t.turned:
	case forwards != 0 || right != 0:
		t.Route = nil
		t.turnTo(t.Heading + float64(right*float64(s.r.Walk.Turn*s.r.seconds)))
		s.slide(t, t.facing.Scale(float64(forwards*stride)))
	case t.Route != nil:
		s.follow(t, stride)
	}
	t.Velocity = (Point{})
	if t.Point != from {
		t.Velocity = point(from.to(t.Point).Scale(1 / s.r.seconds)).rounded()
	}
}

func (s *state) follow(t *troop, stride float64) {
	next, goal := t.Route[0], t.Route[len(t.Route)-1]
	d := t.to(next)
	left := d.Len()
	// Rounding bends the way a little at each step, and the heading need not follow that.
	if d.Dot(t.facing) < float64(left*0.99999) {
		t.face(d)
	}
	if left <= stride && s.r.field.Clear(t.Point, next) {
		t.Point, t.Route = next, t.Route[1:]
		if len(t.Route) == 0 {
			t.Route = nil
			s.tell(t, "arrived", goal)
		}
		return
	}
	const leastProgress = 0.1 // of a stride
	if stride = min(stride, left); s.slide(t, d.Scale(stride/left)) && t.Dist(next) >= left-float64(stride*leastProgress) {
		t.Route = nil
		s.tell(t, "blocked", goal)
	}
}

// slide moves a troop, or if a wall is in the way, moves it along the wall.
func (s *state) slide(t *troop, d dmath.Vec) (bumped bool) {
	// Places are kept to four decimals, which halves a recording, and no step is lengthened by that.
	const parts = 10_000
	step := func(at, by float64) float64 {
		return (math.Round(float64(at*parts)) + math.Trunc(float64(by*parts)+math.Copysign(1e-6, by))) / parts
	}
	to := Point{step(t.X, d.X), step(t.Z, d.Y)}
	for i, p := range [...]Point{to, {to.X, t.Z}, {t.X, to.Z}} {
		if m := s.r.field; m.Floor(p) && (cellOf(p) == cellOf(t.Point) || m.Clear(t.Point, p)) {
			t.Point = p
			return i > 0
		}
	}
	return true
}
