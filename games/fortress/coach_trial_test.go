package fortress

import (
	"cmp"
	"encoding/json"
	flags "flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

var (
	fullTrial = flags.Bool("full", false, "evaluate the coach on as many games as docs/coach.md reports")
	trialSeed = flags.Uint64("seed", 1_000_000, "the first seed of that evaluation; the coach was tuned on those from 0")
)

// A lesson is one game with the coach watching.
type lesson struct {
	scores game.Scores
	during []remark
	last   agent.Advice // with no topic if the coach had nothing to say
}

type remark struct {
	agent.Advice
	tick int
}

// coachGame shows the coach what the platform would, and nothing more.
func coachGame(t testing.TB, setup *game.Setup, seed uint64, player agent.Agent) lesson {
	t.Helper()
	kind, err := agent.Find(setup, "coach")
	if err != nil {
		t.Fatal(err)
	}
	var (
		l      lesson
		role   game.Role
		coach  = kind.New(role, seed)
		s      = setup.Rules.New(seed)
		out    game.Outcome
		now    game.Millis
		inputs []game.Input
	)
	for tick := 0; ; tick++ {
		f := agent.Frame{Tick: tick, Time: now, View: s.View(role), Events: role.Heard(out.Events), Last: out.Done, Inputs: inputs}
		for _, in := range coach.Act(f) {
			var advice agent.Advice
			if err := json.Unmarshal(in.Args, &advice); err != nil || in.Control != agent.Advise {
				t.Fatalf("the coach gave the input %+v", in)
			}
			if out.Done {
				l.last = advice
			} else {
				l.during = append(l.during, remark{advice, tick})
			}
		}
		if out.Done {
			l.scores = s.Scores()
			return l
		}
		now += out.Hold + setup.Spec.Tick
		f.Inputs, inputs = nil, inputs[:0]
		for _, in := range player.Act(f) {
			in.At = now
			inputs = append(inputs, in)
		}
		out = s.Step(inputs)
	}
}

// builtIn makes one of the game's agents, with every control.
func builtIn(t testing.TB, setup *game.Setup, name string, seed uint64) agent.Agent {
	t.Helper()
	kind, err := agent.Find(setup, name)
	if err != nil {
		t.Fatal(err)
	}
	return kind.New(solo(setup.Spec), seed)
}

func solo(spec game.Spec) (role game.Role) {
	for _, c := range spec.Controls {
		role.Controls = append(role.Controls, c.Name)
	}
	return role
}

// verdicts count what the coach said at the end of games, and during them.
type verdicts struct {
	games, right, lesser, needless, silent int
	remarks, needlessRemarks               int
}

func (v *verdicts) add(l lesson, c character, best string) {
	v.games++
	switch _, has := c.flaws[l.last.Topic]; {
	case l.last.Topic == "":
		v.silent++
	case l.last.Topic == best:
		v.right++
	case has:
		v.lesser++
	default:
		v.needless++
	}
	for _, r := range l.during {
		_, has := c.flaws[r.Topic]
		v.remarks++
		v.needlessRemarks += dmath.OneIf(!has)
	}
}

func (v verdicts) of(n int) float64 { return 100 * float64(n) / float64(v.games) }

func (v verdicts) String() string {
	return fmt.Sprintf("%d games: %.1f%% right, %.1f%% a lesser flaw, %.1f%% silent, %.1f%% needless; in play %.2f remarks a game, %.1f%% needless",
		v.games, v.of(v.right), v.of(v.lesser), v.of(v.silent), v.of(v.needless),
		float64(v.remarks)/float64(v.games), 100*float64(v.needlessRemarks)/float64(max(v.remarks, 1)))
}

// size returns the first for CI, and the second for the full evaluation.
func size(quick, full int) int {
	if *fullTrial {
		return full
	}
	return quick
}

// playAs returns a character's games and its mean Total.
func playAs(t *testing.T, setup *game.Setup, c character, first uint64, games int) (lessons []lesson, total float64) {
	t.Helper()
	for seed := first; seed < first+uint64(games); seed++ {
		l := coachGame(t, setup, seed, newFaulty(setup.Rules.(*classicRules), c, seed))
		lessons, total = append(lessons, l), total+l.scores[game.Total]
	}
	return lessons, total / float64(games)
}

func TestCoachOnSingleFlaws(t *testing.T) {
	t.Parallel()
	setup, games := configure(t, "classic"), size(3, 200)
	_, flawless := playAs(t, setup, character{}, *trialSeed, games)
	var all [3]verdicts
	var table strings.Builder
	table.WriteString("\n| Flaw | " + strings.Join(severities, " | ") + " |   (cost: % right / silent / needless)")
	for _, f := range flaws {
		table.WriteString("\n| `" + f.topic + "` |")
		for severity := range severities {
			c := character{flaws: map[string]int{f.topic: severity}}
			lessons, total := playAs(t, setup, c, *trialSeed, games)
			var v verdicts
			for _, l := range lessons {
				v.add(l, c, f.topic)
				all[severity].add(l, c, f.topic)
			}
			fmt.Fprintf(&table, " %.0f: %.0f / %.0f / %.0f |", flawless-total, v.of(v.right), v.of(v.silent), v.of(v.needless))
			if severity == 2 && v.of(v.right) < 60 {
				t.Errorf("severe %s: %v", f.topic, v)
			}
		}
	}
	t.Log(table.String())
	for severity, least := range []float64{60, 80, 90} {
		v := all[severity]
		t.Logf("%s: %v", severities[severity], v)
		if v.of(v.right) < least || v.of(v.needless) > 7 {
			t.Errorf("%s: want at least %v%% right, and at most 7%% needless", severities[severity], least)
		}
	}
}

// The right advice for a mixture is the flaw whose removal raises the mean Total
// most. That is found by playing without each, on other seeds than are judged.
func TestCoachOnMixtures(t *testing.T) {
	t.Parallel()
	setup := configure(t, "classic")
	mixtures, judged, measured := size(9, 120), size(2, 10), size(2, 30)
	for _, unhurried := range []bool{false, true} {
		var all, plain verdicts
		var bySeverity [3]verdicts
		var gained, possible, chance float64
		dice := dmath.NewRand(*trialSeed, uint64(dmath.OneIf(unhurried)))
		for i := range mixtures {
			c, order := character{map[string]int{}, unhurried}, slices.Clone(flaws)
			dmath.Shuffle(&dice, order)
			for _, f := range order[:2+i%3] {
				c.flaws[f.topic] = dice.IntN(len(severities))
			}
			first := *trialSeed + uint64(1000*i)
			gains := gainsOf(t, setup, c, first+500, measured)
			ranked := slices.SortedFunc(maps.Keys(gains), func(a, b string) int {
				return cmp.Or(cmp.Compare(gains[b], gains[a]), cmp.Compare(a, b))
			})
			best := ranked[0]

			lessons, _ := playAs(t, setup, c, first, judged)
			for _, l := range lessons {
				all.add(l, c, best)
				bySeverity[c.flaws[best]].add(l, c, best)
				if gains[best] >= 1.5*gains[ranked[1]] {
					plain.add(l, c, best)
				}
				gained, possible, chance = gained+gains[l.last.Topic], possible+gains[best], chance+100/float64(len(gains))
			}
		}
		t.Logf("unhurried %v: %v", unhurried, all)
		t.Logf("  with a clear worst flaw: %v", plain)
		for severity, v := range bySeverity {
			t.Logf("  with a %s worst flaw: %v", severities[severity], v)
		}
		t.Logf("  the advice would gain %.1f%% of the most possible; naming any of the flaws is right %.0f%% of the time",
			100*gained/possible, chance/float64(all.games))
		// From a few games the truth is itself unsure between close flaws, which the gain forgives.
		if least := size(50, 75); all.of(all.right) < float64(least) || all.of(all.needless) > 2 || gained < 0.85*possible {
			t.Errorf("want at least %d%% right, at most 2%% needless, and 85%% of the gain", least)
		}
	}
}

// gainsOf returns how much a character's mean Total rises without each of its flaws.
func gainsOf(t *testing.T, setup *game.Setup, c character, first uint64, games int) map[string]float64 {
	t.Helper()
	_, with := playAs(t, setup, c, first, games)
	gains := map[string]float64{}
	for topic := range c.flaws {
		mended := character{maps.Clone(c.flaws), c.unhurried}
		delete(mended.flaws, topic)
		_, without := playAs(t, setup, mended, first, games)
		gains[topic] = without - with
	}
	return gains
}

func TestCoachLeavesTheExpertAlone(t *testing.T) {
	t.Parallel()
	lines := []string{
		"classic tick=50ms", "classic mine.enabled=false", "classic fortress.enabled=false",
		"classic missile.borrow=false", "classic tapper.enabled=true",
	}
	for _, preset := range Game().Presets {
		lines = append(lines, preset.Name)
	}
	report := func(who string, games int, play func(seed uint64) lesson) {
		var spoken []string
		for i := range games {
			if l := play(*trialSeed + uint64(i)); l.last.Topic != "" || len(l.during) > 0 {
				spoken = append(spoken, fmt.Sprint(l.during, l.last))
			}
		}
		t.Logf("%s: spoke in %d of %d games", who, len(spoken), games)
		if len(spoken) > games/100 {
			t.Errorf("%s: the first was %s", who, spoken[0])
		}
	}
	for _, line := range lines {
		setup, games := configureLine(t, line), size(2, 200)
		if line == "classic" {
			games = size(10, 1000)
		}
		report(line, games, func(seed uint64) lesson { return coachGame(t, setup, seed, builtIn(t, setup, "expert", seed)) })
	}
	setup := configure(t, "classic")
	report("classic, by the unhurried player with no flaw", size(2, 200), func(seed uint64) lesson {
		return coachGame(t, setup, seed, newFaulty(setup.Rules.(*classicRules), character{unhurried: true}, seed))
	})
}
