package fortress

import (
	"slices"

	"github.com/drillhall/drillhall/game"
)

const (
	shipTurn      = "ship.turn"
	shipThrust    = "ship.thrust"
	missileFire   = "missile.fire"
	mineIdentify  = "mine.identify"
	bonusPoints   = "bonus.points"
	bonusMissiles = "bonus.missiles"
	tapperTap     = "tapper.tap"
)

type bindings = map[game.Device]game.Binding

// allControls gives each control with its usual role: the two halves that
// dyads share, and the foot.
var allControls = []struct {
	role string
	game.Control
}{
	{"pilot", game.Control{
		Name: shipTurn, Label: "Turn", Kind: game.Axis, Device: game.Keyboard,
		Bindings: bindings{game.Keyboard: {"KeyA", "KeyD"}, game.Joystick: {"Axis0"}},
	}},
	{"pilot", game.Control{
		Name: shipThrust, Label: "Thrust", Kind: game.Button, Device: game.Keyboard,
		Bindings: bindings{game.Keyboard: {"KeyW"}, game.Joystick: {"Axis1-"}},
	}},
	{"pilot", game.Control{
		Name: missileFire, Label: "Fire", Kind: game.Button, Device: game.Keyboard,
		Bindings: bindings{game.Keyboard: {"Space"}, game.Joystick: {"Button0"}},
	}},
	{"manager", game.Control{
		Name: mineIdentify, Label: "Identify a foe (IFF)", Kind: game.Button, Device: game.Keyboard,
		Bindings: bindings{game.Keyboard: {"KeyJ"}, game.Mouse: {"MouseRight"}, game.Joystick: {"Button1"}},
	}},
	{"manager", game.Control{
		Name: bonusPoints, Label: "Take bonus points", Kind: game.Button, Device: game.Keyboard,
		Bindings: bindings{game.Keyboard: {"KeyL"}, game.Mouse: {"MouseLeft"}, game.Joystick: {"Button2"}},
	}},
	{"manager", game.Control{
		Name: bonusMissiles, Label: "Take bonus missiles", Kind: game.Button, Device: game.Keyboard,
		Bindings: bindings{game.Keyboard: {"KeyK"}, game.Mouse: {"MouseMiddle"}, game.Joystick: {"Button3"}},
	}},
	{"tapper", game.Control{
		Name: tapperTap, Label: "Tap", Kind: game.Button, Device: game.Tapper,
		Bindings: bindings{game.Tapper: {"Any"}, game.Keyboard: {"KeyB"}, game.Joystick: {"Button4"}},
	}},
}

// controls returns the controls that exist, and their usual roles.
func controls(exists map[string]bool) (list []game.Control, roles []game.Role) {
	for _, c := range allControls {
		if !exists[c.Name] {
			continue
		}
		list = append(list, c.Control)
		i := slices.IndexFunc(roles, func(r game.Role) bool { return r.Name == c.role })
		if i < 0 {
			i, roles = len(roles), append(roles, game.Role{Name: c.role})
		}
		roles[i].Controls = append(roles[i].Controls, c.Name)
	}
	return list, roles
}

// keys follows every control.
type keys struct {
	Turn     game.Latch `json:"turn"`
	Thrust   game.Latch `json:"thrust"`
	Fire     game.Latch `json:"fire"`
	Identify game.Latch `json:"identify"`
	Points   game.Latch `json:"points"`
	Missiles game.Latch `json:"missiles"`
	Tap      game.Latch `json:"tap"`
}

// set applies an input and reports whether it was a fresh press.
func (k *keys) set(in *game.Input) (pressed bool) {
	switch in.Control {
	case shipTurn:
		return k.Turn.Set(in.Value)
	case shipThrust:
		return k.Thrust.Set(in.Value)
	case missileFire:
		return k.Fire.Set(in.Value)
	case mineIdentify:
		return k.Identify.Set(in.Value)
	case bonusPoints:
		return k.Points.Set(in.Value)
	case bonusMissiles:
		return k.Missiles.Set(in.Value)
	case tapperTap:
		return k.Tap.Set(in.Value)
	}
	return false
}

// turn returns -1, 0 or 1 for this tick: the stick is either on or off.
func (k *keys) turn(threshold float64) float64 {
	switch v := k.Turn.Take(); {
	case v <= -threshold:
		return -1
	case v >= threshold:
		return 1
	}
	return 0
}
