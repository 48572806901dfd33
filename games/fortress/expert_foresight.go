package fortress

import (
	"cmp"
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// A foresight lets an expert with a reaction time act on where things will be
// when its hands move. Without it, one tick of delay makes every turn overshoot.
//
// It carries on what is on the screen, with the expert's own presses that have
// yet to show. It cannot foresee a mine, a symbol, an explosion or a partner.
type foresight struct {
	motion
	delay   int
	pending []presses // oldest first
	held    presses
}

type presses struct{ turn, thrust, fire float64 }

// motion is as much of a preset's physics as it takes.
type motion struct {
	tick                   game.Millis
	centre                 dmath.Vec
	turnRate, acceleration float64
	missileSpeed, reach    float64
	autoturn               bool
	firesFirst             bool // a missile leaves before the ship moves
}

func (r *classicRules) motion() motion {
	return motion{
		tick: game.ToMillis(r.Tick), centre: r.centre(), turnRate: r.Ship.TurnRate, acceleration: r.Ship.Acceleration,
		missileSpeed: r.Missile.Speed, reach: r.Field.Reach, autoturn: r.Ship.Autoturn,
	}
}

func (p *classicPilot) motion() motion { return p.rules.motion() }
func (b brake) motion() motion         { return b.rules.motion() }
func (c racer) motion() motion         { return c.rules.motion() }

func (p *cmuPilot) motion() motion {
	r := p.rules
	return motion{
		tick: game.ToMillis(r.Tick), centre: r.centre, turnRate: r.Ship.TurnRate, acceleration: r.Ship.Acceleration,
		missileSpeed: r.Missile.Speed, reach: r.Missile.Reach, autoturn: r.Ship.Autoturn, firesFirst: true,
	}
}

func (m *marksman) motion() motion {
	r := m.rules
	return motion{tick: game.ToMillis(r.Tick), turnRate: r.Ship.TurnRate, missileSpeed: r.Missile.Speed, reach: r.Field.Reach}
}

// Anticipate implements [agent.Anticipator].
func (e *expert) Anticipate(delay int) {
	for _, s := range e.skills {
		if pilot, ok := s.(interface{ motion() motion }); ok {
			e.foresight = &foresight{motion: pilot.motion(), delay: delay, pending: make([]presses, delay)}
		}
	}
}

// note takes the expert's answer to a frame.
func (s *foresight) note(inputs []game.Input) {
	for _, in := range inputs {
		switch in.Control {
		case shipTurn:
			s.held.turn = in.Value
		case shipThrust:
			s.held.thrust = in.Value
		case missileFire:
			s.held.fire = in.Value
		}
	}
	s.pending = append(slices.Delete(s.pending, 0, 1), s.held)
}

// foresee moves a frame on by the delay.
func (s *foresight) foresee(f frame) frame {
	v := *f.View
	v.Missiles = slices.Clone(v.Missiles)
	if v.Ship != nil {
		v.Ship = new(*v.Ship)
	}
	if v.Mine != nil {
		v.Mine = new(*v.Mine)
	}
	f.View, f.lag = &v, s.delay
	for _, p := range s.pending {
		f.tick, f.time = f.tick+1, f.time+s.tick
		s.step(&f, p)
	}
	return f
}

func (s *foresight) step(f *frame, p presses) {
	fire := func() {
		if p.fire != 0 && f.Ship != nil {
			f.Missiles = append(f.Missiles, Body{Pos: f.Ship.Pos, Vel: dmath.Dir(f.Ship.Angle).Scale(s.missileSpeed)})
		}
	}
	if s.firesFirst {
		fire()
	}
	if ship := f.Ship; ship != nil {
		ship.Angle = dmath.Normal(ship.Angle + float64(p.turn*s.turnRate))
		if s.autoturn {
			ship.Angle = cmp.Or(f.Mine, &Body{Pos: s.centre}).Pos.Sub(ship.Pos).Angle()
		}
		f.Thrusting = f.Thrusting || p.thrust != 0
		ship.Vel = ship.Vel.Add(dmath.Dir(ship.Angle).Scale(float64(p.thrust * s.acceleration)))
		ship.Pos = ship.Pos.Add(ship.Vel)
	}
	if f.Mine != nil {
		f.Mine.Pos = f.Mine.Pos.Add(f.Mine.Vel)
	}
	flying := f.Missiles[:0]
	for _, m := range f.Missiles {
		if f.Mine != nil && within(m.Pos, f.Mine.Pos.Sub(f.Mine.Vel), s.reach) {
			m.Pos = f.Mine.Pos // where it stays, so that the mine is still seen to be doomed
		} else if m.Pos = m.Pos.Add(m.Vel); f.Fortress != nil && within(m.Pos, s.centre, s.reach) {
			f.landings = append(f.landings, f.tick)
			continue
		}
		flying = append(flying, m)
	}
	f.Missiles = flying
	if !s.firesFirst {
		fire()
	}
}
