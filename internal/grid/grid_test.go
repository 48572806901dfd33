package grid

import (
	"strings"
	"testing"
)

func TestWay(t *testing.T) {
	for _, tt := range []struct {
		name      string
		rows      string // from the top left to the top right, with * for the way
		maxVisits int
		arrives   bool
	}{
		{"straight", "**** ....", 0, true},
		{"round a wall, cutting no corner", "*#* *#* ***", 0, true},
		{"aslant where it is open", "*.#.* .***. .....", 0, true},
		{"as near as it can", "**#. ..#.", 0, false},
		{"as far as its visits go", "***...", 3, false},
		{"nowhere", "*", 0, true},
	} {
		t.Run(tt.name, func(t *testing.T) {
			rows := strings.Fields(tt.rows)
			s := Search{Columns: len(rows[0]), Rows: len(rows), MaxVisits: tt.maxVisits}
			s.Free = func(c Cell) bool {
				return c.X >= 0 && c.Y >= 0 && c.X < s.Columns && c.Y < s.Rows && rows[c.Y][c.X] != '#'
			}
			way, arrives := s.Way(Cell{}, Cell{X: s.Columns - 1})
			got := []byte(strings.ReplaceAll(tt.rows, "*", "."))
			for _, c := range way {
				got[c.Y*(s.Columns+1)+c.X] = '*'
			}
			if string(got) != tt.rows || arrives != tt.arrives || way[0] != (Cell{}) {
				t.Errorf("the way is %s, as %v; arrives = %v", got, way, arrives)
			}
		})
	}
}
