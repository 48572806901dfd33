package batch

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/game"
)

// An action is one number that a learner gives at each step.
type action struct {
	Name string `json:"name"` // the control's

	// The number is from Low to High. If there are Values it is an index into
	// them, in which 0 and 1 mean themselves.
	Values []float64 `json:"values,omitempty"`
	Low    float32   `json:"low"`
	High   float32   `json:"high"`

	kind game.Kind
}

// newActions lists the controls of a role that one number can work. Unless the
// client has chosen, they are continuous if some axis is not meant for keys.
func newActions(spec game.Spec, role game.Role, continuous *bool) ([]action, error) {
	controls := slices.DeleteFunc(slices.Clone(spec.Controls), func(c game.Control) bool { return !role.Holds(c.Name) || len(c.Args) > 0 })
	if len(controls) == 0 {
		return nil, errors.New("an action works buttons, axes and commands without arguments, and none of these is one: " + strings.Join(role.Controls, ", "))
	}
	if continuous == nil {
		continuous = new(slices.ContainsFunc(controls, func(c game.Control) bool {
			return c.Kind == game.Axis && cmp.Or(c.Device, game.Keyboard) != game.Keyboard
		}))
	}
	actions := make([]action, len(controls))
	for i, c := range controls {
		a := action{Name: c.Name, High: 1, kind: c.Kind}
		switch {
		case *continuous && c.Kind == game.Axis:
			a.Low = -1
		case *continuous:
		case c.Kind == game.Axis:
			a.Values, a.High = []float64{0, 1, -1}, 2
		default:
			a.Values = []float64{0, 1}
		}
		actions[i] = a
	}
	return actions, nil
}

func (a *action) allows(x float32) bool {
	return x >= a.Low && x <= a.High && (a.Values == nil || x == float32(int(x)))
}

func (a *action) refuse(x float32) error {
	if a.Values != nil {
		return fmt.Errorf("the action for %s is a whole number from 0 to %v, not %v", a.Name, a.High, x)
	}
	return fmt.Errorf("the action for %s is from %v to %v, not %v", a.Name, a.Low, a.High, x)
}

// value returns what an allowed number does to the control.
func (a *action) value(x float32) float64 {
	switch {
	case a.Values != nil:
		return a.Values[int(x)]
	case a.kind == game.Axis:
		return float64(x)
	case x > 0.5:
		return 1
	}
	return 0
}
