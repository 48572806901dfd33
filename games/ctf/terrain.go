package ctf

import (
	"container/heap"
	"math"
	"slices"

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
	for open := (frontier{{cell: from, cost: 1}}); len(open) > 0; {
		best := open.take()
		if best.cell == to {
			way := []Point{to.centre()}
			for c := to; c != from; way = append(way, c.centre()) {
				step := neighbours[visits[m.index(c)].by]
				c = cell{c.x - step.x, c.z - step.z}
			}
			slices.Reverse(way)
			return way
		} else if best.cost > visits[m.index(best.cell)].cost {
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
				open.add(candidate{next, cost, cost + int32(straight*max(dx, dz)+(diagonal-straight)*min(dx, dz))})
			}
		}
	}
	return nil
}

type candidate struct {
	cell
	cost, estimate int32
}

// A frontier is a heap in a total order, so that routes do not depend on how a heap breaks ties.
type frontier []candidate

func (f frontier) Len() int      { return len(f) }
func (f frontier) Swap(i, j int) { f[i], f[j] = f[j], f[i] }

func (f frontier) Less(i, j int) bool {
	switch a, b := &f[i], &f[j]; {
	case a.estimate != b.estimate:
		return a.estimate < b.estimate
	case a.cost != b.cost:
		return a.cost > b.cost
	default:
		return a.z*maxCells+a.x < b.z*maxCells+b.x
	}
}

// Push and Pop carry no value, which would have to be allocated. Use add and take.
func (f *frontier) Push(any) {}
func (f *frontier) Pop() any { *f = (*f)[:len(*f)-1]; return nil }

func (f *frontier) add(c candidate) { *f = append(*f, c); heap.Push(f, nil) }

func (f *frontier) take() candidate {
	best := (*f)[0]
	heap.Pop(f)
	return best
}

// stepsFrom returns how far each cell is from one, by sides alone, or -1 if it is cut off.
func (m *Map) stepsFrom(start cell) []int {
	steps := slices.Repeat([]int{-1}, m.Width*m.Height)
	steps[m.index(start)] = 0
	for queue := []cell{start}; len(queue) > 0; queue = queue[1:] {
		for _, step := range neighbours[:4] {
			if next := (cell{queue[0].x + step.x, queue[0].z + step.z}); !m.wall(next) && steps[m.index(next)] < 0 {
				steps[m.index(next)], queue = steps[m.index(queue[0])]+1, append(queue, next)
			}
		}
	}
	return steps
}
