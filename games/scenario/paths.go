package scenario

import (
	"math"
	"slices"

	"github.com/drillhall/drillhall/game/dmath"
	"github.com/drillhall/drillhall/internal/grid"
)

const (
	bodyRadius = 0.3
	eyeHeight  = 1.6
	cell       = 0.5 // the side of the squares over which paths are found

	// maxVisits bounds a search, which then heads for the nearest that it has got.
	maxVisits = 30_000
)

// obstacles are all that is solid, as the objects stand.
type obstacles struct {
	size   dmath.Vec
	boxes  []box
	opaque []box // walls and the like, which cannot be seen past

	columns, rows int
	blocked       []bool // by cell; made when it is first needed
}

func (s *state) obstacles() *obstacles {
	if s.cache.obstacles != nil {
		return s.cache.obstacles
	}
	g := s.ground()
	o := &obstacles{size: vec(g.Size), columns: int(g.Size[0] / cell), rows: int(g.Size[1] / cell)}
	add := func(t *Thing) {
		if !t.blocks() {
			return
		}
		o.boxes = append(o.boxes, t.box())
		if t.Y+t.Size[2] > eyeHeight && slices.Contains([]string{"wall", "building", "door"}, t.Model) {
			o.opaque = append(o.opaque, t.box())
		}
	}
	for i := range g.Scenery {
		add(&g.Scenery[i])
	}
	for _, id := range s.order() {
		add(&s.Objects[id].Thing)
	}
	s.cache.obstacles = o
	return o
}

// inSight reports whether the near side of a thing can be seen from a point.
func (o *obstacles) inSight(from dmath.Vec, t *Thing) bool {
	to := t.box().nearest(from)
	if gap := from.Dist(to); gap > bodyRadius { // stop short, since it may be on a wall or be one
		to = to.Add(from.Sub(to).WithLen(bodyRadius))
		return !slices.ContainsFunc(o.opaque, func(b box) bool { return b.cuts(from, to) })
	}
	return true
}

func (o *obstacles) inside(p dmath.Vec) dmath.Vec {
	return dmath.Vec{X: min(max(p.X, bodyRadius), o.size.X-bodyRadius), Y: min(max(p.Y, bodyRadius), o.size.Y-bodyRadius)}
}

// expel moves a person out of whatever they overlap, and reports whether that leaves
// them clear of everything.
func (o *obstacles) expel(p dmath.Vec) (_ dmath.Vec, free bool) {
	const rounds, slack = 4, 0.01
	for range rounds {
		before := p
		free = true
		for i := range o.boxes {
			if moved := o.boxes[i].expel(p, bodyRadius); moved != p {
				p, free = moved, free && moved.Dist(p) < slack
			}
		}
		if p = o.inside(p); free && p.Dist(before) < slack {
			return p, true
		}
	}
	return p, false
}

func (o *obstacles) cellAt(p dmath.Vec) (x, y int) {
	return min(max(int(bounded(p.X)/cell), 0), o.columns-1), min(max(int(bounded(p.Y)/cell), 0), o.rows-1)
}

func centre(x, y int) dmath.Vec {
	return dmath.Vec{X: float64(x) + 0.5, Y: float64(y) + 0.5}.Scale(cell)
}

func (o *obstacles) free(x, y int) bool {
	if o.blocked == nil {
		o.blocked = make([]bool, o.columns*o.rows)
		for _, b := range o.boxes {
			reach := dmath.Vec{X: b.radius + cell, Y: b.radius + cell}
			left, top := o.cellAt(b.centre.Sub(reach))
			right, bottom := o.cellAt(b.centre.Add(reach))
			for y := top; y <= bottom; y++ {
				for x := left; x <= right; x++ {
					o.blocked[y*o.columns+x] = o.blocked[y*o.columns+x] || b.distance(centre(x, y)) < bodyRadius+0.05
				}
			}
		}
	}
	return x >= 0 && y >= 0 && x < o.columns && y < o.rows && !o.blocked[y*o.columns+x]
}

// nearestFree returns p if a person can stand there, or else a place near it where they can.
func (o *obstacles) nearestFree(p dmath.Vec) dmath.Vec {
	p = o.inside(p)
	if moved, free := o.expel(p); free && moved == p {
		return p
	}
	x, y := o.nearestCell(p)
	return centre(x, y)
}

func (o *obstacles) nearestCell(p dmath.Vec) (x, y int) {
	px, py := o.cellAt(p)
	x, y = px, py
	least := math.Inf(1)
	for ring := 0; ring < max(o.columns, o.rows) && float64(ring-1)*cell < least; ring++ {
		for along := -ring; along <= ring; along++ {
			for _, c := range [4][2]int{{px + along, py - ring}, {px + along, py + ring}, {px - ring, py + along}, {px + ring, py + along}} {
				if d := centre(c[0], c[1]).Dist(p); d < least && o.free(c[0], c[1]) {
					x, y, least = c[0], c[1], d
				}
			}
		}
	}
	return x, y
}

// open reports whether the straight way between two points lies over free cells.
func (o *obstacles) open(from, to dmath.Vec) bool {
	steps := int(from.Dist(to)/(cell/3)) + 1
	for i := 1; i < steps; i++ {
		if !o.free(o.cellAt(from.Add(to.Sub(from).Scale(float64(i) / float64(steps))))) {
			return false
		}
	}
	return true
}

// path returns the corners of a way to the goal, or to as near it as can be found.
func (o *obstacles) path(from, goal dmath.Vec) []Point {
	if goal = o.nearestFree(goal); o.open(from, goal) {
		return []Point{point(goal)}
	}
	var start, end grid.Cell
	start.X, start.Y = o.nearestCell(from)
	end.X, end.Y = o.nearestCell(goal)
	search := grid.Search{Columns: o.columns, Rows: o.rows, Free: func(c grid.Cell) bool { return o.free(c.X, c.Y) }, Slack: 25, MaxVisits: maxVisits}
	cells, arrives := search.Way(start, end)
	var way []dmath.Vec
	for _, c := range cells {
		way = append(way, centre(c.X, c.Y))
	}
	if arrives {
		way = append(way, goal)
	}
	var corners []Point
	for _, c := range grid.Corners(from, way, o.open) {
		corners = append(corners, point(c))
	}
	return corners
}
