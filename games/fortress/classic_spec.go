package fortress

import (
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

func (r *classicRules) Spec() game.Spec {
	spec := game.Spec{Tick: game.ToMillis(r.Tick), OneView: true, Table: game.Table{Columns: r.columns()}, Scene: r.scene()}
	for _, score := range r.scores {
		spec.Scores = append(spec.Scores, score.Score)
	}
	spec.Scores = append(spec.Scores, r.Tapper.scores()...)
	spec.Controls, spec.Roles = controls(map[string]bool{
		shipTurn: r.turns(), shipThrust: r.thrusts(), missileFire: r.fires(), mineIdentify: r.Mine.Enabled,
		bonusPoints: r.Bonus.Enabled, bonusMissiles: r.Bonus.Enabled, tapperTap: r.Tapper.Enabled,
	})
	return spec
}

// has reports whether the game shows and measures something of classic's, which
// a part task does only if it matters.
func (r *classicRules) has(matters bool) bool { return matters || !r.part }

func (r *classicRules) showsPace() bool { return r.Stop.Enabled || r.part && r.Velocity.Enabled }

// when returns the items, or none.
func when[T any](wanted bool, items ...T) []T {
	if !wanted {
		return nil
	}
	return items
}

func (r *classicRules) scene() Scene {
	big, small := r.big, r.small
	return Scene{
		Width: r.Field.Size, Height: r.Field.Size, Scale: 1,
		Hexagons: when[[]dmath.Vec](r.has(r.Fortress.Enabled || r.Control.Enabled || r.Track.Enabled), big[:], small[:]),
		Panel: slices.Concat(
			[]string{"points"},
			when(r.has(r.Control.Enabled), "control"),
			when(r.has(r.Velocity.Enabled), "velocity"),
			when(r.has(r.besieged()), "vulnerability"),
			when(r.has(r.Mine.Enabled), "iff", "interval", "speed"),
			when(r.has(r.rationed()), "shots"),
			when(r.showsPace(), "pace"),
			when(r.Stop.Enabled, "stops"),
			when(r.Track.Enabled, "laps"),
		),
		TapInterval: r.Tapper.target(),
	}
}

func (r *classicRules) columns() []game.Column {
	return slices.Concat(
		shipColumns,
		when(r.has(r.Fortress.Enabled), fortressColumns...),
		[]game.Column{pointsColumn},
		when(r.has(r.Control.Enabled), game.Column{Name: "control", Path: "control", Doc: "the Control score so far"}),
		when(r.has(r.Velocity.Enabled), game.Column{Name: "velocity", Path: "velocity", Doc: "the Velocity score so far"}),
		when(r.has(r.Mine.Enabled), speedColumn),
		when(r.has(r.rationed()), game.Column{Name: "stock", Path: "stock", Doc: "missiles left; negative when borrowed"}),
		when(r.has(r.shelled() || r.Mine.Enabled), game.Column{Name: "ship_damage", Path: "ship.damage", Doc: "hits that this ship has taken"}),
		when(r.has(r.Mine.Enabled), slices.Concat(mineColumns, []game.Column{
			{Name: "mine_foe", Path: "mine.foe", Type: game.BoolArg, Doc: "whether the mine is a foe"},
			{Name: "mine_letter", Path: "mine.letter", Type: game.TextArg, Doc: "the letter under IFF"},
			{Name: "weapon", Path: "mine.weapon", Type: game.TextArg, Doc: "normal, armed or spoiled, while there is a mine"},
		})...),
		when(r.has(r.shelled()),
			game.Column{Name: "shell_x", Path: "shell.pos.x", Unit: "px", Doc: "the shell's distance from the left edge; missing when there is none"},
			game.Column{Name: "shell_y", Path: "shell.pos.y", Unit: "px", Doc: "the shell's distance from the top edge"}),
		when(r.has(r.Bonus.Enabled), game.Column{Name: "symbol", Path: "bonus.showing", Type: game.TextArg, Doc: "what the bonus slot shows; missing when it is blank"}),
		when(r.Track.Enabled, game.Column{Name: "gates", Path: "gates", Doc: "gates passed so far; missing before the first"}),
	)
}
