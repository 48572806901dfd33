package actor

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/star"
	"github.com/drillhall/drillhall/wire"
)

type script struct {
	*star.Script
	seat   *Seat
	player *star.Player
	hands  *agent.Hands
}

// A fullFrame leaves nothing out, so that a script need not ask what is there.
type fullFrame struct {
	Tick   int          `json:"tick"`
	Time   game.Millis  `json:"time"`
	Hold   game.Millis  `json:"hold"`
	View   any          `json:"view"`
	Events []game.Event `json:"events"`
	Last   bool         `json:"last"`
	Inputs []wire.Move  `json:"inputs"`
}

func (s *script) Answer(ctx context.Context, f agent.Frame) (_ []game.Input, err error) {
	m := Message(f)
	if s.player == nil {
		welcome := s.seat.Welcome
		welcome.Frame = m
		if s.player, err = s.Start(ctx, welcome, uint64(welcome.Agent.Seed), s.seat.Log); err != nil {
			return nil, err
		}
	}
	entries, err := s.player.Act(ctx, fullFrame{m.Tick, m.Time, m.Hold, m.View, append([]game.Event{}, m.Events...), m.Last, append([]wire.Move{}, m.Inputs...)})
	if mean := s.seat.Allowance; err == nil && mean > 0 {
		err = s.player.Afford(f.Tick, mean)
	}
	if err != nil {
		return nil, err
	}
	var commands []game.Input
	for _, e := range entries {
		inputs, err := s.read(e)
		if err != nil {
			return nil, s.Blame(err)
		}
		commands = append(commands, inputs...)
	}
	return append(s.hands.Inputs(), commands...), nil
}

// read holds a button or an axis, or returns commands. Like [agent.Hands], it
// passes over the controls of other roles, so that one script can serve them all.
func (s *script) read(e star.Entry) (commands []game.Input, _ error) {
	if !s.seat.Role.Holds(e.Key) {
		if e.Key == agent.Advise {
			return nil, nil
		}
		_, err := s.seat.Spec.Control(e.Key)
		return nil, err
	}
	if len(e.Value) > maxMessage {
		return nil, fmt.Errorf("the value of %s is larger than %d KiB", e.Key, maxMessage>>10)
	}
	if !s.seat.isCommand(e.Key) {
		in := game.Input{Control: e.Key}
		if text := string(e.Value); text == "true" {
			in.Value = 1
		} else if text != "false" && json.Unmarshal(e.Value, &in.Value) != nil {
			return nil, fmt.Errorf("%s takes a number, not %.40s", e.Key, text)
		}
		s.hands.Hold(in.Control, in.Value)
		return nil, s.seat.Check(in)
	}
	var several []json.RawMessage
	if json.Unmarshal(e.Value, &several) != nil {
		several = []json.RawMessage{e.Value}
	}
	for _, args := range several {
		commands = append(commands, game.Input{Control: e.Key, Args: args})
		if err := s.seat.Check(commands[len(commands)-1]); err != nil {
			return nil, err
		}
	}
	return commands, nil
}

func (s *script) status() (any, error) { return s.player.Status() }

func (*script) Close(context.Context, wire.FromTrial) {}
