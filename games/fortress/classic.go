package fortress

import (
	"encoding/json"
	"io"
	"math"
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// classic is a game of the classic preset, or of one of its part tasks.
// Headings run clockwise from up.
type classic struct {
	rules *classicRules
	effects

	Tick  int         `json:"tick"`
	Clock game.Millis `json:"clock"` // the trial's clock, at the end of this tick's freeze
	Keys  keys        `json:"keys"`
	Ship  struct {
		Pos       dmath.Vec `json:"pos"`
		Vel       dmath.Vec `json:"vel"`
		Angle     float64   `json:"angle"`
		Thrusting bool      `json:"thrusting"`
		Damage    int       `json:"damage"`
		Wrapped   bool      `json:"wrapped"` // since the last sample
		Inner     bool      `json:"inner"`   // at the last sample
	} `json:"ship"`
	Fortress struct {
		Angle         float64 `json:"angle"`
		Vulnerability int     `json:"vulnerability"`
		Locked        int     `json:"locked"` // the tick when it last turned or fired
		Hit           int     `json:"hit"`    // the tick when it was last hit
	} `json:"fortress"`
	Shell *shot     `json:"shell,omitempty"`
	Gun   gun       `json:"gun"`
	Stock int       `json:"stock"`
	Mine  *mine     `json:"mine,omitempty"`
	Layer mineLayer `json:"layer"`
	Bonus bonus     `json:"bonus"`

	// These stay zero, and so unsaved, in a game that has no use for them.
	Starts dmath.Rand `json:"starts,omitzero"`
	Stop   stopping   `json:"stop,omitzero"`
	Gates  int        `json:"gates,omitzero"` // passed so far
	Tally  tally      `json:"tally,omitzero"`

	Points   int           `json:"points"`
	Control  int           `json:"control"`
	Velocity int           `json:"velocity"`
	Speed    int           `json:"speed"`
	Count    classicCounts `json:"count"`
	Tapper   tapper        `json:"tapper,omitzero"`
}

type classicCounts struct {
	Kills      int `json:"kills"`
	Deaths     int `json:"deaths"`
	ShellHits  int `json:"shell_hits"`
	MineHits   int `json:"mine_hits"`
	Offered    int `json:"offered"`
	Taken      int `json:"taken"`
	Mines      int `json:"mines"`
	MinesShot  int `json:"mines_shot"`
	Foes       int `json:"foes"`
	Identified int `json:"identified"`
	Fired      int `json:"fired"`
	Resets     int `json:"resets"`
	Wraps      int `json:"wraps"`
}

func (r *classicRules) blank() *classic {
	return &classic{rules: r, effects: effects{report: newReport()}}
}

func (r *classicRules) New(seed uint64) game.State {
	s := r.blank()
	s.Stock = r.Missile.Stock
	s.Layer = newMineLayer(r, seed)
	s.Bonus.Rand = dmath.NewRand(seed, bonusStream)
	if r.Ship.random() {
		s.Starts = dmath.NewRand(seed, startStream)
	}
	s.resetScene()
	return s
}

func (r *classicRules) Restore(saved []byte) (game.State, error) { return restore(r.blank(), saved) }

func (s *classic) Save() ([]byte, error) { return json.Marshal(s) }

func (s *classic) SaveTo(w io.Writer) error { return json.NewEncoder(w).Encode(s) }

func (s *classic) Step(inputs []game.Input) game.Outcome {
	s.clear()
	s.Tick++
	s.Clock += game.ToMillis(s.rules.Tick)

	s.read(inputs)
	s.fly()
	s.shoot()
	s.moveMine()
	if !s.collideShip() {
		s.collideMissiles()
	}
	s.moveShell()
	s.track()
	s.judgeDoublePress()
	s.sample()
	s.advanceBonus()
	s.judgeStop()
	if s.rules.part {
		s.Tally.add(s)
	}

	s.Clock += s.hold
	return s.outcome(s.Tick >= s.rules.ticks())
}

func (s *classic) read(inputs []game.Input) {
	for i := range inputs {
		in := &inputs[i]
		if !s.Keys.set(in) {
			continue
		}
		switch in.Control {
		case missileFire:
			s.pullTrigger()
		case mineIdentify:
			s.pressIFF(in.At)
		case bonusPoints, bonusMissiles:
			s.pressBonus(in.Control)
		case tapperTap:
			s.Tapper.tap(in.At, &s.rules.Tapper, &s.report)
		}
	}
}

// fly moves the ship, which knows no friction.
func (s *classic) fly() {
	r, ship := s.rules, &s.Ship
	ship.Angle = dmath.Normal(ship.Angle + float64(s.Keys.turn(r.Ship.TurnThreshold)*r.Ship.TurnRate))
	if ship.Thrusting = s.Keys.Thrust.Take() != 0; ship.Thrusting {
		v, limit := ship.Vel.Add(forward(ship.Angle).Scale(r.Ship.Acceleration)), r.Ship.MaxSpeed
		ship.Vel = dmath.Vec{X: min(max(v.X, -limit), limit), Y: min(max(v.Y, -limit), limit)}
	}
	if r.Ship.Orbit > 0 {
		ship.Vel = r.carry(ship.Pos)
	}
	from := ship.Pos
	ship.Pos = ship.Pos.Add(ship.Vel)
	s.passGate(from)

	if !r.onField(ship.Pos) {
		ship.Pos = dmath.Vec{X: wrap(ship.Pos.X, r.Field.Size), Y: wrap(ship.Pos.Y, r.Field.Size)}
		ship.Wrapped = true
		s.Count.Wraps++
		s.emit("ship-wrapped")
	}
	if r.Fortress.Enabled && r.collide(ship.Pos, r.centre()) {
		ship.Vel = dmath.Vec{}.Sub(ship.Vel)
		ship.Pos = ship.Pos.Add(ship.Vel)
		s.emit("ship-bounced")
	}
	s.autoturn()
}

// wrap puts what has left the field exactly on the opposite edge.
func wrap(x, size float64) float64 {
	switch {
	case x < 0:
		return size
	case x > size:
		return 0
	}
	return x
}

func (s *classic) pullTrigger() { s.Gun.Waiting = s.Stock > 0 || s.rules.Missile.Borrow }

func (s *classic) shoot() {
	r := s.rules
	s.autofire()
	if !s.Gun.advance(s.Ship.Pos, s.Ship.Angle, &r.Missile.gunParams, &r.dosParams) {
		return
	}
	if s.Stock--; s.Stock < 0 {
		s.Points += r.Points.Borrowed
	}
	s.Count.Fired++
	s.emit("missile-fired")
}

// collideShip applies a mine or a shell that has reached the ship.
func (s *classic) collideShip() (hit bool) {
	r := s.rules
	switch {
	case s.Mine != nil && r.collide(s.Mine.Pos, s.Ship.Pos):
		s.Count.MineHits++
		s.emit("mine-hit-ship")
	case s.Shell != nil && r.collide(s.Shell.Pos, s.Ship.Pos):
		s.Count.ShellHits++
		s.emit("shell-hit-ship")
	default:
		return false
	}

	if s.Ship.Damage++; s.Ship.Damage >= r.Ship.Hits {
		s.Ship.Damage = 0
		s.Points += r.Points.Death
		s.Count.Deaths++
		s.emit("ship-destroyed")
		s.explode(shipBlast, s.Ship.Pos, r.Freeze.Explosion)
		s.resetScene()
		return true
	}
	s.Points += r.Points.Damage
	s.emit("ship-damaged")
	s.explode(damageBlast, s.Ship.Pos, r.Freeze.Damage)
	s.Shell, s.Gun.Missiles = nil, s.Gun.Missiles[:0]
	if s.Mine != nil {
		s.endMine()
	}
	return true
}

func (s *classic) collideMissiles() {
	r := s.rules
	// A hit can reset the scene, which empties the list.
	for i := 0; i < len(s.Gun.Missiles); {
		pos := s.Gun.Missiles[i].Pos
		onMine := s.Mine != nil && r.collide(pos, s.Mine.Pos)
		onFortress := r.Fortress.Enabled && !s.shielded() && r.collide(pos, r.centre())
		if !onMine && !onFortress {
			i++
			continue
		}
		s.Gun.Missiles = slices.Delete(s.Gun.Missiles, i, i+1)
		if onMine {
			s.hitMine()
		} else {
			s.hitFortress()
		}
	}
}

// hitFortress applies a missile strike. Spaced hits wear the fortress down; a
// double then destroys it. Doubling too early undoes the damage, so that
// hammering the trigger never pays.
func (s *classic) hitFortress() {
	r, f := s.rules, &s.Fortress
	if s.Mine != nil && s.Mine.Weapon != normal {
		s.emit("missile-absorbed")
		return
	}
	double := s.Tick-f.Hit < r.Fortress.Double
	f.Hit = s.Tick
	s.emit("hit-fortress")
	switch {
	case !double:
		f.Vulnerability++
		s.Points += r.Points.Hit
		s.emit("vlner-increased")
	case f.Vulnerability < r.Fortress.Weak:
		f.Vulnerability = 0
		s.Count.Resets++
		s.emit("vlner-reset")
	default:
		s.Points += r.Points.Kill
		s.Count.Kills++
		s.emit("fortress-destroyed")
		s.explode(fortressBlast, r.centre(), r.Freeze.Explosion)
		s.resetScene()
	}
}

func (s *classic) moveShell() {
	if s.Shell == nil {
		return
	}
	s.Shell.move()
	if !s.rules.onField(s.Shell.Pos) {
		s.Shell = nil
	}
}

// track lets the fortress fire and then turn. Turning spoils its lock, so a
// ship that circles fast enough is never fired on.
func (s *classic) track() {
	r, f := s.rules, &s.Fortress
	if !r.Fortress.Enabled {
		return
	}
	if r.Shell.Enabled && s.Shell == nil && s.Tick-f.Locked > r.Fortress.Lock {
		aim := forward(f.Angle)
		s.Shell = &shot{r.centre().Add(aim.Scale(r.Shell.Offset)), aim.Scale(r.Shell.Speed)}
		f.Locked = s.Tick
		s.emit("fortress-fired")
	}
	if toShip := bearing(s.Ship.Pos.Sub(r.centre())); math.Abs(dmath.Turn(f.Angle, toShip)) > r.Fortress.Slack {
		f.Angle, f.Locked = toShip, s.Tick
	}
}

// sample scores where the ship is, and how fast.
func (s *classic) sample() {
	r, ship := s.rules, &s.Ship
	if s.Tick%r.Sample.Every != 0 {
		return
	}
	if r.Control.Enabled {
		s.scoreControl()
	}
	switch {
	case !r.Velocity.Enabled:
	case ship.Vel.Len() < r.Velocity.Limit:
		s.Velocity += r.Velocity.Slow
	default:
		s.Velocity += r.Velocity.Fast
	}
	if r.Track.Enabled && !r.between(ship.Pos) {
		s.Points += r.Points.OffTrack
		s.emit("off-track")
	}
}

// scoreControl takes the hexagons for circles.
func (s *classic) scoreControl() {
	r, ship := s.rules, &s.Ship
	inner := within(ship.Pos, r.centre(), r.Control.Inner)
	switch {
	case inner && !ship.Inner:
		s.Control += r.Control.Entered
	case within(ship.Pos, r.centre(), r.Control.Outer):
		s.Control += r.Control.Inside
	default:
		s.Control += r.Control.Outside
	}
	if ship.Wrapped {
		s.Control += r.Control.Wrap
	}
	ship.Inner, ship.Wrapped = inner, false
}

// resetScene follows the destruction of ship or fortress, or a stop. Scores, the
// stock of missiles and the ship's damage carry on.
func (s *classic) resetScene() {
	r, f := s.rules, &s.Fortress
	f.Angle, f.Vulnerability = dmath.Normal(r.Fortress.StartAngle), 0
	f.Locked, f.Hit = s.Tick, s.Tick-r.Fortress.Double
	s.Shell, s.Gun = nil, gun{Missiles: s.Gun.Missiles[:0]}
	s.clearMine()
	s.blankBonus()
	s.launch()
}

func (s *classic) View(game.Role) any {
	r := s.rules
	v := &View{
		Ship:      &Body{Pos: s.Ship.Pos, Vel: s.Ship.Vel, Angle: viewAngle(s.Ship.Angle)},
		Missiles:  s.Gun.bodies(),
		Thrusting: s.Ship.Thrusting,
		Symbol:    s.Bonus.Showing,
		Blasts:    append([]Blast(nil), s.Blasts...),
		Panel: Panel{
			Points: s.Points, Control: s.Control, Velocity: s.Velocity, Speed: s.Speed,
			Vulnerability: s.Fortress.Vulnerability, Shots: s.Stock,
			Stops: s.Stop.Made, Laps: s.Gates / len(r.big),
		},
	}
	// Through the freeze after a stop, the screen still shows the stopped ship.
	if r.showsPace() && !slices.ContainsFunc(s.Blasts, func(b Blast) bool { return b.Kind == stopBlast }) {
		// Rounding down keeps the reading on the same side of a limit as the speed.
		v.Panel.Pace = math.Floor(float64(s.Ship.Vel.Len()*10)) / 10
	}
	if r.Track.Enabled {
		inner, outer := r.gate(s.Gates)
		v.Gate = []dmath.Vec{inner, outer}
	}
	if s.Tick == 0 && r.Mine.Enabled {
		v.Foes = s.Layer.Foes
	}
	if r.Fortress.Enabled {
		v.Fortress = &Body{Pos: r.centre(), Angle: viewAngle(s.Fortress.Angle)}
	}
	if s.Shell != nil {
		v.Shells = []Body{s.Shell.body()}
	}
	if m := s.Mine; m != nil {
		v.Mine = &Body{Pos: m.Pos, Vel: m.Vel}
		v.Panel.IFF, v.Panel.Interval = m.Letter, m.Interval
	}
	return v
}
