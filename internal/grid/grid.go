// Package grid finds ways over square cells, for games in which people walk.
//
// It works in whole numbers and leaves no tie to chance, so a way is the same on
// every machine. Any change to it changes those games' rules.
package grid

import (
	"slices"

	"github.com/drillhall/drillhall/internal/queue"
)

// A Cell is a column and a row, each from 0.
type Cell struct{ X, Y int }

// Steps lead to a cell's neighbours. The first four share a side with it.
var Steps = [8]Cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}

// The costs of a step, near enough in the ratio of 1 to √2.
const straight, diagonal = 70, 99

// distance is the cost of the way between two cells with nothing between them.
func distance(a, b Cell) int {
	dx, dy := max(a.X-b.X, b.X-a.X), max(a.Y-b.Y, b.Y-a.Y)
	return straight*max(dx, dy) + (diagonal-straight)*min(dx, dy)
}

// A Search is A*, cutting no corner.
type Search struct {
	Columns, Rows int
	Free          func(Cell) bool // must be false outside the grid

	// Slack is how much longer than the shortest a way may be, in per cent. Some makes
	// the search quick in the open.
	Slack int

	MaxVisits int // or 0 for no limit
}

// Way returns the cells from one to another, with both ends. If it does not arrive,
// it ends at the nearest that was reached.
func (s Search) Way(from, to Cell) (way []Cell, arrives bool) {
	type mark struct {
		cost int32 // from the start, plus one, so that 0 is for a cell not yet reached
		by   uint8 // the last step
		done bool
	}
	marks := make([]mark, s.Columns*s.Rows)
	at := func(c Cell) *mark { return &marks[c.Y*s.Columns+c.X] }
	at(from).cost = 1
	open, nearest := queue.New(candidate.before), from
	open.Add(candidate{Cell: from, cost: 1})
	for visits := 0; open.Len() > 0 && (visits < s.MaxVisits || s.MaxVisits == 0); {
		best := open.Take()
		if at(best.Cell).done {
			continue
		}
		at(best.Cell).done = true
		visits++
		if distance(best.Cell, to) < distance(nearest, to) {
			nearest = best.Cell
		}
		if nearest == to {
			break
		}
		for i, step := range Steps {
			next := Cell{best.X + step.X, best.Y + step.Y}
			if !s.Free(next) || i >= 4 && (!s.Free(Cell{next.X, best.Y}) || !s.Free(Cell{best.X, next.Y})) {
				continue
			}
			if m, cost := at(next), best.cost+int32(distance(Cell{}, step)); !m.done && (m.cost == 0 || cost < m.cost) {
				*m = mark{cost: cost, by: uint8(i)}
				open.Add(candidate{next, cost, cost + int32(distance(next, to)*(100+s.Slack)/100)})
			}
		}
	}
	way = []Cell{nearest}
	for c := nearest; c != from; way = append(way, c) {
		step := Steps[at(c).by]
		c = Cell{c.X - step.X, c.Y - step.Y}
	}
	slices.Reverse(way)
	return way, nearest == to
}

type candidate struct {
	Cell
	cost, estimate int32
}

// before is a total order, so that ways do not depend on how a queue breaks ties.
func (a candidate) before(b candidate) bool {
	switch {
	case a.estimate != b.estimate:
		return a.estimate < b.estimate
	case a.cost != b.cost:
		return a.cost > b.cost
	case a.Y != b.Y:
		return a.Y < b.Y
	}
	return a.X < b.X
}

// Corners returns the points of a way at which someone who starts at from must turn,
// and its last. They walk straight wherever it is clear.
func Corners[P any](from P, way []P, isClear func(from, to P) bool) (corners []P) {
	for i, p := range way {
		if i == len(way)-1 || !isClear(from, way[i+1]) {
			corners, from = append(corners, p), p
		}
	}
	return corners
}
