package driving

import (
	"math"

	"github.com/drillhall/drillhall/game/dmath"
)

// never is a moment after the end of any tick.
const never = 2.0

// A sweep is a movement through one tick: straight, but for bounces that keep it
// a margin away from each border. Moments in the tick run from 0 to 1.
type sweep struct{ from, by, margin, field dmath.Vec }

func (s *sweep) at(t float64) dmath.Vec {
	p := s.from.Add(s.by.Scale(t))
	if s.by.X != 0 {
		p.X, _ = fold(p.X, s.margin.X, s.field.X-s.margin.X)
	}
	if s.by.Y != 0 {
		p.Y, _ = fold(p.Y, s.margin.Y, s.field.Y-s.margin.Y)
	}
	return p
}

// bounceAfter returns the first moment later than t at which it bounces, or 1.
func (s *sweep) bounceAfter(t float64) float64 {
	along := func(from, by, margin, length float64) float64 {
		if by == 0 {
			return 1
		}
		room := length - margin - margin
		next := (length - margin - from) / by
		if by < 0 {
			next = (margin - from) / by
		}
		for next <= t {
			next += room / math.Abs(by)
		}
		return min(next, 1)
	}
	return min(along(s.from.X, s.by.X, s.margin.X, s.field.X), along(s.from.Y, s.by.Y, s.margin.Y, s.field.Y))
}

// meets returns the first moment at which it comes within reach of a rectangle
// that makes the other sweep, or never. A circle is a rectangle of no size, with
// its radius added to the reach.
func (s *sweep) meets(other *sweep, half dmath.Vec, reach float64) float64 {
	apart := s.from.Sub(other.from)
	// Between bounces, each moves straight as the other sees it.
	for t := 0.0; t < 1; {
		end := min(s.bounceAfter(t), other.bounceAfter(t))
		next := s.at(end).Sub(other.at(end))
		if share := entersRounded(apart, next.Sub(apart), half, reach); share <= 1 {
			return t + float64(share*(end-t))
		}
		t, apart = end, next
	}
	return never
}

// entersRounded returns the share of the way from p to p + by at which it comes
// within reach of a rectangle about the origin, or never.
func entersRounded(p, by, half dmath.Vec, reach float64) float64 {
	first := min(entersBox(p, by, half.Add(dmath.Vec{X: reach})), entersBox(p, by, half.Add(dmath.Vec{Y: reach})))
	for _, corner := range [...]dmath.Vec{half, {X: -half.X, Y: half.Y}, {X: half.X, Y: -half.Y}, half.Scale(-1)} {
		first = min(first, entersCircle(p.Sub(corner), by, reach))
	}
	return first
}

func entersBox(p, by, half dmath.Vec) float64 {
	in, out := 0.0, 1.0
	for _, axis := range [...]struct{ at, by, half float64 }{{p.X, by.X, half.X}, {p.Y, by.Y, half.Y}} {
		if axis.by != 0 {
			a, b := (-axis.half-axis.at)/axis.by, (axis.half-axis.at)/axis.by
			in, out = max(in, min(a, b)), min(out, max(a, b))
		} else if math.Abs(axis.at) > axis.half {
			return never
		}
	}
	if in > out {
		return never
	}
	return in
}

func entersCircle(p, by dmath.Vec, radius float64) float64 {
	outside, closing := p.Dot(p)-float64(radius*radius), -p.Dot(by)
	if outside <= 0 {
		return 0
	}
	root := float64(closing*closing) - float64(by.Dot(by)*outside)
	if closing <= 0 || root < 0 {
		return never
	}
	return min(outside/(closing+math.Sqrt(root)), never)
}
