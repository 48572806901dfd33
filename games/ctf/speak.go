package ctf

import (
	"errors"
	"math"
	"slices"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
	"github.com/drillhall/drillhall/internal/asl"
)

// A speaker is a troop as an AgentSpeak program of pyGOMAS knows it. This file has
// its beliefs, speak_actions.go its actions, and speak_messages.go its messages.
type speaker struct {
	r    *rules
	me   Member
	dice dmath.Rand

	was     *Troop // in the latest frame, or nil before the first
	sighted bool   // it is blind until it has moved or turned
	facing  float64
	goals   []asl.List          // of each .goto, until it is known to have a route
	goal    asl.List            // of the route that it is on
	asked   map[string][]string // the beliefs that await each service's listing

	inputs []game.Input
	fired  int // in this tick
}

// Embody implements [asl.World].
func (r *rules) Embody(role game.Role, seed uint64) (asl.Body, error) {
	held := r.held(nil, role)
	if len(held) != 1 || len(role.Controls) != int(operations) {
		return nil, errors.New("an AgentSpeak program needs all the controls of one troop, and no others")
	}
	return &speaker{r: r, me: r.members[held[0]], dice: dmath.NewRand(seed, 0), asked: map[string][]string{}}, nil
}

func (s *speaker) Name() string { return s.me.Name }

// The numbers by which pyGOMAS knows things.
var (
	teamNumbers  = map[string]asl.Number{Allied: 100, Axis: 200}
	classNumbers = map[string]asl.Number{Soldier: 1, Medic: 2, FieldOp: 4}
	packNumbers  = map[string]asl.Number{Medic: 1001, Ammo: 1002, Flag: 1003}
)

func (s *speaker) class(rank string) asl.Number { return classNumbers[s.r.rankOf(rank).Like] }

func (p Point) term() asl.List { return asl.List{asl.Number(p.X), asl.Number(0), asl.Number(p.Z)} }

func perceive(mind *asl.Agent, name string, args ...asl.Term) { mind.Perceive(name, args) }

// Sense implements [asl.Body].
func (s *speaker) Sense(mind *asl.Agent, f agent.Frame) bool {
	view := f.View.(*View)
	t := &view.Troops[0]
	s.fired = 0
	if t.Health == 0 {
		mind.Halt()
		return false
	}
	if s.was == nil {
		s.brief(mind, t)
	}
	s.feel(mind, t)
	s.depart(mind, f.Events)
	for _, e := range f.Events {
		s.hear(mind, t, e)
	}
	s.was = t
	if view.Looked && s.sighted {
		s.look(mind, view)
	}
	return true
}

func (s *speaker) brief(mind *asl.Agent, t *Troop) {
	const low = asl.Number(50)
	s.was = t
	perceive(mind, "name", asl.Atom(s.me.Name))
	perceive(mind, "team", teamNumbers[t.Team])
	perceive(mind, "class", s.class(t.Rank))
	perceive(mind, "base", s.r.field.Base(t.Team).Home.term())
	perceive(mind, "position", t.Pos.term())
	perceive(mind, "health", asl.Number(t.Health))
	perceive(mind, "ammo", asl.Number(t.Ammo))
	perceive(mind, "threshold_health", low)
	perceive(mind, "threshold_ammo", low)
	perceive(mind, "threshold_aim", asl.Number(1))
	perceive(mind, "threshold_shots", asl.Number(1))
	perceive(mind, "flag", s.r.field.Flag.term())
}

// feel reports what has changed in the troop, but for its health: a medic's healing of itself goes unreported.
func (s *speaker) feel(mind *asl.Agent, t *Troop) {
	if t.Pos != s.was.Pos {
		s.sighted = true
		mind.Offer("position", func() [][]asl.Term { return [][]asl.Term{{t.Pos.term()}} })
	}
	if t.Velocity != s.was.Velocity {
		mind.Offer("velocity", func() [][]asl.Term { return [][]asl.Term{{t.Velocity.term()}} })
	}
	if s.sighted {
		s.facing = t.Heading
		mind.Offer("heading", func() [][]asl.Term { return [][]asl.Term{{point(dmath.Dir(t.Heading)).term()}} })
	}
	if t.Ammo != s.was.Ammo {
		perceive(mind, "ammo", asl.Number(t.Ammo))
	}
}

// depart reports the latest .goto, unless the game has found no way there.
func (s *speaker) depart(mind *asl.Agent, events []game.Event) {
	if len(s.goals) == 0 {
		return
	}
	s.goal, s.goals = s.goals[len(s.goals)-1], s.goals[:0]
	if !slices.ContainsFunc(events, func(e game.Event) bool { return e.Name == "blocked" }) {
		perceive(mind, "destination", s.goal)
	}
}

func (s *speaker) hear(mind *asl.Agent, t *Troop, e game.Event) {
	switch e.Name {
	case "arrived":
		reached := e.Value.(Point)
		if asked, _ := pointOf(s.goal); asked == reached {
			perceive(mind, "target_reached", s.goal)
		} else {
			perceive(mind, "target_reached", reached.term())
		}
	case "hit":
		perceive(mind, "health", asl.Number(t.Health))
	case "pack-taken":
		kind := "fieldops"
		if e.Value == Medic {
			kind = Medic
			perceive(mind, "health", asl.Number(t.Health))
		}
		perceive(mind, "pack_taken", asl.Atom(kind), asl.Number(s.r.scene.PackGives))
	case "flag-taken":
		perceive(mind, "flag_taken")
	case "directory":
		s.readListing(mind, e.Value.(Listing))
	case "message":
		s.receive(mind, e.Value.(Message))
	}
}

// look leaves the last sightings of a kind standing when there are none.
func (s *speaker) look(mind *asl.Agent, view *View) {
	me := s.was
	sighting := func(id int, what asl.Number, health int, at Point) []asl.Term {
		d := me.Pos.to(at)
		radians := math.Abs(dmath.Turn(me.Heading, d.Angle())) * (math.Pi / 180)
		return []asl.Term{asl.Number(id), what, asl.Number(radians), asl.Number(d.Len()), asl.Number(health), at.term()}
	}
	for i, name := range [...]string{"enemies_in_fov", "friends_in_fov"} {
		counts := func(other Sighting) bool { return (other.Team == me.Team) == (i == 1) }
		if !slices.ContainsFunc(view.Seen, counts) {
			continue
		}
		mind.Offer(name, func() (each [][]asl.Term) {
			for id, other := range view.Seen {
				if counts(other) {
					each = append(each, sighting(id, s.class(other.Rank), other.Health, other.Pos))
				}
			}
			return each
		})
	}
	if len(view.Packs) > 0 {
		mind.Offer("packs_in_fov", func() (each [][]asl.Term) {
			for i, pack := range view.Packs {
				each = append(each, sighting(len(view.Seen)+i, packNumbers[pack.Kind], -1, pack.Pos))
			}
			return each
		})
	}
}
