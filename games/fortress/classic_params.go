package fortress

import (
	"slices"
	"time"
	"unicode"

	"github.com/drillhall/drillhall/game"
)

type classicParams struct {
	dosParams
	Hexagon struct {
		Big   float64 `param:"big" range:"20..2000" unit:"px" doc:"centre to corner of the outer hexagon, as drawn"`
		Small float64 `param:"small" range:"2..2000" unit:"px" doc:"centre to corner of the inner hexagon, as drawn"`
	} `param:"hexagon"`
	Ship struct {
		startParams
		turnParams
		Acceleration float64 `param:"acceleration" range:"0..10" unit:"px/tick²" doc:"effect of thrust"`
		MaxSpeed     float64 `param:"max_speed" range:"0..50" unit:"px/tick" doc:"limit of each component of velocity"`
		Hits         int     `param:"hits" range:"1..1000" doc:"hits that destroy the ship"`
		CanTurn      bool    `param:"can_turn" doc:"whether there is ship.turn"`
		CanThrust    bool    `param:"can_thrust" doc:"whether there is ship.thrust"`
		Autoturn     bool    `param:"autoturn" doc:"the ship always faces the mine, or else the centre, and ship.turn does not exist"`
		Orbit        float64 `param:"orbit_speed" range:"0..50" unit:"px/tick" doc:"unless 0, the ship is carried clockwise round the centre at this speed, and ship.thrust does not exist"`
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
		Enabled bool `param:"enabled" doc:"whether the ship has a gun, and so missile.fire"`
		gunParams
		Stock     int  `param:"stock" range:"0..100000" doc:"missiles at the start, and the most that a bonus restores"`
		Borrow    bool `param:"borrow" doc:"whether the ship can fire, at a cost, with none left"`
		AutoEvery int  `param:"auto_every" range:"0..100000" unit:"ticks" doc:"unless 0, the gun fires by itself this often, and in doubles at a weak fortress, and missile.fire does not exist"`
	} `param:"missile"`
	Mine  mineParams  `param:"mine"`
	Bonus bonusParams `param:"bonus"`
	Stop  stopParams  `param:"stop"`
	Track struct {
		Enabled bool `param:"enabled" doc:"whether the space between the hexagons is a track, with a gate at each corner"`
	} `param:"track"`
	Points struct {
		Hit      int `param:"hit" range:"-10000..10000" doc:"for a spaced hit on the fortress"`
		Kill     int `param:"kill" range:"-10000..10000" doc:"for destroying the fortress"`
		Friend   int `param:"friend" range:"-10000..10000" doc:"for shooting a friend mine"`
		Foe      int `param:"foe" range:"-10000..10000" doc:"for shooting an identified foe"`
		Bonus    int `param:"bonus" range:"-10000..10000" doc:"for a points bonus"`
		Borrowed int `param:"borrowed" range:"-10000..10000" doc:"for firing with no missiles left"`
		Damage   int `param:"damage" range:"-10000..10000" doc:"for a hit that the ship survives"`
		Death    int `param:"death" range:"-10000..10000" doc:"for the hit that destroys the ship"`
		Stop     int `param:"stop" range:"-10000..10000" doc:"for stopping the ship, with stop.enabled"`
		Gate     int `param:"gate" range:"-10000..10000" doc:"for passing the next gate, with track.enabled"`
		OffTrack int `param:"off_track" range:"-10000..10000" doc:"for being off the track at a sample"`
	} `param:"points"`
	Sample struct {
		Every int `param:"every" range:"1..100000" unit:"ticks" doc:"how often Control and Velocity are scored"`
	} `param:"sample"`
	Control struct {
		Enabled bool    `param:"enabled" doc:"whether Control is scored"`
		Inner   float64 `param:"inner_radius" range:"0..2000" unit:"px" doc:"the circle that stands for the inner hexagon"`
		Outer   float64 `param:"outer_radius" range:"0..2000" unit:"px" doc:"the circle that stands for the outer hexagon"`
		Entered int     `param:"entered" range:"-10000..10000" doc:"for having entered the inner circle since the last sample"`
		Inside  int     `param:"inside" range:"-10000..10000" doc:"for being inside the outer circle"`
		Outside int     `param:"outside" range:"-10000..10000" doc:"for being outside it"`
		Wrap    int     `param:"wrap" range:"-10000..10000" doc:"added for having left the field since the last sample"`
	} `param:"control"`
	Velocity struct {
		Enabled bool    `param:"enabled" doc:"whether Velocity is scored"`
		Limit   float64 `param:"limit" range:"0..100" unit:"px/tick" doc:"the ship is slow below this speed"`
		Slow    int     `param:"slow" range:"-10000..10000" doc:"for being slow"`
		Fast    int     `param:"fast" range:"-10000..10000" doc:"for being fast; Pygame Space Fortress gives -7"`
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
		Stop      time.Duration `param:"stop" range:"0s..5s" doc:"freeze when the ship has been stopped"`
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
	p.Ship.startParams = startParams{StartX: new(111.0), StartY: new(223.0), StartAngle: new(0.0), StartCourse: new(0.0)}
	p.Ship.turnParams, p.Ship.CanTurn, p.Ship.CanThrust = turnDefaults, true, true
	p.Ship.Acceleration, p.Ship.MaxSpeed, p.Ship.Hits = 0.65, 5, 4
	p.Fortress.Enabled, p.Fortress.StartAngle, p.Fortress.Slack = true, 270, 10
	p.Fortress.Lock, p.Fortress.Double, p.Fortress.Weak = 20, 6, 11
	p.Shell.Enabled, p.Shell.Speed, p.Shell.Offset = true, 7, 18.5
	p.Missile.Enabled, p.Missile.gunParams, p.Missile.Stock, p.Missile.Borrow = true, gunDefaults, 100, true
	p.Mine = mineParams{
		Enabled: true, Letters: "YMPBQKCWRZ", PerClass: 3, FoeChance: 0.5,
		Wait: 80, Life: 200, Distance: 223.5, Speed: 4, AimEvery: 10, ShieldAfter: 40, Weakens: 1,
		IFFMin: 250 * time.Millisecond, IFFMax: 400 * time.Millisecond,
	}
	p.Bonus = bonusParams{Enabled: true, Symbols: "[?%&!#@>/", Blank: 40, Shown: 120, Chance: 0.7, Pairs: 6, Missiles: 50}
	p.Points.Hit, p.Points.Kill, p.Points.Friend, p.Points.Foe, p.Points.Bonus = 4, 104, 20, 30, 100
	p.Points.Borrowed, p.Points.Damage, p.Points.Death = -3, -50, -100
	p.Points.Stop, p.Points.Gate, p.Points.OffTrack = 100, 20, -20
	p.Stop = stopParams{Below: 0.5, For: 10, Within: 300}
	p.Sample.Every, p.Control.Enabled, p.Velocity.Enabled = 20, true, true
	p.Control.Inner, p.Control.Outer = 37.1, 185.95
	p.Control.Entered, p.Control.Inside, p.Control.Outside, p.Control.Wrap = -5, 7, 3, -35
	p.Velocity.Limit, p.Velocity.Slow = 2, 7
	p.Speed.ageParams = ageDefaults
	p.Speed.ByDelay, p.Speed.DelayStep = []int{40, 30, 20, 10, 0, -10, -20, -30, -40, -50}, time.Second
	p.Freeze.Mine, p.Freeze.Damage, p.Freeze.Explosion = 250*time.Millisecond, 610*time.Millisecond, 820*time.Millisecond
	p.Freeze.Stop = 600 * time.Millisecond
	return p
}

type classicRules struct {
	classicParams
	letters, symbols []string
	big, small       hexagon
	scores           []classicScore

	// part marks a part task, which reports only on what it has, and in more
	// detail. Classic keeps all its scores whatever is switched off, so that
	// they can be compared between the trials of a study.
	part bool
}

func newClassicRules(p classicParams, part bool) (game.Rules, error) {
	r := &classicRules{
		classicParams: p, letters: characters(p.Mine.Letters), symbols: characters(p.Bonus.Symbols),
		big: newHexagon(p.centre(), p.Hexagon.Big), small: newHexagon(p.centre(), p.Hexagon.Small), part: part,
	}
	// From the centre, the corners are 0.707 of the field away.
	farthest := 0.65 * p.Field.Size
	switch {
	case p.Hexagon.Small >= p.Hexagon.Big:
		return nil, game.BadParam("hexagon.small", "must be less than hexagon.big, which is %v", p.Hexagon.Big)
	case p.Control.Inner > p.Control.Outer:
		return nil, game.BadParam("control.inner_radius", "must not exceed control.outer_radius, which is %v", p.Control.Outer)
	case p.Mine.Enabled && p.Mine.Distance > farthest:
		return nil, game.BadParam("mine.distance", "leaves mines nowhere to appear; in this field it can be up to %.0f", farthest)
	case p.Mine.IFFMin > p.Mine.IFFMax:
		return nil, game.BadParam("mine.iff_min", "must not exceed mine.iff_max, which is %v", p.Mine.IFFMax)
	case len(r.letters) < 2*p.Mine.PerClass:
		return nil, game.BadParam("mine.letters", "needs at least %d different letters", 2*p.Mine.PerClass)
	case len(r.symbols) < 2 || slices.Contains(r.symbols, dollar):
		return nil, game.BadParam("bonus.symbols", "needs at least two different characters, and no $")
	case !p.turns() && !p.thrusts() && !p.fires() && !p.Mine.Enabled && !p.Bonus.Enabled && !p.Tapper.Enabled:
		return nil, game.BadParam("ship.can_turn", "and the other switches leave the player no control; switch one on")
	}
	if err := p.checkStart(); err != nil {
		return nil, err
	}
	r.scores = r.listScores()
	return r, nil
}

// These report which of the pilot's jobs are the player's.
func (p *classicParams) turns() bool   { return p.Ship.CanTurn && !p.Ship.Autoturn }
func (p *classicParams) thrusts() bool { return p.Ship.CanThrust && p.Ship.Orbit == 0 }
func (p *classicParams) fires() bool   { return p.Missile.Enabled && p.Missile.AutoEvery == 0 }

// besieged reports whether there is anything to gain by shooting the fortress.
func (p *classicParams) besieged() bool {
	return p.Fortress.Enabled && p.Missile.Enabled && (p.Points.Hit > 0 || p.Points.Kill > 0)
}

// shelled reports whether the fortress fires.
func (p *classicParams) shelled() bool { return p.Fortress.Enabled && p.Shell.Enabled }

// rationed reports whether the stock of missiles matters.
func (p *classicParams) rationed() bool {
	return p.Missile.Enabled && (!p.Missile.Borrow || p.Points.Borrowed != 0)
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
