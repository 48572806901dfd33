package asl

import (
	"maps"
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
	"github.com/drillhall/drillhall/internal/blame"
)

// Work is counted in visits to the parts of a term.
const (
	stepCost = 10 // of a step, or of one part of a query
	ReadCost = 4  // of parsing a letter
	bulk     = 16 // letters, or elements that are only copied, for the cost of one visit

	tickBudget = 10_000  // what is overspent comes out of the next ticks
	maxEffort  = 200_000 // on one step or one context, which cannot be put off
	patience   = 40      // ticks for which an intention can take the whole budget unremarked

	maxDepth   = 100 // of brackets and blocks in a program
	maxName    = 200
	maxNotes   = 20
	maxNesting = 2000 // of values, where a list that is built from its head has a level for each element

	maxBeliefs    = 10_000
	maxTold       = 1000 // by any one other agent, besides
	maxWeight     = 1_000_000
	maxIntentions = 1000
	maxFrames     = 20_000  // subgoals, in all of them
	maxTrail      = 100_000 // variables that one has bound inside loops
	maxLearnt     = 100     // plans
	maxComplaints = 20
)

// Options say where an agent runs.
type Options struct {
	Name    string
	Seed    uint64
	Actions Actions

	// Print takes what it prints, and Complain each different mistake that it makes.
	Print    func(line string)
	Complain func(blame.Mistake)
}

// An Agent is a program at work. It is used by one goroutine at a time.
type Agent struct {
	program *Program
	options Options
	dice    dmath.Rand
	now     game.Millis

	beliefs    beliefs
	offers     []offer
	plans      map[trigger][]*plan
	learnt     map[string]bool // names, from plans that it has been sent
	lessons    int
	intentions []*intention // oldest first
	frames     int
	changed    bool // since the last status

	running *intention  // or nil, while an event is being raised from outside
	trail   []*variable // of whichever that is
	at      blame.Pos
	woken   bool // an intention that may be older has stopped waiting

	balance, effort int
	complaints      map[blame.Pos]bool
}

// New starts an agent on its initial beliefs and goals.
func New(p *Program, options Options) *Agent {
	a := &Agent{
		program: p, options: options, dice: dmath.NewRand(options.Seed, 1), plans: maps.Clone(p.plans), changed: true,
		beliefs: beliefs{lists: map[Key][]*belief{}, told: map[string]int{}}, learnt: map[string]bool{}, complaints: map[blame.Pos]bool{},
	}
	for _, c := range p.beliefs {
		a.happen(func() {
			a.at = c.at
			l := a.value(c.head, nil).(*Literal)
			a.believe(newBelief(l, ""))
			a.raise("+", l)
		})
	}
	for _, c := range p.goals {
		a.happen(func() {
			a.at = c.at
			a.raise("+!", a.eval(c.head, a.newScope(&c)).(*Literal))
		})
	}
	a.balance = 0
	return a
}

// Wake begins a tick. It reports false if the agent is still paying for earlier
// work, and should be given no percepts yet.
func (a *Agent) Wake(now game.Millis) bool {
	a.now, a.balance = now, min(a.balance, 0)+tickBudget
	return a.balance > 0
}

// Think runs intentions, until all wait or the tick's budget is spent.
func (a *Agent) Think() {
	for a.balance > 0 {
		i := slices.IndexFunc(a.intentions, func(it *intention) bool { return it.ready(a.now) })
		if i < 0 {
			return
		}
		it := a.intentions[i]
		if a.run(it); a.balance > 0 || it.over() || !it.ready(a.now) {
			it.hogged = 0
		} else if it.hogged++; it.hogged == patience {
			a.complain(it.top().position().Errorf("this seems to loop for ever, and no later plan can run until it ends; put a .wait in the loop"))
		}
		if it.over() {
			a.intentions = slices.DeleteFunc(a.intentions, (*intention).over)
		}
	}
}

// Spend charges an action's own work, in steps of a script or the like.
func (a *Agent) Spend(work int) { a.balance -= work }

func (a *Agent) spend(work int) {
	a.balance -= work
	if a.effort += work; a.effort > maxEffort {
		a.effort = 0
		a.failf("this is too much work for one step; perhaps a rule calls itself for ever, or a value has grown huge")
	}
}

func (a *Agent) failf(format string, args ...any) { panic(a.at.Errorf(format, args...)) }

// Warnf reports a mistake in the step in hand, which goes on.
func (a *Agent) Warnf(format string, args ...any) { a.complain(a.at.Errorf(format, args...)) }

// Halt drops every intention.
func (a *Agent) Halt() {
	a.intentions, a.frames, a.changed = nil, 0, a.changed || len(a.intentions) > 0
}

// complain reports the first mistake at each place.
func (a *Agent) complain(e blame.Mistake) {
	if at := e.Pos(); !a.complaints[at] && len(a.complaints) < maxComplaints {
		a.complaints[at] = true
		a.options.Complain(e)
	}
}

// happen does something that belongs to no intention, and survives its mistakes.
func (a *Agent) happen(do func()) {
	defer catch(a.complain)
	a.trail, a.effort, a.at = a.trail[:0], 0, blame.Top(a.program.file)
	do()
}

// raise begins an intention for an event, if any plan applies.
func (a *Agent) raise(sign string, l *Literal) {
	f := a.choose(sign, l)
	if f.plan == nil {
		return
	} else if len(a.intentions) == maxIntentions {
		a.at = f.plan.at
		a.failf("this plan cannot begin, since %d others have begun and not ended; the oldest is at line %d", maxIntentions, a.intentions[0].top().position().Line)
	}
	it := &intention{goal: f.event, sign: sign}
	a.push(it, f)
	a.intentions, a.changed = append(a.intentions, it), true
}

// choose returns a frame for the first plan that applies to an event, or one with no plan.
func (a *Agent) choose(sign string, l *Literal) frame {
	t, caller := trigger{sign, l.key()}, a.at
	a.rouse(t, l)
	for _, p := range a.plans[t] {
		s := a.newScope(&p.clause)
		a.at = p.at
		applies := a.match(a.eval(p.head, s).(*Literal), l, func() bool { return a.solve(p.condition, s, first) })
		if a.at = caller; applies {
			return frame{plan: p, event: l, scope: s}
		}
	}
	if sign == "+!" && len(a.plans[t]) == 0 {
		a.failf("there is no plan +!%s with %d arguments", l.Name, len(l.Args))
	} else if sign == "+!" {
		goal, _ := a.settle(l, 0)
		a.failf("no plan applies to !%s; look at the context of the one at line %d", brief(goal), a.plans[t][0].at.Line)
	}
	return frame{}
}

// rouse ends the waits for an event.
func (a *Agent) rouse(t trigger, l *Literal) {
	a.spend(len(a.intentions) / bulk)
	for _, it := range a.intentions {
		if w := it.awaited; w != nil && w.trigger == t {
			a.match(w.pattern, l, func() bool {
				it.awaited, it.until, a.woken = nil, 0, true
				return false
			})
		}
	}
}
