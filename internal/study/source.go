package study

import (
	"slices"
	"strconv"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/form"
)

// A vocabulary lists the sources of a device: the parts of it that a
// [game.Binding] can name. No name means different things on two devices.
type vocabulary struct {
	names    []string
	prefixes []string // that people may leave out, as in W for KeyW
	summary  string   // of names, for messages
}

// namedKeys holds the values of KeyboardEvent.code that are not in a numbered
// run, less the media keys, which browsers seldom pass on.
var namedKeys = strings.Fields(`
	Space Enter Tab Backspace Escape ArrowLeft ArrowRight ArrowUp ArrowDown
	ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight MetaLeft MetaRight
	CapsLock ContextMenu Insert Delete Home End PageUp PageDown PrintScreen ScrollLock Pause
	Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash
	NumLock NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadComma NumpadEqual NumpadEnter
	IntlBackslash IntlRo IntlYen Convert NonConvert KanaMode Lang1 Lang2`)

var (
	keyCodes = slices.Concat(
		strings.Fields("KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM"),
		strings.Fields("KeyN KeyO KeyP KeyQ KeyR KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ"),
		numbered("Digit", 0, 9, ""), numbered("Numpad", 0, 9, ""), numbered("F", 1, 24, ""), namedKeys)
	mouseButtons = []string{"MouseLeft", "MouseMiddle", "MouseRight", "MouseBack", "MouseForward"}
	wheelParts   = []string{"WheelLeft", "WheelRight", "Accelerator", "Brake"}
	stickButtons = numbered("Button", 0, 31, "")
	wholeAxes    = numbered("Axis", 0, 15, "")
)

// mouseAxis is the pointer's place, from left to right.
const mouseAxis = "MouseX"

var devices = []string{string(game.Keyboard), string(game.Mouse), string(game.Joystick), string(game.Wheel), string(game.Tapper)}

var vocabularies = map[game.Device]vocabulary{
	game.Keyboard: {
		keyCodes,
		[]string{"Key", "Digit", "Arrow"},
		"KeyA to KeyZ, Digit0 to Digit9, Numpad0 to Numpad9, F1 to F24, " + strings.Join(namedKeys, ", "),
	},
	game.Mouse: {append(slices.Clip(mouseButtons), mouseAxis), []string{"Mouse"}, strings.Join(mouseButtons, ", ") + ", " + mouseAxis},
	game.Wheel: {wheelParts, []string{"Wheel"}, strings.Join(wheelParts, ", ")},
	game.Joystick: {
		slices.Concat(stickButtons, wholeAxes, numbered("Axis", 0, 15, "-"), numbered("Axis", 0, 15, "+")), nil,
		"Button0 to Button31, Axis0 to Axis15, or one direction of an axis, such as Axis1- or Axis1+",
	},
	game.Tapper: {
		slices.Concat([]string{"Any"}, keyCodes, mouseButtons, stickButtons),
		[]string{"Key", "Digit"},
		"Any, a key such as KeyB, a mouse button such as MouseLeft, or a joystick button such as Button4",
	},
}

func numbered(prefix string, first, last int, suffix string) []string {
	var names []string
	for i := first; i <= last; i++ {
		names = append(names, prefix+strconv.Itoa(i)+suffix)
	}
	return names
}

func (c *checker) device(n *form.Node) (game.Device, bool) {
	name, ok := c.Word(n, "there is no device", devices)
	if !ok {
		return "", false
	}
	return game.Device(name), true
}

// sourceName returns the proper spelling of the source that n names.
func (c *checker) sourceName(device game.Device, n *form.Node) (string, bool) {
	text, ok := c.Text(n)
	if !ok {
		return "", false
	}
	v := vocabularies[device]
	for _, prefix := range append([]string{""}, v.prefixes...) {
		if name, ok := form.Spelling(prefix+strings.ReplaceAll(text, " ", ""), v.names); ok {
			return name, true
		}
	}
	hint := strings.Replace(choice.Hint(text, v.names), strings.Join(v.names, ", "), v.summary, 1)
	c.Errorf(n.Pos, "a %s has no %s; %s", device, n.Describe(), hint)
	return "", false
}

// twoWay reports whether a source has two directions.
func twoWay(source string) bool { return source == mouseAxis || slices.Contains(wholeAxes, source) }

// overlap reports whether working one source can work the other.
func overlap(a, b string) bool {
	return a == b || strings.TrimRight(a, "+-") == b || a == strings.TrimRight(b, "+-")
}
