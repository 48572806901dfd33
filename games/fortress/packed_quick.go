package fortress

import "github.com/drillhall/drillhall/game"

// Each state is a [game.QuickPacker]. It builds on the stack as much of its view
// as is packed, and shows its shots to the cockpit where they lie.

func (s *cmu) Pack(_ game.Role, into []float32) {
	c := cockpit{packer: s.rules.packer()}
	v := View{Thrusting: s.Ship.Thrusting, Panel: Panel{Vulnerability: s.Fortress.Vulnerability}}
	if s.Ship.Alive {
		c.board(&Body{Pos: s.Ship.Pos, Vel: s.Ship.Vel, Angle: s.Ship.Angle})
	}
	if s.Fortress.Alive {
		v.Fortress = &Body{}
	}
	c.spotRack(&c.missiles, &s.Missiles)
	c.spotRack(&c.shells, &s.Shells)
	s.rules.pack(&c, &v, into)
}

func (c *cockpit) spotRack(in *salvo, r *rack) {
	for i := range r.Slots {
		if r.Slots[i].Used {
			c.spot(in, r.Slots[i].shot)
		}
	}
}

func (s *cmu) Total() float64 { return float64(s.RawPoints) }

func (s *classic) Pack(_ game.Role, into []float32) {
	c := cockpit{packer: s.rules.packer()}
	v := View{
		Thrusting: s.Ship.Thrusting, Symbol: s.Bonus.Showing,
		Panel: Panel{Vulnerability: s.Fortress.Vulnerability, Shots: s.Stock},
	}
	c.board(&Body{Pos: s.Ship.Pos, Vel: s.Ship.Vel, Angle: viewAngle(s.Ship.Angle)})
	for _, m := range s.Gun.Missiles {
		c.spot(&c.missiles, m)
	}
	if s.Shell != nil {
		c.spot(&c.shells, *s.Shell)
	}
	if s.Tick == 0 && s.rules.Mine.Enabled {
		v.Foes = s.Layer.Foes
	}
	if s.rules.Fortress.Enabled {
		v.Fortress = &Body{}
	}
	if m := s.Mine; m != nil {
		v.Mine, v.Panel.IFF, v.Panel.Interval = &Body{Pos: m.Pos, Vel: m.Vel}, m.Letter, m.Interval
	}
	s.rules.pack(&c, &v, into)
}

func (s *classic) Total() float64 { return float64(s.total()) }

func (s *aiming) Pack(_ game.Role, into []float32) {
	c, v := cockpit{packer: s.rules.packer()}, View{}
	c.board(&Body{Pos: s.rules.centre(), Angle: viewAngle(s.Ship.Angle)})
	for _, m := range s.Gun.Missiles {
		c.spot(&c.missiles, m)
	}
	if s.Mine != nil {
		v.Mine = &Body{Pos: s.Mine.Pos}
	}
	s.rules.pack(&c, &v, into)
}

func (s *aiming) Total() float64 { return float64(s.Mines + s.Speed) }
