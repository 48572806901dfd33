package fortress

import (
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

func (r *cmuRules) Spec() game.Spec {
	spec := game.Spec{
		Tick: game.ToMillis(r.Tick), OneView: true,
		Scores: append([]game.Score{
			totalScore, pointsScore,
			killsScore, deathsScore, shotsScore, resetsScore,
		}, r.Tapper.scores()...),
		Table: game.Table{Columns: slices.Concat(shipColumns, fortressColumns, []game.Column{
			pointsColumn,
			{Name: "raw_points", Path: "raw_points", Doc: "the plain sum of points, which can be negative"},
			{Name: "ship_alive", Path: "ship.alive", Type: game.BoolArg, Doc: "whether the ship exists; a destroyed one keeps its last values"},
			{Name: "fortress_alive", Path: "fortress.alive", Type: game.BoolArg, Doc: "whether the fortress exists"},
			{Name: "missiles", Path: "missiles.flying", Doc: "missiles in flight"},
			{Name: "shells", Path: "shells.flying", Doc: "shells in flight"},
		})},
		Scene: Scene{
			Width: r.Field.Width, Height: r.Field.Height, Scale: 1.6,
			Hexagons:    [][]dmath.Vec{r.big[:], r.small[:]},
			Panel:       []string{"points", "vulnerability"},
			TapInterval: r.Tapper.target(),
		},
	}
	spec.Controls, spec.Roles = controls(map[string]bool{
		shipTurn: !r.Ship.Autoturn, shipThrust: true, missileFire: true, tapperTap: r.Tapper.Enabled,
	})
	return spec
}
