package scenario

import (
	"math"

	"github.com/drillhall/drillhall/game/dmath"
)

// In this file a vector's Y is the world's z.

func vec(at [2]float64) dmath.Vec { return dmath.Vec{X: at[0], Y: at[1]} }
func (p Point) vec() dmath.Vec    { return dmath.Vec{X: p.X, Y: p.Z} }
func (t *Thing) vec() dmath.Vec   { return dmath.Vec{X: t.X, Y: t.Z} }
func point(v dmath.Vec) Point     { return Point{rounded(v.X), rounded(v.Y)} }

func (t *Thing) moveTo(v dmath.Vec) { t.X, t.Z = rounded(v.X), rounded(v.Y) }

// rounded keeps whole millimetres.
func rounded(x float64) float64 { return dmath.Round(x, 1000) }

// bounded keeps a number that anyone can send far from overflow.
func bounded(x float64) float64 { return min(max(x, -10_000), 10_000) }

func heading(degrees float64) float64 { return dmath.Normal(rounded(dmath.Normal(bounded(degrees)))) }

// A box is a rectangle on the ground.
type box struct {
	centre, along, half dmath.Vec
	radius              float64 // of a circle round it
}

func newBox(centre dmath.Vec, heading, length, width float64) box {
	half := dmath.Vec{X: length, Y: width}.Scale(0.5)
	return box{centre, dmath.Dir(heading), half, half.Len()}
}

func (t *Thing) box() box { return newBox(t.vec(), t.Heading, t.Size[0], t.Size[1]) }
func (a Area) box() box   { return newBox(vec(a.At), a.Heading, a.Size[0], a.Size[1]) }

// blocks reports whether a thing stands in people's way.
func (t *Thing) blocks() bool {
	const headroom = 2
	return t.Solid && !t.Hidden && t.Y < headroom
}

func (b *box) local(p dmath.Vec) dmath.Vec {
	d := p.Sub(b.centre)
	return dmath.Vec{X: d.Dot(b.along), Y: b.along.Cross(d)}
}

func (b *box) world(p dmath.Vec) dmath.Vec {
	return b.centre.Add(b.along.Scale(p.X)).Add(dmath.Vec{X: -b.along.Y, Y: b.along.X}.Scale(p.Y))
}

func (b *box) clamp(local dmath.Vec) dmath.Vec {
	return dmath.Vec{X: min(max(local.X, -b.half.X), b.half.X), Y: min(max(local.Y, -b.half.Y), b.half.Y)}
}

// distance is zero inside.
func (b box) distance(p dmath.Vec) float64 {
	local := b.local(p)
	return local.Dist(b.clamp(local))
}

// nearest returns the point of the box that is nearest to p.
func (b box) nearest(p dmath.Vec) dmath.Vec { return b.world(b.clamp(b.local(p))) }

// expel returns the nearest point to p that is at least margin from the box.
func (b *box) expel(p dmath.Vec, margin float64) dmath.Vec {
	if math.Abs(p.X-b.centre.X) > b.radius+margin || math.Abs(p.Y-b.centre.Y) > b.radius+margin {
		return p
	}
	local := b.local(p)
	edge := b.clamp(local)
	switch gap := local.Dist(edge); {
	case gap >= margin:
		return p
	case gap > 0:
		return b.world(edge.Add(local.Sub(edge).WithLen(margin)))
	case b.half.X-math.Abs(local.X) < b.half.Y-math.Abs(local.Y):
		local.X = math.Copysign(b.half.X+margin, local.X)
	default:
		local.Y = math.Copysign(b.half.Y+margin, local.Y)
	}
	return b.world(local)
}

// cuts reports whether the line between two points passes through the box.
func (b *box) cuts(from, to dmath.Vec) bool {
	p, q := b.local(from), b.local(to)
	enter, leave := 0.0, 1.0
	for _, axis := range [][3]float64{{p.X, q.X - p.X, b.half.X}, {p.Y, q.Y - p.Y, b.half.Y}} {
		start, run, half := axis[0], axis[1], axis[2]
		if run != 0 {
			near, far := (-half-start)/run, (half-start)/run
			enter, leave = max(enter, min(near, far)), min(leave, max(near, far))
		} else if math.Abs(start) > half {
			return false
		}
	}
	return enter < leave
}
