package ctf

import (
	"slices"

	"github.com/drillhall/drillhall/game/dmath"
	"github.com/drillhall/drillhall/internal/queue"
)

// roomy is [Map.Clear] with a unit to spare on each side, except near the ends.
func (m *Map) roomy(a, b Point) bool {
	const near = 2
	d := a.to(b)
	if !m.Clear(a, b) {
		return false
	} else if d.Len() <= 2*near {
		return true
	}
	along := d.WithLen(1)
	a, b = a.plus(along.Scale(near)), b.plus(along.Scale(-near))
	left := dmath.Vec{X: along.Y, Y: -along.X}
	return m.Clear(a.plus(left), b.plus(left)) && m.Clear(a.plus(left.Scale(-1)), b.plus(left.Scale(-1)))
}

// Route returns the corners of a short way round the walls, ending with the goal,
// or nil if there is none.
func (m *Map) Route(from, to Point) []Point {
	if !m.Floor(from) || !m.Floor(to) {
		return nil
	} else if m.roomy(from, to) {
		return []Point{to}
	}
	way := m.search(cellOf(from), cellOf(to))
	if way == nil {
		return nil
	}
	way = append(way, to)
	var route []Point
	for i, corner := range way {
		if i == len(way)-1 || !m.roomy(from, way[i+1]) {
			route, from = append(route, corner), corner
		}
	}
	return route
}

func (m *Map) index(c cell) int { return c.z*m.Width + c.x }

// The first four lead to cells that share a side.
var neighbours = [8]cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}

// The costs of a step, near enough in the ratio of 1 to √2.
const straight, diagonal = 70, 99

// search is A* over the cells, cutting no corner. It returns their centres.
func (m *Map) search(from, to cell) []Point {
	type visit struct {
		cost int32 // from the start, plus one, so that 0 is for a cell not yet reached
		by   uint8 // the last step
	}
	visits := make([]visit, m.Width*m.Height)
	visits[m.index(from)].cost = 1
	open := queue.New(candidate.before)
	open.Add(candidate{cell: from, cost: 1})
	for open.Len() > 0 {
		best := open.Take()
		if best.cell == to {
			way := []Point{to.centre()}
			for c := to; c != from; way = append(way, c.centre()) {
				step := neighbours[visits[m.index(c)].by]
				c = cell{c.x - step.x, c.z - step.z}
			}
			slices.Reverse(way)
			return way
		}
		if best.cost > visits[m.index(best.cell)].cost {
			continue
		}
		for i, step := range neighbours {
			next, cost := cell{best.x + step.x, best.z + step.z}, best.cost+straight
			if i >= 4 {
				cost += diagonal - straight
			}
			if m.wall(next) || m.wall(cell{next.x, best.z}) || m.wall(cell{best.x, next.z}) {
				continue
			}
			if v := &visits[m.index(next)]; v.cost == 0 || cost < v.cost {
				*v = visit{cost, uint8(i)}
				dx, dz := max(to.x-next.x, next.x-to.x), max(to.z-next.z, next.z-to.z)
				open.Add(candidate{next, cost, cost + int32(straight*max(dx, dz)+(diagonal-straight)*min(dx, dz))})
			}
		}
	}
	return nil
}

type candidate struct {
	cell
	cost, estimate int32
}

// before is a total order, so that routes do not depend on how a queue breaks ties.
func (a candidate) before(b candidate) bool {
	switch {
	case a.estimate != b.estimate:
		return a.estimate < b.estimate
	case a.cost != b.cost:
		return a.cost > b.cost
	default:
		return a.z*maxCells+a.x < b.z*maxCells+b.x
	}
}

// stepsFrom returns how far each cell is from one, by sides alone, or -1 if it is cut off.
func (m *Map) stepsFrom(start cell) []int {
	steps := slices.Repeat([]int{-1}, m.Width*m.Height)
	steps[m.index(start)] = 0
	for waiting := []cell{start}; len(waiting) > 0; waiting = waiting[1:] {
		here := waiting[0]
		for _, step := range neighbours[:4] {
			if next := (cell{here.x + step.x, here.z + step.z}); !m.wall(next) && steps[m.index(next)] < 0 {
				steps[m.index(next)] = steps[m.index(here)] + 1
				waiting = append(waiting, next)
			}
		}
	}
	return steps
}
