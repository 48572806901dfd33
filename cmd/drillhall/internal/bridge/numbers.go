package bridge

import (
	"slices"

	"github.com/drillhall/drillhall/game/dmath"
	"github.com/drillhall/drillhall/games/ctf"
)

// Both protocols know things by these numbers.
var (
	teams     = map[string]int{ctf.Allied: 100, ctf.Axis: 200}
	classes   = map[string]int{ctf.Soldier: 1, ctf.Medic: 2, ctf.FieldOp: 4}
	packTypes = map[string]int{ctf.Medic: 1001, ctf.Ammo: 1002, ctf.Flag: 1003}
)

// classOf gives a rank of the user's own the number of the one that it is like.
func classOf(scene *ctf.Scene, t *ctf.Troop) int {
	if i := slices.IndexFunc(scene.Ranks, func(r ctf.Rank) bool { return r.Name == t.Rank }); i >= 0 {
		return classes[scene.Ranks[i].Like]
	}
	return classes[ctf.Soldier]
}

func triple(p ctf.Point) [3]float64 { return [3]float64{p.X, 0, p.Z} }

func headingOf(t *ctf.Troop) [3]float64 {
	d := dmath.Dir(t.Heading)
	return triple(ctf.Point{X: d.X, Z: d.Y})
}
