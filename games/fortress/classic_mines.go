package fortress

import (
	"math"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// A mineLayer decides when the next mine comes, and what it is.
type mineLayer struct {
	Foes    string     `json:"foes"`
	Friends string     `json:"friends"`
	Next    int        `json:"next"`  // the tick when one appears, if there is none now
	Kinds   dmath.Rand `json:"kinds"` // two draws a mine
	Places  dmath.Rand `json:"places"`
}

func newMineLayer(r *classicRules, seed uint64) mineLayer {
	l := mineLayer{Kinds: dmath.NewRand(seed, letterStream), Places: dmath.NewRand(seed, spawnStream)}
	letters, n := slices.Clone(r.letters), r.Mine.PerClass
	dmath.Shuffle(&l.Kinds, letters)
	l.Foes, l.Friends = strings.Join(letters[:n], ""), strings.Join(letters[n:2*n], "")
	return l
}

// A mine also carries the player's dealings with it, which end when it does.
type mine struct {
	shot
	Foe    bool        `json:"foe"`
	Letter string      `json:"letter"`
	Born   int         `json:"born"`    // the tick
	BornAt game.Millis `json:"born_at"` // the time

	Weapon   weapon       `json:"weapon"`
	Press    *game.Millis `json:"press,omitempty"` // the first of a double press
	Interval int          `json:"interval"`        // of the last double press, in ms
	Delay    int          `json:"delay"`           // from its birth to being identified, in ms

	doubles []doublePress // finished during this tick
}

type doublePress struct{ first, second game.Millis }

type weapon string

const (
	normal  weapon = "normal"
	armed   weapon = "armed"   // for a foe, by a good double press
	spoiled weapon = "spoiled" // by any press on a friend
)

func (s *classic) moveMine() {
	p, m := &s.rules.Mine, s.Mine
	switch {
	case m == nil:
		if p.Enabled && s.Tick >= s.Layer.Next {
			s.layMine()
		}
	case s.Tick-m.Born >= p.Life:
		s.emit("mine-expired")
		s.endMine()
	default:
		m.move()
		if (s.Tick-m.Born)%p.AimEvery == 0 || !s.rules.onField(m.Pos) {
			s.aimMine()
		}
	}
}

func (s *classic) layMine() {
	r, l := s.rules, &s.Layer
	m := &mine{Foe: l.Kinds.Chance(r.Mine.FoeChance), Born: s.Tick, BornAt: s.Clock, Weapon: normal}
	class, letters := "friend", []rune(l.Friends)
	if m.Foe {
		class, letters = "foe", []rune(l.Foes)
		s.Count.Foes++
	}
	m.Letter = string(letters[l.Kinds.IntN(len(letters))])
	for m.Pos = s.Ship.Pos; m.Pos == s.Ship.Pos || within(m.Pos, s.Ship.Pos, r.Mine.Distance); {
		m.Pos = dmath.Vec{X: l.Places.Float64(), Y: l.Places.Float64()}.Scale(r.Field.Size)
	}
	s.Mine = m
	s.aimMine()
	s.Count.Mines++
	s.emitValue("mine-appeared", m.Letter)
	s.note("mine-class", class)
}

func (s *classic) aimMine() { s.Mine.Vel = s.Ship.Pos.Sub(s.Mine.Pos).WithLen(s.rules.Mine.Speed) }

// shielded reports whether a mine has been left so long that missiles pass
// through the fortress.
func (s *classic) shielded() bool {
	return s.Mine != nil && s.Tick-s.Mine.Born > s.rules.Mine.ShieldAfter
}

// pressIFF takes presses two at a time. It goes by when they were made, so one
// made before the mine appeared is harmless however late it arrives.
func (s *classic) pressIFF(at game.Millis) {
	m := s.Mine
	if m == nil || at < m.BornAt {
		return
	}
	if !m.Foe && m.Weapon == normal {
		m.Weapon = spoiled
		s.note("weapon-spoiled", nil)
	}
	if m.Press == nil {
		m.Press = &at
		return
	}
	m.doubles = append(m.doubles, doublePress{*m.Press, at})
	m.Press = nil
}

// judgeDoublePress goes by whole milliseconds, as the panel shows them.
func (s *classic) judgeDoublePress() {
	p, m := &s.rules.Mine, s.Mine
	if m == nil {
		return
	}
	for _, d := range m.doubles {
		interval := game.Millis(math.Round(float64(d.second - d.first)))
		m.Interval = int(interval)
		s.emitValue("iff-interval", m.Interval)
		if m.Weapon == normal && p.identifies(interval) {
			m.Weapon, m.Delay = armed, int(math.Round(float64(d.second-m.BornAt)))
			s.Count.Identified++
			s.note("foe-identified", m.Delay)
		}
	}
	m.doubles = m.doubles[:0]
}

func (p *mineParams) identifies(interval game.Millis) bool {
	return interval >= game.ToMillis(p.IFFMin) && interval <= game.ToMillis(p.IFFMax)
}

func (s *classic) hitMine() {
	r, m := s.rules, s.Mine
	switch {
	case m.Weapon == armed:
		s.Points += r.Points.Foe
	case m.Weapon == normal && !m.Foe:
		s.Points += r.Points.Friend
		if r.Fortress.Enabled {
			s.Fortress.Vulnerability += r.Mine.Weakens
		}
	default:
		s.emit("missile-absorbed")
		return
	}
	s.Count.MinesShot++
	s.emit("mine-shot")
	s.explode(mineBlast, m.Pos, r.Freeze.Mine)
	s.endMine()
}

// endMine scores Speed for how long the mine lasted and, for a foe, for how
// long it went unidentified.
func (s *classic) endMine() {
	p, m := &s.rules.Speed, s.Mine
	speed := p.speed(s.Tick - m.Born)
	if m.Weapon == armed {
		speed += lookUp(p.ByDelay, m.Delay, int(p.DelayStep.Milliseconds()))
	} else if m.Foe {
		speed += p.ByDelay[len(p.ByDelay)-1]
	}
	s.Speed += speed
	s.emitValue("speed-scored", speed)
	s.clearMine()
}

func (s *classic) clearMine() { s.Mine, s.Layer.Next = nil, s.Tick+s.rules.Mine.Wait }
