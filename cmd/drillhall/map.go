package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/drillhall/drillhall/cli"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/games/ctf"
	"github.com/drillhall/drillhall/internal/disk"
)

var mapCommand = cli.Command{Name: "map", Help: "Check maps for capture the flag.", Flags: &struct {
	Check mapCheckCmd `cmd:"" help:"Say what is wrong with a map, or draw it." example:"map check maps/map_01"`
}{}}

type mapCheckCmd struct {
	Path string `arg:"" help:"A map's folder, its header file, or a built-in map's name."`
	JSON bool   `help:"Print its facts as JSON."`
}

// mapFacts are in cells, as a header has them.
type mapFacts struct {
	Name    string   `json:"name"`
	Width   int      `json:"width"`
	Height  int      `json:"height"`
	Blocked int      `json:"blocked"`
	Flag    []int    `json:"flag"`
	Allied  []int    `json:"allied"`
	Axis    []int    `json:"axis"`
	Rows    []string `json:"rows"`
}

func inCells(points ...ctf.Point) (cells []int) {
	for _, p := range points {
		cells = append(cells, int(p.X)/ctf.Cell, int(p.Z)/ctf.Cell)
	}
	return cells
}

func (c *mapCheckCmd) Run() error {
	var m ctf.Map
	if err := m.Load(game.NewFolder(disk.FS{}), c.Path); err != nil {
		return err
	}
	for _, remark := range m.Remarks() {
		fmt.Fprintln(os.Stderr, remark)
	}
	facts := mapFacts{
		m.Name, m.Width, m.Height, strings.Count(strings.Join(m.Rows, ""), "*"),
		inCells(m.Flag), inCells(m.Allied.Min, m.Allied.Max), inCells(m.Axis.Min, m.Axis.Max), m.Rows,
	}
	if faults := m.Faults(); faults != nil {
		return errors.New(strings.Join(faults, "\n") + "\n\n" + draw(&m))
	} else if c.JSON {
		enc := json.NewEncoder(os.Stdout)
		enc.SetIndent("", "  ")
		return enc.Encode(facts)
	}
	fmt.Printf("%s: no mistakes; %d by %d cells, %d of them blocked\n\n%s\n", m.Name, m.Width, m.Height, facts.Blocked, draw(&m))
	fmt.Printf("The flag is at %v, %.0f units' walk from the Allied base %v and %.0f from the Axis base %v.\n",
		facts.Flag, walk(&m, m.Allied), facts.Allied, walk(&m, m.Axis), facts.Axis)
	return nil
}

func walk(m *ctf.Map, from ctf.Base) (units float64) {
	at := from.Home
	for _, corner := range m.Route(at, m.Flag) {
		units, at = units+at.Dist(corner), corner
	}
	return units
}

// draw gives each cell two characters, so that it is about square, and numbers every fifth.
func draw(m *ctf.Map) string {
	var b strings.Builder
	b.WriteString("z\\x ")
	for x := 0; x < m.Width; x += 5 {
		b.WriteString(strings.Repeat(" ", len("z\\x ")+2*x-b.Len()) + fmt.Sprint(x))
	}
	for z, row := range m.Rows {
		if z%5 == 0 {
			fmt.Fprintf(&b, "\n%3d ", z)
		} else {
			b.WriteString("\n    ")
		}
		for x, cell := range row {
			at := ctf.Point{X: float64(x * ctf.Cell), Z: float64(z * ctf.Cell)}
			in := func(b ctf.Base) bool { return at.X >= b.Min.X && at.X < b.Max.X && at.Z >= b.Min.Z && at.Z < b.Max.Z }
			switch {
			case cell == '*':
				b.WriteString("##")
			case at == m.Flag:
				b.WriteString("F ")
			case in(m.Allied):
				b.WriteString("a ")
			case in(m.Axis):
				b.WriteString("x ")
			default:
				b.WriteString(". ")
			}
		}
	}
	return b.String() + "\n\n## wall   F flag   a Allied base   x Axis base"
}
