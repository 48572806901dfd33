package ctf

import (
	"slices"

	"github.com/drillhall/drillhall/game/dmath"
	"github.com/drillhall/drillhall/internal/grid"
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
	search := grid.Search{Columns: m.Width, Rows: m.Height, Free: func(c grid.Cell) bool { return !m.wall(cell{c.X, c.Y}) }}
	start, goal := cellOf(from), cellOf(to)
	cells, arrives := search.Way(grid.Cell{X: start.x, Y: start.z}, grid.Cell{X: goal.x, Y: goal.z})
	if !arrives {
		return nil
	}
	way := make([]Point, len(cells), len(cells)+1)
	for i, c := range cells {
		way[i] = cell{c.X, c.Y}.centre()
	}
	return grid.Corners(from, append(way, to), m.roomy)
}

func (m *Map) index(c cell) int { return c.z*m.Width + c.x }

// stepsFrom returns how far each cell is from one, by sides alone, or -1 if it is cut off.
func (m *Map) stepsFrom(start cell) []int {
	steps := slices.Repeat([]int{-1}, m.Width*m.Height)
	steps[m.index(start)] = 0
	for waiting := []cell{start}; len(waiting) > 0; waiting = waiting[1:] {
		here := waiting[0]
		for _, step := range grid.Steps[:4] {
			if next := (cell{here.x + step.X, here.z + step.Y}); !m.wall(next) && steps[m.index(next)] < 0 {
				steps[m.index(next)] = steps[m.index(here)] + 1
				waiting = append(waiting, next)
			}
		}
	}
	return steps
}
