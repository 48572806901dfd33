package fortress

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

var garbled = regexp.MustCompile(`%!|NaN|Inf| -\d`)

func legible(a agent.Advice) bool {
	return a.Topic == "" || a.Text != "" && strings.ContainsAny(a.Evidence, "0123456789") && !garbled.MatchString(a.Text+a.Evidence)
}

// A tampered agent has its inputs rewritten. Change is given what the agent
// holds for a control, and returns what is held in its place.
type tampered struct {
	agent.Agent
	change func(f frame, control string, value float64) float64

	held  map[string]float64
	hands *agent.Hands
}

func (a *tampered) Act(f agent.Frame) []game.Input {
	for _, in := range a.Agent.Act(f) {
		a.held[in.Control] = in.Value
	}
	for _, control := range everyControl {
		a.hands.Hold(control, a.change(frame{View: f.View.(*View), tick: f.Tick, time: f.Time, events: f.Events}, control, a.held[control]))
	}
	return a.hands.Inputs()
}

func tamperedExpert(t *testing.T, setup *game.Setup, change func(frame, string, float64) float64) agent.Agent {
	t.Helper()
	return &tampered{builtIn(t, setup, "expert", 0), change, map[string]float64{}, agent.NewHands(solo(setup.Spec))}
}

// without lets go of a control whenever a condition holds.
func without(control string, while func(frame) bool) func(frame, string, float64) float64 {
	return func(f frame, c string, value float64) float64 {
		if c == control && while(f) {
			return 0
		}
		return value
	}
}

func always(frame) bool { return true }

func TestCoachWithBeginners(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct{ game, idle, random string }{
		{"classic", "circling-too-slowly", "wrapping"},
		{"classic shell.enabled=false mine.enabled=false", "too-few-shots", "wrapping"},
		{"classic control.enabled=false", "circling-too-slowly", "too-fast"},
		{"autoturn", "too-few-shots", "too-fast"},
		{"youturn", "too-few-shots", "too-fast"},
		{"aiming", "slow-on-mines", "slow-on-mines"},
		{"firing", "too-few-shots", "early-doubles"},
		{"turning", "poor-aim", "poor-aim"},
		{"drifting", "too-few-shots", "poor-aim"}, // it wraps, but can do nothing about that
		{"stopping", "slow-to-stop", "wrong-thrust"},
		{"track", "few-gates", "off-track"},
		{"slow-flight", "circling-too-slowly", "wrapping"},
		{"mines", "iff-missed", "iff-on-friend"},
		{"bonuses", "bonus-missed", "bonus-early"},
	} {
		setup := configureLine(t, tt.game)
		for player, want := range map[string]string{"idle": tt.idle, "random": tt.random} {
			said := coachGame(t, setup, 1, builtIn(t, setup, player, 1)).last
			if said.Topic != want || !legible(said) {
				t.Errorf("%s, by %s: the coach said %+v, want %s", tt.game, player, said, want)
			}
		}
	}
}

// These are the faults that the evaluation's agents do not have.
func TestCoachOnOtherFaults(t *testing.T) {
	t.Parallel()
	doubling := func(f frame, c string, value float64) float64 {
		if c == missileFire && f.tick%37 == 0 {
			return 1
		}
		return value
	}
	for _, tt := range []struct {
		game, want string
		change     func(frame, string, float64) float64
	}{
		{"classic", "iff-missed", without(mineIdentify, always)},
		{"classic", "slow-on-mines", without(missileFire, func(f frame) bool { return f.Mine != nil })},
		{"classic", "too-few-shots", without(missileFire, func(f frame) bool { return f.Mine == nil })},
		{"firing", "no-double", func(f frame, _ string, _ float64) float64 { return float64(dmath.OneIf(f.tick%7 == 0)) }},
		{"autoturn", "early-doubles", doubling},
		{"youturn", "early-doubles", doubling},
		{"youturn", "leaving-hexagons", without(shipThrust, always)},
		{"aiming", "long-way-round", func(_ frame, c string, value float64) float64 {
			if c == shipTurn {
				return value * value // always to the right
			}
			return value
		}},
	} {
		setup := configureLine(t, tt.game)
		if said := coachGame(t, setup, 1, tamperedExpert(t, setup, tt.change)).last; said.Topic != tt.want || !legible(said) {
			t.Errorf("%s: the coach said %+v, want %s", tt.game, said, tt.want)
		}
	}
}

// The coach counts from its frames, and the game from its state.
func TestCoachGivesTrueFigures(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct{ game, flaw, says, score string }{
		{"classic", "wrapping", "off the edge %v times", "wraps"},
		{"classic", "early-doubles", "too early %v times", "early_doubles"},
		{"classic", "circling-too-slowly", "hit you %v times", "shell_hits"},
		{"classic", "bonus-wrong", "of the %v that you took", "bonuses_taken"},
		{"classic", "bonus-missed", "let %v of", "bonuses_offered"},
		{"mines", "iff-on-friend", "IFF for %v of", "friends_spoiled"},
		{"mines", "iff-mistimed", "%v were too quick, at 138 ms", "iff_mistimed"},
		{"bonuses", "bonus-early", "first $ in %v of", "bonuses_forfeited"},
	} {
		setup := configure(t, tt.game)
		player := newFaulty(setup.Rules.(*classicRules), character{flaws: map[string]int{tt.flaw: 2}}, 2)
		l := coachGame(t, setup, 2, player)
		if want := fmt.Sprintf(tt.says, l.scores[tt.score]); l.last.Topic != tt.flaw || !strings.Contains(l.last.Evidence, want) {
			t.Errorf("the coach said %+v, want %q", l.last, want)
		}
	}
}

func TestCoachSpeaksSparingly(t *testing.T) {
	t.Parallel()
	setup, most := configure(t, "classic"), 0
	everything := character{flaws: map[string]int{}}
	for _, f := range flaws {
		everything.flaws[f.topic] = 0
	}
	lessons, _ := playAs(t, setup, everything, 0, 20)
	for _, l := range lessons {
		earliest, topics := 20_000/46, []string{}
		for _, r := range l.during {
			if r.tick < earliest || r.tick > 170_000/46+1 || slices.Contains(topics, r.Topic) || !legible(r.Advice) {
				t.Errorf("the coach said %v", l.during)
			}
			earliest, topics = r.tick+30_000/46, append(topics, r.Topic)
		}
		most = max(most, len(l.during))
	}
	expect(t, "most remarks in a game", most, 3)
}

func TestCoachRecognisesSlowCircling(t *testing.T) {
	setup := configure(t, "classic")
	for _, tt := range []struct {
		flaws   map[string]int
		praised bool
	}{
		{map[string]int{"iff-on-friend": 2}, true},
		{map[string]int{"iff-on-friend": 2, "too-fast": 2}, false},
		{map[string]int{"circling-too-slowly": 0}, false},
	} {
		lessons, _ := playAs(t, setup, character{flaws: tt.flaws}, 0, 1)
		if said := lessons[0].last; said.Topic == "" || strings.Contains(said.Evidence, "Keep circling slowly") != tt.praised {
			t.Errorf("with %v the coach said %+v", tt.flaws, said)
		}
	}
}

// A coach who joins a branch has not seen the foe letters, or the first $.
func TestCoachJoinsLate(t *testing.T) {
	setup := configure(t, "classic")
	var frames []agent.Frame
	playGame(t, setup, 0, soloExpert, func(f frame) {
		frames = append(frames, agent.Frame{Tick: f.tick, Time: f.time, View: f.View, Events: slices.Clone(game.Role{}.Heard(f.events))})
	})
	// The presses that the expert must have made.
	for i := range frames {
		f := frame{events: frames[i].Events}
		if f.heard("iff-interval") {
			frames[i].Inputs = click(mineIdentify, frames[i].Time)
		} else if f.heard("bonus-taken") {
			frames[i].Inputs = click(bonusPoints, frames[i].Time)
		}
	}
	frames[len(frames)-1].Last = true
	for from := 1; from < len(frames); from += 301 {
		coach := setup.Rules.(*classicRules).coach().New(game.Role{}, 0)
		for _, f := range frames[from:] {
			if said := coach.Act(f); said != nil {
				t.Fatalf("from tick %d, it told the expert %s", from, said[0].Args)
			}
		}
	}
}

func BenchmarkCoach(b *testing.B) {
	setup := configure(b, "classic")
	var frames []agent.Frame
	playGame(b, setup, 0, soloExpert, func(f frame) {
		frames = append(frames, agent.Frame{Tick: f.tick, Time: f.time, View: f.View, Events: slices.Clone(f.events)})
	})
	var coach agent.Agent
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if i%len(frames) == 0 {
			coach = setup.Rules.(*classicRules).coach().New(game.Role{}, 0)
		}
		coach.Act(frames[i%len(frames)])
	}
}
