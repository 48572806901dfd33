package actor

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/wire"
)

// Controls judge the inputs of one seat, whether a person or an agent makes them.
type Controls struct {
	Role   game.Role
	byName map[string]*game.Control
}

// Advise declares a coach's control, which is no game's.
var Advise = game.Control{Name: agent.Advise, Label: "Advise", Kind: game.Command, Outside: true, Args: []game.Arg{
	{Name: "topic", Type: game.TextArg}, {Name: "text", Type: game.TextArg}, {Name: "evidence", Type: game.TextArg},
}}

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
		more := !held[Advise.Name] || yield(&Advise)
		for i := 0; i < len(spec.Controls) && more; i++ {
			more = !held[spec.Controls[i].Name] || yield(&spec.Controls[i])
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

// The longest parts of a piece of advice, in characters.
const (
	MaxTopic    = 64
	MaxAdvice   = 500
	maxEvidence = 1000
)

// ReadAdvice returns the arguments of a coach's input. Only the text must be given.
func ReadAdvice(in game.Input) (a agent.Advice, err error) {
	dec := json.NewDecoder(bytes.NewReader(in.Args))
	dec.DisallowUnknownFields()
	switch {
	case dec.Decode(&a) != nil:
		return a, fmt.Errorf("the arguments of %s are the texts topic, text and evidence", agent.Advise)
	case strings.TrimSpace(a.Text) == "":
		return a, errors.New("advice needs some text")
	case utf8.RuneCountInString(a.Topic) > MaxTopic || utf8.RuneCountInString(a.Text) > MaxAdvice || utf8.RuneCountInString(a.Evidence) > maxEvidence:
		return a, fmt.Errorf("advice can have up to %d characters of topic, %d of text and %d of evidence", MaxTopic, MaxAdvice, maxEvidence)
	}
	return a, nil
}
