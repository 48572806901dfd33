package ctf

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// Cell is the side of a map's cell, in units.
const Cell = 8

const maxCells = 256 // along a side of a map

// A Point is a place or a displacement, in units.
type Point struct {
	X float64 `json:"x"`
	Z float64 `json:"z"`
}

func (p Point) vec() dmath.Vec { return dmath.Vec{X: p.X, Y: p.Z} }
func point(v dmath.Vec) Point  { return Point{v.X, v.Y} }

// to returns the displacement to q.
func (p Point) to(q Point) dmath.Vec { return q.vec().Sub(p.vec()) }

func (p Point) plus(v dmath.Vec) Point { return point(p.vec().Add(v)) }

// Dist returns the distance between two points.
func (p Point) Dist(q Point) float64 { return p.to(q).Len() }

// rounded has two decimals, and so is short in a recording.
func (p Point) rounded() Point { return Point{dmath.Round(p.X, 100), dmath.Round(p.Z, 100)} }

// A Map is the field of play.
type Map struct {
	Name   string `json:"name"`
	Width  int    `json:"width"` // in cells
	Height int    `json:"height"`

	// Rows has a row for each z, and a character for each x: '*' for a wall and a
	// space for floor. All outside is wall.
	Rows []string `json:"rows"`

	Flag     Point    `json:"flag"` // where it starts
	Allied   Base     `json:"allied"`
	Axis     Base     `json:"axis"`
	Pictures Pictures `json:"pictures"`

	faults, warnings, remarks []string // of which only the last do not bear on play
}

// A Base is the box in which a side starts, in units.
type Base struct {
	Min    Point `json:"min"`
	Max    Point `json:"max"`
	Home   Point `json:"home"`             // its centre, or if that is in a wall, a place on its floor
	Hidden bool  `json:"hidden,omitempty"` // it is not to be drawn
}

// Centre returns the middle of the box, which may be in a wall.
func (b Base) Centre() Point { return point(b.Min.vec().Add(b.Max.vec()).Scale(0.5)) }

func (b Base) holds(p Point) bool {
	return p.X > b.Min.X && p.X < b.Max.X && p.Z > b.Min.Z && p.Z < b.Max.Z
}

// Pictures are a map's BMP files, which never affect play. Each is an address from
// the base of the page, or is absent. A picture covers the whole map, whatever its
// size, and lies as Rows does. A view must manage if one cannot be fetched.
type Pictures struct {
	Ground  string `json:"ground,omitempty"`
	Walls   string `json:"walls,omitempty"`   // black for a wall; where it differs, Rows is right
	Heights string `json:"heights,omitempty"` // grey, and lighter is higher
}

// Base returns that of a side.
func (m *Map) Base(side string) Base {
	if side == Allied {
		return m.Allied
	}
	return m.Axis
}

// Floor reports whether a troop could stand at a point.
func (m *Map) Floor(p Point) bool {
	return p.X >= 0 && p.Z >= 0 && p.X < float64(m.Width*Cell) && p.Z < float64(m.Height*Cell) && !m.wall(cellOf(p))
}

// A cell is a column and a row.
type cell struct{ x, z int }

// cellOf is for a point on the map.
func cellOf(p Point) cell { return cell{int(p.X) / Cell, int(p.Z) / Cell} }

func (c cell) centre() Point { return Point{float64(c.x*Cell + Cell/2), float64(c.z*Cell + Cell/2)} }

func (m *Map) wall(c cell) bool {
	return uint(c.z) >= uint(len(m.Rows)) || uint(c.x) >= uint(len(m.Rows[c.z])) || m.Rows[c.z][c.x] != ' '
}

// floorOf lists the cells of a base that are not wall.
func (m *Map) floorOf(b Base) (cells []cell) {
	for z := range m.Height {
		for x := range m.Width {
			if c := (cell{x, z}); b.holds(c.centre()) && !m.wall(c) {
				cells = append(cells, c)
			}
		}
	}
	return cells
}

// Faults says, by file and line, why a map that has been loaded makes no proper
// match: some troops cannot reach the flag. It can be played even so.
func (m *Map) Faults() []string { return m.faults }

// Remarks lists what was assumed or passed over in loading it, such as a missing picture.
func (m *Map) Remarks() []string { return slices.Concat(m.warnings, m.remarks) }

// check is for a map that comes from a recording, and so could hold anything.
func (m *Map) check() error {
	if m.Width < 1 || m.Width > maxCells || m.Height > maxCells || len(m.Rows) != m.Height {
		return errors.New("its size is wrong")
	}
	for z, row := range m.Rows {
		if len(row) != m.Width || strings.Trim(row, "* ") != "" {
			return fmt.Errorf("its row %d is wrong", z)
		}
	}
	for _, address := range []string{m.Pictures.Ground, m.Pictures.Walls, m.Pictures.Heights} {
		if name, ok := strings.CutPrefix(address, game.AssetPath); address != "" && (!ok || !isWord(name)) {
			return errors.New("a picture's address is wrong")
		}
	}
	if !m.Floor(m.Flag) || m.floorOf(m.Allied) == nil || m.floorOf(m.Axis) == nil {
		return errors.New("its flag or a base is off the floor")
	}
	return nil
}
