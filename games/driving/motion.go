package driving

import (
	"math"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// motion is the solution of m·Y″ + D·Y′ = F over one tick of constant force. With
// a = F/m, the velocity becomes decay·v + first·a, and the position gains
// first·v + second·a.
type motion struct {
	decay         matrix // exp(−D·t/m)
	first, second matrix // its integral over the tick, and the integral of that
}

// integrate sums the three series over a step so short that they converge to the
// last bit, and doubles the step until it is a tick. It inverts nothing, so D may
// be singular.
func integrate(damping matrix, mass float64) motion {
	a, step := damping.scale(-1/mass), 1.0
	for (math.Abs(a.xx)+math.Abs(a.xy)+math.Abs(a.yx)+math.Abs(a.yy))*step > 0.5 {
		step /= 2
	}
	var m motion
	term := matrix{xx: 1, yy: 1} // (a·step)ⁿ / n!
	for n := 1.0; n <= 20; n++ {
		m.decay = m.decay.add(term)
		m.first = m.first.add(term.scale(step / n))
		m.second = m.second.add(term.scale(step / n * step / (n + 1)))
		term = term.times(a).scale(step / n)
	}
	for ; step < 1; step *= 2 {
		m = motion{
			decay:  m.decay.times(m.decay),
			first:  m.first.add(m.decay.times(m.first)),
			second: m.second.add(m.first.scale(step)).add(m.decay.times(m.second)),
		}
	}
	return m
}

func dampingOf(d []float64) (matrix, error) {
	if len(d) != 4 {
		return matrix{}, game.BadParam("car.damping", "is a 2 × 2 matrix, so it takes 4 numbers, such as [0.7, 0, 0, 0.7], not %d", len(d))
	}
	if across := (d[1] + d[2]) / 2; d[0] < 0 || d[3] < 0 || across*across > d[0]*d[3]*(1+1e-12) {
		return matrix{}, game.BadParam("car.damping", "would speed the car up in some direction; make the first and last numbers larger than the others")
	}
	return matrix{d[0], d[1], d[2], d[3]}, nil
}

type matrix struct{ xx, xy, yx, yy float64 }

func (m matrix) apply(v dmath.Vec) dmath.Vec {
	return dmath.Vec{X: v.Dot(dmath.Vec{X: m.xx, Y: m.xy}), Y: v.Dot(dmath.Vec{X: m.yx, Y: m.yy})}
}

func (m matrix) times(n matrix) matrix {
	x, y := m.apply(dmath.Vec{X: n.xx, Y: n.yx}), m.apply(dmath.Vec{X: n.xy, Y: n.yy})
	return matrix{x.X, y.X, x.Y, y.Y}
}

func (m matrix) add(n matrix) matrix {
	return matrix{m.xx + n.xx, m.xy + n.xy, m.yx + n.yx, m.yy + n.yy}
}

func (m matrix) scale(k float64) matrix {
	return matrix{float64(m.xx * k), float64(m.xy * k), float64(m.yx * k), float64(m.yy * k)}
}
