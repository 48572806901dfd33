package ctf

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/drillhall/drillhall/game"
)

// Step takes the stages of a tick in order. All shots are fired before any does
// harm and before anyone moves, so they meet the places that the last view showed,
// and neither side gains from its place in the list.
func (s *state) Step(inputs []game.Input) game.Outcome {
	s.Tick++
	s.events, s.Shots, s.Messages = s.events[:0], s.Shots[:0], nil
	if s.time(s.Tick)/time.Second > s.time(s.Tick-1)/time.Second {
		s.recover()
	}
	for i := range inputs {
		s.obey(&inputs[i])
	}
	for i := range s.Troops {
		if t := &s.Troops[i]; t.Hands[fire].Take() != 0 && t.alive() {
			s.shoot(t, t.facing)
		}
	}
	s.wound()
	for i := range s.Troops {
		t := &s.Troops[i]
		s.move(t)
		s.makePacks(t)
		t.wishes = wishes{}
	}
	s.takePacks()
	s.takeFlag()
	if s.Winner = s.winner(); s.Winner != "" {
		s.events = append(s.events, game.Event{Name: "won", Value: s.Winner})
	}
	return game.Outcome{Events: s.events, Done: s.Winner != ""}
}

func (s *state) time(tick int) time.Duration { return time.Duration(tick) * s.r.Tick }

// recover gives the living what each second brings.
func (s *state) recover() {
	for i := range s.Troops {
		if t := &s.Troops[i]; t.alive() {
			t.Power = min(t.Power+1, full)
			t.Health = min(t.Health+t.rank.Heals, t.rank.Health)
			t.Sent = 0
		}
	}
}

var calls = map[operation]string{callMedic: Medic, callAmmo: Ammo, callBackup: Backup}

func (s *state) obey(in *game.Input) {
	o, known := s.r.orders[in.Control]
	t := &s.Troops[o.troop]
	var err error
	switch op := o.operation; {
	case !known || !t.alive():
	case op <= fire:
		t.Hands[op].Set(in.Value)
	case op < goTo:
		pressed := t.Hands[op].Set(in.Value)
		t.Hands[op].Take()
		if pressed && op == supply {
			err = s.orderPacks(t)
		} else if pressed {
			err = s.call(t, calls[op])
		}
	case in.Presence != "":
	case op == stop:
		t.Route, t.going = nil, false
	case op <= shootAt:
		err = s.obeyPoint(t, op, in.Args)
	default:
		err = s.obeyWords(t, op, in.Args)
	}
	if err != nil {
		s.refuse(t, o.operation, err)
	}
}

func (s *state) obeyPoint(t *troop, op operation, args json.RawMessage) error {
	const farthest = 1e6
	var p Point
	if err := json.Unmarshal(args, &p); err != nil || max(p.X, -p.X, p.Z, -p.Z) > farthest {
		return errors.New("that point is too far off the map")
	}
	switch aim := t.to(p); {
	case op == goTo || op == walkTo:
		if !s.r.field.Floor(p) {
			return errors.New("that point is in a wall")
		}
		t.goal, t.going, t.routed = p, true, op == goTo && s.r.Walk.Routes
	case op == lookAt:
		t.face(aim)
	case !s.r.Shot.FreeAim:
		if s.canShoot(t) {
			t.face(aim)
			t.turned = true
			s.shoot(t, t.facing)
		}
	case aim.Len() == 0:
		s.shoot(t, t.facing)
	default:
		s.shoot(t, aim.WithLen(1))
	}
	return nil
}

// winner gives a flag that comes home in the last tick to the Allies.
func (s *state) winner() string {
	fielded, standing := false, false
	for i := range s.Troops {
		if t := &s.Troops[i]; t.Flag == 1 && s.r.field.Allied.holds(t.Point) {
			return Allied
		} else if t.side == 0 {
			fielded, standing = true, standing || t.alive()
		}
	}
	if s.time(s.Tick) >= s.r.Duration || s.r.Wipeout && fielded && !standing {
		return Axis
	}
	return ""
}
