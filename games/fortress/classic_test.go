package fortress

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// A rig steps a classic game by hand, and remembers what it reported.
type rig struct {
	*classic
	heard []game.Event
	held  game.Millis
}

// newRig starts a game in which nothing attacks unless the settings say so.
func newRig(t *testing.T, settings ...string) *rig {
	t.Helper()
	quiet := []string{"shell.enabled=false", "mine.enabled=false"}
	return &rig{classic: configure(t, "classic", append(quiet, settings...)...).Rules.New(1).(*classic)}
}

const (
	friend = "mine.foe_chance=0"
	foe    = "mine.foe_chance=1"
)

// newMineRig stops at the tick when the first mine appears. The mine keeps still.
func newMineRig(t *testing.T, class string) *rig {
	t.Helper()
	g := newRig(t, "mine.enabled=true", "mine.speed=0", class)
	g.wait(80)
	g.Mine.Pos = dmath.Vec{X: 400, Y: 400}
	return g
}

func (g *rig) step(inputs ...game.Input) {
	out := g.Step(inputs)
	g.heard = append(g.heard, out.Events...)
	g.held += out.Hold
}

func (g *rig) wait(ticks int) {
	for range ticks {
		g.step()
	}
}

func (g *rig) count(name string) int {
	return len(slices.DeleteFunc(slices.Clone(g.heard), func(e game.Event) bool { return e.Name != name }))
}

// strike takes one tick, in which a missile arrives at pos.
func (g *rig) strike(pos dmath.Vec) {
	g.Gun.Missiles = append(g.Gun.Missiles, shot{Pos: pos})
	g.step()
}

// shell takes one tick, in which a shell hits the ship.
func (g *rig) shell() {
	g.Shell = &shot{Pos: g.Ship.Pos}
	g.step()
}

// identify takes one tick, in which IFF presses arrive that were made at the
// given times after the mine appeared.
func (g *rig) identify(times ...game.Millis) {
	var inputs []game.Input
	for _, at := range times {
		inputs = append(inputs, click(mineIdentify, g.Mine.BornAt+at)...)
	}
	g.step(inputs...)
}

func (g *rig) view() *View { return g.View(game.Role{}).(*View) }

// click returns a press and release that are too quick for any tick to see held.
func click(control string, at game.Millis) []game.Input {
	return []game.Input{{Control: control, Value: 1, At: at}, {Control: control, At: at}}
}

func hold(control string, value float64) game.Input {
	return game.Input{Control: control, Value: value}
}

func vec(x, y float64) dmath.Vec { return dmath.Vec{X: x, Y: y} }

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func expectNear(t *testing.T, what string, got, want dmath.Vec) {
	t.Helper()
	if got.Dist(want) > 1e-9 {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func TestFortressHit(t *testing.T) {
	for _, tt := range []struct {
		name          string
		before, gap   int
		after, points int
		event         string
	}{
		{"six ticks apart is spaced", 3, 6, 4, 4, "vlner-increased"},
		{"five ticks apart is a double", 3, 5, 0, 0, "vlner-reset"},
		{"double one hit early", 10, 5, 0, 0, "vlner-reset"},
		{"double just in time", 11, 5, 0, 104, "fortress-destroyed"},
		{"double one tick late", 11, 6, 12, 4, "vlner-increased"},
		{"double after extra hits", 30, 1, 0, 104, "fortress-destroyed"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			g := newRig(t)
			g.strike(g.rules.centre())
			expect(t, "vulnerability after a first hit at tick 1", g.Fortress.Vulnerability, 1)
			g.Fortress.Vulnerability, g.Points = tt.before, 0
			g.wait(tt.gap - 1)
			g.strike(g.rules.centre())
			expect(t, "events", eventNames(g.events), "hit-fortress "+tt.event)
			expect(t, "vulnerability", g.Fortress.Vulnerability, tt.after)
			expect(t, "points", g.Points, tt.points)
		})
	}
}

func TestShortestKill(t *testing.T) {
	g := newRig(t, "ship.start_angle=90")
	for range 10 {
		g.step(click(missileFire, 0)...)
		g.wait(5)
	}
	g.step(click(missileFire, 0)...)
	g.step(click(missileFire, 0)...)
	g.wait(4)
	expect(t, "kills", g.Count.Kills, 1)
	expect(t, "points", g.Points, 148)
	expect(t, "stock", g.Stock, 88)
	expect(t, "freeze", g.held, 820)
}

func TestDoublesGoByArrival(t *testing.T) {
	g := newRig(t, "ship.start_angle=90")
	g.step(click(missileFire, 0)...)
	g.wait(5)
	g.Ship.Pos.X += 30 // one missile's move nearer
	g.step(click(missileFire, 0)...)
	g.wait(4)
	expect(t, "early doubles", g.Count.Resets, 1)
}

func TestCollisionIsUnder22(t *testing.T) {
	for distance, hits := range map[float64]int{21.999: 1, 22: 0} {
		g := newRig(t)
		g.strike(g.rules.centre().Add(vec(distance, 0)))
		expect(t, fmt.Sprint("hits at ", distance), g.count("hit-fortress"), hits)
	}
}

func TestFlight(t *testing.T) {
	thrust := []game.Input{hold(shipThrust, 1)}
	for _, tt := range []struct {
		name             string
		pos, vel         dmath.Vec
		inputs           []game.Input
		wantPos, wantVel dmath.Vec
		wantAngle        float64
		events           string
	}{
		{"no friction", vec(50, 50), vec(1, -2), nil, vec(51, 48), vec(1, -2), 0, ""},
		{"thrust", vec(50, 50), vec(0, 0), thrust, vec(50, 49.35), vec(0, -0.65), 0, ""},
		{"thrust shorter than a tick", vec(50, 50), vec(0, 0), click(shipThrust, 0), vec(50, 49.35), vec(0, -0.65), 0, ""},
		{"each axis has its own limit", vec(50, 50), vec(5, -4.9), thrust, vec(55, 45), vec(5, -5), 0, ""},
		{"left through zero", vec(50, 50), vec(0, 0), []game.Input{hold(shipTurn, -1)}, vec(50, 50), vec(0, 0), 350, ""},
		{"turn shorter than a tick", vec(50, 50), vec(0, 0), click(shipTurn, 0), vec(50, 50), vec(0, 0), 10, ""},
		{"stick at the threshold", vec(50, 50), vec(0, 0), []game.Input{hold(shipTurn, 0.5)}, vec(50, 50), vec(0, 0), 10, ""},
		{"stick short of it", vec(50, 50), vec(0, 0), []game.Input{hold(shipTurn, 0.49)}, vec(50, 50), vec(0, 0), 0, ""},
		{"the edge is on the field", vec(445, 2), vec(2, -2), nil, vec(447, 0), vec(2, -2), 0, ""},
		{"wrap to exactly 0", vec(445, 50), vec(5, 1), nil, vec(0, 51), vec(5, 1), 0, "ship-wrapped"},
		{"wrap at a corner", vec(1, 1), vec(-3, -3), nil, vec(447, 447), vec(-3, -3), 0, "ship-wrapped"},
		{"22 from the centre is clear", vec(199, 223), vec(2, 0), nil, vec(201, 223), vec(2, 0), 0, ""},
		{"bounce", vec(199, 223), vec(3, 1), nil, vec(199, 223), vec(-3, -1), 0, "ship-bounced"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			g := newRig(t)
			g.Ship.Pos, g.Ship.Vel = tt.pos, tt.vel
			g.step(tt.inputs...)
			expectNear(t, "position", g.Ship.Pos, tt.wantPos)
			expectNear(t, "velocity", g.Ship.Vel, tt.wantVel)
			expect(t, "heading", g.Ship.Angle, tt.wantAngle)
			expect(t, "events", eventNames(g.events), tt.events)
		})
	}
}

func TestShortPressCountsOnce(t *testing.T) {
	g := newRig(t)
	g.step(slices.Concat(click(shipTurn, 0), click(shipThrust, 0), click(missileFire, 0))...)
	g.wait(3)
	expect(t, "heading", g.Ship.Angle, 10)
	expectNear(t, "velocity, along the new heading", g.Ship.Vel, forward(10).Scale(0.65))
	expect(t, "missiles fired", g.Count.Fired, 1)
	expectNear(t, "missile's velocity", g.Gun.Missiles[0].Vel, forward(10).Scale(30))
}

func TestHeldTriggerFiresOnce(t *testing.T) {
	g := newRig(t)
	g.step(hold(missileFire, 1))
	g.step(hold(missileFire, 1)) // as a keyboard repeats
	g.wait(20)
	expect(t, "missiles fired", g.Count.Fired, 1)
}

func TestStock(t *testing.T) {
	for _, tt := range []struct {
		name                 string
		settings             []string
		fired, stock, points int
	}{
		{"the last missile is free", []string{"missile.stock=3"}, 3, 0, 0},
		{"each borrowed one costs 3", []string{"missile.stock=1"}, 3, -2, -6},
		{"no borrowing", []string{"missile.stock=1", "missile.borrow=false"}, 1, 0, 0},
	} {
		t.Run(tt.name, func(t *testing.T) {
			g := newRig(t, tt.settings...)
			for range 3 {
				g.step(click(missileFire, 0)...)
			}
			expect(t, "missiles fired", g.Count.Fired, tt.fired)
			expect(t, "SHOTS", g.view().Panel.Shots, tt.stock)
			expect(t, "points", g.Points, tt.points)
		})
	}
}

func TestSixthMissileWaits(t *testing.T) {
	g := newRig(t)
	for range 7 {
		g.step(click(missileFire, 0)...)
	}
	g.step()
	expect(t, "missiles fired by tick 8", g.Count.Fired, 5)
	g.step() // the first leaves the field
	expect(t, "missiles fired by tick 9", g.Count.Fired, 6)
	g.wait(20)
	expect(t, "missiles fired in all, since only one press waits", g.Count.Fired, 6)
}

func TestFortressTracks(t *testing.T) {
	for _, tt := range []struct {
		name           string
		start, bearing float64
		heading        float64
		firesAt        int
	}{
		{"already aimed", 270, 270, 270, 21},
		{"within 10 degrees", 270, 279.9, 270, 21},
		{"beyond 10 degrees", 270, 280.1, 280.1, 22},
		{"within 10 degrees across north", 355, 4, 355, 21},
	} {
		t.Run(tt.name, func(t *testing.T) {
			g := newRig(t, "shell.enabled=true", fmt.Sprint("fortress.start_angle=", tt.start))
			g.Ship.Pos = g.rules.centre().Add(forward(tt.bearing).Scale(150))
			g.wait(tt.firesAt - 1)
			expect(t, "shells a tick early", g.count("fortress-fired"), 0)
			if g.step(); g.Shell == nil {
				t.Fatal("the fortress did not fire")
			}
			expectNear(t, "shell's start", g.Shell.Pos, g.rules.centre().Add(forward(tt.heading).Scale(18.5)))
			expectNear(t, "shell's velocity", g.Shell.Vel, forward(tt.heading).Scale(7))
		})
	}
}

func TestOneShellAtATime(t *testing.T) {
	g := newRig(t, "shell.enabled=true", "shell.speed=0.1")
	g.wait(200)
	expect(t, "shells", g.count("fortress-fired"), 1)
}

func TestDamage(t *testing.T) {
	g := newMineRig(t, friend)
	g.Ship.Pos, g.Fortress.Vulnerability = vec(50, 300), 5
	g.step(click(missileFire, 0)...)
	g.shell()
	expect(t, "events", eventNames(g.events), "shell-hit-ship ship-damaged speed-scored")
	if v := g.view(); v.Mine != nil || v.Shells != nil || v.Missiles != nil {
		t.Errorf("damage left %+v on the field", v)
	}
	expect(t, "position", g.Ship.Pos, vec(50, 300))
	expect(t, "vulnerability", g.Fortress.Vulnerability, 5)

	g.wait(80)
	g.Mine.Pos = g.Ship.Pos
	g.shell() // and the mine at once, which is one hit
	g.shell()
	expect(t, "points after three hits", g.Points, -150)
	expect(t, "freezes", g.held, 3*610)

	g.shell()
	expect(t, "events", eventNames(g.events), "shell-hit-ship ship-destroyed")
	expect(t, "points after four", g.Points, -250)
	expect(t, "freezes", g.held, 3*610+820)
	expect(t, "damage", g.Ship.Damage, 0)
	expect(t, "shell and mine hits", [2]int{g.Count.ShellHits, g.Count.MineHits}, [2]int{3, 1})
}

func TestSceneReset(t *testing.T) {
	for _, tt := range []struct {
		name    string
		destroy func(*rig)
		damage  int
	}{
		{"ship", (*rig).shell, 0},
		{"fortress", func(g *rig) { g.Fortress.Hit = g.Tick; g.strike(g.rules.centre()) }, 3},
	} {
		t.Run(tt.name, func(t *testing.T) {
			g := newMineRig(t, foe)
			g.Ship.Pos, g.Ship.Vel, g.Ship.Angle, g.Ship.Damage = vec(300, 300), vec(1, 1), 40, 3
			g.Fortress.Vulnerability = 11
			g.step(click(missileFire, 0)...)
			tt.destroy(g)

			v := g.view()
			expect(t, "ship", *v.Ship, Body{Pos: vec(111, 223), Angle: viewAngle(0)})
			expect(t, "fortress's heading", g.Fortress.Angle, 270)
			if v.Mine != nil || v.Shells != nil || v.Missiles != nil || v.Symbol != "" {
				t.Errorf("the reset left %+v on the field", v)
			}
			expect(t, "blast", v.Blasts[0].Kind, tt.name)
			expect(t, "vulnerability", v.Panel.Vulnerability, 0)
			expect(t, "Speed", v.Panel.Speed, 0)
			expect(t, "SHOTS", v.Panel.Shots, 99)
			expect(t, "damage", g.Ship.Damage, tt.damage)
			expect(t, "lock", g.Fortress.Locked, g.Tick)

			g.wait(79)
			expect(t, "mines after 79 ticks", g.Count.Mines, 1)
			g.step()
			expect(t, "mines after 80", g.Count.Mines, 2)
		})
	}
}

func TestSample(t *testing.T) {
	for _, tt := range []struct {
		name              string
		distance, speed   float64
		wasInner, wrapped bool
		control, velocity int
	}{
		{"between the circles", 100, 0, false, false, 7, 7},
		{"entering the inner circle", 37.05, 0, false, false, -5, 7},
		{"staying in it", 37.05, 0, true, false, 7, 7},
		{"just outside the inner circle", 37.15, 0, false, false, 7, 7},
		{"just inside the outer circle", 185.9, 0, false, false, 7, 7},
		{"just outside the outer circle", 186, 0, false, false, 3, 7},
		{"after a wrap", 200, 0, false, true, -32, 7},
		{"just slow", 100, 1.99, false, false, 7, 7},
		{"just fast", 100, 2, false, false, 7, 0},
	} {
		t.Run(tt.name, func(t *testing.T) {
			g := newRig(t)
			g.wait(19)
			g.Ship.Pos, g.Ship.Vel = vec(223+tt.distance-tt.speed, 223), vec(tt.speed, 0)
			g.Ship.Inner, g.Ship.Wrapped = tt.wasInner, tt.wrapped
			g.step()
			expect(t, "Control", g.Control, tt.control)
			expect(t, "Velocity", g.Velocity, tt.velocity)
		})
	}
}

func TestWrapsCostOnceASample(t *testing.T) {
	g := newRig(t)
	for range 2 {
		g.Ship.Pos, g.Ship.Vel = vec(0, 0), vec(-1, 0)
		g.step()
	}
	g.Ship.Pos, g.Ship.Vel = vec(111, 223), vec(0, 0)
	g.wait(38)
	expect(t, "wraps", g.Count.Wraps, 2)
	expect(t, "Control", g.Control, 7-35+7)
}

func TestControlAndVelocityCeiling(t *testing.T) {
	for tick, ceiling := range map[string]float64{"46ms": 1365, "50ms": 1260} {
		scores := playGame(t, configure(t, "classic", "tick="+tick), 0, nil, nil)
		expect(t, "Control at "+tick, scores["control"], ceiling)
		expect(t, "Velocity at "+tick, scores["velocity"], ceiling)
		expect(t, "Total", scores[game.Total], scores["points"]+scores["speed"]+2*ceiling)
	}
}

func TestIFF(t *testing.T) {
	for _, tt := range []struct {
		name     string
		presses  []game.Millis
		interval int
		weapon   weapon
	}{
		{"one press", []game.Millis{10}, 0, normal},
		{"249 ms", []game.Millis{10, 259}, 249, normal},
		{"250 ms", []game.Millis{10, 260}, 250, armed},
		{"400 ms", []game.Millis{10, 410}, 400, armed},
		{"401 ms", []game.Millis{10, 411}, 401, normal},
		{"249.5 ms shows and counts as 250", []game.Millis{10, 259.5}, 250, armed},
		{"400.5 ms shows and counts as 401", []game.Millis{10, 410.5}, 401, normal},
		{"presses pair two at a time", []game.Millis{10, 110, 410}, 100, normal},
		{"a second try", []game.Millis{10, 110, 410, 710}, 300, armed},
		{"a bad double does not disarm", []game.Millis{10, 310, 410, 420}, 10, armed},
		{"a press from before the mine", []game.Millis{-1, 299}, 0, normal},
	} {
		// However the presses fall among ticks, only their times count.
		for _, gap := range []int{0, 1, 7, 15} {
			t.Run(fmt.Sprintf("%s/%d ticks apart", tt.name, gap), func(t *testing.T) {
				g := newMineRig(t, foe)
				g.wait(16)
				if gap == 0 {
					g.identify(tt.presses...)
				} else {
					for _, at := range tt.presses {
						g.identify(at)
						g.wait(gap - 1)
					}
				}
				expect(t, "INTRVL", g.view().Panel.Interval, tt.interval)
				expect(t, "weapon", g.Mine.Weapon, tt.weapon)
			})
		}
	}
}

func TestIFFTimesIncludeFreezes(t *testing.T) {
	g := newRig(t, "mine.enabled=true", foe)
	g.shell()
	g.wait(79)
	expect(t, "the time when the mine appeared", g.Mine.BornAt, 80*46+610)
}

func TestIFFWithoutAMineIsHarmless(t *testing.T) {
	g := newRig(t, "mine.enabled=true", friend)
	g.wait(79)
	g.step(click(mineIdentify, 80*46)...)
	g.identify(-1) // made before it appeared, but delivered after
	expect(t, "weapon", g.Mine.Weapon, normal)
}

func TestWeapon(t *testing.T) {
	for _, tt := range []struct {
		name, class   string
		presses       []game.Millis
		onFortress    string
		onMine        string
		points, vlner int
	}{
		{"friend", friend, nil, "hit-fortress vlner-increased", "mine-shot speed-scored", 4 + 20, 2},
		{"friend after one press", friend, []game.Millis{0}, "missile-absorbed", "missile-absorbed", 0, 0},
		{"friend after a good double", friend, []game.Millis{0, 300}, "missile-absorbed", "missile-absorbed", 0, 0},
		{"unidentified foe", foe, nil, "hit-fortress vlner-increased", "missile-absorbed", 4, 1},
		{"identified foe", foe, []game.Millis{0, 300}, "missile-absorbed", "mine-shot speed-scored", 30, 0},
	} {
		t.Run(tt.name, func(t *testing.T) {
			g := newMineRig(t, tt.class)
			g.identify(tt.presses...)
			g.strike(g.rules.centre())
			expect(t, "events at the fortress", eventNames(g.events), tt.onFortress)
			g.strike(g.Mine.Pos)
			expect(t, "events at the mine", eventNames(g.events), tt.onMine)
			expect(t, "points", g.Points, tt.points)
			expect(t, "vulnerability", g.Fortress.Vulnerability, tt.vlner)
			expect(t, "missiles left flying", len(g.Gun.Missiles), 0)
			expect(t, "freeze", g.held, game.Millis(250*g.Count.MinesShot))

			for g.Mine != nil {
				g.step()
			}
			if p := g.view().Panel; p.IFF != "" || p.Interval != 0 {
				t.Errorf("the panel still shows %q and %d", p.IFF, p.Interval)
			}
			g.strike(g.rules.centre())
			expect(t, "the weapon works again", g.events[0].Name, "hit-fortress")
		})
	}
}

func TestFriendWeakensNoAbsentFortress(t *testing.T) {
	g := newRig(t, "mine.enabled=true", "mine.speed=0", friend, "fortress.enabled=false")
	g.wait(80)
	g.strike(g.Mine.Pos)
	expect(t, "points", g.Points, 20)
	expect(t, "vulnerability", g.Fortress.Vulnerability, 0)
}

func TestShield(t *testing.T) {
	for age, flying := range map[int]int{40: 0, 41: 1} {
		g := newMineRig(t, friend)
		g.wait(age - 1)
		g.strike(g.rules.centre())
		expect(t, fmt.Sprint("missiles that passed through at age ", age), len(g.Gun.Missiles), flying)
		expect(t, fmt.Sprint("hits at age ", age), g.count("hit-fortress"), 1-flying)
	}
}

func TestMineAimsEveryTenTicks(t *testing.T) {
	g := newRig(t, "mine.enabled=true")
	g.wait(80)
	first := g.Mine.Vel
	expectNear(t, "velocity on appearing", first, g.Ship.Pos.Sub(g.Mine.Pos).WithLen(4))
	g.Ship.Pos.Y += 50
	g.wait(9)
	expect(t, "velocity at age 9", g.Mine.Vel, first)
	g.step()
	expectNear(t, "velocity at age 10", g.Mine.Vel, g.Ship.Pos.Sub(g.Mine.Pos).WithLen(4))
	g.Mine.Pos, g.Mine.Vel = vec(446, 10), vec(4, 0)
	g.step()
	expectNear(t, "velocity off the field", g.Mine.Vel, g.Ship.Pos.Sub(vec(450, 10)).WithLen(4))
}

func TestLetters(t *testing.T) {
	rules := configure(t, "classic").Rules
	for seed := range uint64(50) {
		g := &rig{classic: rules.New(seed).(*classic)}
		foes := g.view().Foes
		if all := foes + g.Layer.Friends; len(foes) != 3 || len(characters(all)) != 6 || strings.Trim(all, "YMPBQKCWRZ") != "" {
			t.Fatalf("seed %d: foes %q, friends %q", seed, foes, g.Layer.Friends)
		}
		g.step()
		expect(t, "foes shown after the briefing", g.view().Foes, "")
	}
}

func TestSpeedByAge(t *testing.T) {
	table := []int{80, 60, 40, 20, 0, -10, -40, -60, -80, -100}
	for i, want := range table {
		for _, age := range []int{20*i + 1, min(20*i+20, 199)} {
			g := newMineRig(t, friend)
			g.wait(age - 1)
			g.strike(g.Mine.Pos)
			expect(t, fmt.Sprint("Speed at age ", age), g.Speed, want)
		}
	}
}

func TestSpeedByDelay(t *testing.T) {
	table := []int{40, 30, 20, 10, 0, -10, -20, -30, -40, -50}
	for i, want := range table {
		for _, delay := range []game.Millis{game.Millis(max(1000*i+1, 300)), game.Millis(min(1000*i+1000, 9050))} {
			g := newMineRig(t, foe)
			g.wait(197)
			g.identify(delay-300, delay)
			g.strike(g.Mine.Pos)
			expect(t, fmt.Sprint("Speed for a delay of ", delay), g.Speed, -100+want)
		}
	}
}

func TestMineExpires(t *testing.T) {
	for class, speed := range map[string]int{friend: -100, foe: -150} {
		g := newMineRig(t, class)
		g.wait(199)
		expect(t, "expired at age 199", g.count("mine-expired"), 0)
		g.step()
		expect(t, "expired at age 200", g.count("mine-expired"), 1)
		expect(t, "Speed with "+class, g.Speed, speed)
		expect(t, "points", g.Points, 0)
	}
}

func TestSymbolSequence(t *testing.T) {
	for chance, want := range map[string]string{
		"1": "o$$o$$o$$o$$o$$o$$ooooooo",
		"0": "ooooooooooooooooooooooooo",
	} {
		g := newRig(t, "bonus.chance="+chance)
		g.wait(3913)
		var got, last string
		for _, e := range g.heard {
			switch symbol, _ := e.Value.(string); {
			case e.Name != "symbol-shown":
			case symbol == dollar:
				got, last = got+dollar, symbol
			case symbol == last || !strings.ContainsAny(symbol, "[?%&!#@>/"):
				t.Errorf("%q follows %q", symbol, last)
			default:
				got, last = got+"o", symbol
			}
		}
		expect(t, "symbols", got, want)
		expect(t, "bonuses offered", g.Count.Offered, strings.Count(want, "$$"))
	}
}

func TestBonus(t *testing.T) {
	// A press is read before the slot changes, so it answers the previous tick's screen.
	const first, second = 200, 360 // the ticks when each $ appears
	type presses = map[int]string
	for _, tt := range []struct {
		name                 string
		stock                int
		presses              presses
		points, after, taken int
	}{
		{"points", 10, presses{second + 1: bonusPoints}, 100, 10, 1},
		{"missiles", 10, presses{second + 1: bonusMissiles}, 0, 60, 1},
		{"missiles are capped", 51, presses{second + 1: bonusMissiles}, 0, 100, 1},
		{"missiles pay off a debt", -60, presses{second + 1: bonusMissiles}, 0, -10, 1},
		{"a tick too early", 10, presses{second: bonusPoints}, 0, 10, 0},
		{"the last moment", 10, presses{second + 120: bonusPoints}, 100, 10, 1},
		{"a tick too late", 10, presses{second + 121: bonusPoints}, 0, 10, 0},
		{"only one reward", 10, presses{second + 1: bonusPoints, second + 2: bonusMissiles}, 100, 10, 1},
		{"the first $ forfeits", 10, presses{first + 1: bonusMissiles, second + 1: bonusPoints}, 0, 10, 0},
		{"only that pair", 10, presses{first + 1: bonusPoints, second + 481: bonusPoints}, 100, 10, 1},
		{"other presses do nothing", 10, presses{50: bonusPoints, first: bonusPoints, second - 1: bonusPoints, second + 1: bonusPoints}, 100, 10, 1},
	} {
		t.Run(tt.name, func(t *testing.T) {
			g := newRig(t, "bonus.chance=1")
			g.Stock = tt.stock
			for g.Tick < second+500 {
				g.step(click(tt.presses[g.Tick+1], 0)...)
				if g.Tick == second+119 && g.Count.Taken > 0 {
					expect(t, "symbol", g.view().Symbol, "Bonus")
				}
			}
			expect(t, "points", g.Points, tt.points)
			expect(t, "stock", g.Stock, tt.after)
			expect(t, "bonuses taken", g.Count.Taken, tt.taken)
		})
	}
}

func TestPairSurvivesSceneReset(t *testing.T) {
	g := newRig(t, "bonus.chance=1", "ship.hits=1")
	g.wait(200) // the first $
	g.shell()
	g.wait(39)
	expect(t, "symbol after 39 ticks", g.view().Symbol, "")
	g.step()
	g.step(click(bonusPoints, 0)...)
	expect(t, "bonuses taken", g.Count.Taken, 1)
}
