package actor

import (
	"fmt"
	"iter"
	"strings"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/wire"
)

// Controls judge the inputs of one seat, whether a person or an agent makes them.
type Controls struct {
	Role   game.Role
	byName map[string]*game.Control
}

// NewControls returns those of a role.
func NewControls(spec game.Spec, role game.Role) *Controls {
	c := &Controls{role, map[string]*game.Control{}}
	for control := range Held(spec, role) {
		c.byName[control.Name] = control
	}
	return c
}

// Held yields a role's controls, in the game's order. Nobody may change them.
func Held(spec game.Spec, role game.Role) iter.Seq[*game.Control] {
	return func(yield func(*game.Control) bool) {
		held := map[string]bool{}
		for _, name := range role.Controls {
			held[name] = true
		}
		if held[adviseControl.Name] && !yield(&adviseControl) {
			return
		}
		for i := range spec.Controls {
			if c := &spec.Controls[i]; held[c.Name] && !yield(c) {
				return
			}
		}
	}
}

func (c *Controls) isCommand(control string) bool { return c.byName[control].Kind == game.Command }

// Args returns those of one of its controls.
func (c *Controls) Args(control string) []game.Arg { return c.byName[control].Args }

// Check refuses an input that is not the seat's to make.
func (c *Controls) Check(in game.Input) error {
	switch control := c.byName[in.Control]; {
	case control == nil:
		return fmt.Errorf("%.100q is not a control of the role %s, which has: %s", in.Control, c.Role.Name, strings.Join(c.Role.Controls, ", "))
	case in.Presence != "":
		return nil
	case in.Control == agent.Advise:
		_, err := ReadAdvice(in)
		return err
	default:
		return control.Check(in)
	}
}

// Read checks an input that came as a message. Its error is for the sender.
func (c *Controls) Read(m *wire.Input) (game.Input, error) {
	in := game.Input{Control: m.Control, Args: m.Args}
	if m.Value != nil {
		in.Value = *m.Value
	}
	switch err := c.Check(in); {
	case err != nil:
		return in, wire.Errorf(wire.CodeBadInput, "%v", err)
	case m.Value == nil && !c.isCommand(m.Control):
		return in, wire.Errorf(wire.CodeBadInput, "an input for %s needs a value", m.Control)
	case m.Value != nil && c.isCommand(m.Control):
		return in, wire.Errorf(wire.CodeBadInput, "%s is a command, so it takes arguments and no value", m.Control)
	}
	return in, nil
}
