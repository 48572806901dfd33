package trial

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
	"github.com/google/go-cmp/cmp"
)

func walkAt(tick int, then func(agent.Frame)) policy {
	return func(f agent.Frame) []game.Input {
		if then(f); f.Tick == tick {
			return []game.Input{{Control: "blue.1.walk", Value: 1}}
		}
		return nil
	}
}

// withPartner starts a game in real time, in which a person is red and an agent is blue.
func withPartner(t *testing.T, spec Spec, blue agent.Agent) (*match, *player) {
	spec.Seats[1].Agent = "given"
	m := newMatch(t, spec, Options{Agents: map[string]agent.Agent{"blue.1": blue}})
	red := m.join("red.1").ready(game.Joystick) // first, since an agent that fails can end it at once
	return m.run(), red
}

func missed(ticks []recording.Tick) (numbers []int) {
	for _, tick := range ticks {
		if slices.ContainsFunc(tick.Notes, func(n recording.Note) bool { return n.Missed }) {
			numbers = append(numbers, tick.Tick)
		}
	}
	return numbers
}

func TestASlowAgentDelaysNoTickAndHearsEveryEvent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var shown []int
		heard := 0
		spec := pairSpec(t, "duration=100ms")
		spec.Seats = append(spec.Seats, AgentSeat(game.Role{Name: "trainer", Controls: []string{"trainer.gather"}}, "given"))
		spec.Seats[1].Agent, spec.NeedsAgents = "given", true
		m := newMatch(t, spec, Options{Agents: map[string]agent.Agent{
			"trainer": policy(func(agent.Frame) []game.Input {
				return []game.Input{{Control: "trainer.gather", Args: json.RawMessage(`{"x":1}`)}}
			}),
			"blue.1": walkAt(2, func(f agent.Frame) {
				if shown, heard = append(shown, f.Tick), heard+len(f.Events); f.Tick == 2 {
					time.Sleep(35 * ms)
				}
			}),
		}}).run()
		m.join("red.1").ready(game.Joystick)
		result, ticks := m.finish(recording.Completed, "")
		if !cmp.Equal(missed(ticks), []int{3, 4, 5}) || result.Agents["blue.1"].Missed != 3 || result.Timing.LateMax != 0 {
			t.Errorf("missed %v, result %+v", missed(ticks), result)
		}
		if !cmp.Equal(shown, []int{0, 1, 2, 5, 6, 7, 8, 9, 10}) || heard != 10 || result.Scores[game.Total] != 5 {
			t.Errorf("shown %v with %d events, scores %v", shown, heard, result.Scores)
		}
	})
}

func TestAGameGoesOnWithoutADroppedAgent(t *testing.T) {
	for why, fault := range map[string]func(){
		"panic: oops":           func() { panic("oops") },
		"gave no answer for 5s": func() { time.Sleep(6 * time.Second) },
	} {
		for _, status := range []recording.Status{recording.Completed, recording.Failed} {
			synctest.Test(t, func(t *testing.T) {
				spec := pairSpec(t, "duration=7s")
				spec.NeedsAgents = status == recording.Failed
				m, red := withPartner(t, spec, walkAt(0, func(f agent.Frame) {
					if f.Tick == 10 {
						fault()
					}
				}))
				result, ticks := m.finish(status, "")
				c := result.Agents["blue.1"]
				if !strings.Contains(c.Error, why) || c.Missed != 690 || len(missed(ticks)) != 690 || result.Dropouts != nil || result.Timing.LateMax != 0 {
					t.Errorf("result = %+v", result)
				}
				if !strings.Contains(string(ticks[700].State), `"walk":{"held":0}},"red.1"`) {
					t.Errorf("its key is still held: %s", ticks[700].State)
				}
				if told, _ := json.Marshal(red.messages()); strings.Contains(string(told), "agent") || red.last().End.Status != string(status) {
					t.Errorf("its partner was told %s", told)
				}
			})
		}
	}
}

func TestAStudyCountsNoGameWithAnAgentThatCannotPlay(t *testing.T) {
	for want, then := range map[string]func(agent.Frame){
		"was dropped: panic": func(agent.Frame) { panic("at once") },
		"too slow for":       func(agent.Frame) { time.Sleep(15 * ms) },
	} {
		synctest.Test(t, func(t *testing.T) {
			spec := pairSpec(t)
			spec.NeedsAgents = true
			m, _ := withPartner(t, spec, walkAt(0, then))
			if result, _ := m.finish(recording.Failed, want); (result.Ticks == 0) != strings.Contains(want, "dropped") {
				t.Errorf("it ended after %d ticks", result.Ticks)
			}
		})
	}
}

func TestLockstepWaitsForAProgramUntilItsDeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		spec := pairSpec(t, "duration=50ms")
		spec.Lockstep, spec.Seats[0].Agent, spec.Seats[1].Agent = true, "idle", "remote:it"
		m := newMatch(t, spec, Options{}).run()
		port, err := m.Connect(1)
		if _, again := m.Connect(1); err != nil || again == nil {
			t.Fatalf("connecting gave %v, and then %v", err, again)
		}
		var codes []wire.Code
		for message := range port.Messages() {
			frame := message.Frame
			if message.Welcome != nil {
				frame = &message.Welcome.Frame
				_ = port.Handle(wire.ToTrial{Input: &wire.Input{Control: "red.1.walk", Value: new(1.0)}})
			} else if message.Error != nil {
				codes = append(codes, message.Error.Code)
			}
			if frame != nil {
				time.Sleep(map[int]time.Duration{1: 900 * ms, 2: 1100 * ms}[frame.Tick])
				_ = port.Handle(wire.ToTrial{Done: &wire.Done{Tick: frame.Tick}})
			}
		}
		port.Leave()
		result, ticks := m.finish(recording.Completed, "")
		if c := result.Agents["blue.1"]; !cmp.Equal(missed(ticks), []int{3}) || c.Refused != 1 || c.Error != "" || !cmp.Equal(codes, []wire.Code{wire.CodeBadInput}) {
			t.Errorf("missed %v, conduct %+v, told %v", missed(ticks), c, codes)
		}
	})
}

func TestReactionTimeAndErrors(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		play := func(reaction game.Millis, errorRate float64) (distance float64) {
			spec := pairSpec(t, "duration=10s")
			spec.Lockstep, spec.Seats[0].Agent, spec.Seats[1].Reaction, spec.Seats[1].ErrorRate = true, "idle", reaction, errorRate
			result, _ := newMatch(t, spec, Options{Agents: map[string]agent.Agent{"blue.1": walkAt(0, func(agent.Frame) {})}}).run().finish(recording.Completed, "")
			return result.Scores[game.Total]
		}
		if got := []float64{play(0, 0), play(10, 0), play(11, 0), play(250, 0)}; !cmp.Equal(got, []float64{1000, 1000, 999, 976}) {
			t.Errorf("with reaction times it walked %v", got)
		}
		// Random play stands still in half of its ticks.
		if got := play(0, 0.2); got < 870 || got > 930 || got != play(0, 0.2) {
			t.Errorf("with errors it walked %v", got)
		}
	})
}
