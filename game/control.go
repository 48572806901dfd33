package game

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/drillhall/drillhall/internal/choice"
)

// A Control is one thing that a player can do to one object.
type Control struct {
	Name  string // object.operation, such as "ship.thrust" or "allied.3.move"
	Label string // as shown to players
	Kind  Kind
	Args  []Arg // of a command

	// Outside marks a control that belongs to a trainer or director. The
	// players' roles partition the other controls.
	Outside bool

	// Aside marks a command that only talks or takes notes, and so can be
	// given while a trainer's exercise is paused.
	Aside bool

	// Device is the one used unless a study chooses another, and Bindings
	// holds the defaults for each device that suits the control. One with no
	// Device is left to agents and to the game's own view, as most commands are.
	Device   Device
	Bindings map[Device]Binding
}

// A Kind says what values a control takes.
type Kind string

// The kinds of control. A button or axis keeps its value until the next input.
const (
	Button  Kind = "button"  // 0 or 1
	Axis    Kind = "axis"    // from -1 (left) to 1
	Command Kind = "command" // happens once, with arguments
)

// An Arg declares an argument of a command. All must be given.
type Arg struct {
	Name string  `json:"name"`
	Type ArgType `json:"type"`

	// Words marks free text, which the game only passes on. What a person types
	// there must stay out of recordings, so the game is given a stand-in for it.
	// Any view or event that holds it is a [Quoter], or is that text alone.
	Words bool `json:"words,omitempty"`
}

// A Quoter is a view, or an event's value, that can hold the text of an [Arg] with Words.
type Quoter interface {
	// Quote returns a copy of the same type, with each such text passed through words.
	Quote(words func(string) string) any
}

// An ArgType is the JSON type of an argument, or of a [Column].
type ArgType string

// The types of argument.
const (
	NumberArg ArgType = "number"
	TextArg   ArgType = "text"
	BoolArg   ArgType = "bool"
)

// A Device is a kind of hardware that a person plays with.
type Device string

// The devices.
const (
	Keyboard Device = "keyboard"
	Mouse    Device = "mouse"
	Joystick Device = "joystick" // or gamepad
	Wheel    Device = "wheel"    // with its pedals
	Tapper   Device = "tapper"   // any one key or button, such as a foot pedal
)

// A Binding names the parts of a device that work a control: one for a button;
// for an axis either one that has two directions, or two, left first.
//
//	keyboard  a physical key, by its KeyboardEvent.code: KeyW, Space, ArrowUp
//	mouse     MouseLeft, MouseMiddle, MouseRight, MouseBack, MouseForward; MouseX (its place, both directions)
//	joystick  Button0, Axis0 (both directions), Axis1- or Axis1+ (one)
//	wheel     WheelLeft, WheelRight, Accelerator, Brake
//	tapper    any key or button above, or Any for the one that the player picks
type Binding []string

// An Input is a change of one control.
type Input struct {
	Control string          `json:"control"`
	Value   float64         `json:"value"`
	Args    json.RawMessage `json:"args,omitempty"` // of a command: a JSON object

	// At is when it happened, on the trial's clock, which can be well before
	// the tick that applies it. It never decreases for one control.
	At Millis `json:"at"`

	// Presence, if set, says that the control's holder came or went. Value
	// is then zero, so a game with no commands can ignore Presence and still
	// release the keys of someone who has gone.
	Presence Presence `json:"presence,omitempty"`

	// Paused says that it came while the clock was stopped, as only an aside or its
	// holder's presence can. The tick is then played for its sake, so little else should move.
	Paused bool `json:"paused,omitempty"`
}

// Presence tells a game that a role has been taken up or abandoned.
type Presence string

// The changes of presence.
const (
	Joined Presence = "joined"
	Left   Presence = "left"
)

// Check reports whether the value and arguments of in suit the control.
func (c *Control) Check(in Input) error {
	switch {
	case c.Kind == Command:
		return c.checkArgs(in.Args)
	case len(in.Args) > 0:
		return fmt.Errorf("%s is not a command, so it takes no arguments", c.Name)
	case c.Kind == Button && in.Value != 0 && in.Value != 1:
		return fmt.Errorf("%s is a button, so its value is 0 or 1, not %v", c.Name, in.Value)
	case in.Value >= -1 && in.Value <= 1:
		return nil
	default:
		return fmt.Errorf("%s is an axis, so its value is from -1 to 1, not %v", c.Name, in.Value)
	}
}

func (c *Control) checkArgs(raw json.RawMessage) error {
	var args map[string]any
	if len(raw) > 0 && json.Unmarshal(raw, &args) != nil {
		return fmt.Errorf("the arguments of %s must be a JSON object", c.Name)
	}
	for _, arg := range c.Args {
		if typeOf(args[arg.Name]) != arg.Type {
			return fmt.Errorf("%s needs the %s argument %q", c.Name, arg.Type, arg.Name)
		}
		delete(args, arg.Name)
	}
	if len(args) > 0 {
		extra := slices.Min(slices.Collect(maps.Keys(args)))
		names := choice.Names(c.Args, func(a Arg) string { return a.Name })
		return fmt.Errorf("%s has no argument %q; %s", c.Name, extra, choice.Hint(extra, names))
	}
	return nil
}

func typeOf(v any) ArgType {
	switch v.(type) {
	case float64:
		return NumberArg
	case string:
		return TextArg
	case bool:
		return BoolArg
	}
	return ""
}
