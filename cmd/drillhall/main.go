// Drillhall runs training experiments in which people and software agents play
// real-time simulations together.
//
// This is the one place where the platform meets particular games.
package main

import (
	"github.com/drillhall/drillhall/cli"
	"github.com/drillhall/drillhall/cmd/drillhall/analyze"
	"github.com/drillhall/drillhall/cmd/drillhall/internal/scenarios"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/games/ctf"
	"github.com/drillhall/drillhall/games/driving"
	"github.com/drillhall/drillhall/games/fortress"
)

var games = game.Catalog{fortress.Game(), ctf.Game(), driving.Game(), scenarios.Game()}

func main() {
	commands := []cli.Command{analyze.Command(), mapCommand, bridgeCommand, scenarios.Command()}
	cli.Program{Games: games, Commands: commands, Exercises: scenarios.World{}}.Main()
}
