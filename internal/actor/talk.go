package actor

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/wire"
)

// A line carries messages to and from a program.
type line interface {
	// open is called once, before the first message.
	open(ctx context.Context) error

	// send reports nothing, since whatever broke the line shows on receiving.
	send(ctx context.Context, m wire.FromTrial)

	// receive returns a [wire.Error] for a message that is malformed. Any other
	// error says why the line has broken.
	receive(ctx context.Context) (wire.ToTrial, error)

	// close is called once, whether or not the line was opened.
	close(ctx context.Context, last wire.FromTrial)

	// silence says what to check if nothing comes. Any goroutine may call it.
	silence() string
}

// A talker is an actor that is sent the trial socket's messages, and answers in them.
type talker struct {
	line
	seat     *Seat
	welcomed bool
	features []string
	said     json.RawMessage // a status that has yet to be asked for
}

func (t *talker) Answer(ctx context.Context, f agent.Frame) (inputs []game.Input, _ error) {
	frame := Message(f)
	frame.Packed = t.pack(f.View)
	if t.welcomed {
		t.send(ctx, wire.FromTrial{Frame: &frame})
	} else if err := t.open(ctx); err != nil {
		return nil, err
	} else {
		welcome, terms := t.seat.Welcome, *t.seat.Welcome.Agent
		terms.Features = t.features
		welcome.Frame, welcome.Agent, t.welcomed = frame, &terms, true
		t.send(ctx, wire.FromTrial{Welcome: &welcome})
	}

	for range maxInputs + 1 {
		m, err := t.receive(ctx)
		switch {
		case err != nil:
		case m.Done != nil && m.Done.Tick == f.Tick:
			t.hear(m.Done)
			return inputs, nil
		case m.Done != nil:
			return nil, fmt.Errorf("it said done for tick %d, when the frame that it had to answer was tick %d", m.Done.Tick, f.Tick)
		case m.Input == nil:
			err = wire.Errorf(wire.CodeBadMessage, "an agent sends only input and done")
		default:
			var in game.Input
			if in, err = t.seat.Read(m.Input); err == nil {
				inputs = append(inputs, in)
			}
		}
		if refusal, ok := errors.AsType[*wire.Error](err); ok {
			t.seat.driver.refuse(refusal)
			t.send(ctx, wire.FromTrial{Error: refusal})
		} else if err != nil {
			return nil, err
		}
	}
	return nil, errFlood
}

func (t *talker) hear(done *wire.Done) {
	for _, line := range done.Printed {
		t.seat.Log(line)
	}
	if done.Status != nil {
		t.said = done.Status
	}
}

func (t *talker) status() (status any, _ error) {
	if t.said != nil {
		status, t.said = t.said, nil
	}
	return status, nil
}

// pack gives a program the numbers that it would have been trained on.
func (t *talker) pack(view any) []float32 {
	s := t.seat
	if s.Packer == nil {
		return nil
	} else if !t.welcomed {
		t.features = choice.Names(s.Packer.Features(s.Sight), func(f game.Feature) string { return f.Name })
	}
	packed := make([]float32, len(t.features))
	s.Packer.Pack(s.Sight, view, packed)
	return packed
}

func (t *talker) Close(ctx context.Context, last wire.FromTrial) { t.close(ctx, last) }
