package ctf

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

func TestWalking(t *testing.T) {
	for preset, want := range map[string]float64{"pygomas": 100 * 0.050 * 3, "jgomas": 100 * 0.033 * 2} {
		f := newField(t, preset)
		byHand, sent := f.put("allied.1", 10, 20, 0), f.put("allied.2", 10, 10, 0)
		f.step(hold("allied.1.walk", 1), at("allied.2.go_to", 40, 47))
		f.wait(99)
		about(t, preset+" by hand", byHand.X-10, want, 1e-9)
		about(t, preset+" by command", sent.Dist(Point{10, 10}), want, 0.02)
		about(t, "heading", sent.Heading, 50.96, 0.3)
		f.step(game.Input{Control: "allied.1.walk", Presence: game.Left}, hold("allied.2.turn", -1))
		equal(t, "once left", byHand.Velocity, Point{})
		equal(t, "the route after a turn by hand", sent.Route, nil)
	}
}

func TestWallsStopWalking(t *testing.T) {
	f := newField(t, "pygomas")
	round := f.put("allied.1", 70, 20, 0)
	f.put("allied.2", 70, 20, 0)
	f.step(at("allied.1.go_to", 100, 20), at("allied.2.walk_to", 100, 20), at("allied.3.go_to", 124, 44))
	f.expect("allied.3 blocked {124 44}")
	f.step(at("allied.1.go_to", 84, 20))
	f.expect("allied.1 refused go_to: that point is in a wall")
	f.wait(400)
	f.expect("allied.2 blocked {100 20}", "allied.1 arrived {100 20}")
	equal(t, "place", round.Point, Point{100, 20})

	f = newField(t, "jgomas")
	f.put("allied.1", 78, 20, 0)
	f.step(at("allied.1.go_to", 100, 20), at("allied.2.look_at", 1e300, 0))
	f.wait(40)
	f.expect("allied.2 refused look_at: that point is too far off the map", "allied.1 blocked {100 20}")
}

func TestEveryRouteCanBeWalked(t *testing.T) {
	for _, name := range builtInMaps() {
		setup, err := Game().Configure("", map[string]string{"map": name, "allied.count": "0", "axis.count": "1", "walk.speed": "20", "duration": "2h"})
		must(t, err)
		f, rand := &field{state: setup.Rules.New(0).(*state), t: t}, dmath.NewRand(1, 0)
		for m := f.r.field; f.Tick < 10_000; {
			// Half of the goals are on the edge of a cell, and so may touch a wall.
			goal := Point{float64(rand.IntN(2*m.Width) * Cell / 2), rand.Float64() * float64(m.Height*Cell)}
			if !m.Floor(goal) {
				continue
			}
			for f.step(at("axis.1.go_to", goal.X, goal.Z)); f.heard == nil; {
				f.step()
			}
			if equal(t, name, f.Troops[0].Point, goal); t.Failed() {
				t.Fatal(f.heard)
			}
			f.heard = nil
		}
	}
}

func TestSight(t *testing.T) {
	eye := Point{40, 4}
	for _, tt := range []struct {
		name            string
		angle, distance float64
		want            bool
	}{
		{"just in range", 0, 49.99, true},
		{"at the range", 0, 50, false},
		{"just in the cone", 57.2, 30, true},
		{"just outside it", 57.4, 30, false},
		{"behind", 180, 5, false},
		{"before the wall", 15, 40, true},
		{"beyond it", 10, 49.9, false},
	} {
		f, p := newField(t, "pygomas"), eye.plus(dmath.Dir(tt.angle).Scale(tt.distance))
		f.put("allied.1", eye.X, eye.Z, 0)
		f.put("axis.1", p.X, p.Z, 0)
		f.Flag = &p
		v := f.view("allied.1")
		equal(t, tt.name, []bool{len(v.Seen) == 1, len(v.Packs) == 1}, []bool{tt.want, tt.want})
	}

	f := newField(t, "jgomas")
	f.put("allied.1", 20, 20, 0)
	f.put("axis.1", 30, 20, 0)
	var looks []int
	for f.step(); f.Tick <= 45; f.step() {
		if len(f.view("allied.1").Seen) > 0 {
			looks = append(looks, f.Tick)
		}
	}
	equal(t, "looks under jgomas", looks, []int{15, 30, 45})
}

func TestARoleWithEveryTroopSeesEverything(t *testing.T) {
	f := newField(t, "jgomas")
	f.put("allied.1", 20, 44, 0)
	f.put("axis.1", 100, 44, 0).Health = 3
	f.step(hold("allied.1.fire", 1), hold("axis.2.supply", 1), letter("axis.2", "axis.3", "inform", "hello"))
	var all game.Role
	for _, role := range slices.Backward(f.r.roles) {
		all.Controls = append(all.Controls, role.Controls[3])
	}
	v := f.View(all).(*View)
	equal(t, "troops, packs and messages", []int{len(v.Troops), len(v.Packs), len(v.Messages)}, []int{6, 2, 1})
	equal(t, "the fourth", []any{v.Troops[3].ID, v.Troops[3].Health}, []any{"axis.1", 0})
	equal(t, "shots", v.Shots, []Shot{{"allied.1", Point{20, 44}, Point{100, 44}, "axis.1"}})
	equal(t, "as the shooter sees them", f.view("allied.1").Shots, []Shot{{"allied.1", Point{20, 44}, Point{112, 44}, ""}})
}

func TestShots(t *testing.T) {
	for _, tt := range []struct {
		name          string
		friend, enemy Point
		want          []string
	}{
		{"far out of sight", Point{1, 1}, Point{79, 20}, []string{"axis.1 hit 2"}},
		{"just within the body", Point{1, 1}, Point{50, 21.99}, []string{"axis.1 hit 2"}},
		{"just wide", Point{1, 1}, Point{50, 22}, nil},
		{"behind the wall", Point{1, 1}, Point{90, 20}, nil},
		{"behind the shooter", Point{1, 1}, Point{5, 20}, nil},
		{"a friend in the way", Point{12, 20}, Point{50, 20}, []string{"allied.2 hit 2"}},
		{"a friend at the muzzle", Point{11.99, 20}, Point{50, 20}, []string{"axis.1 hit 2"}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			f := newField(t, "pygomas")
			shooter := f.put("allied.1", 10, 20, 90)
			f.put("allied.2", tt.friend.X, tt.friend.Z, 0)
			f.put("axis.1", tt.enemy.X, tt.enemy.Z, 0)
			f.step(at("allied.1.shoot_at", 11, 20), at("allied.1.shoot_at", 11, 20))
			f.expect(tt.want...)
			equal(t, "ammo and heading", []any{shooter.Ammo, shooter.Heading}, []any{99, 90})
		})
	}
}

func TestFiring(t *testing.T) {
	for _, tt := range []struct {
		preset, shooter, setting string
		rounds, lost             int
	}{
		{"pygomas", "allied.1", "shot.miss:0", 31, 62},
		{"pygomas", "allied.2", "shot.miss:0", 31, 31},
		{"pygomas", "allied.1", "shot.miss:1", 31, 0},
		{"pygomas", "allied.1", "ranks:soldier ammo=4 damage=10", 4, 40},
		{"jgomas", "allied.1", "shot.miss:0", 3, 9},
		{"jgomas", "allied.3", "shot.miss:0", 3, 6},
	} {
		f := newField(t, tt.preset, tt.setting)
		shooter, target := f.put(tt.shooter, 10, 20, 0), f.put("axis.1", 30, 20, 0)
		f.step(hold(tt.shooter+".fire", 1))
		f.wait(30)
		equal(t, tt.preset+" "+tt.shooter+" "+tt.setting, []int{shooter.rank.Ammo - shooter.Ammo, full - target.Health}, []int{tt.rounds, tt.lost})
	}

	f := newField(t, "pygomas", "shot.miss:0.1", "ranks:soldier ammo=2000 damage=0")
	f.put("allied.1", 10, 20, 0)
	f.put("axis.1", 30, 20, 0)
	f.step(hold("allied.1.fire", 1))
	f.wait(1999)
	about(t, "misses", float64(f.Allied.FailedHits), 200, 40)

	f = newField(t, "jgomas")
	shooter := f.put("allied.1", 10, 20, 0)
	f.step(hold("allied.1.walk", 1), at("allied.1.shoot_at", 10, 30))
	equal(t, "aiming under jgomas turns, and costs the step", []any{shooter.Heading, shooter.Point}, []any{90, Point{10, 20}})
}

func TestBothSidesOfADuelCanFall(t *testing.T) {
	f := newField(t, "pygomas")
	f.put("allied.1", 10, 20, 0).Health = 1
	f.put("axis.1", 30, 20, 180).Health = 2
	f.step(hold("allied.1.fire", 1), hold("axis.1.fire", 1))
	f.expect("axis.1 hit 2", "axis.1 killed", "allied.1 hit 1", "allied.1 killed")
	f.step(hold("axis.1.walk", 1), letter("axis.1", "axis", "inform", "boo"))
	f.wait(40)
	f.expect()
	equal(t, "the fallen", []any{f.troop("axis.1").Point, f.troop("axis.1").Health}, []any{Point{30, 20}, 0})
}

func TestPacks(t *testing.T) {
	f := newField(t, "pygomas", "pack.scatter:0")
	medic := f.put("allied.2", 20, 20, 0)
	f.step(hold("allied.2.supply", 1), hold("allied.1.supply", 1))
	f.expect("allied.1 refused supply: a soldier makes no packs")
	equal(t, "packs and power", []int{len(f.Packs), medic.Power}, []int{4, 0})

	friend, enemy := f.put("allied.1", 23.01, 23, 0), f.put("axis.1", 17, 17, 0)
	friend.Health, enemy.Health, enemy.Ammo = 90, 70, 0
	f.step()
	f.expect("axis.1 pack-taken medic", "axis.1 pack-taken medic")
	friend.X = 23
	f.step()
	equal(t, "health and ammo", []int{friend.Health, enemy.Health, enemy.Ammo}, []int{100, 100, 0})
	f.wait(497)
	equal(t, "packs after just under 25 s", len(f.Packs), 1)
	f.step()
	equal(t, "counts", []PackCounts{f.Allied.MedicPacks, f.Axis.MedicPacks}, []PackCounts{{4, 1, 2, 1}, {}})

	medic.Health, friend.Health = 50, 50
	f.wait(100)
	equal(t, "after five more seconds", []int{medic.Power, medic.Health, friend.Health}, []int{30, 55, 50})

	f = newField(t, "jgomas")
	f.put("axis.3", 76, 20, 0)
	f.step(hold("axis.3.supply", 1))
	f.wait(29)
	equal(t, "packs in the first second of jgomas", len(f.Packs), 2)
	f.wait(100)
	for _, p := range f.Packs {
		if p.Kind != Ammo || p.Pos.X < 76 || p.Pos.X >= 80 && p.Pos.Z < 32 || p.Pos.Z < 20 || p.Pos.Z > 30 {
			t.Errorf("made %+v", p)
		}
	}
}

func TestTheFlag(t *testing.T) {
	for preset, returned := range map[string]bool{"pygomas": false, "jgomas": true} {
		f := newField(t, preset)
		f.put("axis.1", 112, 8, 0)
		carrier := f.put("allied.1", 109, 11, 0)
		f.step()
		f.expect("allied.1 flag-taken")
		f.put("allied.1", 50, 20, 0).Health = 1
		f.put("axis.1", 47.5, 20, 0)
		f.step(at("axis.1.shoot_at", 50, 20))
		want, place := []string{"allied.1 hit 1", "allied.1 killed", "allied.1 flag-lost"}, carrier.Point
		if returned {
			want, place = append(want, "axis.1 flag-returned"), f.r.field.Flag
		}
		f.wait(3)
		f.expect(want...)
		equal(t, preset, *f.Flag, place)

		f.put("allied.2", place.X, place.Z, 0)
		f.step()
		f.put("allied.2", 16, 40, 0)
		equal(t, "on the edge of the base", f.step().Done, false)
		f.put("allied.2", 15.99, 40, 0)
		equal(t, "within it", f.step().Done, true)
		f.expect("allied.2 flag-taken", "won allied")
		equal(t, "taken and lost", []int{f.Allied.FlagTaken, f.Allied.FlagLost, f.Axis.FlagTaken, f.Axis.FlagLost}, []int{2, 1, dmath.OneIf(returned), 2})
		equal(t, "scores", []float64{f.Scores()["allied_won"], f.Scores()["axis_won"], f.Scores()[game.Total]}, []float64{1, 0, 1})
	}
}

func TestAxisWins(t *testing.T) {
	for _, tt := range []struct {
		preset, fallen string
		ticks          int
	}{{"pygomas", Allied, 1}, {"pygomas", Axis, 40}, {"jgomas", Allied, 61}} {
		f := newField(t, tt.preset, "duration:2s")
		for i := range f.Troops {
			if f.Troops[i].Team == tt.fallen {
				f.Troops[i].Health = 0
			}
		}
		for f.Winner == "" {
			f.step()
		}
		equal(t, tt.preset+" without "+tt.fallen, []any{f.Tick, f.Winner, f.Scores()[game.Total]}, []any{tt.ticks, Axis, -1})
	}
}

func TestRanks(t *testing.T) {
	f := newField(t, "pygomas", "ranks:scout like=medic speed=6 sight=80 health=40 packs=none service=eyes, Soldier damage=7", "axis.ranks:SCOUT,soldier")
	equal(t, "scout", *f.troop("axis.3").rank, Rank{"scout", Medic, 40, 100, 1, 1, 6, 80, "", []string{Medic, "eyes"}})
	equal(t, "a soldier's damage", f.troop("axis.2").rank.Damage, 7)
	scout := f.put("axis.1", 1, 44, 0)
	f.put("allied.1", 80, 44, 0)
	f.step(hold("axis.1.walk", 1))
	equal(t, "a scout's step, health and sightings", []any{scout.X, scout.Health, len(f.view("axis.1").Seen)}, []any{1.3, 40, 1})

	for setting, want := range map[string]string{
		"ranks:tank helth=300":          `a rank has no "helth"; did you mean "health"?`,
		"ranks:tank health=lots":        "health must be a whole number from 1 to 10000",
		"ranks:tank speed=NaN":          "speed must be a number from 0 to 30",
		"ranks:tank like=general":       `there is no rank "general"`,
		"ranks:tank speed=1 like=medic": "like must come straight after the name",
		"ranks:damage=3":                "the first word must be the rank's name",
		"allied.ranks:soldier,medik":    `allied.ranks is mistaken in item 2: there is no rank "medik"; did you mean "medic"?`,
		"allied.count:251":              "must be from 0 to 250",
		"map:":                          "map cannot be empty",
	} {
		key, value, _ := strings.Cut(setting, ":")
		if _, err := Game().Configure("", map[string]string{key: value}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", setting, err, want)
		}
	}
}

func TestStatistics(t *testing.T) {
	f := newField(t, "pygomas")
	f.Tick, f.Winner = 3435, Axis
	f.Troops[0].Health, f.Troops[1].Health, f.Troops[3].Health = 0, 25, 0
	f.Allied = tally{2, 1, 30, 8, 2, PackCounts{8, 3, 2, 1}, PackCounts{}}
	const want = "Winner Team: AXIS!\nDuration: [0:02:51.750000]\nStatistics for ALLIED TEAM\n" +
		"\t-GENERAL:\n\t\t* Alive:       \t2\n\t\t* Avrg. Health:\t62.5\n" +
		"\t-OBJECTIVE:\n\t\t* Times Taken: \t2\n\t\t* Times Lost:  \t1\n" +
		"\t-SHOTS:\n\t\t* EnemyHit:    \t30\n\t\t* TeamHit:     \t8\n\t\t* FailedHit:   \t2\n\t\t* TOTAL:       \t40\n" +
		"\t-MEDIC PACKS:\n\t\t* Delivered:   \t8\n\t\t* Team Taken:  \t3\n\t\t* Enemy Taken: \t2\n\t\t* Not Taken:   \t1\n" +
		"\t-AMMO PACKS:\n\t\t* Delivered:   \t0\n\t\t* Team Taken:  \t0\n\t\t* Enemy Taken: \t0\n\t\t* Not Taken:   \t0\n" +
		"\t-EFICIENCY:\n\t\t* Medic:       \t0.875\n\t\t* FieldOps:    \t0.0\n\t\t* Army:        \t0.95\n" +
		"\t-ANTI-EFICIENCY:\n\t\t* Medic:       \t0.25\n\t\t* FieldOps:    \t0.0\n\t\t* Army:        \t0.25\n" +
		"\nStatistics for AXIS TEAM\n\t-GENERAL:\n\t\t* Alive:       \t2\n"
	if got := f.Statistics().String(); !strings.HasPrefix(got, want) {
		t.Errorf("got:\n%s\nwant it to begin:\n%s", got, want)
	}
	if text, _ := json.Marshal(f.Statistics()); !strings.Contains(string(text), `"team_hits":8,"failed_hits":2,"medic_packs":{"delivered":8,`) {
		t.Errorf("as JSON: %s", text)
	}

	f = newField(t, "jgomas")
	f.Tick, f.Winner = 18182, Allied
	equal(t, "under jgomas", f.Statistics().String()[:39], "Winner Team: ALLIED\nDuration: [10m:0s]\n")
}

func TestARecordingCannotBringNonsense(t *testing.T) {
	f := newField(t, "pygomas")
	saved, _ := f.Save()
	for old, bad := range map[string]string{`"x":0.5`: `"x":1e300`, `"id":"axis.3"`: `"id":"axis.9"`, `"troops"`: `"gone"`} {
		if _, err := f.r.Restore([]byte(strings.Replace(string(saved), old, bad, 1))); err == nil {
			t.Errorf("restored a state with %s", bad)
		}
	}
	setup, err := Game().Configure("", nil)
	must(t, err)
	stored := string(setup.Config.Files["map"])
	for old, bad := range map[string]string{`"width":32`: `"width":33`, `"flag":{"x":176`: `"flag":{"x":-8`, `"pictures":{`: `"pictures":{"ground":"//elsewhere/a.bmp"`} {
		setup.Config.Files["map"] = json.RawMessage(strings.Replace(stored, old, bad, 1))
		if _, err := (game.Catalog{Game()}).Load(setup.Config); err == nil {
			t.Errorf("loaded a map with %s", bad)
		}
	}
}
