package fortress

import "github.com/drillhall/drillhall/game"

// The scores and tick columns that several presets have. One export can hold
// them all, so a name must mean the same in each.
var (
	totalScore  = game.Score{Name: game.Total, Label: "Total", Doc: "in classic and its part tasks, Points + Control + Velocity + Speed; in aiming, Mines + Speed; in autoturn and youturn, the plain sum of points"}
	pointsScore = game.Score{Name: "points", Label: "Points", Doc: "awards less penalties; in autoturn and youturn, raised to 0 whenever it falls below"}
	speedScore  = game.Score{Name: "speed", Label: "Speed", Doc: "for dealing with mines quickly"}

	killsScore     = game.Score{Name: "fortress_kills", Label: "Fortresses destroyed", Doc: "times that the fortress was destroyed", Measure: true}
	deathsScore    = game.Score{Name: "ship_deaths", Label: "Ships lost", Doc: "times that the ship was destroyed", Measure: true}
	shotsScore     = game.Score{Name: "missiles_fired", Label: "Missiles fired", Doc: "missiles launched", Measure: true}
	resetsScore    = game.Score{Name: "early_doubles", Label: "Double shots too early", Doc: "double hits that returned vulnerability to 0", Measure: true}
	minesSeenScore = game.Score{Name: "mines_seen", Label: "Mines seen", Doc: "mines that appeared", Measure: true}
	minesShotScore = game.Score{Name: "mines_shot", Label: "Mines shot", Doc: "mines removed by a missile", Measure: true}

	angleColumn  = game.Column{Name: "ship_angle", Path: "ship.angle", Unit: "degrees", Doc: "the ship's heading, clockwise: from the right in autoturn and youturn, and from up in the other presets"}
	pointsColumn = game.Column{Name: "points", Path: "points", Doc: "the Points score so far, as the panel shows it"}
	speedColumn  = game.Column{Name: "speed", Path: "speed", Doc: "the Speed score so far"}

	shipColumns = []game.Column{
		{Name: "ship_x", Path: "ship.pos.x", Unit: "px", Doc: "the ship's distance from the left edge"},
		{Name: "ship_y", Path: "ship.pos.y", Unit: "px", Doc: "the ship's distance from the top edge"},
		angleColumn,
		{Name: "ship_vx", Path: "ship.vel.x", Unit: "px/tick", Doc: "the ship's velocity to the right"},
		{Name: "ship_vy", Path: "ship.vel.y", Unit: "px/tick", Doc: "the ship's velocity downward"},
	}
	fortressColumns = []game.Column{
		{Name: "fortress_angle", Path: "fortress.angle", Unit: "degrees", Doc: "the fortress's heading, measured as the ship's is"},
		{Name: "vulnerability", Path: "fortress.vulnerability", Doc: "hits that the fortress has accumulated"},
	}
	mineColumns = []game.Column{
		{Name: "mine_x", Path: "mine.pos.x", Unit: "px", Doc: "the mine's distance from the left edge; missing when there is none"},
		{Name: "mine_y", Path: "mine.pos.y", Unit: "px", Doc: "the mine's distance from the top edge"},
	}
)
