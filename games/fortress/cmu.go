package fortress

import (
	"encoding/json"
	"math"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// cmu is a game of autoturn or youturn. Angles run clockwise from the right.
// Event names are the CMU engine's, so that logs can be compared.
type cmu struct {
	rules *cmuRules
	report

	Tick int  `json:"tick"`
	Keys keys `json:"keys"`
	Ship struct {
		Alive     bool      `json:"alive"`
		Pos       dmath.Vec `json:"pos"`
		Vel       dmath.Vec `json:"vel"`
		Angle     float64   `json:"angle"`
		Thrusting bool      `json:"thrusting"`
		Died      int       `json:"died"` // this and the other times are ticks
	} `json:"ship"`
	Fortress struct {
		Alive         bool    `json:"alive"`
		Angle         float64 `json:"angle"`
		Sector        float64 `json:"sector"`
		Vulnerability int     `json:"vulnerability"`
		Locked        int     `json:"locked"`
		Hit           int     `json:"hit"`
		Died          int     `json:"died"`
	} `json:"fortress"`
	Missiles  rack       `json:"missiles"`
	Shells    rack       `json:"shells"`
	Points    int        `json:"points"`
	RawPoints int        `json:"raw_points"`
	Kills     int        `json:"kills"`
	Deaths    int        `json:"deaths"`
	Fired     int        `json:"fired"`
	Resets    int        `json:"resets"`
	Tapper    tapper     `json:"tapper,omitzero"`
	Rand      dmath.Rand `json:"rand"`
}

func (r *cmuRules) blank() *cmu {
	s := &cmu{rules: r, report: newReport()}
	s.Missiles.Slots = make([]slot, 0, r.Missile.Limit)
	s.Shells.Slots = make([]slot, 0, r.Shell.Limit)
	return s
}

func (r *cmuRules) New(seed uint64) game.State {
	s := r.blank()
	s.Rand = dmath.NewRand(seed, spawnStream)
	s.Fortress.Alive, s.Fortress.Angle = true, dmath.Normal(r.Fortress.StartAngle)
	s.Fortress.Locked, s.Fortress.Hit = 1, 1-r.doubleTicks
	s.spawn()
	return s
}

func (r *cmuRules) Restore(saved []byte) (game.State, error) { return restore(r.blank(), saved) }

func (s *cmu) Save() ([]byte, error) { return json.Marshal(s) }

func (s *cmu) Step(inputs []game.Input) game.Outcome {
	r := s.rules
	s.clear()
	s.Tick++

	fire := false
	for i := range inputs {
		switch in := &inputs[i]; {
		case !s.Keys.set(in):
		case in.Control == missileFire:
			fire = true
		case in.Control == tapperTap:
			s.Tapper.tap(in.At, &r.Tapper, &s.report)
		}
	}
	turn, thrust := s.Keys.turn(r.Ship.TurnThreshold), s.Keys.Thrust.Take() != 0

	if fire && s.Ship.Alive {
		s.fire()
	}
	if !s.Ship.Alive && s.Tick-s.Ship.Died >= r.shipGoneTicks {
		s.spawn()
		s.Fortress.Locked = s.Tick
		s.emit("ship-respawn")
	}
	if s.Ship.Alive {
		s.fly(turn, thrust)
	}
	s.track()
	s.moveShells()
	s.moveMissiles()
	return s.outcome(s.Tick >= r.ticks)
}

func (s *cmu) spawn() {
	r, ship := s.rules, &s.Ship
	ship.Alive, ship.Pos = true, r.drawStart(&s.Rand)
	for !r.between(ship.Pos) {
		ship.Pos = r.drawStart(&s.Rand)
	}
	ship.Vel = dmath.Dir(r.Ship.StartCourse).Scale(r.Ship.StartSpeed)
	if fixed := r.Ship.StartAngle; fixed != nil {
		ship.Angle = dmath.Normal(*fixed)
	} else {
		ship.Angle = float64(s.Rand.IntN(360))
	}
}

func (s *cmu) fire() {
	r := s.rules
	if s.Missiles.launch(shot{s.Ship.Pos, dmath.Dir(s.Ship.Angle).Scale(r.Missile.Speed)}, r.Missile.Limit) {
		s.Fired++
		s.award(r.Points.Shot)
		s.emit("missile-fired")
	}
}

func (s *cmu) fly(turn float64, thrust bool) {
	r, ship := s.rules, &s.Ship
	if r.Ship.Autoturn {
		ship.Angle = dmath.Normal(math.Ceil(r.centre.Sub(ship.Pos).Angle()))
	} else if turn != 0 {
		ship.Angle = dmath.Normal(ship.Angle + float64(turn*r.Ship.TurnRate))
	}
	ship.Thrusting = thrust
	if thrust {
		ship.Vel = ship.Vel.Add(dmath.Dir(ship.Angle).Scale(r.Ship.Acceleration))
	}
	ship.Pos = ship.Pos.Add(ship.Vel)

	if !r.big.contains(ship.Pos) {
		s.die("explode-bighex")
	} else if r.small.contains(ship.Pos) {
		s.die("explode-smallhex")
	}
}

// track turns the fortress, even a destroyed one, and fires on a ship that has
// stayed too long in one sector.
func (s *cmu) track() {
	r, f := s.rules, &s.Fortress
	if !f.Alive && s.Tick-f.Died >= r.fortressGoneTicks {
		f.Alive, f.Locked = true, s.Tick
		s.emit("fortress-respawn")
	}
	if !s.Ship.Alive {
		return
	}
	toShip := s.Ship.Pos.Sub(r.centre)
	f.Angle = dmath.Normal(float64(math.Ceil(toShip.Angle()/r.Fortress.Sector) * r.Fortress.Sector))
	if f.Angle != f.Sector {
		f.Sector, f.Locked = f.Angle, s.Tick
	}
	if f.Alive && s.Tick-f.Locked >= r.lockTicks {
		f.Locked = s.Tick
		if s.Shells.launch(shot{r.centre, toShip.WithLen(r.Shell.Speed)}, r.Shell.Limit) {
			s.emit("fortress-fired")
		}
	}
}

func (s *cmu) moveShells() {
	r := s.rules
	s.Shells.advance(func(pos dmath.Vec) bool {
		if s.Ship.Alive && pos.Dist(s.Ship.Pos) <= r.Shell.Reach {
			s.die("shell-hit-ship")
			return false
		}
		return onField(pos, r.Field.Width, r.Field.Height)
	})
}

func (s *cmu) moveMissiles() {
	r := s.rules
	s.Missiles.advance(func(pos dmath.Vec) bool {
		if pos.Dist(r.centre) <= r.Missile.Reach {
			s.hitFortress()
			return false
		}
		return onField(pos, r.Field.Width, r.Field.Height)
	})
}

// hitFortress applies a missile strike. Spaced hits wear the fortress down; a
// double then destroys it. Doubling too early undoes the damage.
func (s *cmu) hitFortress() {
	r, f := s.rules, &s.Fortress
	if !f.Alive {
		s.emit("hit-dead-fortress")
		return
	}
	s.emit("hit-fortress")
	switch {
	case s.Tick-f.Hit >= r.doubleTicks:
		f.Vulnerability++
		s.emit("vlner-increased")
	case f.Vulnerability >= r.Fortress.Weak:
		f.Alive, f.Vulnerability, f.Died = false, 0, s.Tick
		s.Kills++
		s.award(r.Points.Kill)
		s.emit("fortress-destroyed")
	default:
		f.Vulnerability = 0
		s.Resets++
		s.emit("vlner-reset")
	}
	f.Hit = s.Tick
}

func (s *cmu) die(event string) {
	s.Ship.Alive, s.Ship.Thrusting, s.Ship.Died = false, false, s.Tick
	s.Deaths++
	s.award(s.rules.Points.Death)
	s.emit(event)
}

func (s *cmu) award(points int) {
	s.RawPoints += points
	s.Points = max(s.Points+points, 0)
}

func (s *cmu) View(game.Role) any {
	v := &View{
		Missiles:  s.Missiles.bodies(),
		Shells:    s.Shells.bodies(),
		Thrusting: s.Ship.Thrusting,
		Panel:     Panel{Points: s.Points, Vulnerability: s.Fortress.Vulnerability},
	}
	if s.Ship.Alive {
		v.Ship = &Body{Pos: s.Ship.Pos, Vel: s.Ship.Vel, Angle: s.Ship.Angle}
	} else if s.Ship.Died == s.Tick {
		v.Blasts = append(v.Blasts, Blast{shipBlast, s.Ship.Pos})
	}
	if s.Fortress.Alive {
		v.Fortress = &Body{Pos: s.rules.centre, Angle: s.Fortress.Angle}
	} else if s.Fortress.Died == s.Tick {
		v.Blasts = append(v.Blasts, Blast{fortressBlast, s.rules.centre})
	}
	return v
}

func (s *cmu) Scores() game.Scores {
	return s.Tapper.addScores(game.Scores{
		game.Total:       float64(s.RawPoints),
		pointsScore.Name: float64(s.Points),
		killsScore.Name:  float64(s.Kills),
		deathsScore.Name: float64(s.Deaths),
		shotsScore.Name:  float64(s.Fired),
		resetsScore.Name: float64(s.Resets),
	}, &s.rules.Tapper)
}
