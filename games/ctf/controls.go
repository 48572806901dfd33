package ctf

import "github.com/drillhall/drillhall/game"

// An operation is the part of a control's name that follows the troop's ID.
type operation int

const (
	walk operation = iota
	turn
	fire
	supply
	callMedic
	callAmmo
	callBackup
	goTo // the first command
	walkTo
	stop
	lookAt
	shootAt
	call
	offer
	withdraw
	ask
	send
	operations
)

var declared = func() [operations]game.Control {
	held := func(name, label string, kind game.Kind, keys game.Binding, pad string) game.Control {
		return game.Control{Name: name, Label: label, Kind: kind, Device: game.Keyboard, Bindings: map[game.Device]game.Binding{game.Keyboard: keys, game.Joystick: {pad}}}
	}
	command := func(name, label string, args ...game.Arg) game.Control {
		return game.Control{Name: name, Label: label, Kind: game.Command, Args: args}
	}
	text := func(name string) game.Arg { return game.Arg{Name: name, Type: game.TextArg} }
	x, z, service := game.Arg{Name: "x", Type: game.NumberArg}, game.Arg{Name: "z", Type: game.NumberArg}, text("service")
	content := game.Arg{Name: "content", Type: game.TextArg, Words: true}
	all := [operations]game.Control{
		walk:       held("walk", "Walk", game.Axis, game.Binding{"KeyS", "KeyW"}, ""),
		turn:       held("turn", "Turn", game.Axis, game.Binding{"KeyA", "KeyD"}, "Axis0"),
		fire:       held("fire", "Fire", game.Button, game.Binding{"Space"}, "Button0"),
		supply:     held("supply", "Make packs", game.Button, game.Binding{"KeyE"}, "Button1"),
		callMedic:  held("call_medic", "Call for a medic", game.Button, game.Binding{"KeyJ"}, "Button2"),
		callAmmo:   held("call_ammo", "Call for ammo", game.Button, game.Binding{"KeyK"}, "Button3"),
		callBackup: held("call_backup", "Call for backup", game.Button, game.Binding{"KeyL"}, "Button4"),
		goTo:       command("go_to", "Go to", x, z),
		walkTo:     command("walk_to", "Walk straight to", x, z),
		stop:       command("stop", "Stop"),
		lookAt:     command("look_at", "Look at", x, z),
		shootAt:    command("shoot_at", "Shoot at", x, z),
		call:       command("call", "Call for a service", service),
		offer:      command("offer", "Offer a service", service),
		withdraw:   command("withdraw", "Withdraw a service", service),
		ask:        command("ask", "Ask who offers a service", service),
		send:       command("send", "Send a message", text("to"), text("performative"), text("protocol"), text("conversation"), content),
	}
	all[walk].Bindings[game.Joystick] = game.Binding{"Axis1+", "Axis1-"} // a stick is pushed up to go forwards
	return all
}()

// An order is a control as the rules know it.
type order struct {
	troop int
	operation
}

// declareControls gives each member its role.
func (r *rules) declareControls() {
	r.orders = make(map[string]order, len(r.members)*int(operations))
	r.controls = make([]game.Control, 0, len(r.members)*int(operations))
	for i, m := range r.members {
		role := game.Role{Name: m.ID}
		for op, control := range declared {
			control.Name = m.ID + "." + control.Name
			r.orders[control.Name] = order{i, operation(op)}
			r.controls, role.Controls = append(r.controls, control), append(role.Controls, control.Name)
		}
		r.roles = append(r.roles, role)
	}
}
