package director

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/cue"
)

const (
	maxTriggers = 10_000

	// maxLaps is how often one rule may fire in one instant. More is surely a loop.
	maxLaps = 20
)

// A trigger is a rule at work, with entities for its variables.
type trigger struct {
	*rule
	casting []string
	title   string // its name, with those entities

	phase phase
	off   bool // by order, or for a fault
	stale bool // something that its condition read has changed
	read  []lookup

	possible bool // its condition held when the generator last asked

	spell int // counts its changes of phase, so that a timer can tell if it is out of date
}

// A phase is where a trigger stands.
type phase string

const (
	dormant  phase = "not planned" // as an event is until its time
	watching phase = "watching"
	counting phase = "counting down" // its condition holds, but not yet for long enough
	due      phase = "due"
	fired    phase = "fired"
)

// An agenda holds the triggers, in the order that breaks ties of priority.
type agenda struct {
	inForce  []*rule
	triggers []*trigger
	forced   []summons // to fire next, whatever their conditions
	planned  int       // counts the plans, as spell does
}

// A summons is a trigger that has been called for, and by whom.
type summons struct {
	*trigger
	why string
}

func ruleNames(rules []*rule) []string {
	return choice.Names(rules, func(r *rule) string { return r.name })
}

// adopt puts rules to work, in place of any of the same names.
func (e *engine) adopt(rules []*rule) {
	type key struct {
		written bool // in a knowledge base, whose names are its own
		name    string
	}
	replaced := map[key]bool{}
	for _, r := range rules {
		replaced[key{r.written(), r.name}] = true
	}
	e.triggers = slices.DeleteFunc(e.triggers, func(t *trigger) bool {
		gone := replaced[key{t.written(), t.name}]
		if gone {
			e.retire(t)
		}
		return gone
	})
	e.inForce = append(slices.DeleteFunc(e.inForce, func(r *rule) bool { return replaced[key{r.written(), r.name}] }), rules...)
	for _, r := range rules {
		e.cast(r, nil)
	}
}

// written reports whether a rule comes from a knowledge base.
func (r *rule) written() bool { return r.kind == ruleKind || r.kind == eventKind }

func (e *engine) retire(t *trigger) {
	t.off = true
	if t.written() {
		e.post(string(t.kind), t.title, "")
	}
}

// cast adds a rule's triggers, except those with the given titles.
func (e *engine) cast(r *rule, have map[string]bool) {
	castings := r.castings(e.entities)
	if len(castings) > maxCastings {
		castings = castings[:maxCastings]
		e.tell(r.at.Errorf("a rule's variables can be filled in up to %d ways, so some are left out; give it rarer tags", maxCastings))
	}
	for _, casting := range castings {
		t := &trigger{rule: r, casting: casting, title: r.name}
		if casting != nil {
			t.title += " (" + strings.Join(casting, ", ") + ")"
		}
		if have[t.title] {
			continue
		} else if len(e.triggers) == maxTriggers {
			e.tell(r.at.Errorf("an exercise can have up to %d rules, with their variables filled in, so this is left out", maxTriggers))
			return
		}
		e.triggers = append(e.triggers, t)
		if r.kind == eventKind || r.due != nil || r.when == nil {
			e.enter(t, dormant)
		} else {
			e.enter(t, watching)
		}
		if r.due != nil {
			e.setTimer(*r.due, func() { e.wake(t) })
		}
	}
}

// recast fits the rules that have variables to a new layout. A trigger whose
// entities are still there carries on.
func (e *engine) recast() {
	have := map[string]bool{}
	e.triggers = slices.DeleteFunc(e.triggers, func(t *trigger) bool {
		have[t.title] = t.casting != nil && slices.ContainsFunc(t.castings(e.entities), func(c []string) bool { return slices.Equal(c, t.casting) })
		if gone := t.casting != nil && !have[t.title]; !gone {
			return false
		}
		e.retire(t)
		return true
	})
	for _, r := range e.inForce {
		if r.variables != nil {
			e.cast(r, have)
		}
	}
}

// wake is for a trigger whose time has come.
func (e *engine) wake(t *trigger) {
	switch {
	case t.phase != dormant:
	case t.when == nil:
		e.enter(t, due)
	default:
		e.enter(t, watching)
	}
}

func (e *engine) enter(t *trigger, p phase) {
	t.phase, t.stale = p, t.stale || p == watching
	t.spell++
	if spell := t.spell; p == counting {
		e.setTimer(e.now+t.after, func() {
			if t.spell == spell {
				e.enter(t, due)
			}
		})
	}
	if p != due {
		e.show(t)
	}
}

func (e *engine) show(t *trigger) {
	if !t.written() || e.rehearsing {
		return
	}
	switch text := string(t.phase); {
	case t.off:
		e.post(string(t.kind), t.title, "off")
	case t.phase == counting:
		e.post(string(t.kind), t.title, "due at "+cue.Clock(e.now+t.after))
	case t.phase == fired:
		e.post(string(t.kind), t.title, "fired at "+cue.Clock(e.now))
	default:
		e.post(string(t.kind), t.title, text)
	}
}

func (e *engine) turn(t *trigger, on bool) {
	if t.off == on {
		if t.off = !on; on && t.phase != dormant {
			e.enter(t, watching) // afresh, even if it has fired
		}
		e.show(t)
	}
}

// judge evaluates a trigger's condition. One that fails is turned off.
func (e *engine) judge(t *trigger) bool {
	t.stale, t.read, e.reading = false, t.read[:0], t
	t.bind(e.scope, t.casting)
	holds, err := e.holds(t.when)
	if e.reading = nil; err != nil {
		e.turn(t, false)
	}
	return holds
}

// review brings a trigger's phase up to date.
func (e *engine) review(t *trigger) {
	if t.off || !t.stale || t.when == nil || t.phase == dormant || t.phase == fired && !t.repeat {
		return
	}
	switch holds := e.judge(t); {
	case !holds && t.phase != watching:
		e.enter(t, watching)
		t.stale = false
	case holds && t.phase == watching && t.after > 0:
		e.enter(t, counting)
	case holds && t.phase == watching:
		e.enter(t, due)
	}
}

// settle fires one trigger after another, each time the one of highest priority
// among those that are still due, until none is.
func (e *engine) settle() {
	var chain []*trigger
	laps := map[*trigger]int{}
	for {
		var next *trigger
		for _, t := range e.triggers {
			if e.review(t); t.phase == due && !t.off && (next == nil || t.priority > next.priority) {
				next = t
			}
		}
		var why string
		switch {
		case len(e.forced) > 0:
			next, why, e.forced = e.forced[0].trigger, e.forced[0].why, e.forced[1:]
		case next == nil:
			return
		case next.when == nil:
			why = "its time came"
		case !e.rehearsing:
			why = e.explain(next)
		}
		if laps[next]++; laps[next] <= maxLaps {
			chain = append(chain, next)
			e.fire(next, why)
		} else if laps[next] == maxLaps+1 {
			e.stopLoop(next, chain)
		}
	}
}

func (e *engine) stopLoop(t *trigger, chain []*trigger) {
	from := len(chain) - 1
	for chain[from] != t {
		from--
	}
	titles := choice.Names(slices.Concat(chain[from:], []*trigger{t}), func(t *trigger) string { return t.title })
	e.tell(t.at.Errorf("these set each other off without end, so the first is turned off: %s", strings.Join(titles, " → ")))
	e.turn(t, false)
}

func (e *engine) fire(t *trigger, why string) {
	e.enter(t, fired)
	if t.kind == markKind {
		e.award(t.name)
		return
	}
	e.note(string(t.kind), t.title, why)
	if t.bind(e.scope, t.casting); e.exec(t.then) != nil && t.kind != injectKind {
		e.turn(t, false)
	}
	if t.end != nil {
		e.setTimer(e.now+t.lasts, func() {
			t.bind(e.scope, t.casting)
			_ = e.exec(t.end) // which tells the trainer of a failure
		})
	}
}

func (e *engine) award(item string) {
	if e.commands[cue.MarkCommand] != nil {
		e.direct(cue.MarkCommand, map[string]any{"item": item, "earned": true, "by": e.actor})
	}
}

func (e *engine) force(t *trigger) {
	e.forced = append(e.forced, summons{t, cmp.Or(e.caller, "the scenario") + " called for it"})
}

// named returns the triggers with a title, or else those of the rule of that name.
func (e *engine) named(name string) (found []*trigger, _ error) {
	var titles []string
	for _, t := range e.triggers {
		if t.kind == markKind {
			continue
		} else if titles = append(titles, t.name, t.title); t.title == name || t.name == name {
			found = append(found, t)
		}
	}
	if found != nil {
		return found, nil
	} else if near := choice.Nearest(name, titles); near != "" {
		return nil, fmt.Errorf("there is no inject, rule or event %q here; did you mean %q?", name, near)
	}
	return nil, fmt.Errorf("there is no inject, rule or event %.100q here", name)
}

// order does something to each trigger that is named.
func (e *engine) order(name string, do func(*trigger)) error {
	found, err := e.named(name)
	for _, t := range found {
		do(t)
	}
	return err
}
