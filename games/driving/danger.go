package driving

import (
	"cmp"
	"math"
	"slices"

	"github.com/drillhall/drillhall/game/dmath"
)

// atRest is a relative speed that counts as none. A car that coasts never quite stops.
const atRest = 1e-6

// relation is the paper's η with k = 1: the danger from an obstacle, or the safety
// from the goal. The other object is at offset from the car, and the car has the
// given velocity relative to it.
//
//	η = exp(−α/180) · (|V| + 1) / (D + 1)
//
// α is the angle between the two vectors, and 0 if there is no relative motion.
func relation(offset, velocity dmath.Vec) float64 {
	speed, share := velocity.Len(), 1.0
	if along, across := velocity.Dot(offset), math.Abs(velocity.Cross(offset)); speed > atRest && math.Abs(along)+across > 0 {
		share = fade(along / (math.Abs(along) + across))
	}
	return float64(share*(speed+1)) / (offset.Len() + 1)
}

func (c *car) dangerFrom(o *obstacle) float64 { return relation(o.Pos.Sub(c.Pos), c.Vel.Sub(o.Vel)) }

// bearing returns how far to the right of the car's heading a point is, in degrees.
func (c *car) bearing(p dmath.Vec) float64 { return dmath.Turn(c.Heading, p.Sub(c.Pos).Angle()) }

// fade returns exp(−α/180), given cos α / (|cos α| + sin α). An arctangent and an
// exponential for every obstacle would be most of a tick's work, so it follows a
// table of cubics, which are right to 11 decimal places.
func fade(slant float64) float64 {
	x := float64((slant + 1) * (fadePieces / 2))
	piece := min(int(x), fadePieces-1)
	c, t := &fadeCubics[piece], x-float64(piece)
	return c[0] + float64(t*c[1]) + float64(float64(t*t)*(c[2]+float64(t*c[3])))
}

const fadePieces = 512

var fadeCubics = func() (table [fadePieces][4]float64) {
	for piece := range table {
		var y [4]float64 // at each third of the piece, and then their differences
		for i := range y {
			slant := float64(3*piece+i)/(3*fadePieces/2) - 1
			y[i] = decay(dmath.Vec{X: slant, Y: 1 - math.Abs(slant)}.Angle() / 180)
		}
		for order := 1; order < len(y); order++ {
			for i := len(y) - 1; i >= order; i-- {
				y[i] -= y[i-1]
			}
		}
		table[piece] = [4]float64{y[0], float64(3*y[1]) - float64(1.5*y[2]) + y[3], float64(4.5 * (y[2] - y[3])), float64(4.5 * y[3])}
	}
	return table
}()

// decay returns exp(−x), for x from 0 to 1.
func decay(x float64) float64 {
	sum := 1.0
	for n := 20.0; n > 0; n-- {
		sum = 1 + float64(float64(sum*x)/n)
	}
	return 1 / sum
}

// mostDangerous returns the indices of the k greatest dangers, greatest first.
// Of equals, the earlier comes first.
func mostDangerous(into []int, dangers []float64, k int) []int {
	into = into[:0]
	for i, danger := range dangers {
		if len(into) == k {
			if danger <= dangers[into[k-1]] {
				continue
			}
			into = into[:k-1]
		}
		at, _ := slices.BinarySearchFunc(into, i, func(j, _ int) int { return cmp.Or(cmp.Compare(danger, dangers[j]), -1) })
		into = slices.Insert(into, at, i)
	}
	return into
}
