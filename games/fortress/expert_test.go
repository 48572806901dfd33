package fortress

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
)

// Play is deterministic, so each bound can sit close under what was measured.
func TestExpertScores(t *testing.T) {
	t.Parallel()
	beside := func(manager string) []seat { return []seat{{"expert", pilotControls}, {manager, managerControls}} }
	for _, tt := range []struct {
		game          string
		seats         []seat
		games         uint64
		total, deaths float64 // the least and the most, as means
	}{
		{"classic", soloExpert, 100, 12000, 0},
		{"autoturn", soloExpert, 100, 3400, 1},
		{"youturn", soloExpert, 100, 3400, 1},
		{"aiming", soloExpert, 100, 15500, 0},
		{"classic", beside("idle"), 20, 7500, 2},
		{"classic", beside("random"), 20, 5500, 5},
		{"classic tick=50ms", soloExpert, 10, 11000, 0},
		{"classic mine.enabled=false", soloExpert, 10, 9000, 0},
		{"classic fortress.enabled=false", soloExpert, 10, 8000, 0},
		{"classic missile.borrow=false", soloExpert, 10, 10500, 0},
		{"autoturn tick=50ms", soloExpert, 10, 3400, 1.5},
		{"youturn tick=50ms", soloExpert, 10, 3400, 1.5},
	} {
		name := tt.game
		if len(tt.seats) > 1 {
			name += " with " + tt.seats[1].agent + " manager"
		}
		t.Run(name, func(t *testing.T) {
			setup := configureLine(t, tt.game)
			var total, kills, deaths sample
			for seed := range tt.games {
				scores := playGame(t, setup, seed, tt.seats, nil)
				total.add(scores[game.Total])
				kills.add(scores[killsScore.Name])
				deaths.add(scores[deathsScore.Name])
			}
			t.Logf("%d games: Total %.0f (SD %.0f), %.1f kills, %.2f deaths", tt.games, total.mean(), total.sd(), kills.mean(), deaths.mean())
			if total.mean() < tt.total || deaths.mean() > tt.deaths {
				t.Errorf("want a Total of at least %v, and at most %v deaths", tt.total, tt.deaths)
			}
		})
	}
}

func TestExpertsPlayAsOne(t *testing.T) {
	t.Parallel()
	dyad := []seat{{"expert", pilotControls}, {"expert", managerControls}, {"expert", []string{tapperTap}}}
	var crowd []seat
	for _, control := range everyControl {
		crowd = append(crowd, seat{"expert", []string{control}})
	}
	for _, preset := range Game().Presets {
		setup := configure(t, preset.Name, "tapper.enabled=true")
		if isPartTask(preset) {
			setup = configure(t, preset.Name, "tapper.enabled=true", "duration=20s")
		}
		for seed := range uint64(2) {
			want := playGame(t, setup, seed, soloExpert, nil)
			for _, seats := range [][]seat{dyad, crowd} {
				if got := playGame(t, setup, seed, seats, nil); !maps.Equal(got, want) {
					t.Errorf("%s, seed %d: %d experts scored %v, and one %v", preset.Name, seed, len(seats), got, want)
				}
			}
		}
	}
}

func TestExpertManagesForRandomPilot(t *testing.T) {
	t.Parallel()
	setup := configure(t, "classic")
	var lasted, identified, offered, taken float64
	for seed := range uint64(100) {
		var born game.Millis
		var pending, known bool // a foe that has yet to last two seconds
		scores := playGame(t, setup, seed, []seat{{"random", pilotControls}, {"expert", managerControls}}, func(f frame) {
			if f.heard("weapon-spoiled") || f.heard("bonus-forfeited") {
				t.Fatalf("seed %d, tick %d: %s", seed, f.tick, eventNames(f.events))
			}
			if slices.Contains(f.events, game.Event{Name: "mine-class", To: game.Nobody, Value: "foe"}) {
				born, pending, known = f.time, true, false
			}
			pending, known = pending && f.Mine != nil, known || f.heard("foe-identified")
			if pending && f.time-born >= 2000 {
				pending = false
				lasted++
				if known {
					identified++
				}
			}
		})
		offered += scores["bonuses_offered"]
		taken += scores["bonuses_taken"]
	}
	t.Logf("identified %v of the %v foes that lasted two seconds; took %v of %v bonuses", identified, lasted, taken, offered)
	if lasted == 0 || identified < lasted || taken < offered {
		t.Error("want every one")
	}
}

// A person takes a second or two to identify a foe. The pilot must leave the
// foe to them, hold its fire, and shoot once INTRVL shows a good interval.
func TestExpertWaitsForSlowManager(t *testing.T) {
	g := newRig(t, "mine.enabled=true", "shell.enabled=true", foe)
	role := game.Role{Controls: pilotControls}
	pilot := g.rules.Agents()[0].New(role, 0)
	for g.Tick < 2000 {
		inputs := slices.Clone(pilot.Act(agent.Frame{Tick: g.Tick, View: g.view(), Events: role.Heard(g.events)}))
		// A double press that is too quick, then a good one that ends at 1.6 s.
		if m := g.Mine; m != nil && slices.Contains([]int{15, 17, 28, 35}, g.Tick+1-m.Born) {
			inputs = append(inputs, click(mineIdentify, g.Clock+46)...)
		}
		g.step(inputs...)
	}
	// The nearest mines reach the ship hardly later than that.
	if c := g.Count; c.Foes < 10 || c.MinesShot < c.Foes*3/4 || c.Kills < c.Foes-1 || g.count("missile-absorbed") > 0 {
		t.Errorf("counts %+v, and %d missiles absorbed", c, g.count("missile-absorbed"))
	}
}

func TestExpertAimsWhenNobodyThrusts(t *testing.T) {
	seats := []seat{{"expert", []string{shipTurn}}, {"expert", []string{missileFire}}}
	if scores := playGame(t, configure(t, "classic"), 0, seats, nil); scores[killsScore.Name] < 10 {
		t.Errorf("scores %v", scores)
	}
}

func TestExpertChoosesBonus(t *testing.T) {
	for _, tt := range []struct {
		name, settings string
		tick, stock    int
		want           string
	}{
		{"nearly full", "", 0, 67, bonusPoints},
		{"room for 34", "", 0, 66, bonusMissiles},
		{"a small debt", "", 0, -16, bonusMissiles},
		{"a large debt", "", 0, -17, bonusPoints},
		{"no time to fire them", "", 3800, 0, bonusPoints},
		{"no borrowing", "missile.borrow=false", 0, 90, bonusMissiles},
	} {
		t.Run(tt.name, func(t *testing.T) {
			rules := configureLine(t, "classic "+tt.settings).Rules.(*classicRules)
			manager := rules.Agents()[0].New(game.Role{Controls: managerControls}, 0)
			shown := agent.Frame{
				Tick: tt.tick, Events: []game.Event{{Name: "symbol-shown"}},
				View: &View{Ship: &Body{}, Symbol: dollar, Panel: Panel{Shots: tt.stock}},
			}
			expect(t, "inputs on the first $", len(manager.Act(shown)), 0)
			expect(t, "inputs on the second", fmt.Sprint(manager.Act(shown)), fmt.Sprint([]game.Input{hold(tt.want, 1)}))
		})
	}
}

func TestExpertKeepsTheBeat(t *testing.T) {
	t.Run("without freezes", func(t *testing.T) {
		scores := playGame(t, configure(t, "youturn", "tapper.enabled=true"), 0, soloExpert, nil)
		if math.Abs(scores["tap_mean"]-500) > 0.1 || scores["tap_error"] > 34.0/2 {
			t.Errorf("scores %v", scores)
		}
	})
	t.Run("through freezes", func(t *testing.T) {
		var tapped game.Millis
		overdue := 0 // frames since the beat was missed
		playGame(t, configure(t, "classic", "tapper.enabled=true"), 0, soloExpert, func(f frame) {
			switch gap := f.time - tapped; {
			case f.heard("tap"):
				if tapped > 0 && gap < 500-2*46 {
					t.Fatalf("the tap at %v came only %v ms after the last", f.time, gap)
				}
				tapped, overdue = f.time, 0
			case gap > 500+46:
				// Only the frame after a freeze shows how long it was.
				if overdue++; overdue > 1 {
					t.Fatalf("no tap from %v to %v", tapped, f.time)
				}
			}
		})
	})
}

// BenchmarkExpert times the agent alone, on the frames of a game that it played.
func BenchmarkExpert(b *testing.B) {
	for _, preset := range Game().Presets {
		b.Run(preset.Name, func(b *testing.B) {
			setup := configure(b, preset.Name)
			var frames []agent.Frame
			playGame(b, setup, 0, soloExpert, func(f frame) {
				frames = append(frames, agent.Frame{Tick: f.tick, Time: f.time, View: f.View, Events: slices.Clone(f.events)})
			})
			var player agent.Agent
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				if i%len(frames) == 0 {
					player = setup.Rules.(agent.Provider).Agents()[0].New(game.Role{Controls: everyControl}, 0)
				}
				player.Act(frames[i%len(frames)])
			}
		})
	}
}
