// Package asl interprets AgentSpeak, in the dialect of Python's agentspeak
// package, which pyGOMAS uses.
//
// [Parse] makes a [Program], which many agents can share. An [Agent] has beliefs
// and intentions. Each change of belief and each goal is an event, for which the
// first plan that applies is chosen at once. One that comes from a plan's body runs
// as its subgoal, and any other begins an intention. The oldest intention that is
// not waiting runs until it ends or waits.
//
// An agent reads no clock, keeps its beliefs in order, and has a budget of work for
// each tick. So equal percepts and seed give equal play, and no program can hold up
// a game. A mistake at run time drops one intention, and is reported by its line.
//
// The package knows no game. A [World] gives an agent its percepts and actions.
package asl

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/internal/choice"
)

// Ext ends the name of a program's file.
const Ext = ".asl"

// ActionsFile has the custom actions of the programs in its folder.
const ActionsFile = "actions.star"

// MaxSource is the size of the largest, in bytes.
const MaxSource = 256 << 10

// A World is [game.Rules] that AgentSpeak programs can play.
type World interface {
	Embody(role game.Role, seed uint64) (Body, error)

	// Actions returns those of a body. Given nil, they serve only to check a program.
	Actions(Body) Actions
}

// A Body joins one agent to one role.
type Body interface {
	Name() string

	// Sense tells the agent of a frame, and reports whether it can still act.
	Sense(*Agent, agent.Frame) bool

	// Inputs takes what its actions have asked for. They are valid until the next action.
	Inputs() []game.Input
}

// A Key names an action, a belief or a goal.
type Key struct {
	Name  string // with its dot, for an action
	Arity int
}

// Actions are those that a host adds to the language's own.
type Actions map[Key]Action

// An Action is something that a program can do. Its arguments hold no variables.
type Action struct {
	// Gives says that the last argument is unified with the result, and so is not
	// passed; it fails if there is none. Any other action fails if its result is false.
	Gives bool

	Do func(a *Agent, args []Term) (Term, error)
}

// catch ends the panic by which parsing and evaluation give up, and passes on its error.
func catch(take func(blame.Mistake)) {
	if p := recover(); p != nil {
		e, ok := p.(blame.Mistake)
		if !ok {
			panic(p)
		}
		take(e)
	}
}

// Warnings lists what will not work as it is written, given the host's actions.
func (p *Program) Warnings(actions Actions) []blame.Mistake {
	warnings := slices.Clone(p.warnings)
	for _, c := range p.calls {
		if err := checkAction(c.Key, actions); err != nil {
			warnings = append(warnings, c.at.Errorf("%v", err))
		}
	}
	slices.SortStableFunc(warnings, func(a, b blame.Mistake) int { return cmp.Compare(a.Line, b.Line) })
	return warnings
}

func checkAction(k Key, actions Actions) error {
	if _, ok := actions[k]; ok || builtinFor(k) != nil {
		return nil
	}
	var names []string
	arities := map[int]bool{}
	for _, known := range slices.AppendSeq(slices.Collect(maps.Keys(actions)), maps.Keys(library)) {
		if names = append(names, known.Name); known.Name == k.Name {
			arities[known.Arity] = true
		}
	}
	if len(arities) > 0 {
		return fmt.Errorf("the number of arguments of %s is %d, not %d", k.Name, slices.Min(slices.Collect(maps.Keys(arities))), k.Arity)
	}
	slices.Sort(names)
	if near := choice.Nearest(k.Name, names); near != "" {
		return fmt.Errorf("there is no action %s; did you mean %s?", k.Name, near)
	}
	return fmt.Errorf("there is no action %s; if it was a custom action in Python, define %s in actions.star, beside this file", k.Name, k.Name[1:])
}
