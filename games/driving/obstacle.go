package driving

import (
	"encoding/binary"
	"hash/crc64"
	"math"

	"github.com/drillhall/drillhall/game/dmath"
)

// An obstacle is a rectangle at one moment. One that moves bounces off the
// borders and passes through other obstacles, so its place at any time follows
// from its place at the start.
type obstacle struct {
	Pos  dmath.Vec `json:"pos"`  // of its centre
	Half dmath.Vec `json:"half"` // of its width and height
	Vel  dmath.Vec `json:"vel,omitzero"`
}

func (o *obstacle) moves() bool { return o.Vel.X != 0 || o.Vel.Y != 0 }

// after returns the obstacle as it will be some ticks later.
func (o *obstacle) after(ticks float64, field dmath.Vec) obstacle {
	then := *o
	then.follow(o, ticks, field)
	return then
}

// follow moves it to where an earlier self will be some ticks later.
func (o *obstacle) follow(earlier *obstacle, ticks float64, field dmath.Vec) {
	if earlier.Vel.X != 0 {
		o.Pos.X, o.Vel.X = shuttle(earlier.Pos.X+float64(earlier.Vel.X*ticks)-o.Half.X, earlier.Vel.X, field.X-o.Half.X-o.Half.X)
		o.Pos.X += o.Half.X
	}
	if earlier.Vel.Y != 0 {
		o.Pos.Y, o.Vel.Y = shuttle(earlier.Pos.Y+float64(earlier.Vel.Y*ticks)-o.Half.Y, earlier.Vel.Y, field.Y-o.Half.Y-o.Half.Y)
		o.Pos.Y += o.Half.Y
	}
}

// shuttle is [fold] between 0 and room, with no branch to mispredict.
func shuttle(x, velocity, room float64) (at, velocityThen float64) {
	x -= float64(2 * room * math.Floor(x/(2*room)+0.5))
	return math.Abs(x), math.Float64frombits(math.Float64bits(velocity) ^ math.Float64bits(x)&(1<<63))
}

// nearest returns the point of the obstacle that is nearest to p.
func (o *obstacle) nearest(p dmath.Vec) dmath.Vec {
	return dmath.Vec{X: min(max(p.X, o.Pos.X-o.Half.X), o.Pos.X+o.Half.X), Y: min(max(p.Y, o.Pos.Y-o.Half.Y), o.Pos.Y+o.Half.Y)}
}

// gap returns how far p is outside the obstacle, or less than 0 for inside.
func (o *obstacle) gap(p dmath.Vec) float64 {
	d := dmath.Vec{X: math.Abs(p.X-o.Pos.X) - o.Half.X, Y: math.Abs(p.Y-o.Pos.Y) - o.Half.Y}
	switch {
	case d.X > 0 && d.Y > 0:
		return d.Len()
	case d.X > d.Y:
		return d.X
	}
	return d.Y
}

// beyond reports whether it must stay further than reach from p, on one axis or the
// other, for the next tick.
func (o *obstacle) beyond(p, reach dmath.Vec) bool {
	return math.Abs(p.X-o.Pos.X) > o.Half.X+reach.X+math.Abs(o.Vel.X) || math.Abs(p.Y-o.Pos.Y) > o.Half.Y+reach.Y+math.Abs(o.Vel.Y)
}

func (o *obstacle) overlaps(p *obstacle) bool {
	return math.Abs(o.Pos.X-p.Pos.X) < o.Half.X+p.Half.X && math.Abs(o.Pos.Y-p.Pos.Y) < o.Half.Y+p.Half.Y
}

// A layout is the obstacles at tick 0. It never changes, so a recording holds it
// only in its snapshots.
type layout []obstacle

// scenario returns a number of 15 digits at most that tells this layout, with the
// field, start and goal, from others.
func (r *rules) scenario(l layout) float64 {
	var data []byte
	add := func(all ...dmath.Vec) {
		for _, v := range all {
			data = binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(data, math.Float64bits(v.X)), math.Float64bits(v.Y))
		}
	}
	add(r.field, r.start.Pos, dmath.Dir(r.start.Heading), r.goal)
	for _, o := range l {
		add(o.Pos, o.Half, o.Vel)
	}
	return float64(crc64.Checksum(data, crc64.MakeTable(crc64.ECMA)) % 1e15)
}
