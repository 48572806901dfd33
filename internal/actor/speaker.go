package actor

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"strings"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/asl"
	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/internal/star"
	"github.com/drillhall/drillhall/wire"
)

// A speech is an AgentSpeak program with its custom actions, compiled.
type speech struct {
	world     asl.World
	program   *asl.Program
	custom    *star.Script   // or nil
	functions map[string]int // of that, with their numbers of parameters
}

func compileSpeaker(name, text string, read func(string) (string, error), rules game.Rules) (c Compiled, err error) {
	s := &speech{}
	if s.world, _ = rules.(asl.World); s.world == nil {
		return c, fmt.Errorf("%s: this game cannot be played in AgentSpeak", name)
	}
	s.program, err = asl.Parse(name, text)
	if err := errors.Join(err, s.loadCustom(path.Join(path.Dir(strings.ReplaceAll(name, `\`, "/")), asl.ActionsFile), read, rules)); err != nil {
		return c, err
	}
	for _, w := range s.program.Warnings(new(speaker).actions(s, s.world.Actions(nil))) {
		c.Warnings = append(c.Warnings, w)
	}
	c.Source = Source{Bounded, func(seat *Seat) Actor { return &speaker{speech: s, seat: seat} }}
	return c, nil
}

func (s *speech) loadCustom(name string, read func(string) (string, error), rules game.Rules) error {
	text, err := read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err == nil {
		s.custom, s.functions, err = star.CompileFunctions(name, text)
	}
	if err != nil {
		return err
	}
	return link(s.custom, rules)
}

// A speaker is a program at work in one seat.
type speaker struct {
	*speech
	seat   *Seat
	body   asl.Body
	mind   *asl.Agent
	player *star.Player // of the custom actions
	missed []game.Event // while the mind was paying for earlier work
}

func (s *speaker) Answer(ctx context.Context, f agent.Frame) ([]game.Input, error) {
	if s.mind == nil {
		if err := s.start(ctx, f); err != nil {
			return nil, err
		}
	}
	if !s.mind.Wake(f.Time) {
		s.missed = newest(s.missed, f.Events)
		return nil, nil
	} else if s.missed != nil {
		f.Events, s.missed = newest(s.missed, f.Events), nil
	}
	if s.body.Sense(s.mind, f) {
		s.mind.Think()
	}
	return s.body.Inputs(), nil
}

func (s *speaker) start(ctx context.Context, briefing agent.Frame) (err error) {
	seed := uint64(s.seat.Welcome.Agent.Seed)
	if s.body, err = s.world.Embody(s.seat.Role, seed); err != nil {
		return err
	}
	if welcome := s.seat.Welcome; s.custom != nil {
		welcome.Frame = Message(briefing)
		if s.player, err = s.custom.Start(ctx, welcome, seed, s.seat.Log); err != nil {
			return err
		}
	}
	s.mind = asl.New(s.program, asl.Options{
		Name: s.body.Name(), Seed: seed, Actions: s.actions(s.speech, s.world.Actions(s.body)),
		Print: s.seat.Log, Complain: func(e blame.Mistake) { s.seat.Log(e.Error()); s.seat.driver.noteMistake(e) },
	})
	return nil
}

// actions adds the custom ones. Given one more argument than its function has, each gives its result.
func (s *speaker) actions(from *speech, stock asl.Actions) asl.Actions {
	all := maps.Clone(stock)
	for name, arity := range from.functions {
		all[asl.Key{Name: "." + name, Arity: arity}] = asl.Action{Do: s.call(name, asl.Bool(true))}
		all[asl.Key{Name: "." + name, Arity: arity + 1}] = asl.Action{Gives: true, Do: s.call(name, nil)}
	}
	return all
}

func (s *speaker) call(name string, none asl.Term) func(*asl.Agent, []asl.Term) (asl.Term, error) {
	return func(mind *asl.Agent, args []asl.Term) (asl.Term, error) {
		beliefs := func(name string) any {
			found := asl.List{}
			for _, l := range mind.Beliefs(name) {
				found = append(found, asl.List(l.Args))
			}
			return asl.Plain(found)
		}
		// Its steps are bounded, so it needs no stopping.
		result, steps, err := s.player.Call(context.Background(), name, asl.Plain(asl.List(args)).([]any), beliefs)
		const toCall = 100
		mind.Spend(toCall + steps)
		if err != nil || result == nil {
			return none, err
		}
		return asl.FromPlain(result)
	}
}

func (s *speaker) status() (any, error) {
	if status := s.mind.Status(); status != nil {
		return status, nil
	}
	return nil, nil
}

func (*speaker) Close(context.Context, wire.FromTrial) {}
