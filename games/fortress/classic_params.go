package fortress

import (
	"slices"
	"time"
	"unicode"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

type classicParams struct {
	dosParams
	Hexagon struct {
		Big   float64 `param:"big" range:"20..2000" unit:"px" doc:"centre to corner of the outer hexagon, as drawn"`
		Small float64 `param:"small" range:"2..2000" unit:"px" doc:"centre to corner of the inner hexagon, as drawn"`
	} `param:"hexagon"`
	Ship struct {
		StartX float64 `param:"start_x" range:"0..4000" unit:"px" doc:"where the ship starts, and returns after each explosion"`
		StartY float64 `param:"start_y" range:"0..4000" unit:"px" doc:"where the ship starts, and returns after each explosion"`
		turnParams
		Acceleration float64 `param:"acceleration" range:"0..10" unit:"px/tick²" doc:"effect of thrust"`
		MaxSpeed     float64 `param:"max_speed" range:"0..50" unit:"px/tick" doc:"limit of each component of velocity"`
		Hits         int     `param:"hits" range:"1..1000" doc:"hits that destroy the ship"`
	} `param:"ship"`
	Fortress struct {
		Enabled    bool    `param:"enabled" doc:"whether there is a fortress"`
		StartAngle float64 `param:"start_angle" range:"0..360" unit:"degrees" doc:"heading at each start, clockwise from up"`
		Slack      float64 `param:"slack" range:"0..180" unit:"degrees" doc:"it snaps to the ship's bearing when further off than this"`
		Lock       int     `param:"lock" range:"0..100000" unit:"ticks" doc:"it fires after keeping still for longer than this"`
		Double     int     `param:"double" range:"0..1000" unit:"ticks" doc:"hits fewer ticks apart than this are a double"`
		Weak       int     `param:"weak_at" range:"0..1000" doc:"vulnerability from which a double destroys it"`
	} `param:"fortress"`
	Shell struct {
		Enabled bool    `param:"enabled" doc:"whether the fortress fires"`
		Speed   float64 `param:"speed" range:"0.1..200" unit:"px/tick" doc:"how fast a shell flies"`
		Offset  float64 `param:"offset" range:"0..200" unit:"px" doc:"how far from the centre a shell starts"`
	} `param:"shell"`
	Missile struct {
		gunParams
		Stock  int  `param:"stock" range:"0..100000" doc:"missiles at the start, and the most that a bonus restores"`
		Borrow bool `param:"borrow" doc:"whether the ship can fire, at a cost, with none left"`
	} `param:"missile"`
	Mine   mineParams  `param:"mine"`
	Bonus  bonusParams `param:"bonus"`
	Points struct {
		Hit      int `param:"hit" range:"-10000..10000" doc:"for a spaced hit on the fortress"`
		Kill     int `param:"kill" range:"-10000..10000" doc:"for destroying the fortress"`
		Friend   int `param:"friend" range:"-10000..10000" doc:"for shooting a friend mine"`
		Foe      int `param:"foe" range:"-10000..10000" doc:"for shooting an identified foe"`
		Bonus    int `param:"bonus" range:"-10000..10000" doc:"for a points bonus"`
		Borrowed int `param:"borrowed" range:"-10000..10000" doc:"for firing with no missiles left"`
		Damage   int `param:"damage" range:"-10000..10000" doc:"for a hit that the ship survives"`
		Death    int `param:"death" range:"-10000..10000" doc:"for the hit that destroys the ship"`
	} `param:"points"`
	Sample struct {
		Every int `param:"every" range:"1..100000" unit:"ticks" doc:"how often Control and Velocity are scored"`
	} `param:"sample"`
	Control struct {
		Inner   float64 `param:"inner_radius" range:"0..2000" unit:"px" doc:"the circle that stands for the inner hexagon"`
		Outer   float64 `param:"outer_radius" range:"0..2000" unit:"px" doc:"the circle that stands for the outer hexagon"`
		Entered int     `param:"entered" range:"-10000..10000" doc:"for having entered the inner circle since the last sample"`
		Inside  int     `param:"inside" range:"-10000..10000" doc:"for being inside the outer circle"`
		Outside int     `param:"outside" range:"-10000..10000" doc:"for being outside it"`
		Wrap    int     `param:"wrap" range:"-10000..10000" doc:"added for having left the field since the last sample"`
	} `param:"control"`
	Velocity struct {
		Limit float64 `param:"limit" range:"0..100" unit:"px/tick" doc:"the ship is slow below this speed"`
		Slow  int     `param:"slow" range:"-10000..10000" doc:"for being slow"`
		Fast  int     `param:"fast" range:"-10000..10000" doc:"for being fast; Pygame Space Fortress gives -7"`
	} `param:"velocity"`
	Speed struct {
		ageParams
		ByDelay   []int         `param:"by_delay" range:"-10000..10000" doc:"further Speed for a foe identified within one delay step, two steps and so on; the last stands for later or never"`
		DelayStep time.Duration `param:"delay_step" range:"1ms..1m" doc:"step of speed.by_delay"`
	} `param:"speed"`
	Freeze struct {
		Mine      time.Duration `param:"mine" range:"0s..5s" doc:"freeze when a mine is shot"`
		Damage    time.Duration `param:"damage" range:"0s..5s" doc:"freeze when the ship is damaged"`
		Explosion time.Duration `param:"explosion" range:"0s..5s" doc:"freeze when the ship or the fortress is destroyed"`
	} `param:"freeze"`
}

type mineParams struct {
	Enabled     bool          `param:"enabled" doc:"whether there are mines, and so mine.identify"`
	Letters     string        `param:"letters" doc:"the letters that foes and friends are drawn from"`
	PerClass    int           `param:"letters_each" range:"1..50" doc:"how many letters mean foe, and how many friend"`
	FoeChance   float64       `param:"foe_chance" range:"0..1" doc:"probability that a mine is a foe"`
	Wait        int           `param:"wait" range:"1..100000" unit:"ticks" doc:"from the end of one mine to the next"`
	Life        int           `param:"life" range:"1..100000" unit:"ticks" doc:"age at which a mine expires"`
	Distance    float64       `param:"distance" range:"0..2600" unit:"px" doc:"least distance from the ship at which one appears"`
	Speed       float64       `param:"speed" range:"0..50" unit:"px/tick" doc:"how fast a mine flies"`
	AimEvery    int           `param:"aim_every" range:"1..100000" unit:"ticks" doc:"how often it turns toward the ship"`
	ShieldAfter int           `param:"shield_after" range:"0..100000" unit:"ticks" doc:"missiles pass through the fortress while a mine is older than this"`
	Weakens     int           `param:"friend_weakens" range:"0..1000" doc:"vulnerability added by shooting a friend"`
	IFFMin      time.Duration `param:"iff_min" range:"0s..10s" doc:"shortest double press that identifies a foe"`
	IFFMax      time.Duration `param:"iff_max" range:"0s..10s" doc:"longest double press that identifies a foe"`
}

type bonusParams struct {
	Enabled  bool    `param:"enabled" doc:"whether there are symbols, and so bonus.points and bonus.missiles"`
	Symbols  string  `param:"symbols" doc:"the ordinary characters"`
	Blank    int     `param:"blank" range:"1..100000" unit:"ticks" doc:"how long the slot is empty"`
	Shown    int     `param:"shown" range:"1..100000" unit:"ticks" doc:"how long a character shows"`
	Chance   float64 `param:"chance" range:"0..1" doc:"probability that a pair of $ follows an ordinary character"`
	Pairs    int     `param:"pairs" range:"0..100000" doc:"most pairs in a game"`
	Missiles int     `param:"refill" range:"0..100000" doc:"missiles given by a missiles bonus"`
}

func classicDefaults() classicParams {
	p := classicParams{dosParams: dosDefaults()}
	p.Hexagon.Big, p.Hexagon.Small = 185, 37
	p.Ship.StartX, p.Ship.StartY, p.Ship.turnParams = 111, 223, turnDefaults
	p.Ship.Acceleration, p.Ship.MaxSpeed, p.Ship.Hits = 0.65, 5, 4
	p.Fortress.Enabled, p.Fortress.StartAngle, p.Fortress.Slack = true, 270, 10
	p.Fortress.Lock, p.Fortress.Double, p.Fortress.Weak = 20, 6, 11
	p.Shell.Enabled, p.Shell.Speed, p.Shell.Offset = true, 7, 18.5
	p.Missile.gunParams, p.Missile.Stock, p.Missile.Borrow = gunDefaults, 100, true
	p.Mine = mineParams{
		Enabled: true, Letters: "YMPBQKCWRZ", PerClass: 3, FoeChance: 0.5,
		Wait: 80, Life: 200, Distance: 223.5, Speed: 4, AimEvery: 10, ShieldAfter: 40, Weakens: 1,
		IFFMin: 250 * time.Millisecond, IFFMax: 400 * time.Millisecond,
	}
	p.Bonus = bonusParams{Enabled: true, Symbols: "[?%&!#@>/", Blank: 40, Shown: 120, Chance: 0.7, Pairs: 6, Missiles: 50}
	p.Points.Hit, p.Points.Kill, p.Points.Friend, p.Points.Foe, p.Points.Bonus = 4, 104, 20, 30, 100
	p.Points.Borrowed, p.Points.Damage, p.Points.Death = -3, -50, -100
	p.Sample.Every = 20
	p.Control.Inner, p.Control.Outer = 37.1, 185.95
	p.Control.Entered, p.Control.Inside, p.Control.Outside, p.Control.Wrap = -5, 7, 3, -35
	p.Velocity.Limit, p.Velocity.Slow = 2, 7
	p.Speed.ageParams = ageDefaults
	p.Speed.ByDelay, p.Speed.DelayStep = []int{40, 30, 20, 10, 0, -10, -20, -30, -40, -50}, time.Second
	p.Freeze.Mine, p.Freeze.Damage, p.Freeze.Explosion = 250*time.Millisecond, 610*time.Millisecond, 820*time.Millisecond
	return p
}

type classicRules struct {
	classicParams
	letters, symbols []string
}

func newClassicRules(p classicParams) (game.Rules, error) {
	r := &classicRules{p, characters(p.Mine.Letters), characters(p.Bonus.Symbols)}
	// From the centre, the corners are 0.707 of the field away.
	farthest := 0.65 * p.Field.Size
	switch {
	case p.Hexagon.Small >= p.Hexagon.Big:
		return nil, game.BadParam("hexagon.small", "must be less than hexagon.big, which is %v", p.Hexagon.Big)
	case p.Control.Inner > p.Control.Outer:
		return nil, game.BadParam("control.inner_radius", "must not exceed control.outer_radius, which is %v", p.Control.Outer)
	case p.Ship.StartX > p.Field.Size:
		return nil, game.BadParam("ship.start_x", "is outside the field, which ends at %v", p.Field.Size)
	case p.Ship.StartY > p.Field.Size:
		return nil, game.BadParam("ship.start_y", "is outside the field, which ends at %v", p.Field.Size)
	case p.Fortress.Enabled && p.collide(r.start(), p.centre()):
		return nil, game.BadParam("ship.start_x", "and ship.start_y put the ship inside the fortress")
	case p.Mine.Enabled && p.Mine.Distance > farthest:
		return nil, game.BadParam("mine.distance", "leaves mines nowhere to appear; in this field it can be up to %.0f", farthest)
	case p.Mine.IFFMin > p.Mine.IFFMax:
		return nil, game.BadParam("mine.iff_min", "must not exceed mine.iff_max, which is %v", p.Mine.IFFMax)
	case len(r.letters) < 2*p.Mine.PerClass:
		return nil, game.BadParam("mine.letters", "needs at least %d different letters", 2*p.Mine.PerClass)
	case len(r.symbols) < 2 || slices.Contains(r.symbols, dollar):
		return nil, game.BadParam("bonus.symbols", "needs at least two different characters, and no $")
	}
	return r, nil
}

// characters returns the different characters in a list that people may have
// written with spaces or commas.
func characters(list string) []string {
	var all []string
	for _, c := range list {
		if c != ',' && !unicode.IsSpace(c) {
			all = append(all, string(c))
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func (r *classicRules) start() dmath.Vec { return dmath.Vec{X: r.Ship.StartX, Y: r.Ship.StartY} }

func (r *classicRules) Spec() game.Spec {
	big, small := newHexagon(r.centre(), r.Hexagon.Big), newHexagon(r.centre(), r.Hexagon.Small)
	spec := game.Spec{
		Tick: game.ToMillis(r.Tick),
		Scores: append([]game.Score{
			totalScore, pointsScore,
			{Name: "control", Label: "Control", Doc: "for staying between the hexagons and not wrapping"},
			{Name: "velocity", Label: "Velocity", Doc: "for flying slowly"},
			speedScore, killsScore, deathsScore,
			{Name: "shell_hits", Label: "Damage by fortress", Doc: "times that a shell hit the ship", Measure: true},
			{Name: "mine_hits", Label: "Damage by mines", Doc: "times that a mine hit the ship", Measure: true},
			{Name: "bonuses_offered", Label: "Bonuses offered", Doc: "times that the second $ of a pair appeared", Measure: true},
			{Name: "bonuses_taken", Label: "Bonuses taken", Doc: "bonuses taken, as points or missiles", Measure: true},
			minesSeenScore, minesShotScore,
			{Name: "foes_seen", Label: "Foes seen", Doc: "foe mines that appeared", Measure: true},
			{Name: "foes_identified", Label: "Foes identified", Doc: "foe mines identified by a good double press", Measure: true},
			shotsScore, resetsScore,
			{Name: "wraps", Label: "Wraps", Doc: "times that the ship left the field", Measure: true},
		}, r.Tapper.scores()...),
		Table: game.Table{Columns: slices.Concat(shipColumns, fortressColumns, []game.Column{
			pointsColumn,
			{Name: "control", Path: "control", Doc: "the Control score so far"},
			{Name: "velocity", Path: "velocity", Doc: "the Velocity score so far"},
			speedColumn,
			{Name: "stock", Path: "stock", Doc: "missiles left; negative when borrowed"},
			{Name: "ship_damage", Path: "ship.damage", Doc: "hits that this ship has taken"},
		}, mineColumns, []game.Column{
			{Name: "mine_foe", Path: "mine.foe", Type: game.BoolArg, Doc: "whether the mine is a foe"},
			{Name: "mine_letter", Path: "mine.letter", Type: game.TextArg, Doc: "the letter under IFF"},
			{Name: "weapon", Path: "mine.weapon", Type: game.TextArg, Doc: "normal, armed or spoiled, while there is a mine"},
			{Name: "shell_x", Path: "shell.pos.x", Unit: "px", Doc: "the shell's distance from the left edge; missing when there is none"},
			{Name: "shell_y", Path: "shell.pos.y", Unit: "px", Doc: "the shell's distance from the top edge"},
			{Name: "symbol", Path: "bonus.showing", Type: game.TextArg, Doc: "what the bonus slot shows; missing when it is blank"},
		})},
		Scene: Scene{
			Width: r.Field.Size, Height: r.Field.Size, Scale: 1,
			Hexagons:    [][]dmath.Vec{big[:], small[:]},
			Panel:       []string{"points", "control", "velocity", "vulnerability", "iff", "interval", "speed", "shots"},
			TapInterval: r.Tapper.target(),
		},
	}
	spec.Controls, spec.Roles = controls(map[string]bool{
		shipTurn: true, shipThrust: true, missileFire: true, mineIdentify: r.Mine.Enabled,
		bonusPoints: r.Bonus.Enabled, bonusMissiles: r.Bonus.Enabled, tapperTap: r.Tapper.Enabled,
	})
	return spec
}
