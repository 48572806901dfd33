package fortress

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/game"
)

func isPartTask(preset game.Preset) bool {
	return slices.ContainsFunc(partTasks(), func(p game.Preset) bool { return p.Name == preset.Name })
}

func newPartRig(t *testing.T, line string) *rig {
	t.Helper()
	return &rig{classic: configureLine(t, line).Rules.New(1).(*classic)}
}

// A total that idleness or mashing could earn would not reward the skill.
func TestPartTasksRewardSkill(t *testing.T) {
	t.Parallel()
	const games = 10
	for preset, least := range map[string]float64{
		"firing": 8500, "turning": 5500, "drifting": 7500, "stopping": 15000,
		"track": 2000, "slow-flight": 2700, "mines": 9000, "bonuses": 1100,
	} {
		setup, means := configure(t, preset), map[string]float64{}
		var report strings.Builder
		report.WriteString(preset)
		for _, kind := range []string{"expert", "random", "idle"} {
			var total sample
			for seed := range uint64(games) {
				total.add(playGame(t, setup, seed, []seat{{kind, everyControl}}, nil)[game.Total])
			}
			means[kind] = total.mean()
			fmt.Fprintf(&report, " | %s %.0f (%.0f)", kind, total.mean(), total.sd())
		}
		t.Log(report.String())
		if means["expert"] < least || max(means["random"], means["idle"]) > least/8 {
			t.Errorf("want at least %v from expert, and under an eighth of that from the others: %s", least, report.String())
		}
	}
}

func TestPartTasksShowWhatTheyHave(t *testing.T) {
	for _, tt := range []struct{ game, panel, scores string }{
		{"firing", "points vulnerability", "fortress_kills missiles_fired early_doubles"},
		{"turning", "points vulnerability", "fortress_kills missiles_fired accuracy"},
		{"drifting", "points vulnerability", "fortress_kills missiles_fired early_doubles accuracy"},
		{"stopping", "points pace stops", "wraps stops stops_missed stop_time mean_pace"},
		{"track", "points laps", "wraps gates_passed mean_pace time_between"},
		{"slow-flight", "points control velocity pace", "control velocity ship_deaths shell_hits wraps mean_pace time_slow time_between circuits"},
		{"mines", "points iff interval speed", "speed ship_deaths mine_hits mines_seen mines_shot foes_seen foes_identified missiles_fired friends_spoiled iff_mistimed iff_time"},
		{"bonuses", "points shots", "bonuses_offered bonuses_taken missiles_fired bonuses_forfeited bonuses_missiles"},
		{"firing points.borrowed=-3", "points vulnerability shots", "fortress_kills missiles_fired early_doubles"},
	} {
		spec := configureLine(t, tt.game).Spec
		var names []string
		for _, score := range spec.Scores {
			names = append(names, score.Name)
		}
		expect(t, "panel of "+tt.game, strings.Join(spec.Scene.(Scene).Panel, " "), tt.panel)
		expect(t, "scores of "+tt.game, strings.Join(names, " "), "total points "+tt.scores)
	}
	bare := configureLine(t, "classic mine.enabled=false bonus.enabled=false fortress.enabled=false").Spec
	expect(t, "scores of classic with things switched off", fmt.Sprint(bare.Scores), fmt.Sprint(configure(t, "classic").Spec.Scores))
}

func TestStart(t *testing.T) {
	g := newPartRig(t, "stopping ship.start_x=50 ship.start_y=60 ship.start_angle=30 ship.start_course=90 ship.start_spread=0")
	expect(t, "a set start", fmt.Sprint(g.Ship.Pos, g.Ship.Vel, g.Ship.Angle), "{50 60} {2 0} 30")

	g = newPartRig(t, "stopping")
	var speed, x, angle sample
	for range 1000 {
		g.resetScene()
		if v := g.Ship.Vel.Len(); v < 2 || v > 4 || !g.rules.between(g.Ship.Pos) {
			t.Fatalf("a random start: %+v", g.Ship)
		}
		speed.add(g.Ship.Vel.Len())
		x.add(g.Ship.Vel.X)
		angle.add(g.Ship.Angle)
	}
	if math.Abs(speed.mean()-3) > 0.1 || math.Abs(x.mean()) > 0.3 || math.Abs(angle.mean()-180) > 15 {
		t.Errorf("mean speed %v, velocity across %v, heading %v", speed.mean(), x.mean(), angle.mean())
	}
}

func TestStop(t *testing.T) {
	g := newPartRig(t, "stopping")
	g.Ship.Vel = vec(0.49, 0)
	g.wait(9)
	g.Ship.Vel = vec(0.5, 0)
	g.wait(1)
	g.Ship.Vel = vec(0.49, 0)
	g.wait(9)
	expect(t, "points before it has kept still", g.Points, 0)
	_, timed := g.Scores()["stop_time"]
	expect(t, "a mean time with no stops", timed, false)
	g.wait(1)
	expect(t, "points", g.Points, 100)
	expect(t, "time", g.Scores()["stop_time"], 20*46)
	expect(t, "freeze", g.held, 600)
	expect(t, "pace shown in it", g.view().Panel.Pace, 0)
	expect(t, "launched again", g.Ship.Vel.Len() >= 2, true)

	g.wait(299)
	expect(t, "missed with a tick to go", g.count("stop-missed"), 0)
	g.wait(1)
	expect(t, "missed", g.Scores()["stops_missed"], 1)
}

func TestGates(t *testing.T) {
	// The first gate runs up and to the left from the centre, from 105 to 185 away.
	for _, tt := range []struct {
		name                  string
		bearing, radius, turn float64
		want                  int
	}{
		{"clockwise", 330, 145, 1, 1},
		{"anticlockwise", 330, 145, -1, 0},
		{"just inside its inner end", 330, 106, 1, 1},
		{"short of it", 330, 104, 1, 0},
		{"just inside its outer end", 330, 184, 1, 1},
		{"beyond it", 330, 186, 1, 0},
		{"another gate", 30, 145, 1, 0},
		{"the one opposite, backwards", 150, 145, -1, 0},
	} {
		g := newPartRig(t, "track")
		g.Ship.Vel = forward(tt.bearing + 90*tt.turn).Scale(2)
		g.Ship.Pos = g.rules.centre().Add(forward(tt.bearing).Scale(tt.radius)).Sub(g.Ship.Vel.Scale(1.5))
		g.wait(5)
		expect(t, tt.name, g.Points, 20*tt.want)
	}

	g := newPartRig(t, "track ship.start_x=223")
	g.wait(40)
	expect(t, "points after two samples off the track", g.Points, -40)
}

func TestAids(t *testing.T) {
	g := newPartRig(t, "turning ship.start_x=123 ship.start_y=223 missile.enabled=false")
	g.wait(105) // a quarter of the circle is 157 long
	if g.Ship.Pos.Dist(vec(223, 123)) > 1 || math.Abs(g.Ship.Pos.Dist(g.rules.centre())-100) > 1e-9 {
		t.Errorf("the ship was carried to %v", g.Ship.Pos)
	}

	g = newPartRig(t, "turning ship.autoturn=true tapper.enabled=true")
	g.wait(110)
	expect(t, "kills with every aid", g.Count.Kills, 1)
	expect(t, "early doubles", g.Count.Resets, 0)

	g = newPartRig(t, "mines")
	g.wait(41)
	expectNear(t, "aim at a mine", forward(g.Ship.Angle), g.Mine.Pos.Sub(g.Ship.Pos).WithLen(1))
}

func TestPartTaskMeasures(t *testing.T) {
	g := newPartRig(t, "mines "+foe)
	g.wait(50)
	g.identify(0, 100, 200, 500)
	scores := g.Scores()
	expect(t, "mistimed, and time to identify", fmt.Sprint(scores["iff_mistimed"], scores["iff_time"]), "1 500")

	g = newPartRig(t, "slow-flight shell.enabled=false")
	g.Ship.Pos, g.Ship.Vel = vec(123, 223), vec(0, -1)
	g.wait(100)
	g.Ship.Vel = vec(-3, 0)
	g.Ship.Pos = vec(80, 80) // outside the hexagons
	g.wait(25)
	scores = g.Scores()
	expect(t, "pace, slow and between", fmt.Sprint(scores["mean_pace"], scores["time_slow"], scores["time_between"]), "1.4 80 80")
	if want := (45 - (45 - math.Atan2(143, 218)*180/math.Pi)) / 360; math.Abs(scores["circuits"]-want) > 1e-9 {
		t.Errorf("circuits = %v, want %v", scores["circuits"], want)
	}
}
