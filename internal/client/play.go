package client

import (
	"context"
	"errors"
	"fmt"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/wire"
)

// ErrLost reports a socket that closed before its last message.
var ErrLost = errors.New("the connection was lost")

// Sit opens a seat's socket.
func (s Server) Sit(ctx context.Context, seat wire.Seat) (*Conn[wire.FromTrial, wire.ToTrial], error) {
	return dial[wire.FromTrial, wire.ToTrial](ctx, s, seat.URL, seat.Ticket)
}

// Play takes a seat, and presses and releases its controls in turn, one at each
// frame. It shows stay every message first, and leaves if that says no. The end is
// nil if it left.
func (s Server) Play(ctx context.Context, seat wire.Seat, stay func(wire.FromTrial) bool) (*wire.End, error) {
	c, err := s.Sit(ctx, seat)
	if err != nil {
		return nil, err
	}
	defer c.Leave()
	var controls []string
	for m := range c.Messages() {
		// If a message cannot be sent, what is left to read says why.
		switch {
		case !stay(m):
			return nil, nil
		case m.Error != nil:
			return nil, m.Error
		case m.End != nil:
			return m.End, nil
		case m.Welcome != nil:
			ready := &wire.Ready{Devices: map[string]game.Device{}}
			for _, control := range m.Welcome.Controls {
				if len(control.Means) > 0 {
					ready.Devices[control.Name], controls = control.Means[0].Device, append(controls, control.Name)
				}
			}
			_ = c.Handle(wire.ToTrial{Ready: ready})
		case m.Review != nil && controls == nil:
			_ = c.Handle(wire.ToTrial{Done: &wire.Done{}}) // as a coach with nothing to say
		case m.Frame != nil && controls != nil:
			tick := m.Frame.Tick
			_ = c.Handle(wire.ToTrial{Input: &wire.Input{Control: controls[tick/2%len(controls)], Value: new(float64(1 - tick%2)), Seen: &tick}})
		}
	}
	return nil, ErrLost
}

// NextSeat commits to whatever comes next, and waits for the seat.
func NextSeat(lobby *Lobby) (seat wire.Seat, _ error) {
	for m := range lobby.Messages() {
		switch s := m.Status; {
		case m.Error != nil && m.Error.Code != wire.CodeBadMessage: // which only says that a status was stale
			return seat, m.Error
		case s == nil:
		case s.Seat != nil:
			return *s.Seat, nil
		case s.Exit != nil || s.Halt != "":
			return seat, errors.New("the study is " + string(s.Phase))
		case s.Phase == wire.PhaseReading:
			if err := lobby.Handle(wire.ToLobby{Commit: &wire.Commit{Step: s.Step.ID}}); err != nil {
				return seat, err
			}
		}
	}
	return seat, ErrLost
}

// PlayOnce plays someone's next trial, and tells of each stage that works.
func (s Server) PlayOnce(ctx context.Context, token string, tell func(news string)) (*wire.End, error) {
	const advice = "a proxy must pass on WebSocket upgrades, and keep the Host header"
	lobby, err := s.Visit(ctx, token)
	if err != nil {
		return nil, fmt.Errorf("the lobby's socket did not open (%s): %w", advice, err)
	}
	defer lobby.Leave()
	seat, err := NextSeat(lobby)
	if err != nil {
		return nil, fmt.Errorf("no trial was arranged: %w", err)
	}
	tell("The lobby's socket works.")
	end, err := s.Play(ctx, seat, func(wire.FromTrial) bool { return true })
	if err != nil {
		return nil, fmt.Errorf("the trial's socket did not work (%s): %w", advice, err)
	}
	tell("The trial's socket works.")
	for m := range lobby.Messages() {
		if m.Status != nil && m.Status.Last != nil {
			return end, nil
		}
	}
	return nil, errors.New("the lobby never heard that the trial had ended")
}
