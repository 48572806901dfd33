package fortress

import (
	"math"
	"slices"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

type cmuParams struct {
	Duration time.Duration `param:"duration" range:"100ms..4h" doc:"length of a game, rounded up to whole ticks"`
	Tick     time.Duration `param:"tick" range:"5ms..100ms" doc:"length of a tick"`
	Field    struct {
		Width   float64 `param:"width" range:"100..4000" unit:"px" doc:"width of the field"`
		Height  float64 `param:"height" range:"100..4000" unit:"px" doc:"height of the field"`
		CentreX float64 `param:"centre_x" range:"0..4000" unit:"px" doc:"where the fortress stands"`
		CentreY float64 `param:"centre_y" range:"0..4000" unit:"px" doc:"where the fortress stands"`
	} `param:"field"`
	Hexagon struct {
		Big   float64 `param:"big" range:"20..2000" unit:"px" doc:"centre to corner of the hexagon that the ship must stay in"`
		Small float64 `param:"small" range:"2..2000" unit:"px" doc:"centre to corner of the hexagon that it must stay out of"`
	} `param:"hexagon"`
	Spawn struct {
		Left   int `param:"left" range:"0..4000" unit:"px" doc:"least x of a random start"`
		Right  int `param:"right" range:"0..4000" unit:"px" doc:"greatest x of a random start"`
		Top    int `param:"top" range:"0..4000" unit:"px" doc:"least y of a random start"`
		Bottom int `param:"bottom" range:"0..4000" unit:"px" doc:"greatest y of a random start"`
	} `param:"spawn"`
	Ship struct {
		StartX        *float64      `param:"start_x" range:"0..4000" unit:"px" doc:"where every life starts; random if unset"`
		StartY        *float64      `param:"start_y" range:"0..4000" unit:"px" doc:"where every life starts; random if unset"`
		StartAngle    *float64      `param:"start_angle" range:"0..360" unit:"degrees" doc:"heading at the start of every life, clockwise from the right; random if unset"`
		StartSpeed    float64       `param:"start_speed" range:"0..50" unit:"px/tick" doc:"speed at the start of a life"`
		StartCourse   float64       `param:"start_course" range:"0..360" unit:"degrees" doc:"direction of that speed"`
		Autoturn      bool          `param:"autoturn" doc:"the ship always faces the fortress, and ship.turn does not exist"`
		TurnRate      float64       `param:"turn_rate" range:"0.1..90" unit:"degrees/tick" doc:"how fast the ship turns"`
		TurnThreshold float64       `param:"turn_threshold" range:"0.01..1" doc:"how far the stick must move to turn"`
		Acceleration  float64       `param:"acceleration" range:"0..10" unit:"px/tick²" doc:"effect of thrust"`
		Respawn       time.Duration `param:"respawn" range:"0s..1m" doc:"how long a destroyed ship is gone"`
	} `param:"ship"`
	Fortress struct {
		StartAngle float64       `param:"start_angle" range:"0..360" unit:"degrees" doc:"heading before the first tick"`
		Sector     float64       `param:"sector" range:"1..360" unit:"degrees" doc:"width of the sectors by which it tracks the ship"`
		Lock       time.Duration `param:"lock" range:"0s..4h" doc:"how long the ship may stay in one sector before it is fired on"`
		Double     time.Duration `param:"double" range:"0s..10s" doc:"hits less than this apart are a double"`
		Weak       int           `param:"weak_at" range:"0..1000" doc:"vulnerability from which a double destroys it"`
		Respawn    time.Duration `param:"respawn" range:"0s..1m" doc:"how long a destroyed fortress is gone"`
	} `param:"fortress"`
	Missile cmuShotParams `param:"missile"`
	Shell   cmuShotParams `param:"shell"`
	Points  struct {
		Shot  int `param:"shot" range:"-10000..10000" doc:"for firing a missile"`
		Kill  int `param:"kill" range:"-10000..10000" doc:"for destroying the fortress"`
		Death int `param:"death" range:"-10000..10000" doc:"for losing the ship"`
	} `param:"points"`
	Tapper tapperParams `param:"tapper"`
}

type cmuShotParams struct {
	Speed float64 `param:"speed" range:"0.1..200" unit:"px/tick" doc:"how fast it flies"`
	Reach float64 `param:"reach" range:"1..200" unit:"px" doc:"distance from its target at which it hits"`
	Limit int     `param:"limit" range:"1..100" doc:"most in flight at once"`
}

func cmuDefaults(autoturn bool) cmuParams {
	p := cmuParams{Duration: 3 * time.Minute, Tick: 34 * time.Millisecond, Tapper: tapperDefaults}
	p.Field.Width, p.Field.Height = 710, 626
	p.Field.CentreX, p.Field.CentreY = 355, 315
	p.Hexagon.Big, p.Hexagon.Small = 200, 40
	p.Spawn.Left, p.Spawn.Right, p.Spawn.Top, p.Spawn.Bottom = 170, 549, 150, 479
	p.Ship.StartSpeed, p.Ship.StartCourse = 1, 300
	p.Ship.Autoturn, p.Ship.TurnRate, p.Ship.TurnThreshold = autoturn, 6, 0.5
	p.Ship.Acceleration, p.Ship.Respawn = 0.3, time.Second
	p.Fortress.StartAngle, p.Fortress.Sector, p.Fortress.Lock = 180, 10, time.Second
	p.Fortress.Double, p.Fortress.Weak, p.Fortress.Respawn = 250*time.Millisecond, 11, time.Second
	p.Missile = cmuShotParams{Speed: 20, Reach: 23, Limit: 20}
	p.Shell = cmuShotParams{Speed: 6, Reach: 13, Limit: 20}
	p.Points.Shot, p.Points.Kill, p.Points.Death = -2, 100, -100
	return p
}

// cmuRules adds to the parameters what follows from them.
type cmuRules struct {
	cmuParams
	ticks      int
	centre     dmath.Vec
	big, small hexagon

	// The CMU engine counts milliseconds, a tick's worth at a time.
	// These are the numbers of ticks after which its tests come true.
	lockTicks, doubleTicks, shipGoneTicks, fortressGoneTicks int
}

func newCMURules(p cmuParams) (game.Rules, error) {
	atLeast := func(d time.Duration) int { return int((d + p.Tick - 1) / p.Tick) }
	r := &cmuRules{
		cmuParams:         p,
		ticks:             atLeast(p.Duration),
		centre:            dmath.Vec{X: p.Field.CentreX, Y: p.Field.CentreY},
		lockTicks:         atLeast(p.Fortress.Lock),
		doubleTicks:       atLeast(p.Fortress.Double),
		shipGoneTicks:     atLeast(p.Ship.Respawn),
		fortressGoneTicks: int(p.Fortress.Respawn/p.Tick) + 1,
	}
	r.big, r.small = r.hexagon(p.Hexagon.Big), r.hexagon(p.Hexagon.Small)

	switch {
	case p.Hexagon.Small >= p.Hexagon.Big:
		return nil, game.BadParam("hexagon.small", "must be less than hexagon.big, which is %v", p.Hexagon.Big)
	case slices.ContainsFunc(r.big[:], func(c dmath.Vec) bool { return !onField(c, p.Field.Width, p.Field.Height) }):
		return nil, game.BadParam("hexagon.big", "does not fit in the field")
	case p.Spawn.Left > p.Spawn.Right || p.Spawn.Top > p.Spawn.Bottom:
		return nil, game.BadParam("spawn.left", "and spawn.top must not exceed spawn.right and spawn.bottom")
	}
	return r, r.checkStart()
}

// hexagon has its corners on whole pixels, as the CMU engine's do.
func (r *cmuRules) hexagon(radius float64) hexagon {
	const slack = 1e-9 // so that 254.99999999999997 is 255
	h := newHexagon(r.centre, radius)
	for i, c := range h {
		h[i] = dmath.Vec{X: math.Floor(c.X + slack), Y: math.Floor(c.Y + slack)}
	}
	return h
}

func (r *cmuRules) between(p dmath.Vec) bool { return r.big.contains(p) && !r.small.contains(p) }

// drawStart draws whatever the parameters leave open about a starting place.
func (r *cmuRules) drawStart(rand *dmath.Rand) dmath.Vec {
	draw := func(fixed *float64, low, high int) float64 {
		if fixed != nil {
			return *fixed
		}
		return float64(low + rand.IntN(high-low+1))
	}
	return dmath.Vec{
		X: draw(r.Ship.StartX, r.Spawn.Left, r.Spawn.Right),
		Y: draw(r.Ship.StartY, r.Spawn.Top, r.Spawn.Bottom),
	}
}

// checkStart makes sure that drawing until a start is safe will soon end.
func (r *cmuRules) checkStart() error {
	rand := dmath.NewRand(0, spawnStream)
	for range 1000 {
		if r.between(r.drawStart(&rand)) {
			return nil
		}
	}
	blame := "spawn.left"
	if r.Ship.StartX != nil {
		blame = "ship.start_x"
	} else if r.Ship.StartY != nil {
		blame = "ship.start_y"
	}
	return game.BadParam(blame, "leaves the ship nowhere to start between the hexagons, which reach %v and %v from (%v, %v)",
		r.Hexagon.Small, r.Hexagon.Big, r.centre.X, r.centre.Y)
}
