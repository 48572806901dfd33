package ctf

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
	"github.com/drillhall/drillhall/internal/asl"
)

// maxOrders keeps a troop well within the inputs that an agent may send in a turn.
const maxOrders = 100

// Actions implements [asl.World].
func (*rules) Actions(body asl.Body) asl.Actions {
	s, _ := body.(*speaker) // or nil, and then no action is done
	all := asl.Actions{}
	does := func(name string, arity int, do func(*asl.Agent, []asl.Term) error) {
		all[asl.Key{Name: name, Arity: arity}] = asl.Action{Do: func(mind *asl.Agent, args []asl.Term) (asl.Term, error) {
			if len(s.inputs) >= maxOrders {
				return nil, fmt.Errorf("a troop can take up to %d actions in a tick; put a .wait in any loop", maxOrders)
			}
			return nil, do(mind, args)
		}}
	}
	does(".goto", 1, s.goTo)
	does(".stop", 0, func(*asl.Agent, []asl.Term) error { s.goals = s.goals[:0]; return s.order(stop, struct{}{}) })
	does(".look_at", 1, s.lookAt)
	does(".turn", 1, s.turn)
	does(".shoot", 2, s.shoot)
	does(".cure", 0, func(*asl.Agent, []asl.Term) error { return s.supply(Medic, "a medic") })
	does(".reload", 0, func(*asl.Agent, []asl.Term) error { return s.supply(Ammo, "a field op") })
	does(".send", 3, s.send)
	does(".register_service", 1, s.offer)
	does(".get_service", 1, s.askFor)
	does(".get_medics", 0, func(*asl.Agent, []asl.Term) error { return s.ask(Medic, "myMedics") })
	does(".get_fieldops", 0, func(*asl.Agent, []asl.Term) error { return s.ask("fieldops", "myFieldops") })
	does(".get_backups", 0, func(*asl.Agent, []asl.Term) error { return s.ask(Backup, "myBackups") })

	gives := func(name string, arity int, do func(*asl.Agent, []asl.Term) (asl.Term, error)) {
		all[asl.Key{Name: name, Arity: arity}] = asl.Action{Gives: true, Do: do}
	}
	gives(".create_control_points", 4, s.controlPoints)
	gives(".shuffle", 2, s.shuffle)
	gives(".random_shift", 2, s.randomShift)
	gives(".delete", 3, deleteItem)
	return all
}

// Inputs implements [asl.Body].
func (s *speaker) Inputs() (inputs []game.Input) {
	inputs, s.inputs = s.inputs, s.inputs[:0]
	return inputs
}

func (s *speaker) order(op operation, args any) error {
	encoded, err := json.Marshal(args)
	s.inputs = append(s.inputs, game.Input{Control: s.control(op), Args: encoded})
	return err
}

func (s *speaker) control(op operation) string { return s.r.roles[s.r.byName[s.me.ID]].Controls[op] }

func pointOf(t asl.Term) (Point, error) {
	if list, ok := t.(asl.List); ok && len(list) == 3 {
		x, isX := list[0].(asl.Number)
		if z, isZ := list[2].(asl.Number); isX && isZ {
			return Point{float64(x), float64(z)}, nil
		}
	}
	return Point{}, asl.Want("a point, [X, Y, Z]", t)
}

func numberOf(t asl.Term) (float64, error) {
	if n, ok := t.(asl.Number); ok {
		return float64(n), nil
	}
	return 0, asl.Want("a number", t)
}

func listOf(t asl.Term) (asl.List, error) {
	if list, ok := t.(asl.List); ok {
		return slices.Clone(list), nil
	}
	return nil, asl.Want("a list", t)
}

// goTo keeps the old route if the point is in a wall.
func (s *speaker) goTo(_ *asl.Agent, args []asl.Term) error {
	p, err := pointOf(args[0])
	if err != nil || !s.r.field.Floor(p) {
		return err
	}
	s.goals = append(s.goals, args[0].(asl.List))
	return s.order(goTo, p)
}

func (s *speaker) lookAt(_ *asl.Agent, args []asl.Term) error {
	p, err := pointOf(args[0])
	if err != nil || p == s.was.Pos {
		return err
	}
	return s.face(s.was.Pos.to(p).Angle())
}

func (s *speaker) turn(_ *asl.Agent, args []asl.Term) error {
	radians, err := numberOf(args[0])
	if err != nil {
		return err
	}
	return s.face(s.facing + float64(math.Mod(radians, 2*math.Pi)*(180/math.Pi)))
}

// face looks far off, so that a step taken meanwhile changes little.
func (s *speaker) face(degrees float64) error {
	const far = 10_000
	s.facing, s.sighted = dmath.Normal(degrees), true
	return s.order(lookAt, s.was.Pos.plus(dmath.Dir(s.facing).Scale(far)).rounded())
}

// shoot fires one round, since that is threshold_shots, and asks for none that the rules would not fire.
func (s *speaker) shoot(_ *asl.Agent, args []asl.Term) error {
	rounds, err := numberOf(args[0])
	p, errPoint := pointOf(args[1])
	if err = errors.Join(err, errPoint); err != nil || rounds < 1 || s.fired >= min(s.r.Shot.Rounds, s.was.Ammo) {
		return err
	}
	s.fired++
	return s.order(shootAt, p)
}

func (s *speaker) supply(kind, who string) error {
	if rank := s.r.rankOf(s.me.Rank); rank.Packs != kind {
		return fmt.Errorf("only %s can, and this is a %s", who, rank.Name)
	}
	s.inputs = append(s.inputs, game.Input{Control: s.control(supply), Value: 1}, game.Input{Control: s.control(supply)})
	return nil
}

// controlPoints returns different whole-number points on the floor of a square.
func (s *speaker) controlPoints(mind *asl.Agent, args []asl.Term) (asl.Term, error) {
	const most, triesEach = 1000, 50
	centre, err := pointOf(args[0])
	radius, errRadius := numberOf(args[1])
	wanted, errWanted := numberOf(args[2])
	if err = errors.Join(err, errRadius, errWanted); err != nil {
		return nil, err
	} else if wanted > most || radius < 0 || radius > maxCells*Cell {
		return nil, fmt.Errorf("it makes up to %d points, within 0 to %d units", most, maxCells*Cell)
	}
	near := func(x float64) float64 { return math.Trunc(x) + float64(s.dice.IntN(2*int(radius)+1)-int(radius)) }
	points, taken := asl.List{}, map[Point]bool{}
	for tries := triesEach * int(wanted); len(points) < int(wanted); tries-- {
		mind.Spend(1)
		if tries == 0 {
			return nil, fmt.Errorf("there is too little floor within %v units of %s for %v points", radius, asl.Format(args[0]), wanted)
		}
		if p := (Point{near(centre.X), near(centre.Z)}); s.r.field.Floor(p) && !taken[p] {
			points, taken[p] = append(points, p.term()), true
		}
	}
	return points, nil
}

func (s *speaker) shuffle(_ *asl.Agent, args []asl.Term) (asl.Term, error) {
	list, err := listOf(args[0])
	dmath.Shuffle(&s.dice, list)
	return list, err
}

func (s *speaker) randomShift(_ *asl.Agent, args []asl.Term) (asl.Term, error) {
	const most = 10
	list, err := listOf(args[0])
	if n := len(list); n > 0 {
		by := ((s.dice.IntN(2*most+1)-most)%n + n) % n
		list = slices.Concat(list[by:], list[:by])
	}
	return list, err
}

// deleteItem leaves a list as it is if it has no such item.
func deleteItem(_ *asl.Agent, args []asl.Term) (asl.Term, error) {
	i, err := numberOf(args[0])
	list, errList := listOf(args[1])
	if i >= 0 && i < float64(len(list)) {
		list = slices.Delete(list, int(i), int(i)+1)
	}
	return list, errors.Join(err, errList)
}
