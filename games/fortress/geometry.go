package fortress

import "github.com/drillhall/drillhall/game/dmath"

// A shot is a missile or a shell.
type shot struct {
	Pos dmath.Vec `json:"pos"`
	Vel dmath.Vec `json:"vel"`
}

func (s *shot) move() { s.Pos = s.Pos.Add(s.Vel) }

func (s *shot) body() Body { return Body{Pos: s.Pos, Vel: s.Vel, Angle: s.Vel.Angle()} }

// within reports whether two points are less than radius apart.
func within(a, b dmath.Vec, radius float64) bool {
	d := a.Sub(b)
	return d.Dot(d) < float64(radius*radius)
}

func onField(p dmath.Vec, width, height float64) bool {
	return p.X >= 0 && p.X <= width && p.Y >= 0 && p.Y <= height
}

// A hexagon lists its corners clockwise from the left one.
type hexagon [6]dmath.Vec

// newHexagon returns a regular hexagon with corners at its left and right.
func newHexagon(centre dmath.Vec, radius float64) hexagon {
	var h hexagon
	for i := range h {
		h[i] = centre.Add(dmath.Dir(float64(180 + 60*i)).Scale(radius))
	}
	return h
}

// contains reports whether p is inside or on an edge.
func (h *hexagon) contains(p dmath.Vec) bool {
	from := h[len(h)-1]
	for _, to := range h {
		if to.Sub(from).Cross(p.Sub(from)) < 0 {
			return false
		}
		from = to
	}
	return true
}
