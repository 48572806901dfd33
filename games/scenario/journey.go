package scenario

import (
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// A route is the smooth curve through four points, at equal times.
type route struct {
	Points   [4][3]float64 `json:"points"`
	Duration game.Millis   `json:"duration"`
	Loop     bool          `json:"loop,omitempty"`
}

// A journey is a thing's progress along one of its routes.
type journey struct {
	Route   string      `json:"route"`
	Time    game.Millis `json:"time"`
	Loop    bool        `json:"loop,omitempty"`
	Playing bool        `json:"playing,omitempty"`
}

// at interpolates by Neville's scheme, with u from 0 to 1.
func (r route) at(u float64) [3]float64 {
	p, t := r.Points, float64(3*u)
	for span := 1; span < len(p); span++ {
		for i := range len(p) - span {
			share := (t - float64(i)) / float64(span)
			for axis := range p[i] {
				p[i][axis] += float64(share * (p[i+1][axis] - p[i][axis]))
			}
		}
	}
	return p[0]
}

// travel moves whatever is on a journey.
func (s *state) travel() {
	for _, id := range s.order() {
		if j := s.Objects[id].Journey; j != nil && j.Playing {
			e := *s.Objects[id]
			advance(&e.Thing, &e.secrets)
			s.put(id, &e)
		}
	}
	for _, p := range s.People {
		if p.Journey != nil && p.Journey.Playing {
			advance(&p.Thing, &p.secrets)
		}
	}
}

func advance(t *Thing, hidden *secrets) {
	j := *hidden.Journey
	r := hidden.Routes[j.Route]
	j.Time = min(j.Time+tick, r.Duration)
	u := float64(j.Time / r.Duration)
	here, before := r.at(u), r.at(u-0.001)
	t.X, t.Y, t.Z = rounded(here[0]), rounded(here[1]), rounded(here[2])
	if way := (dmath.Vec{X: here[0] - before[0], Y: here[2] - before[2]}); way.Len() > 1e-6 {
		t.Heading = heading(way.Angle())
	}
	if j.Time == r.Duration {
		j.Time, j.Playing = 0, j.Loop
	}
	hidden.Journey = &j
}
