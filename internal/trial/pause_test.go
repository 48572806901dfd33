package trial

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/recording"
)

func asideMatch(t *testing.T) *match {
	spec := pairSpec(t, "duration=2s")
	spec.Asides = true
	return newMatch(t, spec, Options{})
}

func (p *player) heard() (words []any) {
	for _, m := range p.messages() {
		if m.Frame != nil {
			for _, e := range m.Frame.Events {
				if e.Name == "said" {
					words = append(words, e.Value)
				}
			}
		}
	}
	return words
}

func TestAnAsideTakesOneTickOfAPause(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := asideMatch(t)
		red, _ := m.begin()
		began := time.Now()
		if got := red.messages()[0].Welcome.Asides; !slices.Equal(got, []string{"red.1.say"}) {
			t.Errorf("the asides are %v", got)
		}
		time.Sleep(1005 * ms)
		m.Hold(true)
		time.Sleep(time.Minute)
		red.walk(-1)
		red.say("one")
		red.say("two")
		time.Sleep(time.Minute)
		red.say("three")
		time.Sleep(time.Second)
		if got := fmt.Sprint(red.heard()); got != "[one two three]" || latest(red, frame).Tick != 102 || red.last().Pause == nil {
			t.Errorf("in the pause, red heard %s, has tick %d, and was last told %+v", got, latest(red, frame).Tick, red.last())
		}
		r, err := recording.NewReader(bytes.NewReader(m.file.Bytes()))
		if err != nil {
			t.Fatal(err)
		}
		defer r.Close()
		if _ = r.Skip(); r.Tick().Tick != 102 { // and it is cut short
			t.Errorf("a crash would now leave %d ticks", r.Tick().Tick)
		}

		m.Hold(false)
		time.Sleep(time.Second)
		red.say("four") // in the countdown
		red.say("five")
		result, ticks := m.finish(recording.Completed, "")
		if got := fmt.Sprint(red.heard()); got != "[one two three four five]" {
			t.Errorf("in all, red heard %s", got)
		}
		if inputs := ticks[101].Inputs; len(inputs) != 2 || !inputs[0].Paused || inputs[0].Control != "red.1.say" {
			t.Errorf("the game should be told of the asides alone, as such: %+v", inputs)
		}
		paused := ticks[101].Paused + ticks[102].Paused + ticks[103].Paused
		if took := game.ToMillis(time.Since(began)); paused != result.Timing.Paused || took != result.Duration+paused {
			t.Errorf("it took %v ms, for %v of play and %v of pause; %+v", took, result.Duration, paused, result.Timing)
		}
		if ticks[101].Late != nil || ticks[102].Late != nil || ticks[103].Late == nil || result.Timing.LateMax != 0 {
			t.Errorf("only ticks of play can be late, and none was: %+v", result.Timing)
		}
	})
}

func TestAPauseThatEndsAmidAnAsideStillCountsDown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := asideMatch(t)
		red, _ := m.begin()
		m.Hold(true)
		time.Sleep(time.Second)
		red.say("go")
		time.Sleep(asideWait / 2)
		m.Hold(false)
		time.Sleep(time.Second)
		if start := red.last().Start; start == nil || start.Resume == 0 || len(red.heard()) != 1 {
			t.Errorf("red heard %v, and was last told %+v", red.heard(), red.last())
		}
		m.finish(recording.Completed, "")
	})
}

func TestAFloodOfAsidesDoesNotRunTheClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := asideMatch(t)
		red, _ := m.begin()
		time.Sleep(5 * ms)
		m.Hold(true)
		for range 1000 {
			time.Sleep(10 * ms)
			red.say("a")
		}
		time.Sleep(time.Second)
		if heard, tick := len(red.heard()), latest(red, frame).Tick; heard != 1000 || tick > 41 {
			t.Errorf("red heard %d lines, in %d ticks", heard, tick)
		}
		m.Hold(false)
		m.finish(recording.Completed, "")
	})
}

func TestAnAsideBeginsATrialThatIsHeld(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := asideMatch(t)
		m.Hold(true)
		red := m.run().join("red.1").ready(game.Joystick)
		m.join("blue.1").ready(game.Joystick)
		time.Sleep(time.Minute)
		red.say("first")
		time.Sleep(time.Minute)
		if len(red.heard()) != 1 || latest(red, frame).Tick != 1 || red.last().Pause == nil {
			t.Errorf("red heard %v, and was last told %+v", red.heard(), red.last())
		}
		m.Hold(false)
		_, ticks := m.finish(recording.Completed, "")
		if inputs := ticks[1].Inputs; inputs[0].Presence != game.Joined || inputs[len(inputs)-1].Args == nil {
			t.Errorf("everyone should join before anyone speaks: %+v", inputs)
		}
	})
}

func TestSomeoneWhoComesBackInAPauseIsSeenTo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := asideMatch(t)
		_, blue := m.begin()
		time.Sleep(1005 * ms)
		m.Hold(true)
		time.Sleep(time.Second)
		blue.Leave()
		time.Sleep(time.Second)
		m.join("blue.1").ready(game.Joystick)
		time.Sleep(time.Second)
		m.Hold(false)
		_, ticks := m.finish(recording.Completed, "")
		for i, want := range []game.Presence{game.Left, game.Joined} {
			if in := ticks[101+i].Inputs[0]; in.Presence != want || !in.Paused {
				t.Errorf("got %+v, want %s in the pause", in, want)
			}
		}
	})
}

func TestAStudysPauseTakesNoAsides(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := absenceMatch(t, Absence{})
		red, _ := m.begin()
		time.Sleep(1005 * ms)
		m.Hold(true)
		time.Sleep(time.Second)
		red.say("psst")
		time.Sleep(time.Second)
		m.Hold(false)
		if m.finish(recording.Completed, ""); red.heard() != nil || red.messages()[0].Welcome.Asides != nil {
			t.Errorf("red heard %v", red.heard())
		}
	})
}
