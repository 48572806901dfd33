package driving

import "github.com/drillhall/drillhall/game"

const (
	carSteer = "car.steer"
	carPedal = "car.pedal"
)

var controls = []game.Control{
	{Name: carSteer, Label: "Steer", Kind: game.Axis, Device: game.Keyboard, Bindings: map[game.Device]game.Binding{
		game.Keyboard: {"ArrowLeft", "ArrowRight"},
		game.Mouse:    {"MouseX"},
		game.Joystick: {"Axis0"},
		game.Wheel:    {"WheelLeft", "WheelRight"},
	}},
	{Name: carPedal, Label: "Pedal", Kind: game.Axis, Device: game.Keyboard, Bindings: map[game.Device]game.Binding{
		game.Keyboard: {"ArrowDown", "ArrowUp"},
		game.Mouse:    {"MouseRight", "MouseLeft"},
		game.Joystick: {"Button6", "Button7"}, // a gamepad's triggers
		game.Wheel:    {"Brake", "Accelerator"},
	}},
}

var columns = []game.Column{
	{Name: "x", Path: "car.pos.x", Unit: "px", Doc: "the car's distance from the left edge"},
	{Name: "y", Path: "car.pos.y", Unit: "px", Doc: "the car's distance from the top edge"},
	{Name: "vx", Path: "car.vel.x", Unit: "px/tick", Doc: "the car's velocity to the right"},
	{Name: "vy", Path: "car.vel.y", Unit: "px/tick", Doc: "the car's velocity downward"},
	{Name: "heading", Path: "car.heading", Unit: "degrees", Doc: "the direction of the driving force, clockwise from the right"},
	{Name: "steering", Path: "steer", Doc: "the steering during the tick, from -1 (left) to 1"},
	{Name: "pedal", Path: "pedal", Doc: "the pedal during the tick, from -1 (reverse) to 1"},
	{Name: "path", Path: "path", Unit: "px", Doc: "the distance driven so far"},
	{Name: "danger", Path: "measures.danger", Doc: "η for the current obstacle, which is the most dangerous"},
	{Name: "danger_sum", Path: "measures.sum", Doc: "η summed over all obstacles"},
	{Name: "path_danger", Path: "exposure", Doc: "E so far: danger_sum integrated along the path"},
	{Name: "safety", Path: "measures.safety", Doc: "η for the goal"},
	{Name: "current_obstacle", Path: "measures.current", Doc: "its number, from 1; missing if there is no obstacle"},
	{Name: "current_group", Path: "measures.group", Type: game.TextArg, Doc: "the numbers of the most dangerous obstacles, most dangerous first, with spaces between"},
	{Name: "obstacle_distance", Path: "measures.distance", Unit: "px", Doc: "from the car's centre to the current obstacle's"},
	{Name: "obstacle_bearing", Path: "measures.bearing", Unit: "degrees", Doc: "how far to the right of the heading the current obstacle is, from -180 to 180"},
	{Name: "goal_bearing", Path: "measures.goal_bearing", Unit: "degrees", Doc: "how far to the right of the heading the goal is, from -180 to 180"},
	{Name: "decision", Path: "decision", Type: game.TextArg, Doc: "F, L or R: the steering, with its dead zone"},
	{Name: "decision_number", Path: "decisions", Doc: "the decision's place in the decision vector, from 1"},
	{Name: "rational", Path: "rational", Type: game.BoolArg, Doc: "whether the danger was at or above the threshold as the tick began"},
}

func (r *rules) Spec() game.Spec {
	roles := []game.Role{{Name: "driver", Controls: []string{carSteer, carPedal}}}
	if r.Split {
		roles = []game.Role{{Name: "steering", Controls: []string{carSteer}}, {Name: "pedal", Controls: []string{carPedal}}}
	}
	return r.withDirector(game.Spec{
		Tick: game.ToMillis(tickLength), Controls: controls, Roles: roles, Scores: scores, Table: game.Table{Columns: columns},
		Warnings: r.warnings(), OneView: true,
		Scene: Scene{
			Width: r.field.X, Height: r.field.Y, Ticks: r.ticks, Start: r.start.Pos, CarRadius: r.Car.Radius,
			Goal: r.goal, GoalRadius: r.Goal.Radius, Threshold: r.Danger.Threshold, DeadZone: r.DeadZone,
		},
	})
}
