package asl

import (
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/blame"
)

// An intention is a stack of plans, each a subgoal of the one below.
type intention struct {
	sign   string   // of the event that began it
	goal   *Literal // likewise
	frames []frame
	loops  int         // that it is inside, in all its frames
	trail  []*variable // what it has bound inside them

	until   game.Millis
	awaited *awaited // ends the wait early
	hogged  int      // ticks in a row that it has taken all of
}

type awaited struct {
	trigger
	pattern *Literal
}

type frame struct {
	plan  *plan
	event *Literal
	scope scope
	next  int // of the plan's steps
	loops []loop

	adding bool // the step in hand is -+, and has done its removing
}

// A loop undoes the bindings of each round before the next.
type loop struct {
	mark      int
	solutions [][]binding
}

type binding struct {
	variable *variable
	value    Term
}

func (it *intention) top() *frame { return &it.frames[len(it.frames)-1] }

func (it *intention) over() bool { return len(it.frames) == 0 }

func (it *intention) ready(now game.Millis) bool { return it.until <= now && !it.over() }

// position is that of the step that it began last.
func (f *frame) position() blame.Pos {
	if f.next == 0 {
		return f.plan.at
	}
	return f.plan.body[f.next-1].at
}

// finished reports whether only forward jumps are left.
func (f *frame) finished() bool {
	body, i := f.plan.body, f.next
	for i < len(body) && body[i].do == doJump && body[i].to > i {
		i = body[i].to
	}
	return i == len(body)
}

// push puts a subgoal in the place of a plan that has nothing else to do, so that
// a goal which ends by asking for itself can go on for ever.
func (a *Agent) push(it *intention, f frame) {
	switch {
	case f.plan == nil:
		return
	case !it.over() && it.top().finished():
		*it.top() = f
		return
	case a.frames == maxFrames:
		a.failf("goals are nested more than %d deep; perhaps this plan calls itself for ever", maxFrames)
	}
	it.frames = append(it.frames, f)
	a.frames++
}

// unwind leaves so many frames.
func (a *Agent) unwind(it *intention, depth int) {
	for _, f := range it.frames[depth:] {
		it.loops -= len(f.loops)
	}
	a.frames -= len(it.frames) - depth
	it.frames, a.changed = slices.Delete(it.frames, depth, len(it.frames)), true
}

// run takes an intention's steps, until it waits, ends, or must give way.
func (a *Agent) run(it *intention) {
	outer := a.trail
	a.running, a.trail, a.woken, a.changed = it, it.trail, false, true
	it.until, it.awaited = 0, nil
	defer func() { a.running, it.trail, a.trail = nil, a.trail, outer }()
	defer catch(func(e blame.Mistake) {
		a.complain(e)
		a.unwind(it, 0)
	})
	for a.balance > 0 && !a.woken && it.ready(a.now) {
		f := it.top()
		if f.next == len(f.plan.body) {
			a.unwind(it, len(it.frames)-1)
			continue
		}
		s := &f.plan.body[f.next]
		f.next, a.at, a.effort = f.next+1, s.at, 0
		if a.take(it, f, s); it.loops == 0 {
			a.trail = a.trail[:0]
		} else if len(a.trail) > maxTrail {
			a.failf("a goal inside a loop has gone on for too long; begin it with !! instead")
		}
	}
}

func (a *Agent) take(it *intention, f *frame, s *step) {
	a.spend(stepCost)
	switch s.do {
	case doTest:
		if !a.solve(s.term, f.scope, first) {
			a.failf("this step failed, so the rest of its plan is dropped")
		}
	case doIf:
		if !a.solve(s.term, f.scope, first) {
			f.next = s.to
		}
	case doJump:
		f.next = s.to
	case doLoop:
		f.loops = append(f.loops, loop{len(a.trail), a.solutions(s.term, f.scope)})
		it.loops++
	case doFor, doWhile:
		if !a.again(&f.loops[len(f.loops)-1], s, f.scope) {
			f.loops, f.next = f.loops[:len(f.loops)-1], s.to
			it.loops--
		}
	default:
		a.post(it, f, s)
	}
}

// solutions finds them all at once, so a loop can change the beliefs that it goes through.
func (a *Agent) solutions(query Term, s scope) (all [][]binding) {
	mark := len(a.trail)
	a.solve(query, s, func() bool {
		a.spend(1 + len(a.trail) - mark)
		var solution []binding
		for _, v := range a.trail[mark:] {
			solution = append(solution, binding{v, v.value})
		}
		all = append(all, solution)
		return false
	})
	return all
}

// again begins a loop's next round, if it has one.
func (a *Agent) again(l *loop, s *step, variables scope) bool {
	if a.undo(l.mark); s.do == doWhile {
		return a.solve(s.term, variables, first)
	} else if len(l.solutions) == 0 {
		return false
	}
	for _, b := range l.solutions[0] {
		a.bind(b.variable, b.value)
	}
	l.solutions = l.solutions[1:]
	return true
}

// post takes a step that raises an event.
func (a *Agent) post(it *intention, f *frame, s *step) {
	l, ok := a.eval(s.term, f.scope).(*Literal)
	if !ok {
		a.failf("%s needs a goal or a belief, not %s", s.do, brief(a.value(s.term, f.scope)))
	}
	switch s.do {
	case "!":
		a.push(it, a.choose("+!", l))
	case "!!":
		own, _ := a.settle(l, 0)
		mark := len(a.trail)
		a.raise("+!", own.(*Literal))
		a.trail = a.trail[:mark] // what its plan has bound is not this intention's to undo
	case "?":
		answering := a.choose("+?", l)
		if a.push(it, answering); answering.plan == nil && !a.recall(l, first) {
			wanted, _ := a.settle(l, 0)
			a.failf("nothing is believed that matches %s, so the rest of this plan is dropped", brief(wanted))
		}
	case "-":
		a.remove(it, l)
	case "-+":
		// The step is taken twice, since a plan for the removal runs in between.
		if f.adding = !f.adding; f.adding {
			f.next--
			if written, ok := s.term.(*Literal); ok {
				l = a.eval(loosen(written), a.newScope(&f.plan.clause)).(*Literal)
			}
			a.remove(it, l)
			return
		}
		fallthrough
	case "+":
		l = a.value(s.term, f.scope).(*Literal)
		a.believe(newBelief(l, ""))
		a.push(it, a.choose("+", l))
	}
}

func (a *Agent) remove(it *intention, pattern *Literal) {
	if gone := a.retract(pattern); gone != nil {
		a.push(it, a.choose("-", gone))
	}
}

// loosen makes the pattern that -+ removes, which is evaluated with no variable bound.
// So its constants must match, and a calculation on a variable matches anything.
func loosen(t Term) Term {
	all := func(terms []Term) (loose []Term) {
		for _, t := range terms {
			loose = append(loose, loosen(t))
		}
		return loose
	}
	switch t := t.(type) {
	case *Literal:
		return &Literal{Name: t.Name, Args: all(t.Args), Notes: all(t.Notes), open: t.open}
	case template:
		return template(all(t))
	case *cons:
		return &cons{loosen(t.head), loosen(t.tail)}
	case *operation:
		if hasVariable(t) {
			return wildcard{}
		}
	}
	return t
}

func hasVariable(t Term) bool {
	_, is := t.(slot)
	return is || slices.ContainsFunc(parts(t), hasVariable)
}
