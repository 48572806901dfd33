package actor

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// MaxReaction is the longest reaction time.
const MaxReaction = 10 * time.Second

// ParseErrorRate reads one as it is typed.
func ParseErrorRate(text string) (float64, error) {
	number, percent := strings.CutSuffix(text, "%")
	rate, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(number), ",", ".", 1), 64)
	if percent {
		rate /= 100
	}
	if err == nil && rate >= 0 && rate <= 1 {
		return rate, nil
	}
	return 0, errors.New("write a share from 0 to 1, such as 0.05 or 5%")
}

// Delay returns how many ticks a reaction time holds an answer back. As with a
// person, the first tick that is at least that long after the frame applies it.
func Delay(reaction, tick game.Millis) int { return max(int(math.Ceil(float64(reaction/tick)))-1, 0) }

// slips are an actor's errors. For the tick of a slip, its controls are as the
// random agent has them, and its commands are lost. So a rate of 0 is the actor
// and a rate of 1 is random play, whatever the game.
type slips struct {
	controls *Controls
	rate     float64
	rand     dmath.Rand
	random   agent.Agent

	meant, stray, held map[string]float64
	changed            game.Millis // when a slip last moved a control, or gave it back
}

func newSlips(controls *Controls, terms Terms) *slips {
	return &slips{
		controls: controls, rate: terms.ErrorRate, rand: dmath.NewRand(terms.SlipSeed, 1), random: terms.Random,
		meant: map[string]float64{}, stray: map[string]float64{}, held: map[string]float64{},
	}
}

func (s *slips) apply(inputs []game.Input, due game.Millis) (made []game.Input) {
	slip, want := s.rand.Chance(s.rate), s.meant
	for _, in := range inputs {
		s.meant[in.Control] = in.Value
		if !slip || in.Presence != "" {
			in.At = max(in.At, s.changed) // a recorded time may be before the latest slip
			made, s.held[in.Control] = append(made, in), in.Value
		}
	}
	if slip {
		want = s.stray
		for _, in := range s.random.Act(agent.Frame{}) {
			s.stray[in.Control], in.At = in.Value, due
			if s.controls.isCommand(in.Control) {
				made = append(made, in)
			}
		}
	}
	for _, control := range s.controls.Role.Controls {
		if value := want[control]; value != s.held[control] && !s.controls.isCommand(control) {
			made, s.held[control] = append(made, game.Input{Control: control, Value: value, At: due}), value
			s.changed = due
		}
	}
	return made
}
