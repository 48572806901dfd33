package trial

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/actor"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
	"github.com/google/go-cmp/cmp"
)

// A diarist prints at tick 2, and has the status that a function gives for each tick.
type diarist struct {
	status      func(tick int) any
	log         func(string)
	tick, asked int
}

func (d *diarist) PrintTo(log func(string)) { d.log = log }
func (d *diarist) Status() any              { d.asked++; return d.status(d.tick) }
func (d *diarist) Act(f agent.Frame) []game.Input {
	if d.tick = f.Tick; f.Tick == 2 {
		d.log("two")
	}
	return nil
}

func everyTenth(tick int) any { return map[string]int{"task": tick / 10} }

// alone returns a game in lockstep, in which blue is the agent "own".
func alone(t *testing.T, settings ...string) Spec {
	spec := pairSpec(t, settings...)
	spec.Lockstep, spec.Seats[0].Agent, spec.Seats[1].Agent = true, "random", "own"
	return spec
}

func own(source actor.Source) Options {
	return Options{Programs: map[string]actor.Source{"own": source}, Log: func(string, string) {}}
}

func (d *diarist) options() Options {
	return own(actor.Go(func(game.Role, uint64) agent.Agent { return d }))
}

func said(ticks []recording.Tick) (all []string) {
	for _, tick := range ticks {
		for _, n := range tick.Notes {
			if n.Status != nil || n.Printed != nil {
				all = append(all, fmt.Sprintf("%d %s %v", tick.Tick, n.Status, n.Printed))
			}
		}
	}
	return all
}

func TestEachKindOfAgentSaysWhatItIsDoing(t *testing.T) {
	compiled, err := actor.Script("a.star", actor.FromFiles(map[string][]byte{"a.star": []byte(`
def act(frame, memory):
    status({"task": frame["tick"] // 10})
    if frame["tick"] == 2:
        print("two")
`)}), nil)
	if err != nil {
		t.Fatal(err)
	}
	script := compiled.Source
	remote := func(m *match) {
		port, _ := m.Connect(1)
		defer port.Leave()
		for message := range port.Messages() {
			if message.Welcome != nil {
				message.Frame = &message.Welcome.Frame
			}
			if f := message.Frame; f != nil {
				done := &wire.Done{Tick: f.Tick, Status: fmt.Appendf(nil, `{"task": %d}`, f.Tick/10)}
				if f.Tick == 2 {
					done.Printed = []string{"two"}
				}
				_ = port.Handle(wire.ToTrial{Done: done})
			}
		}
	}
	for name, options := range map[string]Options{"Go": (&diarist{status: everyTenth}).options(), "script": own(script), "remote": own(script)} {
		synctest.Test(t, func(t *testing.T) {
			spec := alone(t, "duration=200ms")
			if name == "remote" {
				spec.Seats[1].Agent = "remote:far"
			}
			m := newMatch(t, spec, options).run()
			if name == "remote" {
				go remote(m)
			}
			_, ticks := m.finish(recording.Completed, "")
			if diff := cmp.Diff([]string{`1 {"task":0} []`, "3  [two]", `11 {"task":1} []`}, said(ticks)); diff != "" {
				t.Errorf("%s: %s", name, diff)
			}
		})
	}
}

func TestABadStatusCostsAnAgentNothing(t *testing.T) {
	compiled, _ := actor.Script("a.star", actor.FromFiles(map[string][]byte{"a.star": []byte("def act(frame, memory):\n    status(act)\n")}), nil)
	script := compiled.Source
	for want, options := range map[string]Options{
		"larger than 12 KiB": (&diarist{status: func(int) any { return strings.Repeat("x", 13<<10) }}).options(),
		"panic: oops":        (&diarist{status: func(int) any { panic("oops") }}).options(),
		"unsupported type":   (&diarist{status: func(int) any { return t.Name }}).options(),
		"encode function":    own(script),
	} {
		synctest.Test(t, func(t *testing.T) {
			result, ticks := newMatch(t, alone(t, "duration=20ms"), options).run().finish(recording.Completed, "")
			if got := said(ticks); len(got) != 1 || !strings.Contains(got[0], want) || result.Agents["blue.1"].Error != "" {
				t.Errorf("want %s, got %q and %+v", want, got, result.Agents)
			}
		})
	}
}

func TestAStatusIsAskedForOnlyIfHeeded(t *testing.T) {
	d := &diarist{status: everyTenth}
	trial, err := New(alone(t), games, d.options())
	if err != nil {
		t.Fatal(err)
	}
	if result := trial.Run(t.Context()); result.Ticks != 100 || d.asked != 0 {
		t.Errorf("it was asked %d times in %d ticks", d.asked, result.Ticks)
	}
}

func (m *match) watch() Watcher {
	m.t.Helper()
	w, err := m.Watch()
	if err != nil {
		m.t.Fatal(err)
	}
	return w
}

func TestReportsReachWatchersAndNoPlayer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m, red := withPartner(t, pairSpec(t), &diarist{status: everyTenth})
		early := m.listen(m.watch().Link)
		time.Sleep(countdown + 255*ms)
		late := m.listen(m.watch().Link)
		w, _ := m.WatchBlind()
		blind := m.listen(w.Link)
		m.finish(recording.Completed, "")

		text := func(v any) string { text, _ := json.Marshal(v); return string(text) }
		const whole = `[{"role":"blue.1","objects":["blue.1"],"status":{"task":2},"printed":[{"tick":3,"text":"two"}]}]`
		if got := text(late.messages()[0].Welcome.Frame.Reports); got != whole {
			t.Errorf("a latecomer is told %s", got)
		}
		if n := strings.Count(text(early.messages()), `"task"`); n != 10 {
			t.Errorf("a watcher heard of %d changes", n)
		}
		for who, p := range map[string]*player{"a player": red, "a blinded watcher": blind} {
			if got := text(p.messages()); strings.Contains(got, "reports") || !strings.Contains(got, `"last":true`) {
				t.Errorf("%s was sent %s", who, got)
			}
		}
	})
}

func TestNoReportIsRecordedOnceAPersonHasTyped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m, red := withPartner(t, pairSpec(t, "duration=200ms"), &diarist{status: everyTenth})
		time.Sleep(countdown + 15*ms)
		red.send(wire.ToTrial{Input: &wire.Input{Control: "red.1.say", Args: json.RawMessage(`{"text":"two"}`)}})
		_, ticks := m.finish(recording.Completed, "")
		if got := said(ticks); len(got) != 3 || got[0] != `1 {"task":0} []` || strings.Count(fmt.Sprint(got), `has typed)" []`) != 2 {
			t.Errorf("it holds %q", got)
		}
	})
}

func TestAPacedGameIsTheSameAndASlowWatcherHarmsNobody(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		spec := alone(t, "duration=2s")
		quick, _ := newMatch(t, spec, (&diarist{status: everyTenth}).options()).run().finish(recording.Completed, "")

		spec.Paced = true
		began, m := time.Now(), newMatch(t, spec, (&diarist{status: everyTenth}).options())
		slow, crowd := m.watch(), []Watcher{m.watch(), m.watch()}
		texts := make([][]string, len(crowd))
		for i, w := range crowd {
			go func() {
				for message := range w.Messages() {
					if message.Frame != nil {
						_ = w.Encode(message, func(text []byte) error { texts[i] = append(texts[i], string(text)); return nil })
					}
				}
			}()
		}
		m.run()
		time.Sleep(countdown + 1005*ms)
		woken := m.listen(slow.Link)
		paced, _ := m.finish(recording.Completed, "")
		if took := time.Since(began); !cmp.Equal(paced.Scores, quick.Scores) || took != countdown+1990*ms {
			t.Errorf("scores %v and %v, in %v", paced.Scores, quick.Scores, took)
		}
		if len(texts[0]) != 200 || !slices.Equal(texts[0], texts[1]) || !strings.Contains(texts[1][150], `"tick":151,`) {
			t.Errorf("the others got %d and %d frames, which should be the same", len(texts[0]), len(texts[1]))
		}
		next := woken.messages()[frameBacklog].Frame
		if next.Tick != 102 || len(next.Reports) != 1 || string(next.Reports[0].Status) != `{"task":10}` {
			t.Errorf("after its backlog, the slow one got %+v", next)
		}
	})
}

// Each operation is one tick of 200 troops, offered to every spectator and encoded for their socket.
func BenchmarkSpectators(b *testing.B) {
	for _, count := range []int{1, 100, 1000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			setup, _ := games[0].Configure("", map[string]string{"troops": "100"})
			spec := Spec{Config: setup.Config, Lockstep: true, Paced: true}
			for _, role := range setup.Spec.Roles {
				spec.Seats = append(spec.Seats, AgentSeat(role, "idle"))
			}
			trial, err := New(spec, games, Options{})
			if err != nil {
				b.Fatal(err)
			}
			watchers := make([]Watcher, count)
			for i := range watchers {
				watchers[i], _ = trial.Watch()
			}
			for b.Loop() {
				trial.last.Tick++
				trial.display(nil)
				for _, w := range watchers {
					for len(w.out) > 0 {
						_ = w.Encode(<-w.out, func([]byte) error { return nil })
					}
				}
			}
		})
	}
}
