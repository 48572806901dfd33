package trial

import (
	"encoding/json"
	"errors"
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

func TestTicksKeepAbsoluteDeadlines(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newMatch(t, pairSpec(t, "duration=3s", "hold_at=200"), Options{})
		m.file.from, m.file.delay = 2, 35*ms // the flush at tick 100
		red, _ := m.begin()
		result, ticks := m.finish(recording.Completed, "")

		late := map[int]game.Millis{}
		for _, tick := range ticks[1:] {
			if *tick.Late != 0 {
				late[tick.Tick] = *tick.Late
			}
		}
		// The hold is not lateness, and the stall costs later ticks nothing.
		if diff := cmp.Diff(map[int]game.Millis{101: 25, 102: 15, 103: 5}, late); diff != "" {
			t.Error(diff)
		}
		if want := (recording.Timing{LateMax: 25}); *result.Timing != want {
			t.Errorf("timing = %+v", result.Timing)
		}
		if took := red.times[len(red.times)-1].Sub(m.room.start); took != 3500*ms || red.last().End.Status != "completed" {
			t.Errorf("ended after %v with %+v", took, red.last())
		}
	})
}

func TestPhaseStaggersTheStart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		epoch := time.Now()
		time.Sleep(1234 * ms)
		m := newMatch(t, pairSpec(t), Options{Epoch: epoch, Phase: 0.3})
		m.begin()
		if got := time.Since(epoch); got != 4233*ms {
			t.Errorf("play began %v after the epoch", got)
		}
		m.finish(recording.Completed, "")
	})
}

func TestAPressWithinOneTickCounts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newMatch(t, pairSpec(t), Options{})
		red, _ := m.begin()
		time.Sleep(52 * ms)
		red.walk(0.5)
		time.Sleep(ms)
		red.walk(0)
		result, ticks := m.finish(recording.Completed, "")
		if in := ticks[6].Inputs; result.Scores[game.Total] != 0.5 || len(in) != 2 || in[0].At != 52 || in[1].At != 53 {
			t.Errorf("scores %v, and tick 6 applied %+v", result.Scores, in)
		}
	})
}

func TestAnEqualisingDelayGivesQuickAndSlowTheSameTick(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		spec := pairSpec(t)
		spec.Lag = 200
		m := newMatch(t, spec, Options{})
		red, blue := m.begin()
		time.Sleep(52 * ms)
		at := m.room.clock(time.Now())
		red.walk(1)
		time.Sleep(70 * ms)
		blue.send(wire.ToTrial{Input: &wire.Input{Control: "blue.1.walk", Value: new(1.0), At: &at}})
		time.Sleep(100 * ms)
		red.walk(-1) // which must not come after they have left
		red.Leave()
		time.Sleep(20 * ms)
		m.join("red.1").ready(game.Joystick)
		_, ticks := m.finish(recording.Completed, "")
		if in := ticks[16].Inputs; len(in) != 2 || in[0].At != 52 || in[1].At != 52 {
			t.Errorf("the tick due at 160 ms applied %+v", in)
		}
		if in := ticks[23].Inputs; len(in) < 2 || in[0].Value != -1 || in[1].Presence != game.Left {
			t.Errorf("the tick due at 230 ms applied %+v", in)
		}
	})
}

func TestClientTimesAreBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newMatch(t, pairSpec(t, "duration=3s"), Options{})
		red, _ := m.begin()
		time.Sleep(2005 * ms)
		for _, at := range []game.Millis{-1e300, 1900.25, 1800, 1e300} {
			red.send(wire.ToTrial{Input: &wire.Input{Control: "red.1.walk", Value: new(1.0), At: new(m.room.clock(m.room.start) + at)}})
		}
		_, ticks := m.finish(recording.Completed, "")

		var times []game.Millis
		var bounded []bool
		for _, in := range ticks[201].Inputs {
			times, bounded = append(times, in.At), append(bounded, in.Claimed != nil)
		}
		if !cmp.Equal(times, []game.Millis{1005, 1900.25, 1900.25, 2005}) || !cmp.Equal(bounded, []bool{true, false, true, true}) {
			t.Errorf("times %v, bounded %v", times, bounded)
		}
	})
}

func TestRefusalsChangeNothing(t *testing.T) {
	input := func(control string, value *float64) wire.ToTrial {
		return wire.ToTrial{Input: &wire.Input{Control: control, Value: value}}
	}
	ready := func(control string, device game.Device) wire.ToTrial {
		return wire.ToTrial{Ready: &wire.Ready{Devices: map[string]game.Device{control: device}}}
	}
	synctest.Test(t, func(t *testing.T) {
		m := newMatch(t, pairSpec(t), Options{}).run()
		if _, err := m.Join(2); err == nil {
			t.Error("a stranger got a seat")
		}
		red := m.join("red.1")
		red.refused(input("red.1.walk", new(1.0)), wire.CodeBadMessage, "after ready and start")
		red.refused(ready("red.1.walk", game.Mouse), wire.CodeBadInput, "choose from: joystick, keyboard")
		red.refused(ready("blue.1.walk", game.Joystick), wire.CodeBadInput, `no control "blue.1.walk"`)
		red.refused(wire.ToTrial{Ready: &wire.Ready{}}, wire.CodeBadInput, "red.1.walk cannot be played")
		red.ready(game.Joystick)
		m.join("blue.1").ready(game.Joystick)

		time.Sleep(countdown + 100*ms)
		red.refused(input("blue.1.walk", new(1.0)), wire.CodeBadInput, "not a control of the role red.1, which has: red.1.walk, red.1.say")
		red.refused(input("trainer.gather", nil), wire.CodeBadInput, "not a control of the role")
		red.refused(input("red.1.walk", new(2.0)), wire.CodeBadInput, "from -1 to 1")
		red.refused(input("red.1.walk", nil), wire.CodeBadInput, "needs a value")
		red.refused(input("red.1.say", nil), wire.CodeBadInput, "needs the text argument")
		red.refused(wire.ToTrial{Input: &wire.Input{Control: "red.1.walk", Value: new(1.0), Seen: new(999)}}, wire.CodeBadInput, "cannot have been seen")
		red.refused(ready("red.1.walk", game.Keyboard), wire.CodeBadMessage, "once")
		red.refused(wire.ToTrial{Hello: &wire.Hello{}}, wire.CodeBadMessage, "once")

		result, _ := m.finish(recording.Completed, "")
		if a := result.Players["red.1"]; result.Scores[game.Total] != 0 || a.Fallback || len(a.Devices) != 1 {
			t.Errorf("result = %+v", result)
		}
		if _, err := m.Join(0); err == nil {
			t.Error("a seat was taken after the end")
		}
	})
}

func TestEachSeatGetsOnlyItsOwnViewAndEvents(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newMatch(t, pairSpec(t, "sight=0"), Options{})
		red, blue := m.begin()
		red.send(wire.ToTrial{Input: &wire.Input{Control: "red.1.say", Args: json.RawMessage(`{"text":"at dawn"}`)}})
		m.finish(recording.Completed, "")
		toRed, _ := json.Marshal(red.messages())
		toBlue, _ := json.Marshal(blue.messages())
		if !strings.Contains(string(toRed), "at dawn") || strings.Contains(string(toBlue), "at dawn") || strings.Contains(string(toBlue), "red.1") {
			t.Errorf("red got %s\nblue got %s", toRed, toBlue)
		}
	})
}

func TestLeavingReleasesKeysAndReturningResumes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newMatch(t, pairSpec(t, "duration=31s"), Options{})
		red, blue := m.begin()
		red.walk(1)
		red.send(wire.ToTrial{Clock: &wire.Clock{Offset: 7, RoundTrip: 2}})
		time.Sleep(105 * ms)
		red.Leave()
		if got := blue.last().Muster; got.Absent != 1 || got.Until != m.room.clock(time.Now().Add(absenceLimit)) {
			t.Errorf("the partner was told %+v", got)
		}

		time.Sleep(absenceLimit - ms)
		red = m.join("red.1").ready(game.Keyboard)
		if got := red.messages(); got[0].Welcome.Frame.Tick != 1510 || got[1].Start == nil {
			t.Errorf("on returning: %+v", got)
		}
		result, ticks := m.finish(recording.Completed, "")
		want := recording.Attendance{Devices: []game.Device{game.Joystick, game.Keyboard}, Fallback: true, Absent: 14_999, RoundTrip: new(game.Millis(2))}
		if diff := cmp.Diff(want, result.Players["red.1"]); diff != "" || result.Scores[game.Total] != 10 {
			t.Errorf("scores %v\n%s", result.Scores, diff)
		}
		if ticks[11].Inputs[0].Presence != game.Left || ticks[1511].Inputs[0].Presence != game.Joined || ticks[1511].Notes[0].Devices == nil {
			t.Errorf("recorded %+v and %+v", ticks[11], ticks[1511])
		}
	})
}

func TestOnlyWhatIsHeldOutlastsTheCountdown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newMatch(t, pairSpec(t), Options{}).run()
		red, blue := m.join("red.1").ready(game.Joystick), m.join("blue.1").ready(game.Joystick)
		time.Sleep(time.Second)
		red.walk(1)
		red.walk(0)
		blue.walk(0.5)
		if result, _ := m.finish(recording.Completed, ""); result.Scores[game.Total] != 50 {
			t.Errorf("scores %v", result.Scores)
		}
	})
}

func TestHindrancesAndSilenceAreRecorded(t *testing.T) {
	hindered := func(by ...wire.Hindrance) wire.ToTrial { return wire.ToTrial{Hindered: &wire.Hindered{By: by}} }
	synctest.Test(t, func(t *testing.T) {
		m := newMatch(t, pairSpec(t), Options{})
		red, _ := m.begin()
		red.refused(hindered("bored"), wire.CodeBadMessage, "choose from: hidden, unfocused, unplugged")
		red.send(hindered(wire.Hidden, wire.Unfocused))
		time.Sleep(205 * ms)
		red.send(hindered())
		time.Sleep(700 * ms)
		red.send(hindered(wire.Hidden))
		red.Waited(300 * ms)
		red.Waited(ms)
		result, ticks := m.finish(recording.Completed, "")
		a := result.Players["red.1"]
		if !cmp.Equal(a.Hindered, map[string]game.Millis{"hidden": 300, "unfocused": 205}) || a.Silence != 300 || ticks[21].Notes[0].Hindered == nil {
			t.Errorf("attendance %+v, notes %+v", a, ticks[21].Notes)
		}
	})
}

func TestASecondLinkTakesOver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newMatch(t, pairSpec(t), Options{})
		first, _ := m.begin()
		second := m.join("red.1").ready(game.Joystick)
		first.walk(1)
		first.Leave()
		result, _ := m.finish(recording.Completed, "")
		if first.last().Error.Code != wire.CodeReplaced || second.last().End == nil || result.Scores[game.Total] != 0 {
			t.Errorf("first got %+v, second %+v, scores %v", first.last(), second.last(), result.Scores)
		}
	})
}

func TestAStalledClientMissesFramesAndDelaysNobody(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newMatch(t, pairSpec(t), Options{}).run()
		link, _ := m.Join(0)
		(&player{Link: link, t: t}).ready(game.Joystick) // and never reads
		m.join("blue.1").ready(game.Joystick)
		result, _ := m.finish(recording.Completed, "")

		frames := 0
		var last wire.FromTrial
		for last = range link.Messages() {
			if last.Frame != nil {
				frames++
			}
		}
		dropped := result.Players["red.1"].Dropped
		if last.End == nil || dropped == 0 || frames+dropped != 100 || result.Timing.LateMax != 0 || result.Players["blue.1"].Dropped != 0 {
			t.Errorf("%d frames, last %+v, result %+v", frames, last, result)
		}
	})
}

func TestWaysToEndEarly(t *testing.T) {
	for _, tt := range []struct {
		name   string
		set    string
		act    func(*match)
		status recording.Status
		reason string
		after  time.Duration
		ticks  int // in the recording
	}{
		{"nobody comes", "", func(m *match) { m.run() }, recording.Cancelled, "red.1 was away for 15s", absenceLimit, 0},
		{"one is never ready", "", func(m *match) {
			m.run().join("red.1").ready(game.Joystick)
			m.join("blue.1")
		}, recording.Cancelled, "blue.1 was not ready within 3m0s", briefingLimit, 0},
		{"one leaves the briefing", "", func(m *match) {
			m.run().join("red.1").ready(game.Joystick)
			blue := m.join("blue.1")
			time.Sleep(time.Minute)
			blue.Leave()
		}, recording.Cancelled, "blue.1 was away", time.Minute + absenceLimit, 0},
		{"one drops out", "", func(m *match) {
			_, blue := m.begin()
			time.Sleep(time.Second + ms)
			blue.Leave()
		}, recording.Interrupted, "blue.1 was away", countdown + 16_010*ms, 1600},
		{"short absences add up", "", func(m *match) {
			_, blue := m.begin()
			blue.Leave()
			time.Sleep(10 * time.Second)
			blue = m.join("blue.1").ready(game.Joystick)
			time.Sleep(time.Second + ms)
			blue.Leave()
		}, recording.Interrupted, "blue.1 was away for 15s", countdown + 16_010*ms, 1600},
		{"one misses most of a short game", "duration=1s", func(m *match) {
			_, blue := m.begin()
			time.Sleep(499 * ms)
			blue.Leave()
		}, recording.Interrupted, "blue.1 was away for most of the game", countdown + time.Second, 100},
		{"the server stops", "", func(m *match) {
			m.begin()
			time.Sleep(55 * ms)
			m.stop(errors.New("shut down"))
		}, recording.Interrupted, "shut down", countdown + 55*ms, 5},
		{"the server stalls", "", func(m *match) {
			m.file.from, m.file.delay = 2, 5*time.Second
			m.begin()
		}, recording.Interrupted, "stalled for 5s", countdown + 6*time.Second, 100},
		{"the disk fills", "", func(m *match) {
			m.file.from, m.file.err = 3, errors.New("no space")
			m.begin()
		}, recording.Failed, "could not be written: no space", countdown + 2*time.Second, 100},
		{"the disk fills at the last line", "duration=500ms", func(m *match) {
			m.file.from, m.file.err = 2, errors.New("no space")
			m.begin()
		}, recording.Failed, "could not be saved: no space", countdown + 500*ms, 0},
		{"the game panics", "panic_at=7", func(m *match) { m.begin() }, recording.Failed, "panic: patrol was told to", countdown + 70*ms, 6},
	} {
		t.Run(tt.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				settings := []string{"duration=1m"}
				if tt.set != "" {
					settings = append(settings, tt.set)
				}
				m, opened := newMatch(t, pairSpec(t, settings...), Options{}), time.Now()
				tt.act(m)
				_, ticks := m.finish(tt.status, tt.reason)
				if took, recorded := time.Since(opened), max(len(ticks)-1, 0); took != tt.after || recorded != tt.ticks {
					t.Errorf("ended after %v with %d ticks recorded, want %v and %d", took, recorded, tt.after, tt.ticks)
				}
			})
		})
	}
}

func TestRealTimeAndLockstepPlayAlike(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var played [2][]recording.Tick
		for i := range played {
			spec := pairSpec(t, "hold_at=30")
			spec.Seats[0].Agent, spec.Seats[1].Agent, spec.Lockstep = "random", "random", i == 0
			_, played[i] = newMatch(t, spec, Options{}).run().finish(recording.Completed, "")
			for j := range played[i] {
				played[i][j].Late = nil
			}
		}
		if diff := cmp.Diff(played[0], played[1]); diff != "" {
			t.Error(diff)
		}
	})
}

type policy func(agent.Frame) []game.Input

func (a policy) Act(f agent.Frame) []game.Input { return a(f) }

func TestAgentsAreHeldToTheirRoles(t *testing.T) {
	at := func(tick int, control, args string) policy {
		return func(f agent.Frame) []game.Input {
			if f.Tick != tick {
				return nil
			}
			return []game.Input{{Control: control, Args: json.RawMessage(args)}}
		}
	}
	synctest.Test(t, func(t *testing.T) {
		spec := pairSpec(t)
		spec.Lockstep, spec.Seats[0].Agent = true, "idle"
		spec.Seats = append(spec.Seats, AgentSeat(game.Role{Name: "trainer", Controls: []string{"trainer.gather"}}, "table"))
		m := newMatch(t, spec, Options{Agents: map[string]agent.Agent{
			"trainer": at(2, "trainer.gather", `{"x":1}`),
			"blue.1":  at(5, "trainer.gather", `{"x":2}`),
		}})
		result, ticks := m.run().finish(recording.Completed, "")
		if !strings.Contains(result.Agents["blue.1"].Error, "not a control of the role blue.1") || ticks[3].Events[0].Name != "gathered" || ticks[6].Events != nil {
			t.Errorf("result %+v, recorded %+v", result, ticks)
		}
	})
}

func TestNewRefusesABadCast(t *testing.T) {
	for want, spoil := range map[string]func(*Spec){
		"nobody holds blue.1.walk":            func(s *Spec) { s.Seats = s.Seats[:1] },
		`both "red.1" and "blue.1" hold`:      func(s *Spec) { s.Seats[1].Controls = s.Seats[0].Controls },
		`player "red.1" has two seats`:        func(s *Spec) { s.Seats[1].Player = "red.1" },
		`there is no control "red.1.fly"`:     func(s *Spec) { s.Seats[0].Controls = []string{"red.1.fly"} },
		`patrol has no agent "expert"`:        func(s *Spec) { s.Seats[0].Agent = "expert" },
		"needs an agent to play in lockstep":  func(s *Spec) { s.Lockstep = true },
		"it needs version 2 of the rules of ": func(s *Spec) { s.Config.Version = 2 },
	} {
		spec := pairSpec(t)
		spoil(&spec)
		if _, err := New(spec, games, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("err = %v, want %q", err, want)
		}
	}
}
