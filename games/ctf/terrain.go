package ctf

import (
	"math"

	"github.com/drillhall/drillhall/game/dmath"
)

// Clear reports whether no wall lies between two points, and neither is in one.
func (m *Map) Clear(a, b Point) bool { return m.Floor(a) && m.Floor(b) && m.reach(a, a.to(b), 1) >= 1 }

// reach returns how many times d fits between a point on the floor and the first
// wall that way, up to a limit. It crosses one edge of a cell at a time, so nothing
// passes between walls that touch at a corner.
func (m *Map) reach(from Point, d dmath.Vec, limit float64) float64 {
	c := cellOf(from)
	stepX, nextX, everyX := crossings(from.X, d.X, c.x)
	stepZ, nextZ, everyZ := crossings(from.Z, d.Y, c.z)
	for {
		t := min(nextX, nextZ)
		if t >= limit {
			return limit
		}
		if nextX < nextZ {
			c.x, nextX = c.x+stepX, nextX+everyX
		} else {
			c.z, nextZ = c.z+stepZ, nextZ+everyZ
		}
		if m.wall(c) {
			return t
		}
	}
}

// crossings says which way a line crosses the edges along one axis, when it first does, and how often.
func crossings(at, d float64, c int) (step int, first, every float64) {
	switch {
	case d > 0:
		return 1, (float64((c+1)*Cell) - at) / d, Cell / d
	case d < 0:
		return -1, (float64(c*Cell) - at) / d, Cell / -d
	}
	return 0, math.Inf(1), 0
}
